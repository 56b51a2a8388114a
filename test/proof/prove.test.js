import { describe, expect, test } from "vitest";
import { parseJunit } from "../../src/proof/parse-junit.ts";
import { judgeFindings } from "../../src/proof/verdicts.ts";
import { assemble } from "../support/catalogue.js";
import { junit } from "../support/junit.js";
import { finding, project, ROOT } from "../support/project.js";

function judge(fields, outcomes, other = {}) {
  const { catalogue } = assemble({ "QU-1.md": finding("QU-1", fields), "QU-2.md": finding("QU-2", other) });
  const [judgement] = judgeFindings(catalogue, parseJunit("r.xml", junit(outcomes))).judgements;
  return judgement && { overall: judgement.verdict, ...Object.fromEntries(judgement.byRuntime) };
}

describe("verdicts", () => {
  test.each([
    ["fixed", { a: "passed", b: "passed" }, "proven"],
    ["fixed", { a: "passed", b: "failed" }, "regressed"],
    ["fixed", { b: "failed" }, "regressed"],
    ["fixed", { a: "passed", b: "skipped" }, "unproven"],
    ["fixed", { a: "passed" }, "unproven"],
    ["open", { a: "passed", b: "failed" }, "reproduced"],
    ["untested", { a: "passed", b: "passed" }, "maybe-fixed"],
    ["open", { a: "passed", b: "skipped" }, "not-run"],
    ["open", {}, "not-run"],
    ["fixed", { a: "passed", b: "flaky" }, "unproven"],
    ["open", { a: "passed", b: "flaky" }, "reproduced"],
    ["open", { a: "passed", b: "xfail" }, "reproduced"],
    ["fixed", { a: "passed", b: "xfail" }, "regressed"],
    ["withdrawn", { a: "failed" }, undefined],
  ])("%s with %j is %s", (status, outcomes, verdict) => {
    expect(judge({ status, witnessedBy: ["a", "b"], provenBy: ["a", "b"] }, outcomes)?.overall).toBe(verdict);
  });

  test("no tests prove nothing", () => {
    expect(judge({ status: "fixed", fixedIn: ["!1"] }, { a: "passed" })).toBeUndefined();
    expect(judge({ status: "fixed", witnessedBy: ["a"] }, { a: "passed" })).toEqual({ overall: "unproven" });
  });

  test("one skipped test among a cell's tests keeps it from passing", () => {
    const outcomes = { "retry > js > a": "passed", "retry > js > b": "skipped" };
    expect(judge({ witnessedBy: ["retry|js"] }, outcomes).overall).toBe("not-run");
    expect(judge({ witnessedBy: ["retry|js#a"] }, outcomes).overall).toBe("maybe-fixed");
  });

  test("the failing witness of a fixed finding is a regression", () => {
    const fixed = { status: "fixed", witnessedBy: ["a"] };
    const withProof = { ...fixed, provenBy: ["b"] };
    const outcomes = { a: "failed", b: "passed" };
    expect(judge(fixed, outcomes).overall).toBe("regressed");
    expect(judge(withProof, outcomes).overall).toBe("regressed");
    expect(judge(withProof, { b: "passed" }).overall).toBe("proven");
    expect(judge(fixed, outcomes, { witnessedBy: ["a"] }).overall).toBe("regressed");
    expect(judge(withProof, outcomes, { witnessedBy: ["a"] }).overall).toBe("proven");
  });

  test("a witness that names no runtime may still fail for the one on which the finding is open", () => {
    const fields = { runtimes: ["js", "dbos"], witnessedBy: ["a"], byRuntime: { js: { status: "fixed" } } };
    expect(judge(fields, { a: "failed" })).toEqual({ overall: "reproduced", js: "unproven", dbos: "reproduced" });
  });

  test.each([
    [{}, "passed", "reproduced"],
    [{}, "failed", "maybe-fixed"],
    [{}, "skipped", "not-run"],
    [{}, "xfail", "reproduced"],
    [{ witnessedBy: ["a"] }, "passed", "reproduced"],
    [{ status: "fixed" }, "passed", "regressed"],
    [{ status: "fixed" }, "failed", "unproven"],
    [{ status: "fixed", provenBy: ["a"] }, "passed", "proven"],
    [{ status: "fixed", provenBy: ["a"] }, "failed", "regressed"],
  ])("with %j, an expected failure that is reported as %s is %s", (fields, outcome, verdict) => {
    expect(judge({ expectedToFail: ["a"], ...fields }, { a: outcome }).overall).toBe(verdict);
  });

  test("a test that one finding expects to fail proves and suggests no fix of another", () => {
    const marked = { expectedToFail: ["a"] };
    expect(judge({ witnessedBy: ["a"] }, { a: "passed" }, marked).overall).toBe("reproduced");
    expect(judge({ status: "fixed", provenBy: ["a"] }, { a: "passed" }, marked).overall).toBe("regressed");
  });

  test("a runtime's own expectedToFail takes the place of the finding's", () => {
    const fields = {
      runtimes: ["js", "dbos"],
      witnessedBy: ["retry|*"],
      expectedToFail: ["retry|*"],
      byRuntime: { js: { expectedToFail: [] } },
    };
    const verdicts = judge(fields, { "retry > js": "passed", "retry > dbos": "passed" });
    expect(verdicts).toEqual({ overall: "reproduced", js: "maybe-fixed", dbos: "reproduced" });
  });

  const partlyFixed = {
    runtimes: ["js", "temporal"],
    witnessedBy: ["retry|*"],
    byRuntime: { temporal: { status: "fixed", provenBy: ["retry|temporal-*"] } },
  };

  test.each([
    ["failed", "passed", { overall: "reproduced", js: "reproduced", temporal: "proven" }],
    ["passed", "passed", { overall: "maybe-fixed", js: "maybe-fixed", temporal: "proven" }],
    ["passed", "failed", { overall: "regressed", js: "maybe-fixed", temporal: "regressed" }],
    ["skipped", "passed", { overall: "not-run", js: "not-run", temporal: "proven" }],
  ])("each runtime is judged by its own status: js %s, temporal %s", (js, temporal, verdicts) => {
    expect(judge(partlyFixed, { "retry > js-memory": js, "retry > temporal-redis": temporal })).toEqual(verdicts);
  });

  test("a runtime with no cell is unproven, and the finding is still proven", () => {
    const fields = { status: "fixed", runtimes: ["js", "dbos"], provenBy: ["retry|js"] };
    expect(judge(fields, { "retry > js": "passed" })).toEqual({ overall: "proven", js: "proven", dbos: "unproven" });
  });
});

describe("findings prove", () => {
  const files = () => ({
    "findings/QU-1.md": finding("QU-1", {
      status: "fixed",
      runtimes: ["js", "temporal"],
      provenBy: ["retry|js-memory", "retry|temporal-redis"],
    }).replace("status: fixed", "status: fixed # in 2.1"),
    "findings/QU-2.md": finding("QU-2", { title: "Order is lost", witnessedBy: ["keeps order"] }),
    "findings/QU-3.md": finding("QU-3", { status: "withdrawn", resolution: "Meant.", witnessedBy: ["drains"] }),
    "junit.xml": junit({
      "retry > js-memory": "passed",
      "retry > temporal-redis": "failed",
      "keeps order": "passed",
      drains: "failed",
    }),
  });

  test("it gives verdicts with their reasons, lists stray failures, and fails on a regression", async () => {
    const work = project(files());
    expect(await work.run("prove", "junit.xml")).toEqual({
      status: 1,
      stdout: `regressed    QU-1  Retry drops the deadline
  js: proven, temporal: regressed
  failed   retry|temporal-redis: expected 3, got 0
maybe-fixed  QU-2  Order is lost
  passed   keeps order

Failing tests that no finding accounts for
  suite.test.ts > drains: expected 3, got 0 (named by QU-3)

`,
      stderr: "4 tests: 1 regressed, 1 maybe-fixed. 1 failure unaccounted for.\nAdd --apply to reopen QU-1.\n",
    });
    expect((await work.run("prove", "junit.xml", "--apply", "--dry-run")).stderr).toContain("Would reopen QU-1.");
    expect(work.snapshot()).toEqual(files());
  });

  test("--apply reopens where it failed, closes nothing, and has nothing to do a second time", async () => {
    const work = project(files());
    expect((await work.json("prove", "junit.xml", "--apply")).reopened).toEqual(["QU-1"]);
    expect(work.read("findings/QU-1.md")).toContain("status: open # in 2.1");
    expect(work.read("findings/QU-2.md")).toBe(files()["findings/QU-2.md"]);
    const [reopened] = (await work.json("export")).findings;
    expect(reopened.byRuntime).toEqual({ js: { status: "fixed" } });
    expect(reopened.witnessedBy).toEqual(["retry|temporal-redis"]);
    expect(reopened.evidence[1].text).toMatch(
      /^Reopened \d{4}-\d\d-\d\d: `retry\|temporal-redis` failed with `expected 3, got 0`\.$/,
    );

    const after = work.snapshot();
    const [again] = (await work.json("prove", "junit.xml", "--apply")).findings;
    expect([again.verdict, again.byRuntime]).toEqual(["reproduced", { js: "proven", temporal: "reproduced" }]);
    expect(work.snapshot()).toEqual(after);
    expect((await work.run("prove", "junit.xml")).status).toBe(0);
    expect((await work.run("prove", "junit.xml", "--strict")).status).toBe(1);
  });

  test("a run in which no test ran is no all-clear", async () => {
    const work = project({ ...files(), "junit.xml": junit({}) });
    const { status, stderr } = await work.run("prove", "junit.xml");
    expect([status, stderr]).toEqual([1, expect.stringContaining("The reports hold no tests.")]);
  });

  test("--apply reopens one runtime's fix, keeps a lone evidence item, and cites no line of a trace", async () => {
    const work = project({
      "findings/QU-1.md": finding("QU-1", {
        evidence: "worker/src/retry.ts:84",
        runtimes: ["js", "dbos"],
        byRuntime: { js: { status: "fixed", provenBy: ["retries"] } },
      }),
      "junit.xml": junit({ retries: "failed" }).replace("expected 3, got 0", "src/a_test.go:50: QU-9 `x`"),
    });
    expect((await work.run("prove", "junit.xml", "--apply")).status).toBe(1);
    const [{ byRuntime, evidence }] = (await work.json("export")).findings;
    expect(byRuntime).toEqual({ js: { status: "open", provenBy: ["retries"] } });
    expect(evidence.map(({ citations }) => citations.map(({ start }) => start))).toEqual([[84], []]);
    expect((await work.json("check")).diagnostics).toEqual([]);
  });

  test("--apply finds a runtime's entry under another spelling", async () => {
    const work = project({
      "findings/catalogue.yaml": "runtimes: {js: {label: JavaScript}, dbos: {}}\n",
      "findings/QU-1.md": finding("QU-1", { byRuntime: { JavaScript: { status: "fixed", provenBy: ["retries"] } } }),
      "junit.xml": junit({ retries: "failed" }),
    });
    await work.run("prove", "junit.xml", "--apply");
    expect(work.read("findings/QU-1.md")).toContain("byRuntime:\n  JavaScript:\n    status: open\n");
    expect(work.read("findings/QU-1.md")).not.toContain("js:");
  });

  test("a reopened finding is in the queues again, and keeps a link to what it duplicated", async () => {
    const fields = {
      severity: "S1",
      status: "fixed",
      provenBy: "retries",
      duplicateOf: "QU-2",
      deferUntil: "2999-01-01",
    };
    const work = project({
      "findings/QU-1.md": finding("QU-1", fields),
      "findings/QU-2.md": finding("QU-2"),
      "junit.xml": junit({ retries: "failed" }),
    });
    await work.run("prove", "junit.xml", "--apply");
    expect((await work.json("triage")).queues.unowned).toEqual(["QU-1"]);
    expect((await work.json("show", "QU-1")).relations).toEqual([{ type: "related", id: "QU-2" }]);
  });

  test("triage --junit puts its queues first after what is new, and a deferral hides no regression", async () => {
    const work = project(files());
    const firstQueues = async () =>
      Object.entries((await work.json("triage", "--junit", "junit.xml")).queues).slice(1, 3);
    expect(await firstQueues()).toEqual([
      ["regressed", ["QU-1"]],
      ["maybe-fixed", ["QU-2"]],
    ]);
    await work.run("set", "QU-1", "QU-2", "deferUntil=2999-01-01");
    expect(await firstQueues()).toEqual([
      ["regressed", ["QU-1"]],
      ["maybe-fixed", []],
    ]);
  });

  test("it says that a test is flaky, whatever the finding's status", async () => {
    const work = project({
      "findings/QU-1.md": finding("QU-1", { status: "fixed", provenBy: ["a"] }),
      "findings/QU-2.md": finding("QU-2", { witnessedBy: ["b"] }),
      "junit.xml": junit({ a: "flaky", b: "flaky" }),
    });
    const { status, stdout } = await work.run("prove", "junit.xml");
    expect([status, stdout.match(/flaky .*/g)]).toEqual([1, ["flaky    a: at first", "flaky    b: at first"]]);
  });

  test("--strict fails when the proof of one runtime's fix did not run, though the finding is open", async () => {
    const byRuntime = { js: { status: "fixed", provenBy: ["a"] } };
    const work = project({
      "findings/QU-1.md": finding("QU-1", { runtimes: ["js", "dbos"], byRuntime }),
      "skipped.xml": junit({ a: "skipped" }),
      "passed.xml": junit({ a: "passed" }),
    });
    expect((await work.run("prove", "skipped.xml", "--strict")).status).toBe(1);
    expect((await work.run("prove", "passed.xml", "--strict")).status).toBe(0);
  });

  test("a suite that counts a failure and shows none proves nothing, and fails the command", async () => {
    const work = project({
      "findings/QU-1.md": finding("QU-1", { status: "fixed", provenBy: ["a"] }),
      "junit.xml": '<testsuite failures="1"><testcase name="a"><problem/></testcase></testsuite>',
    });
    const { status, stdout } = await work.run("prove", "junit.xml", "--apply");
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^unproven .*\n {2}unclear {2}a: Its suite counts/)]);
    expect(work.read("findings/QU-1.md")).toContain("status: fixed");
  });

  test.each([
    [{ witnessedBy: ["a"] }, "failed"],
    [{ expectedToFail: ["a"] }, "passed"],
    [{ expectedToFail: ["a"], provenBy: ["a"] }, "failed"],
  ])("once a fix with %j is reopened, the same run reproduces it", async (fields, outcome) => {
    const work = project({
      "findings/QU-1.md": finding("QU-1", { status: "fixed", fixedIn: ["!1"], ...fields }),
      "junit.xml": junit({ a: outcome }),
    });
    expect((await work.run("prove", "junit.xml", "--apply")).status).toBe(1);
    expect((await work.json("prove", "junit.xml")).findings[0].verdict).toBe("reproduced");
  });

  test("expectedToFail can be set, also on one runtime, and is shown and searched", async () => {
    const work = project({ "findings/QU-1.md": finding("QU-1", { runtimes: ["js", "dbos"] }) });
    await work.run("set", "QU-1", "expectedToFail=drains, twice");
    await work.run("set", "QU-1", "--runtime", "js", "expectedToFail=flushes");
    const { stdout } = await work.run("show", "QU-1");
    expect(stdout).toMatch(/on js +open; expected to fail: flushes\n.*Expected to fail\n +drains, twice/s);
    for (const word of ["twice", "flushes"]) expect((await work.run("list", "--text", word)).stdout).toContain("QU-1");
  });

  test("an expected failure suggests no fix while one of the reports still shows the defect", async () => {
    const work = project({
      "findings/QU-1.md": finding("QU-1", { expectedToFail: ["a"] }),
      "out/linux.xml": junit({ a: "failed" }),
      "out/windows.xml": junit({ a: "passed" }),
    });
    expect((await work.json("prove", "out")).findings[0].verdict).toBe("reproduced");
  });

  test("a missing report or a broken pattern is named", async () => {
    const work = project(files());
    expect(await work.run("prove", "none.xml")).toEqual({
      status: 2,
      stdout: "",
      stderr: "error  There is no test report at none.xml.\n",
    });
    work.write({ "findings/catalogue.yaml": 'testPattern: "{scenario} on {runtime}"\n' });
    expect((await work.run("prove", "junit.xml")).stderr).toContain("Use `{scenario}` and `{backend}`");
  });

  test("in the shipped catalogue, one failing cell regresses RM-29 on DBOS alone", async () => {
    const work = project({ "junit.xml": junit({ "transcript.double-finish > dbos-postgres > executor": "failed" }) });
    const { findings, unaccounted } = await work.json("prove", "junit.xml", "--dir", `${ROOT}findings`);
    const regressed = findings.filter(({ verdict }) => verdict === "regressed");
    expect(regressed.map(({ id, byRuntime }) => [id, byRuntime.dbos, byRuntime.js])).toEqual([
      ["RM-29", "regressed", "unproven"],
    ]);
    expect(unaccounted).toEqual([]);
  });
});
