import { describe, expect, test } from "vitest";
import { junit } from "../support/junit.js";
import { finding, project } from "../support/project.js";

const FIXED = { status: "fixed", fixedIn: ["!1"] };
const failing = (name) =>
  `<testsuite name="com.acme.RetryTest"><testcase classname="com.acme.RetryTest" name="${name}"><failure/></testcase></testsuite>`;

async function prove(fields, report, ...flags) {
  const work = project({ "findings/QU-1.md": finding("QU-1", fields), "junit.xml": report });
  return { work, ...(await work.run("prove", "junit.xml", ...flags)) };
}

describe("a fix whose tests did not pass fails the command", () => {
  test.each([
    ["its file fails to load", { provenBy: ["a"] }, { "retry.test.ts": "failed" }, 1],
    ["a failed setup skips it", { provenBy: ["a"] }, { a: "skipped", setup: "failed" }, 1],
    ["it passes only when retried", { provenBy: ["a"] }, { a: "flaky" }, 1],
    ["its only witness is in a file that fails to load", { witnessedBy: ["a"] }, { "retry.test.ts": "failed" }, 1],
    ["it was renamed", { provenBy: ["a"] }, { b: "passed" }, 0],
    ["it is skipped", { provenBy: ["a"] }, { a: "skipped" }, 0],
  ])("%s", async (_, fields, outcomes, withPartial) => {
    const { work, status, stdout } = await prove({ ...FIXED, ...fields }, junit(outcomes));
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^unproven +QU-1.*\n +\w+ +a\b/)]);
    expect((await work.run("prove", "junit.xml", "--partial")).status).toBe(withPartial);
  });

  test("but not a fix whose witness passes, an open finding that did not run, or a failure beside a proven fix", async () => {
    expect((await prove({ ...FIXED, witnessedBy: ["a"] }, junit({ a: "passed" }))).status).toBe(0);
    expect((await prove({ witnessedBy: ["a"] }, junit({ b: "passed" }))).status).toBe(0);
    expect((await prove({ ...FIXED, provenBy: ["a"] }, junit({ a: "passed", b: "failed" }))).status).toBe(0);
  });
});

test.each([
  ["RetryTest.keepsDeadline", "keepsDeadline()"],
  ["keepsDeadline", "keepsDeadline(String, int)[2]"],
  ["com.acme.RetryTest#keepsDeadline", "keepsDeadline{String}[1]"],
  ["RetryTest.keeps the deadline", "keeps the deadline()"],
  ["RetryTest.keepsDeadline()", "keepsDeadline"],
  ["keepsDeadline(String)", "keepsDeadline(String)[1]"],
  ["test_größe", "test_größe[redis]"],
  ["KeepsDeadline", "KeepsDeadline(seconds: 3)"],
])("%s names the test %s", async (typed, reported) => {
  const { status, stdout } = await prove({ ...FIXED, provenBy: [typed] }, failing(reported));
  expect([status, stdout.split(" ")[0]]).toEqual([1, "regressed"]);
});

test("words in brackets after a space are part of a title", async () => {
  expect((await prove({ ...FIXED, provenBy: ["retries"] }, failing("retries (twice)"))).stdout).toMatch(/^unproven/);
});

test.each([
  ["Latin-1", Buffer.from(failing("résumé"), "latin1")],
  ["UTF-16", Buffer.from(`\uFEFF${failing("résumé")}`, "utf16le")],
])("a report in %s is refused by name", async (_, report) => {
  expect(await prove({ ...FIXED, provenBy: ["résumé"] }, report)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("junit.xml is not UTF-8"),
  });
});

describe("the proof of the fixed part of an open finding", () => {
  const partlyFixed = { provenBy: ["a"], witnessedBy: ["b"] };

  test.each([
    [partlyFixed, { a: "failed", b: "failed" }, 1, "regressed"],
    [partlyFixed, { a: "passed", b: "failed" }, 0, "reproduced"],
    [partlyFixed, { b: "failed" }, 1, "reproduced"],
    [{ runtimes: ["js"], byRuntime: { js: { provenBy: ["a"] } } }, { a: "failed" }, 1, "regressed"],
    [{ status: "untested", provenBy: ["a"] }, { a: "failed" }, 1, "regressed"],
    [{ provenBy: ["a"], witnessedBy: ["a"] }, { a: "failed" }, 0, "reproduced"],
    [
      { runtimes: ["js", "dbos"], provenBy: ["retry|*"], byRuntime: { js: { status: "fixed" } } },
      { "retry > js": "passed", "retry > dbos": "failed" },
      0,
      "not-run",
    ],
  ])("%j with %j exits with %i", async (fields, outcomes, code, verdict) => {
    const { status, stdout } = await prove(fields, junit(outcomes));
    expect([status, stdout.split(" ")[0]]).toEqual([code, verdict]);
  });

  test("becomes a witness with --apply, and the next run passes", async () => {
    const { work } = await prove(partlyFixed, junit({ a: "failed", b: "failed" }), "--apply");
    expect((await work.json("export")).findings[0].witnessedBy).toEqual(["b", "a"]);
    expect((await work.run("prove", "junit.xml")).status).toBe(0);
  });
});

test("a message, a comment and a log of any length are read", async () => {
  const long = "x &lt; y ".repeat(30_000);
  const report = `<testsuite><!--${long}--><testcase name="a"><failure message="${long}">${long}</failure></testcase></testsuite>`;
  expect((await prove({ ...FIXED, provenBy: ["a"] }, report)).stdout).toMatch(/^regressed.*\n +failed +a: x < y .*…\n/);
});
