import { describe, expect, test } from "vitest";
import { readReports } from "../../src/proof/junit.ts";
import { indexRun } from "../../src/proof/match.ts";
import { parseJunit } from "../../src/proof/parse-junit.ts";
import { fullName } from "../../src/proof/results.ts";
import { junit } from "../support/junit.js";
import { project } from "../support/project.js";

const read = (tests) => parseJunit("r.xml", `<testsuite name="s">${tests}</testsuite>`);

describe("reading a report", () => {
  test("suites nest, entities are decoded, and markup in a comment or a log is no test", () => {
    const xml = `\uFEFF<?xml version="1.0"?>\r\n<testsuites tests="9"><testsuite name="outer"><testsuite name='inner'>
      <!-- <testcase name="comment"/> -->
      <testcase name="a &gt; b &#233;" classname="C"><system-out><![CDATA[<failure/>]]></system-out></testcase>
      </testsuite><testcase name="says &amp;quot;no&amp;quot;"/></testsuite></testsuites>`;
    expect(parseJunit("r.xml", xml)).toEqual([
      { report: "r.xml", suites: ["outer", "inner"], className: "C", name: "a > b é", outcome: "passed" },
      { report: "r.xml", suites: ["outer"], className: "", name: 'says "no"', outcome: "passed" },
    ]);
  });

  test.each([
    ['<error message="boom"/>', "failed", "boom"],
    ['<failure message="\u001b[31mred\u001b[39m&#10;more"/>', "failed", "red"],
    [
      '<failure message="Failed">=== RUN T\n  t.go:5: off by one\n--- FAIL: T</failure>',
      "failed",
      "t.go:5: off by one",
    ],
    ["<failure><![CDATA[def test():\n> go()\nE  KeyError: 1]]></failure>", "failed", "KeyError: 1"],
    ['<skipped/><error message="in teardown"/>', "failed", "in teardown"],
    ['<failure message="&#27;[31mred&#x1B;[0m&#0;"/>', "failed", "red"],
    ['<failure message="#x1B[31mred#x1B[0m"/>', "failed", "red"],
    ['<skipped type="pytest.xfail" message="known"/>', "failed", "known"],
    ['<skipped type="pytest.xfail" message="[NOTRUN] hangs"/>', "skipped", undefined],
    ['<failure message="[XPASS(strict)] known"/>', "passed", "[XPASS(strict)] known"],
    ['<skipped type="todo"/><failure message="as expected"/>', "failed", "as expected"],
    ['<skipped type="todo"/>', "skipped", undefined],
    ['<flakyFailure message="once"/>', "flaky", "once"],
    ['<failure message="&#55357;&#56832;"/>', "failed", "😀"],
    ["<Failure/>", "unclear", 'The report marks it "Failure", which may mean that it failed.'],
    ["<properties/><system-err>error</system-err>", "passed", undefined],
    ['<flakyError message="once"/>', "flaky", "once"],
    ['<rerunFailure message="again"/><failure message="first"/>', "failed", "first"],
  ])("%j counts as %s", (inside, outcome, message) => {
    const [result] = read(`<testcase name="t">${inside}</testcase>`);
    expect([result.outcome, result.message]).toEqual([outcome, message]);
  });

  test("a disabled test is skipped, and a suite's own error is a failure", () => {
    const results = read('<testcase name="t" status="notrun"/><error message="no database"/>');
    expect(results.map((result) => [fullName(result), result.outcome])).toEqual([
      ["s > t", "skipped"],
      ["s", "failed"],
    ]);
  });

  test.each([
    [
      "cut short",
      '<testsuite>\n<testcase name="a"/>',
      "r.xml:2:20: This is not well-formed XML in UTF-8 (Unclosed root tag)",
    ],
    ["empty", "", "r.xml is empty, so it is not a JUnit report."],
    ["other XML", "<coverage/>", "r.xml has no <testsuite>, so it is not a JUnit report."],
    ["JSON", "{}", "r.xml:1:1: This is not well-formed XML"],
    ["built on its own entities", '<!DOCTYPE t [<!ENTITY a "b">]><testsuite name="&a;"/>', "Invalid character entity"],
    ["nested without end", "<testsuite>".repeat(50_000), "This nests more than 200 levels deep."],
  ])("a report that is %s is refused", (_, xml, message) => {
    expect(() => parseJunit("r.xml", xml)).toThrow(message);
  });

  test.each([
    ['status="run" result="skipped"', "skipped"],
    ['status="run" result="suppressed"', "skipped"],
    ['status="run" result="completed"', "passed"],
    ['status="fail"', "failed"],
    ['status="SUCCESS"', "passed"],
    ['status="untested"', "skipped"],
    ['status="timedout"', "unclear"],
    ['status="run" result="interrupted"', "unclear"],
  ])("a test with %s is %s", (attributes, outcome) => {
    expect(read(`<testcase name="t" ${attributes}/>`)[0].outcome).toBe(outcome);
  });

  test("XML that holds no tests is passed over among reports, and what may hold a failure is refused", () => {
    const work = project({
      "a.xml": junit({ one: "passed" }),
      "coverage.xml": '\uFEFF<?xml version="1.0"?>\n<!DOCTYPE coverage SYSTEM "c.dtd">\n<!-- a > b --><coverage>&nbsp;',
    });
    const warnings = [];
    expect(readReports([work.dir], (warning) => warnings.push(warning))).toHaveLength(1);
    expect(warnings).toEqual([expect.stringContaining("coverage.xml has no <testsuite>")]);
    expect(() => readReports([work.path("coverage.xml")])).toThrow("coverage.xml");
    for (const text of [
      "",
      '<?xml version="1.0"?><testsu',
      '<test-run><test-case result="Failed"/></test-run>',
      "Error: no database\n    at Object.<anonymous> (setup.js:3:9)\n",
      "<!DOCTYPE html>\n<html><body>404 Not Found</body></html>",
    ])
      expect(() => readReports([work.write({ "b.xml": text }).dir])).toThrow("b.xml");
  });

  test("across a folder of reports a failure wins, and a pass beats a skip", () => {
    const { path } = project({
      "out/a.xml": junit({ one: "failed", two: "skipped", three: "passed" }),
      "out/deep/b.xml": junit({ one: "passed", two: "passed", three: "failed" }),
    });
    for (const reports of [path("out"), path("out/**/*.xml")])
      expect(readReports([reports]).map(({ outcome }) => outcome)).toEqual(["failed", "passed", "failed"]);
  });
});

function matches(entry, names, testPattern) {
  const [name, className = "", ...suites] = names;
  return indexRun({ testPattern }, [{ name, className, suites, outcome: "passed" }]).named(entry).length === 1;
}

describe("matching", () => {
  test.each([
    ["submit.race-a|cf-do", ["submit.race-a > cf-do > host"], true],
    ["submit.race-a|cf-do|host", ["host", "", "submit.race-a", "cf-do"], true],
    ["submit.race-a|cf-do", ["test_cell[submit.race-a|cf-do]"], true],
    ["submit.race-a|cf-do", ["TestCells/Submit.Race-A/CF-DO"], true],
    ["submit.race-a|cf-do", ["runs on cf-do.", "cells/submit.race-a.test.ts"], true],
    ["submit.race-a|cf-do", ["submit.race-a", "com.acme.cf-do"], true],
    ["submit.race-a|cf-do", ["submit.race-a-client > cf-do"], false],
    ["submit.race-a|cf-do", ["submit.race-a.client > cf-do"], false],
    ["submit.race-a|cf-do", ["resubmit.race-a > cf-do"], false],
    ["submit.race-a|cf-do", ["submit.race-a > cf-do-d1"], false],
    ["submit.race-a|cf-do", ["submitXrace-a > cf-do"], false],
    ["race-a|cf-do", ["submit.race-a > cf-do"], false],
    ["submit.race-a|js-chat-host|host", ["submit.race-a > js-chat-host > client"], false],
    ["submit.race-a|cf-do#accepted", ["submit.race-a > cf-do > accepted"], true],
    ["submit.race-a|cf-do#accepted", ["cf-do > submit.race-a.accepted"], true],
    ["submit.race-a|cf-do#accepted", ["submit.race-a > cf-do > accepted-once"], false],
    ["submit.*|cf-*", ["submit.race-a > cf-do-d1"], true],
    ["submit.*|cf-*", ["submit.race-a > js-cf-do"], false],
    ["log in/out|js", ["js > log in/out"], true],
    ["log in/out|js", ["js > log out/in"], false],
    ["keeps it", ["keeps it", "Retry"], true],
    ["keeps it", ["keeps it twice", "Retry"], false],
    ["keeps it", ["retry > keeps it"], true],
    ["Retry.keeps it", ["keeps it", "com.acme.Retry"], true],
    ["Retry#keeps it", ["keeps it", "com.acme.NoRetry"], false],
    ["a.test.ts > retry > keeps it", ["retry > keeps it", "src/a.test.ts"], true],
    ["retry > late > keeps it", ["keeps it", "test", "retry", "late"], true],
    ["tests/test_a.py::Retry::test_it", ["test_it[redis]", "tests.test_a.Retry"], true],
    ["test_it[js]", ["test_it[redis]"], false],
    ["TestRetry", ["TestRetry/late"], false],
    ["TestRetry/*", ["TestRetry/late"], true],
    ["splits a | b", ["splits a | b"], true],
  ])("%s against %j is %s", (entry, names, expected) => {
    expect(matches(entry, names)).toBe(expected);
  });

  test("a title that two tests share stands for both, so that a failure wins", () => {
    const results = parseJunit("r.xml", junit({ "a > works": "passed", "b > works": "failed" }));
    expect(indexRun({}, results).named("works")).toEqual(results);
  });

  test.each([
    ["test_cell[{scenario}-{backend}]", "race-a|cf-do", "test_cell[race-a-cf-do]", true],
    ["test_cell[{scenario}-{backend}]", "race-a|cf-do", "test_cell[race-a-cf-do-d1]", false],
    ["test_cell[{scenario}-{backend}]", "race-a|cf-*#any", "test_cell[race-a-cf-do-d1]", true],
    ["{scenario} on {backend} ({tier})", "race-a|cf-do", "race-a on cf-do (host)", true],
    ["{scenario} on {backend} ({tier})", "race-a|cf-do", "race-a on cf-do", true],
    ["{scenario} on {backend} ({tier})", "race-a|cf-do", "race-a on cf-do-d1 (host)", false],
    ["{scenario} on {backend} ({tier})", "race-a|cf-do|client", "race-a on cf-do (host)", false],
    ["{scenario} on {backend} ({tier})", "race-a|cf-do", "race-a on js, unlike cf-do", false],
    ["{backend} > * > {scenario}", "race-a|cf-do", "cf-do > slow ones > race-a", true],
  ])("with the pattern %s, %s against %s is %s", (pattern, entry, name, expected) => {
    expect(matches(entry, [name], pattern)).toBe(expected);
  });
});
