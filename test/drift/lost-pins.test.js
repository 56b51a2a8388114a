import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { routine, routines, summarise } from "../support/code.js";
import { finding, project, ROOT } from "../support/project.js";

const RETRY = routines("retry", "cancel");
const HEADER = "// One\n// Two\n";

/** A branch that has a commit of its own. `squash` lands it, and gives a new clone. */
function onBranch(files = {}) {
  const work = project();
  work.commit("Start", { "a.ts": RETRY, "findings/QU/QU-1.md": finding("QU-1", { evidence: ["a.ts:2"] }), ...files });
  work.git("switch", "--create", "topic");
  work.commit("Work", { "a.ts": RETRY + routine("fresh") });
  const squash = (changes) => {
    work.commit("File it");
    work.commit("More work", changes);
    work.git("switch", "main");
    work.git("merge", "--squash", "topic");
    work.commit("The branch (#7)");
    const clone = project();
    clone.git("clone", "--single-branch", `file://${work.dir}`, ".");
    return clone;
  };
  return { work, squash };
}

const SHIFTED = { "a.ts": HEADER + RETRY + routine("fresh") };

test.each([
  ["lines are added above", "a.ts:14", SHIFTED, "a.ts:14-14 moved → a.ts:16-16"],
  ["nothing moves", "a.ts:14", {}, "a.ts:14-14 intact"],
  ["its file is renamed", "a.ts:14", { "a.ts": null, "b.ts": SHIFTED["a.ts"] }, "a.ts:14-14 moved → b.ts:16-16"],
  [
    "it is an older line, and is edited",
    "a.ts:8",
    { "a.ts": RETRY.replace("deadlines.cancel", "x") },
    "a.ts:8-8 changed",
  ],
  [
    "it is a new line, and is edited after being copied",
    "a.ts:14",
    { "a.ts": `const freshDeadline = job.deadlines.fresh;\n${RETRY}${routine("fresh").replace("deadlines", "x")}` },
    "a.ts:14-14 unknown",
  ],
])("a finding that is filed on a squashed branch, where %s", async (_, site, changes, expected) => {
  const { work, squash } = onBranch();
  await work.run("new", "QU", "Stale", `evidence+=${site}`);
  expect(summarise(await squash(changes).json("drift", "QU-2"))).toEqual([expected]);
});

test("evidence that a branch adds, re-points or cites before committing is followed too, by every command", async () => {
  const { work, squash } = onBranch();
  const edited = HEADER + RETRY + routines("fresh", "draft");
  work.commit("Shift", SHIFTED);
  await work.run("drift", "--fix");
  await work.run("set", "QU-1", "evidence+=a.ts:16 too");
  work.write({ "a.ts": edited });
  await work.run("new", "QU", "Stale", "evidence+=a.ts:22");
  const clone = squash({ "a.ts": HEADER + edited });

  const moves = ["a.ts:4-4 moved → a.ts:6-6", "a.ts:16-16 moved → a.ts:18-18", "a.ts:22-22 moved → a.ts:24-24"];
  expect(summarise(await clone.json("drift"))).toEqual(moves);
  expect((await clone.json("at", "a.ts:18")).findings).toMatchObject([{ id: "QU-1" }]);
  clone.write({ "a.ts": HEADER + edited.replace("deadlines.draft", "x") });
  expect((await clone.json("affected", "--uncommitted")).findings[0]).toMatchObject({ id: "QU-2", touch: "lines" });

  await clone.run("drift", "--fix");
  expect(Object.values(clone.snapshot("findings")).join()).not.toContain("fingerprint");
  expect(clone.read("findings/QU/QU-1.md")).toContain("a.ts:18 too");
});

test("lines that are on the default branch need no fingerprint", async () => {
  const { work } = onBranch();
  work.git("switch", "--create", "another", "main");
  await work.run("new", "QU", "Stale", "evidence+=a.ts:8");
  expect(work.read("findings/QU/QU-2.md")).toContain("evidence:\n  - a.ts:8\n");
});

test("numbers that were edited by hand are not answered by the old fingerprint", async () => {
  const { work, squash } = onBranch();
  await work.run("new", "QU", "Stale", "evidence+=a.ts:14");
  work.write({ "findings/QU/QU-2.md": work.read("findings/QU/QU-2.md").replace("a.ts:14", "a.ts:15") });
  const clone = squash(SHIFTED);
  expect(summarise(await clone.json("drift", "QU-2"))).toEqual(["a.ts:15-15 unknown"]);
  expect((await clone.run("drift", "QU-2")).status).toBe(2);
});

test("with no fingerprint, numbers are not trusted if the lines moved while the branch may have been open", async () => {
  const work = project();
  work.commit("Start", { "a.ts": RETRY, "b.ts": RETRY, "c.ts": RETRY }, "2025-01-05T12:00:00Z");
  work.commit("Long ago", { "c.ts": HEADER + RETRY }, "2025-02-05T12:00:00Z");
  work.commit("Meanwhile", { "a.ts": HEADER + RETRY, "b.ts": RETRY + HEADER });
  const evidence = ["a.ts:2", "b.ts:2", "c.ts:4"];
  work.commit("Rebased", { "findings/QU-1.md": finding("QU-1", { commit: "abcdef1", evidence }) });
  expect(summarise(await work.json("drift"))).toEqual(["a.ts:2-2 unknown", "b.ts:2-2 intact", "c.ts:4-4 intact"]);
});

test("a stored fingerprint finds its lines in another repository, whose history the catalogue doesn't share", async () => {
  const code = project();
  code.commit("Squash", { "src/retry.ts": HEADER + RETRY });
  const stored = readFileSync(`${ROOT}test/fixtures/fingerprints/findings/QU/QU-01.md`, "utf8");
  const drift = await project({ "findings/QU-01.md": stored }).json("drift", "--repo", code.dir);
  expect(summarise(drift)).toEqual(["src/retry.ts:8-8 moved → src/retry.ts:10-10"]);
});

test("an item is a plain line again once it is re-pointed on the default branch", async () => {
  const { work, squash } = onBranch();
  await work.run("new", "QU", "Stale", "evidence+=a.ts:14", "evidence+=contrast: a.ts:8");
  const clone = squash(SHIFTED);
  await clone.run("drift", "--fix");
  expect(clone.read("findings/QU/QU-2.md")).toContain("evidence:\n  - a.ts:16\n  - contrast: a.ts:10\n");
});

test("a citation that is typed with no pin is not trusted where its squash shifted the lines, and fails nothing", async () => {
  const { work, squash } = onBranch({ "b.ts": RETRY, "c.ts": RETRY });
  const evidence = ["a.ts:8", "b.ts:8", "c.ts:8", "new.ts:2"];
  work.write({ "findings/QU/QU-2.md": finding("QU-2", { evidence }), "new.ts": RETRY });
  const clone = squash({ ...SHIFTED, "b.ts": RETRY + HEADER, "new.ts": HEADER + RETRY });
  const states = ["a.ts:8-8 unknown", "b.ts:8-8 intact", "c.ts:8-8 intact", "new.ts:2-2 unknown"];
  expect(summarise(await clone.json("drift", "QU-2"))).toEqual(states);
  expect((await clone.run("drift", "QU-2")).status).toBe(0);
});
