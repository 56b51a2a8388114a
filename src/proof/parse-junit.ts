/** Reads JUnit XML, in the dialects that test runners really write. */
import { stripVTControlCharacters } from "node:util";
import sax, { type Tag } from "sax";
import { UsageError } from "../base/text/errors.ts";
import { LIMITS } from "../base/text/limits.ts";
import { type Group, type NodeTotals, parentResults } from "./node-parents.ts";
import { type TestResult, unnamedFailure } from "./results.ts";

const SUITES = ["testsuites", "testsuite"];
const FAILURES = ["failure", "error"];
const FAILED_ATTEMPTS = ["flakyFailure", "flakyError", "rerunFailure", "rerunError", "rerun"];
/** What `status` or `result` says of a test that passed. */
const PASS = /^(?:run|completed?|pass(?:ed)?|success(?:ful)?|succeeded|ok|done)?$/i;
const LIKE_AN_OUTCOME = /fail|error|skip|abort|crash|time.?out/i;
const LONGEST_MESSAGE = 300;

/** An element, with the text and the elements directly inside it. */
interface Element extends Pick<Tag, "name" | "attributes"> {
  text: string;
  children: Element[];
}

type Conclusion = Pick<TestResult, "outcome" | "message" | "isExpectedToFail">;

/** One result for each test. A report that is cut short is refused, since its lost part may hold a failure. */
export function parseJunit(report: string, xml: string): TestResult[] {
  const { root, totals } = parseXml(report, xml);
  const groups: Group[] = [];

  function resultsIn(element: Element, outer: string[]): TestResult[] {
    const name = tidy(element.attributes.name);
    const isSuite = SUITES.includes(element.name);
    const suites = isSuite && name ? [...outer, name] : outer;
    const isTest = element.name === "testcase";
    const groupsBefore = groups.length;
    const results = element.children.flatMap((child): TestResult[] => {
      if (isTest || !FAILURES.includes(child.name)) return resultsIn(child, suites);
      // Outside a test, it is the suite's own setup that failed.
      return [{ report, suites, className: "", name: "", outcome: "failed", message: summarise(child) }];
    });
    if (isTest)
      return [
        { report, suites, className: tidy(element.attributes.classname), name, ...conclude(element) },
        ...results,
      ];
    if (!isSuite) return results;
    groups.push({
      suites: outer,
      name: element.name === "testsuite" ? name : "",
      results,
      groupsInside: groups.length - groupsBefore,
    });
    return checkTotals(report, element, results);
  }

  const results = resultsIn(root, []);
  if (groups.length > 0) return [...results, ...parentResults(report, groups, results, totals)];
  const found = xml.trim() ? "has no <testsuite>" : "is empty";
  throw new UsageError(`${report} ${found}, so it is not a JUnit report. Use the test runner's JUnit reporter.`);
}

function parseXml(report: string, xml: string): { root: Element; totals: NodeTotals } {
  const parser = sax.parser(true);
  const root: Element = { name: "", attributes: {}, text: "", children: [] };
  const open = [root];
  const totals: NodeTotals = {};
  const refuse = (problem: string): never => {
    throw new UsageError(`${report}:${parser.line + 1}:${parser.column}: ${problem}`);
  };

  parser.onerror = ({ message }) => {
    const cause = message.split("\n")[0]?.replace(/\.$/, "");
    refuse(`This is not well-formed XML in UTF-8 (${cause}). Did the test run finish writing it?`);
  };
  parser.onopentag = (tag) => {
    const element = { name: tag.name, attributes: (tag as Tag).attributes, text: "", children: [] };
    if (open.length > LIMITS.nesting) refuse(`This nests more than ${LIMITS.nesting} levels deep.`);
    open.at(-1)?.children.push(element);
    open.push(element);
  };
  parser.onclosetag = () => open.pop();
  parser.ontext = parser.oncdata = (text) => {
    (open.at(-1) as Element).text += text;
  };
  parser.oncomment = (comment) => {
    const [, name, total] = /^ (suites|fail|cancelled) (\d+) $/.exec(comment) ?? [];
    if (name) totals[name as keyof NodeTotals] = Number(total);
  };
  parser.write(withForbiddenCharacters(xml)).close();
  return { root, totals };
}

/** XML forbids a reference to a control character or to half an emoji, yet runners write colour codes and emoji so. */
function withForbiddenCharacters(xml: string): string {
  return xml.replace(/&#(x[\da-f]+|\d+);/gi, (reference, digits) => {
    const code = Number(`0${digits}`);
    const isForbidden = (code < 32 && code !== 10 && code !== 13) || (code >= 0xd800 && code <= 0xdfff);
    return isForbidden ? String.fromCharCode(code) : reference;
  });
}

function conclude({ attributes, children }: Element): Conclusion {
  const child = (names: string[]): Element | undefined => children.find(({ name }) => names.includes(name));
  // GoogleTest and CTest say it in an attribute, where others add an element.
  const stated = [attributes.status, attributes.result].map(tidy);
  const isStated = (words: RegExp): boolean => stated.some((each) => words.test(each));
  const [failure, skip, attempt] = [child(FAILURES), child(["skipped"]), child(FAILED_ATTEMPTS)];

  if (failure) {
    const message = summarise(failure);
    if (failure.attributes.type === "expectedFailure" || message.startsWith("[XPASS(strict)]"))
      return { outcome: "passed", message, isExpectedToFail: true };
    return { outcome: "failed", message, ...(skip?.attributes.type === "todo" && { isExpectedToFail: true }) };
  }
  if (isStated(/^(?:fail(?:ed|ure)?|error)$/i)) return { outcome: "failed" };
  if (skip?.attributes.type === "pytest.xfail" && !summarise(skip).includes("[NOTRUN]"))
    return { outcome: "failed", message: summarise(skip), isExpectedToFail: true };
  if (skip || isStated(/^(?:not.?run|disabled|skip(?:ped)?|ignored|suppressed|pending|filtered|untested)$/i))
    return { outcome: "skipped" };
  if (attempt) return { outcome: "flaky", message: summarise(attempt) };

  // Runners have more words than we know, such as "timedout". One that we can't read is no pass.
  const word = stated.find((each) => !PASS.test(each)) ?? children.find(({ name }) => LIKE_AN_OUTCOME.test(name))?.name;
  if (word) return { outcome: "unclear", message: `The report marks it "${word}", which may mean that it failed.` };
  return { outcome: "passed" };
}

/** Totals are often a little off. But if a suite counts a failure and shows none, we have misread one of its passes. */
function checkTotals(report: string, { attributes }: Element, results: TestResult[]): TestResult[] {
  const countsFailure = Number(attributes.failures) > 0 || Number(attributes.errors) > 0;
  const showsFailure = results.some(({ outcome, message }) => outcome === "failed" || message !== undefined);
  if (!countsFailure || showsFailure) return results;
  const message = "Its suite counts a failure, and the report doesn't say which test failed.";
  const doubted = results.map(
    (result): TestResult => (result.outcome === "passed" ? { ...result, outcome: "unclear", message } : result),
  );
  return [...doubted, unnamedFailure(report, message)];
}

function tidy(text = ""): string {
  // pytest spells the escape character out, and Node's reporter escapes a quotation mark twice.
  return stripVTControlCharacters(text.replaceAll("#x1B[", "\u001b["))
    .replaceAll("&quot;", '"')
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** The line that best says why a test failed. */
function summarise({ attributes: { message = "" }, text }: Element): string {
  // Go's reporters give every failure the message "Failed", and open its log with progress lines.
  const lines = (/^(?:failed)?$/i.test(message.trim()) ? text : message).split(/[\r\n]/).map(tidy);
  const useful = lines.filter((line) => line && !/^(?:===|---) [A-Z]+/.test(line));
  // pytest starts with the test's source, and marks the error with an E.
  const line = useful.find((each) => each.startsWith("E "))?.slice(2) ?? useful[0] ?? "";
  return line.length > LONGEST_MESSAGE ? `${[...line.slice(0, LONGEST_MESSAGE)].slice(0, -1).join("")}…` : line;
}
