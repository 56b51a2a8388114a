/** Reads JUnit XML, in the dialects that test runners really write. Totals are ignored, since they are often wrong. */
import { readFileSync, statSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import fastGlob from "fast-glob";
import sax, { type Tag } from "sax";
import { UsageError } from "../text/errors.ts";
import { LIMITS, refuseLargeFile } from "../text/limits.ts";
import { mergeResults, type TestResult } from "./results.ts";

const SUITES = ["testsuites", "testsuite"];
const FAILURES = ["failure", "error"];
/** GoogleTest and CTest say it in an attribute, where others add an element. */
const NOT_RUN = /^(?:notrun|disabled|skipped|ignored)$/i;
const LONGEST_MESSAGE = 300;

/** The tests in some reports, each once. A path is a file, a folder of `.xml` files, or a glob. */
export function readReports(paths: readonly string[]): TestResult[] {
  const files = new Set(paths.flatMap(reportFiles));
  return mergeResults([...files].flatMap(readReport));
}

function reportFiles(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) return [path];
  const pattern = stats ? `${fastGlob.convertPathToPattern(path)}/**/*.xml` : path;
  const files = fastGlob.sync(pattern, { ignore: ["**/node_modules/**"], followSymbolicLinks: false }).sort();
  if (files.length === 0) throw new UsageError(`There is no test report at ${path}.`);
  return files;
}

function readReport(file: string): TestResult[] {
  const [tooLarge] = refuseLargeFile(file, statSync(file).size, LIMITS.inputBytes);
  if (tooLarge) throw new UsageError(`${file}: ${tooLarge.message}`);
  return parseJunit(file, readFileSync(file, "utf8"));
}

/** One result for each `<testcase>`. A report that is cut short is refused, since its lost part may hold a failure. */
export function parseJunit(report: string, xml: string): TestResult[] {
  const parser = sax.parser(true);
  const results: TestResult[] = [];
  const open: Tag[] = [];
  let isJunit = false;
  let test: TestResult | undefined;
  let isExpectedToFail = false;
  let text = "";

  const refuse = (problem: string): never => {
    throw new UsageError(`${report}:${parser.line + 1}:${parser.column}: ${problem}`);
  };
  const start = (attributes: Tag["attributes"]): TestResult => ({
    report,
    suites: open.filter(({ name }) => SUITES.includes(name)).flatMap(({ attributes }) => tidy(attributes.name) || []),
    className: tidy(attributes.classname),
    name: tidy(attributes.name),
    outcome: NOT_RUN.test(attributes.status ?? "") ? "skipped" : "passed",
  });

  parser.onerror = ({ message }) => {
    const cause = message.split("\n")[0]?.replace(/\.$/, "");
    refuse(`This is not well-formed XML in UTF-8 (${cause}). Did the test run finish writing it?`);
  };
  parser.onopentag = (tag) => {
    const { name, attributes } = tag as Tag;
    if (open.push(tag as Tag) > LIMITS.nesting) refuse(`This nests more than ${LIMITS.nesting} levels deep.`);
    isJunit ||= SUITES.includes(name);
    text = "";
    if (name === "testcase") [test, isExpectedToFail] = [start(attributes), false];
    if (name === "skipped" && test) {
      isExpectedToFail = attributes.type === "todo";
      if (isExpectedToFail || test.outcome === "passed") test.outcome = "skipped";
    }
  };
  parser.ontext = parser.oncdata = (more) => {
    text += more;
  };
  parser.onclosetag = (name) => {
    const { attributes } = open.pop() as Tag;
    if (FAILURES.includes(name)) {
      const failure = { outcome: "failed", message: summarise(attributes.message, text) } as const;
      // Outside a test, it is the suite's own setup that failed.
      if (!test) results.push({ ...start({}), ...failure });
      else if (!isExpectedToFail && test.outcome !== "failed") Object.assign(test, failure);
    }
    if (name === "testcase" && test) {
      results.push(test);
      test = undefined;
    }
  };
  parser.write(xml).close();

  if (isJunit) return results;
  const found = xml.trim() ? "has no <testsuite>" : "is empty";
  throw new UsageError(`${report} ${found}, so it is not a JUnit report. Use the test runner's JUnit reporter.`);
}

/** Node's reporter escapes a quotation mark twice. */
function tidy(text = ""): string {
  return stripVTControlCharacters(text)
    .replaceAll("&quot;", '"')
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** The line that best says why a test failed. */
function summarise(message = "", details: string): string {
  // Go's reporters give every failure the message "Failed", and open its log with progress lines.
  const lines = (/^(?:failed)?$/i.test(message.trim()) ? details : message).split(/[\r\n]/).map(tidy);
  const useful = lines.filter((line) => line && !/^(?:===|---) [A-Z]+/.test(line));
  // pytest starts with the test's source, and marks the error with an E.
  const line = useful.find((each) => each.startsWith("E "))?.slice(2) ?? useful[0] ?? "";
  return line.length > LONGEST_MESSAGE ? `${[...line.slice(0, LONGEST_MESSAGE)].slice(0, -1).join("")}…` : line;
}
