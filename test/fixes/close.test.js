import { describe, expect, test } from "vitest";
import { EDITS, filed, TWO_RUNTIMES } from "../support/fixes.js";

const short = (hash) => hash.slice(0, 10);

describe("close", () => {
  test("finds the commit and its merge request, moves the passing witness, and clears what is over", async () => {
    const team = filed({ witnessedBy: ["keeps it", "slow one"], inProgress: ["#12"], resolution: "An old reason" });
    team.commit("Move it down", { "core/x.ts": EDITS.shifted });
    const fix = team.commit("Check the deadline (#12)", { "core/x.ts": EDITS.fixed });
    team.commit("Something else (#13)", { "a/x.ts": EDITS.fixed });

    const { status, stdout, stderr } = await team.run("close", "qu-1", ...team.ran({ "keeps it": "passed" }));
    expect([status, stdout]).toEqual([
      0,
      `QU-1  fixed\n  by ${short(fix)} ("Check the deadline (#12)") in #12\n  proven by keeps it\n`,
    ]);
    expect(stderr).toContain("keeps these as witnesses, since no run shows that they prove the fix: slow one.");
    const record = await team.record();
    expect(record).toMatchObject({ status: "fixed", fixedIn: ["#12", short(fix)], provenBy: ["keeps it"] });
    expect([record.witnessedBy, record.inProgress, record.resolution]).toEqual([["slow one"], [], undefined]);
    expect(await team.json("close", "QU-1")).toMatchObject({ closed: [] });
  });

  test.each([
    ["Merge branch 'fix' into 'main'\n\nSee merge request team/queue!34", "!34"],
    ["Merge pull request #34 from team/fix\n\nFixes #7", "#34"],
  ])("takes the request from the merge %j", async (message, request) => {
    const team = filed();
    team.git("switch", "-qc", "fix");
    const fix = team.commit("Check it, for #7", { "core/x.ts": EDITS.guarded });
    team.git("switch", "-q", "main");
    team.commit("Go on", { "a/x.ts": EDITS.fixed });
    team.git("merge", "-q", "--no-ff", "-m", message, "fix");
    await team.run("close", "QU-1");
    expect((await team.record()).fixedIn).toEqual([request, short(fix)]);
  });

  test("prefers the commit that claims the fix to a later edit of the lines, and --by to both", async () => {
    const team = filed();
    const claim = team.commit("Fixes QU-1", { "a/x.ts": EDITS.fixed });
    const later = team.commit("Tidy", { "core/x.ts": EDITS.fixed });
    const commitsOf = async (...flags) => (await team.json("close", "QU-1", "--dry-run", ...flags)).details[0].commits;
    expect(await commitsOf()).toMatchObject([{ hash: claim }]);
    expect(await commitsOf("--by", "HEAD")).toMatchObject([{ hash: later }]);
    expect((await team.record()).status).toBe("open");
  });

  test("still finds a guard after the citation was re-pointed past it", async () => {
    const team = filed({ evidence: ["core/x.ts:9", "a/x.ts:9"] });
    const fix = team.commit("Guard it", { "core/x.ts": EDITS.guarded });
    await team.run("drift", "--fix");
    team.commit("Re-point");
    expect((await team.json("close", "QU-1")).details).toMatchObject([
      { commits: [{ hash: fix }], untouched: ["a/x.ts:9"] },
    ]);
    expect((await team.record()).maybeFixedIn).toEqual([]);
  });

  test("names an untouched site at today's lines", async () => {
    const team = filed({ evidence: ["core/x.ts:9", "a/x.ts:9", "contrast: b/x.ts:9"] });
    team.commit("Half", { "core/x.ts": EDITS.fixed, "a/x.ts": EDITS.shifted });
    expect((await team.run("close", "QU-1")).stderr).toContain(
      "No commit has touched a/x.ts:11, which QU-1 cites as wrong.",
    );
  });

  test("refuses while a witness fails, or when nothing shows a fix", async () => {
    const team = filed({ witnessedBy: ["keeps it"] });
    team.commit("Unrelated", { "core/x.ts": EDITS.elsewhere });
    expect(await team.run("close", "QU-1")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("name it with --by"),
    });
    team.commit("Try", { "core/x.ts": EDITS.fixed });
    const failing = await team.run("close", "QU-1", ...team.ran({ "keeps it": "failed" }));
    expect(failing).toMatchObject({ status: 1, stderr: expect.stringContaining("its witness keeps it still fails") });
    expect((await team.record()).status).toBe("open");
  });

  test("takes a test whose mark as an expected failure is off for the proof", async () => {
    const team = filed({ expectedToFail: ["keeps it"] });
    team.commit("Fix", { "core/x.ts": EDITS.fixed });
    const run = team.ran({ "keeps it": "passed" });
    await team.run("close", "QU-1", ...run);
    expect(await team.record()).toMatchObject({ expectedToFail: [], provenBy: ["keeps it"] });
    expect((await team.json("prove", "run.xml")).findings).toMatchObject([{ verdict: "proven" }]);
  });

  test("closes one runtime, and the whole finding with the last", async () => {
    const fields = {
      runtimes: ["a", "b"],
      evidence: ["a/x.ts:9", "b/x.ts:9"],
      witnessedBy: ["race|*"],
      inProgress: ["#1", "#2"],
    };
    const team = filed(fields, { "findings/catalogue.yaml": TWO_RUNTIMES });
    const first = team.commit("On a (#1)", { "a/x.ts": EDITS.fixed });
    const { stderr } = await team.run(
      "close",
      "QU-1",
      "--runtime",
      "a",
      ...team.ran({ "race > a": "passed", "race > b": "failed" }),
    );
    expect(stderr).not.toContain("touched");
    const onA = { status: "fixed", fixedIn: ["#1", short(first)], provenBy: ["race|*"], inProgress: [] };
    expect(await team.record()).toMatchObject({
      status: "open",
      witnessedBy: ["race|*"],
      inProgress: ["#2"],
      byRuntime: { a: onA },
    });

    const second = team.commit("On b (#2)", { "b/x.ts": EDITS.fixed });
    await team.run("close", "QU-1", "--runtime", "b", ...team.ran({ "race > a": "passed", "race > b": "passed" }));
    expect(await team.record()).toMatchObject({ status: "fixed", fixedIn: ["#2", short(second)], witnessedBy: [] });
    expect((await team.run("check", "--strict")).status).toBe(0);
  });
});

describe("a part", () => {
  const fields = {
    evidence: ["core/x.ts:9 drops it", "a/x.ts:9 too", "note: Seen twice"],
    witnessedBy: ["in core", "in a"],
    owner: "queues",
  };

  test("becomes a fixed finding with its passing test, which prove then guards", async () => {
    const team = filed(fields);
    const fix = team.commit("Fixes QU-1", { "core/x.ts": EDITS.fixed });
    const run = team.ran({ "in core": "passed", "in a": "failed" });
    expect(await team.json("close", "QU-1", "--evidence", "1", ...run)).toMatchObject({ closed: ["QU-2"] });

    expect(await team.record("QU-2")).toMatchObject({
      title: "Retry drops the deadline (x.ts:9)",
      ...{
        status: "fixed",
        splitFrom: "QU-1",
        owner: "queues",
        fixedIn: [short(fix)],
        provenBy: ["in core"],
        witnessedBy: [],
      },
      evidence: [{ text: "core/x.ts:9 drops it", commit: expect.any(String) }],
    });
    expect(await team.record()).toMatchObject({
      status: "open",
      witnessedBy: ["in a"],
      evidence: [{ text: "a/x.ts:9 too" }, { kind: "note" }],
    });
    expect((await team.json("sync", ...run)).proposed).toEqual([]);
    team.ran({ "in core": "failed", "in a": "failed" });
    expect(await team.run("prove", "run.xml")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/regressed +QU-2/),
    });
  });

  test("that holds every defect site is the whole finding", async () => {
    const team = filed(fields);
    team.commit("Both", { "core/x.ts": EDITS.fixed, "a/x.ts": EDITS.fixed });
    expect(await team.json("close", "QU-1", "--evidence", "1", "2")).toMatchObject({ closed: ["QU-1"] });
  });

  test.each([
    [["--evidence", "4"], "QU-1 has 3 evidence items, so there is no item 4."],
    [["--evidence", "3"], "holds no open defect site"],
    [["--evidence", "0"], "--evidence"],
    [["--evidence", "1", "--runtime", "a"], "--evidence takes one finding, and no --runtime."],
  ])("%j is refused", async (flags, message) => {
    expect(await filed(fields).run("close", "QU-1", ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  test("is split off with the runtime that only it has, that runtime's cells, and the tests that it names", async () => {
    const evidence = ["a/x.ts:9", "b/x.ts:9", "conformance: `lease` fails"];
    const witnessedBy = ["race|a", "race|b", "lease", "other"];
    const byRuntime = { b: { milestone: "2.5" } };
    const team = filed(
      { runtimes: ["a", "b"], evidence, witnessedBy, byRuntime },
      { "findings/catalogue.yaml": TWO_RUNTIMES },
    );
    expect((await team.run("split", "QU-1", "On b", "--evidence", "2,3")).status).toBe(0);
    expect(await team.record("QU-2")).toMatchObject({
      status: "open",
      runtimes: ["b"],
      witnessedBy: ["race|b", "lease"],
      byRuntime,
    });
    expect(await team.record()).toMatchObject({ runtimes: ["a"], witnessedBy: ["race|a", "other"] });
    expect((await team.run("split", "QU-1", "All", "--evidence", "1")).stderr).toContain(
      "That is all the evidence of QU-1.",
    );
  });
});

describe("a reason", () => {
  const withdrawn = { status: "withdrawn", resolution: "It measured its mock" };

  test.each([
    [withdrawn, ["status=open"], undefined],
    [withdrawn, ["status=fixed", "fixedIn+=!9"], undefined],
    [withdrawn, ["status=fixed", "resolution=Mended"], "Mended"],
    [withdrawn, ["status=withdrawn", "owner=core"], withdrawn.resolution],
    [{ status: "untested", resolution: "No rig" }, ["status=fixed", "fixedIn+=!9"], undefined],
    [{ resolution: "Left from before" }, ["status=fixed", "provenBy+=keeps it"], undefined],
    [{ resolution: "Written ahead" }, ["status=withdrawn"], "Written ahead"],
  ])("of %j, after set %j, is %j", async (fields, changes, resolution) => {
    const team = filed(fields);
    expect((await team.run("set", "QU-1", ...changes)).status).toBe(0);
    expect((await team.record()).resolution).toBe(resolution);
  });

  test("is not inherited by a runtime with another status, and goes from one whose status changes", async () => {
    const byRuntime = { b: { status: "withdrawn", resolution: "Not built there" } };
    const team = filed({ ...withdrawn, runtimes: ["a", "b"], byRuntime });
    await team.run("set", "QU-1", "--runtime", "a", "--runtime", "b", "status=fixed", "fixedIn+=!9");
    for (const runtime of ["a", "b"])
      expect((await team.run("export", "--format", "csv", "--runtime", runtime)).stdout).not.toMatch(/mock|Not built/);
  });
});

test("show gives today's lines, the contrast, and the decisions on the same code", async () => {
  const decision = (id, place) =>
    `---\ntype: decision\nid: ${id}\ntitle: Keep it\nstatus: accepted\nevidence: [${place}]\n---\n`;
  const files = {
    "findings/D-1.md": decision("D-1", "core/x.ts:8-10"),
    "findings/D-2.md": decision("D-2", "core/x.ts:15"),
  };
  const team = filed({ evidence: ["core/x.ts:9", "a/x.ts:9", "contrast: b/x.ts:9"] }, files);
  team.commit("Edit", { "core/x.ts": EDITS.shifted, "a/x.ts": EDITS.fixed });
  team.write({ "b/x.ts": EDITS.guarded });
  expect((await team.json("show", "QU-1")).today).toMatchObject({
    citations: [
      { path: "core/x.ts", start: 11, state: "moved", kind: "source" },
      { path: "a/x.ts", start: 9, state: "changed" },
      { path: "b/x.ts", start: 10, kind: "contrast" },
    ],
    decisions: ["D-1"],
  });
  expect((await team.run("show", "QU-1")).stdout).toMatch(/source +core\/x.ts:11 +unchanged, cited as core\/x.ts:9/);
});
