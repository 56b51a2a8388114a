import { describe, expect, test } from "vitest";
import { EDITS, filed, TWO_RUNTIMES } from "../support/fixes.js";

const NOTHING = { closed: [], reopened: [], repointed: [] };
const witnessed = { witnessedBy: ["keeps it"] };
const onAgenda = async (team) => (await team.json("triage")).queues.proposed ?? [];

/** Runs sync twice, and holds the second run to no change and the same proposals. */
async function sync(team, ...flags) {
  const first = await team.json("sync", ...flags);
  const files = team.snapshot("findings");
  expect(await team.json("sync", ...flags)).toMatchObject({
    ...NOTHING,
    proposed: first.proposed.map(({ id, command }) => ({ id, command })),
  });
  expect(team.snapshot("findings")).toEqual(files);
  return first;
}

describe("one finding with a witness", () => {
  // biome-ignore format: a table
  test.each([
    ["fixed",     "Mend it",    "passed",  "closed"],
    ["guarded",   "Mend it",    "passed",  "closed"],
    ["elsewhere", "Fixes QU-1", "passed",  "closed"],
    ["elsewhere", "Tidy",       "passed",  "close"],
    ["shifted",   "Tidy",       "passed",  "close"],
    ["fixed",     "Fixes QU-1", "skipped", "close"],
    ["guarded",   "Mend it",    undefined, "close"],
    ["fixed",     "Fixes QU-1", "flaky",   "verify"],
    ["elsewhere", "Fixes QU-1", "failed",  "verify"],
    ["guarded",   "Tidy",       "failed",  "nothing"],
    ["elsewhere", "Does not fix QU-1", undefined, "nothing"],
  ])("code %s, message %j, witness %s: %s", async (edit, message, outcome, expected) => {
    const team = filed(witnessed);
    const commit = team.commit(message, { "core/x.ts": EDITS[edit] });
    const { closed, proposed } = await sync(team, ...(outcome ? team.ran({ "keeps it": outcome }) : []));
    expect(closed.length > 0 ? "closed" : (proposed[0]?.command.split(" ")[1] ?? "nothing")).toBe(expected);
    expect(await onAgenda(team)).toEqual(proposed.map(({ id }) => id));

    if (proposed[0]) expect((await team.accept(proposed[0])).status).toBe(0);
    const isFixed = expected.startsWith("close");
    expect(await team.record()).toMatchObject({ status: isFixed ? "fixed" : "open", fixedIn: isFixed ? [commit.slice(0, 10)] : [] });
    expect([(await team.json("sync")).proposed, await onAgenda(team)]).toEqual([[], []]);
  });

  test("a test that is still marked as an expected failure only proposes", async () => {
    const team = filed({ expectedToFail: ["keeps it"] });
    team.commit("Mend it", { "core/x.ts": EDITS.fixed });
    const { closed, proposed } = await sync(team, ...team.ran({ "keeps it": "failed" }));
    expect([closed, proposed[0].reason]).toEqual([[], expect.stringContaining("still marked as an expected failure")]);
  });

  test("a claim that was reverted is no sign", async () => {
    const team = filed(witnessed);
    team.commit("Fixes QU-1", { "a/x.ts": EDITS.fixed });
    team.git("revert", "--no-edit", "HEAD");
    expect(await sync(team)).toMatchObject({ ...NOTHING, proposed: [] });
    expect((await sync(team, ...team.ran({ "keeps it": "passed" }))).closed).toEqual([]);
  });

  test("a regression reopens it, with no reason left, and the next fix closes it again", async () => {
    const team = filed(witnessed);
    const first = team.commit("Fixes QU-1", { "core/x.ts": EDITS.guarded });
    await sync(team, ...team.ran({ "keeps it": "passed" }));
    await team.run("set", "QU-1", "resolution=Guarded");
    team.commit("Break it", { "core/x.ts": EDITS.shifted });
    expect(await sync(team, ...team.ran({ "keeps it": "failed" }))).toMatchObject({
      reopened: ["QU-1"],
      repointed: ["QU-1"],
      proposed: [],
    });
    expect((await team.record()).resolution).toBeUndefined();
    const second = team.commit("Mend it again", { "core/x.ts": EDITS.fixed });
    expect((await sync(team, ...team.ran({ "keeps it": "passed" }))).closed).toEqual(["QU-1"]);
    expect((await team.record()).fixedIn).toEqual([first.slice(0, 10), second.slice(0, 10)]);
  });

  test("a person who reopens it is not overruled", async () => {
    const team = filed(witnessed);
    team.commit("Fixes QU-1", { "core/x.ts": EDITS.fixed });
    const run = team.ran({ "keeps it": "passed" });
    await sync(team, ...run);
    await team.run("set", "QU-1", "status=open", "witnessedBy+=keeps it");
    expect((await team.json("sync", ...run)).closed).toEqual([]);
  });
});

describe("a proposal", () => {
  test.each([["sync"], ["drift", "--fix"]])(
    "outlives re-pointing by %s, until someone verifies",
    async (...repoint) => {
      const team = filed(witnessed);
      const guard = team.commit("Guard it", { "core/x.ts": EDITS.guarded });
      expect(await onAgenda(team)).toEqual(["QU-1"]);
      await team.run(...repoint);
      team.commit("Move on", { "core/x.ts": `// More.\n${EDITS.guarded}` });
      const { repointed, proposed } = await sync(team);
      const reason = `${guard.slice(0, 10)} ("Guard it") edited code right beside \`core/x.ts:11\`.`;
      expect([repointed, proposed, await onAgenda(team)]).toEqual([
        ["QU-1"],
        [{ id: "QU-1", reason, command: "findings close QU-1" }],
        ["QU-1"],
      ]);
      expect((await team.json("sync", "--dry-run", ...team.ran({ "keeps it": "passed" }))).closed).toEqual(["QU-1"]);

      await team.run("verify", "QU-1");
      expect([(await sync(team)).proposed, await onAgenda(team)]).toEqual([[], []]);
    },
  );

  test("outlives a squash of the branch that re-pointed past its commit", async () => {
    const team = filed();
    team.git("switch", "-qc", "guard");
    team.commit("Guard it", { "core/x.ts": EDITS.guarded });
    await team.run("drift", "--fix");
    team.commit("Re-point");
    team.git("switch", "-q", "main");
    team.git("merge", "-q", "--squash", "guard");
    const squashed = team.commit("Guard it (#4)");
    const [proposal] = (await sync(team)).proposed;
    await team.accept(proposal);
    expect((await team.record()).fixedIn).toEqual(["#4", squashed.slice(0, 10)]);
  });

  test("a claim counts after a verification on the same day, and for a finding that cites no code", async () => {
    const team = filed(
      {},
      { "findings/QU-2.md": "---\n{id: QU-2, title: Slow, severity: S3, verification: verified, status: open}\n---\n" },
    );
    await team.run("verify", "QU-1");
    team.commit("Fixes QU-1 and QU-2", { "a/x.ts": EDITS.fixed });
    expect((await sync(team)).proposed.map(({ id }) => id)).toEqual(["QU-1", "QU-2"]);
  });

  test("is for the fixed part when one of two sites is untouched, whatever the commit and the test say", async () => {
    const team = filed({ ...witnessed, evidence: ["a/x.ts:9", "core/x.ts:9"] });
    team.commit("Fixes QU-1", { "core/x.ts": EDITS.fixed });
    const { closed, proposed } = await sync(team, ...team.ran({ "keeps it": "passed" }));
    expect([closed, proposed[0].command]).toEqual([[], "findings close QU-1 --evidence 2 --junit run.xml"]);
    expect(proposed[0].reason).toContain("`a/x.ts:9` is untouched.");
    await team.accept(proposed[0]);
    expect([(await sync(team, "--junit", "run.xml")).proposed, await onAgenda(team)]).toEqual([[], []]);
  });

  test.each([
    ["beside the first", "core/x.ts:10", { one: "passed", other: "failed" }],
    ["in another file", "a/x.ts:9", { one: "failed", other: "failed" }],
  ])("is for the changed site when a second one, %s, accounts for a failing witness", async (_, second, outcomes) => {
    const team = filed({ witnessedBy: ["one", "other"], evidence: ["core/x.ts:9", second] });
    team.commit("Mend half", { "core/x.ts": EDITS.fixed });
    const [proposal] = (await sync(team, ...team.ran(outcomes))).proposed;
    expect(proposal.command).toBe("findings close QU-1 --evidence 1 --junit run.xml");
    expect((await team.accept(proposal)).status).toBe(0);
    expect((await sync(team, "--junit", "run.xml")).proposed).toEqual([]);
  });

  test("is made for an edit far off in the function, unless the commit edits another finding's lines", async () => {
    const body = (last) =>
      `function long() {\n${[..."abcdefgh"].map((name) => `  step_${name}();\n`).join("")}  ${last}();\n}\n`;
    const other =
      "---\n{id: QU-2, title: Slow, severity: S3, verification: verified, status: open, evidence: [long.ts:10]}\n---\n";
    const proposedWith = async (files) => {
      const team = filed({ evidence: ["long.ts:2"] }, { "long.ts": body("finish"), ...files });
      team.commit("Edit the end", { "long.ts": body("flush") });
      return (await sync(team)).proposed.map(({ id }) => id);
    };
    expect([await proposedWith({}), await proposedWith({ "findings/QU-2.md": other })]).toEqual([["QU-1"], ["QU-2"]]);
  });

  test("is all that a passing witness and an edit far off in the function give", async () => {
    const body = (last) =>
      `function long() {\n${[..."abcdefgh"].map((name) => `  step_${name}();\n`).join("")}  ${last}();\n}\n`;
    const team = filed({ ...witnessed, evidence: ["long.ts:2"] }, { "long.ts": body("finish") });
    team.commit("Edit the end", { "long.ts": body("flush") });
    expect(await sync(team, ...team.ran({ "keeps it": "passed" }))).toMatchObject({
      closed: [],
      proposed: [{ id: "QU-1" }],
    });
  });

  test("a command stays one command, whatever the folder is called", async () => {
    const team = filed(witnessed).write({
      "it's; here/run.xml": "<testsuites><testsuite><testcase name='keeps it'/></testsuite></testsuites>",
    });
    const { proposed } = await team.json("sync", "--junit", "it's; here");
    expect(proposed[0].command).toBe(`findings close QU-1 --junit "it's; here"`);
  });
});

describe("runtimes", () => {
  const both = { runtimes: ["a", "b"], evidence: ["a/x.ts:9", "b/x.ts:9"] };
  const shared = { evidence: ["core/x.ts:9"] };

  // biome-ignore format: a table
  test.each([
    ["its own site and cell", both, "a/x.ts", ["race|*"], { "race > a": "passed", "race > b": "failed" }, undefined],
    ["a plain name, which also passes for the other", both, "a/x.ts", ["race"], { race: "passed" }, undefined],
    ["shared code, and a failure on the other", shared, "core/x.ts", ["race|*"], { "race > a": "passed", "race > b": "failed" }, "verify"],
    ["shared code, and no test on the other", shared, "core/x.ts", ["race|a"], { "race > a": "passed" }, "close"],
  ])("only one closes with %s", async (_, fields, file, witnessedBy, outcomes, action) => {
    const team = filed({ ...fields, witnessedBy }, { "findings/catalogue.yaml": TWO_RUNTIMES });
    team.commit("Fixes QU-1", { [file]: EDITS.fixed });
    const { closed, proposed } = await sync(team, ...team.ran(outcomes));
    const { status, byRuntime } = await team.record();
    expect([closed, status, Object.keys(byRuntime), byRuntime.a.status]).toEqual([["QU-1"], "open", ["a"], "fixed"]);
    if (action) expect(proposed[0].command).toMatch(`findings ${action} QU-1`);
    expect((await team.run("check", "--strict")).status).toBe(0);
  });

  test("an edit on one runtime proposes that runtime alone", async () => {
    const team = filed(both, { "findings/catalogue.yaml": TWO_RUNTIMES });
    team.commit("Fixes QU-1", { "b/x.ts": EDITS.guarded });
    const [proposal] = (await sync(team)).proposed;
    expect(proposal.command).toBe("findings close QU-1 --runtime b");
    await team.accept(proposal);
    expect([(await sync(team)).proposed, await onAgenda(team)]).toEqual([[], []]);
  });
});

test("a dry run writes nothing, and a shallow clone exits with 2", async () => {
  const team = filed(witnessed);
  team.commit("Mend it", { "core/x.ts": EDITS.fixed });
  expect((await team.json("sync", "--dry-run", ...team.ran({ "keeps it": "passed" }))).closed).toEqual(["QU-1"]);
  expect(team.git("status", "--porcelain")).toBe("");
  team.git("clone", "-q", "--depth=1", `file://${team.dir}`, "shallow");
  expect(await team.run("sync", { cwd: team.path("shallow") })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("shallow"),
  });
  // Its last commit is not recorded as a likely fix.
  const [, report] = team.ran({ "keeps it": "passed" });
  const { stdout } = await team.run("sync", "--junit", team.path(report), { cwd: team.path("shallow") });
  expect(stdout).toContain("1 witness passed");
  expect(team.git("-C", "shallow", "status", "--porcelain")).toBe("");
});
