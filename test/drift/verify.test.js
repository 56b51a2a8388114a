import { beforeAll, beforeEach, expect, test } from "vitest";
import { today } from "../../src/catalogue/history/today.ts";
import { routine, routines, summarise } from "../support/code.js";
import { decision, finding, project } from "../support/project.js";

const RETRY = routines("retry", "cancel", "resume");
const work = project();
let [pin, head] = [];

beforeAll(() => {
  pin = work.commit("Start", { "a.ts": RETRY, "b.ts": routine("other") });
  const record = (id, evidence, fields) => ({
    [`findings/${id}.md`]: finding(id, { commit: pin, evidence, ...fields }),
  });
  const edited = `// New\n${RETRY.replace("deadlines.cancel", "limits.cancel").replace(routine("resume"), "")}`;
  const files = {
    "a.ts": edited,
    ...record("QU-1", ["a.ts:2", "b.ts:2"]),
    ...record("QU-2", ["a.ts:2, :8 (drops it)"]),
    ...record("QU-3", ["a.ts:7-9", "a.ts:13-17"]),
    ...record("QU-4", ["a.ts:2"], { commit: undefined, imported: true }),
    ...record("QU-5", ["a.ts:2"], { status: "fixed", resolution: "Done." }),
    "findings/ADR-1.md": decision("ADR-1"),
  };
  head = work.commit("Edit", files).slice(0, 10);
});
beforeEach(() => work.git("reset", "--hard"));

const stateOf = async (id) => summarise(await work.json("drift", id));

test("it sets the day, keeps the note and re-pins every citation, and a second run changes nothing", async () => {
  const args = ["verify", "qu-1", "--note", "Seen: b.ts:3 # again"];
  expect((await work.run(...args, "--dry-run")).stderr).toBe("Would verify 1 finding.\n");
  expect(work.git("status", "--short")).toBe("");
  expect(await work.run(...args)).toEqual({
    status: 0,
    stdout: `QU-1  verified on ${today()}\n  a.ts:2 → a.ts:3\n`,
    stderr: "Verified 1 finding.\n",
  });
  const note = { kind: "note", text: `Verified on ${today()}: Seen: b.ts:3 # again`, commit: head };
  expect((await work.json("export")).findings[0]).toMatchObject({
    verifiedOn: today(),
    commit: head,
    evidence: [{ text: "a.ts:3" }, { text: "b.ts:2" }, note],
  });
  const once = work.read("findings/QU-1.md");
  await work.run(...args);
  expect(work.read("findings/QU-1.md")).toBe(once);
});

test("changed lines stop all of it, until they are given their new place", async () => {
  expect(await work.run("verify", "QU-1", "QU-2")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("QU-2's a.ts:8 has changed: --at a.ts:8=a.ts:9"),
  });
  expect(work.git("status", "--short")).toBe("");
  await work.run("verify", "QU-2", "--at", "9-10");
  expect(work.read("findings/QU-2.md")).toContain("a.ts:3, :9-10 (drops it)");
  await work.run("verify", "QU-3", "--at", "a.ts:7-9=:9", "--at", "a.ts:13-17=b.ts:1-5");
  expect(await stateOf("QU-3")).toEqual(["a.ts:9-9 intact", "b.ts:1-5 intact"]);
});

test("numbers of unknown age are pinned only when they are confirmed", async () => {
  expect((await work.run("verify", "QU-4")).stderr).toContain("QU-4's a.ts:2 was not re-pinned. It was imported");
  expect(await stateOf("QU-4")).toEqual(["a.ts:2-2 unknown"]);
  await work.run("verify", "QU-4", "--at", "a.ts:2=a.ts:2");
  expect(await stateOf("QU-4")).toEqual(["a.ts:2-2 intact"]);
});

test.each([
  [["ADR-1"], "ADR-1 is a decision"],
  [["QU-5"], "QU-5 is closed"],
  [["QU-3", "--at", "a.ts:9"], "where OLD is one of: a.ts:7-9, a.ts:13-17."],
  [["QU-2", "--at", "c.ts:9"], "There is no c.ts at HEAD."],
  [["QU-2", "--at", "a.ts:99"], "which has 13 lines"],
  [["QU-2", "--at", "a.ts"], "a.ts:8 cites lines"],
  [["QU-2", "--at", "b.ts:2"], "b.ts has uncommitted changes"],
  [["QU-2", "--at", "9", "--at", "10"], "two places"],
])("%j is refused with its cause", async (args, message) => {
  work.write({ "b.ts": "edited\n" });
  expect(await work.run("verify", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("without the code, the day and the note are still kept, with a warning", async () => {
  const alone = project({ "findings/QU-1.md": finding("QU-1", { evidence: "a.ts:2" }) });
  expect((await alone.run("verify", "QU-1", "--note", "Still there.")).stderr).toContain("Its code is not at hand.");
  expect(alone.read("findings/QU-1.md")).toContain("Still there.");
});

test("a path with an equals sign can be given its new place", async () => {
  const repo = project();
  repo.commit("Start", {
    "db/year=1/a.sql": "select 1;\n",
    "findings/QU-1.md": finding("QU-1", { evidence: ["db/year=1/a.sql:1"] }),
  });
  repo.commit("Edit", { "db/year=1/a.sql": "begin;\nselect 2;\n" });
  for (const place of ["db/year=1/a.sql:1=db/year=1/a.sql:2", "db/year=1/a.sql:2"]) {
    const { verified } = await repo.json("verify", "QU-1", "--at", place, "--dry-run");
    expect(verified[0].citations).toEqual([{ cited: "db/year=1/a.sql:1", to: "db/year=1/a.sql:2" }]);
  }
});

test("it asks only about defect sites, and a note on old lines keeps its pin and fails nothing", async () => {
  const team = project();
  const commit = team.commit("Start", { "a.ts": RETRY }).slice(0, 10);
  const evidence = ["a.ts:2", { note: "a.ts:8 was the first suspect" }, { contrast: "a.ts:14" }];
  const edited = `// New\n${RETRY.replace(/deadlines\.(cancel|resume)/g, "limit")}`;
  team.commit("Edit", { "a.ts": edited, "findings/QU-1.md": finding("QU-1", { commit, evidence }) });

  const { status, stderr } = await team.run("verify", "QU-1");
  expect([status, stderr]).toEqual([0, expect.stringContaining("a.ts:14 was not re-pinned")]);
  const states = ["a.ts:3-3 intact", "a.ts:8-8 changed", "a.ts:14-14 changed"];
  expect(summarise(await team.json("drift"))).toEqual(states);
  expect((await team.json("triage")).queues.drifted).toEqual([]);
  await team.run("verify", "QU-1", "--at", "a.ts:14=15");
  expect((await team.run("drift")).status).toBe(0);
});
