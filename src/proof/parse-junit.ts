/** Reads JUnit XML, in the dialects that test runners really write. */
import { stripVTControlCharacters } from "node:util";
import { UsageError } from "../base/text/errors.ts";
import { LIMITS } from "../base/text/limits.ts";
import { oneLine } from "../base/text/plain-text.ts";
import { type Group, type NodeTotals, parentResults } from "./node-parents.ts";
import { type Element, readXml } from "./read-xml.ts";
import { type TestResult, unnamedFailure } from "./results.ts";

const SUITES = ["testsuites", "testsuite"];
const FAILURES = ["failure", "error"];
const FAILED_ATTEMPTS = ["flakyFailure", "flakyError", "rerunFailure", "rerunError", "rerun"];
/** What `status` or `result` says of a test that passed. */
const PASS = /^(?:run|completed?|pass(?:ed)?|success(?:ful)?|succeeded|ok|done)?$/i;
const LIKE_AN_OUTCOME = /fail|error|skip|abort|crash|time.?out/i;
const LONGEST_MESSAGE = 300;

/** An element that is being read. */
interface Scope extends Element {
  /** Outermost first, and its own name last. */
  suites: string[];
  /** The elements directly inside a test. */
  children: Element[];
  /** How many results and groups came before it. */
  before: { results: number; groups: number };
}

type Conclusion = Pick<TestResult, "outcome" | "message" | "isExpectedToFail">;

/** One result for each test. A report that is cut short is refused, since its lost part may hold a failure. */
export function parseJunit(report: string, xml: string): TestResult[] {
  const results: TestResult[] = [];
  const groups: Group[] = [];
  const totals: NodeTotals = {};
  const scopes: Scope[] = [];

  function open(element: Element): void {
    const outer = scopes.at(-1)?.suites ?? [];
    const name = SUITES.includes(element.name) && tidy(element.attributes.name);
    const before = { results: results.length, groups: groups.length };
    scopes.push(Object.assign(element, { suites: name ? [...outer, name] : outer, children: [], before }));
  }

  function close(): void {
    const [element, parent] = [scopes.pop() as Scope, scopes.at(-1)];
    const { name, attributes, suites, before } = element;
    if (parent?.name === "testcase") parent.children.push(element);
    // Outside a test, it is the suite's own setup that failed.
    else if (FAILURES.includes(name))
      results.push({ report, suites, className: "", name: "", outcome: "failed", message: summarise(element) });

    if (name === "testcase") {
      const test = { report, suites, className: tidy(attributes.classname), name: tidy(attributes.name) };
      results.splice(before.results, 0, { ...test, ...conclude(element) });
      if (results.length > LIMITS.tests) throw tooManyTests(report);
    } else if (SUITES.includes(name)) {
      const inside = results.slice(before.results);
      groups.push({
        suites: parent?.suites ?? [],
        name: name === "testsuite" ? tidy(attributes.name) : "",
        results: inside,
        groupsInside: groups.length - before.groups,
      });
      if (hidesFailure(element, inside)) results.push(doubtPasses(report, inside));
    }
  }

  function comment(text: string): void {
    const [, name, total] = /^ (suites|fail|cancelled) (\d+) $/.exec(text) ?? [];
    if (name) totals[name as keyof NodeTotals] = Number(total);
  }

  readXml(report, xml, { open, close, comment });
  if (groups.length > 0) return results.concat(parentResults(report, groups, results, totals));
  const found = xml.trim() ? "has no <testsuite>" : "is empty";
  throw new UsageError(`${report} ${found}, so it is not a JUnit report. Use the test runner's JUnit reporter.`);
}

function tooManyTests(report: string): UsageError {
  const most = LIMITS.tests.toLocaleString("en");
  return new UsageError(
    `${report} holds more than ${most} tests, which is the limit. Give only those that findings name.`,
  );
}

function conclude({ attributes, children }: Scope): Conclusion {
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
function hidesFailure({ attributes }: Element, results: TestResult[]): boolean {
  const countsFailure = Number(attributes.failures) > 0 || Number(attributes.errors) > 0;
  return countsFailure && !results.some(({ outcome, message }) => outcome === "failed" || message !== undefined);
}

/** Marks the passes as unclear, and returns the failure that is hidden among them. */
function doubtPasses(report: string, results: TestResult[]): TestResult {
  const message = "Its suite counts a failure, and the report doesn't say which test failed.";
  for (const result of results) if (result.outcome === "passed") Object.assign(result, { outcome: "unclear", message });
  return unnamedFailure(report, message);
}

function tidy(text = ""): string {
  // pytest spells the escape character out, and Node's reporter escapes a quotation mark twice.
  return oneLine(stripVTControlCharacters(text.replaceAll("#x1B[", "\u001b[")).replaceAll("&quot;", '"'));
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
