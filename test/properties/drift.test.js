import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { editHistory, fastImport } from "../../bench/edit-history.js";
import { dice } from "../../bench/generate.js";
import { ENV, finding, project } from "../support/project.js";

const textOf = (lines) => lines.map(({ text }) => text.trim());
const linesAt = (files, { path, start, end }) => files.find((file) => file.path === path).lines.slice(start - 1, end);

/** The positions at which a block's text stands in a file, found the slow and plain way. */
function placesOf(block, file) {
  const [wanted, all] = [textOf(block), textOf(file?.lines ?? [])];
  return [...all.keys()].filter((at) => wanted.every((line, offset) => all[at + offset] === line));
}

test.each([1, 2])(
  "in random history %i, what is followed is the same text, and 99% of unique survivors are",
  async (seed) => {
    const roll = dice(seed);
    const versions = editHistory(roll, { files: 20, functions: 12, commits: 200 });
    const work = project();
    work.git("init", "--quiet", "--initial-branch=main");
    execFileSync("git", ["fast-import", "--quiet"], { cwd: work.dir, env: ENV, input: fastImport(versions) });
    const commits = work.git("rev-list", "--reverse", "main").split("\n");

    const cited = Array.from({ length: 1000 }, () => {
      const version = roll.between(0, versions.length - 1);
      const file = roll.pick(versions[version].filter(({ lines }) => lines.length > 0));
      const start = roll.between(1, file.lines.length);
      const block = file.lines.slice(start - 1, start + roll.pick([0, 0, 1, 2, 4, 9]));
      return { file, block, commit: commits[version], text: `${file.path}:${start}-${start + block.length - 1}` };
    });
    for (let first = 0; first < cited.length; first += 10) {
      const evidence = cited.slice(first, first + 10).map(({ text, commit }) => ({ text, commit }));
      work.write({ [`findings/QU-${first}.md`]: finding(`QU-${first}`, { evidence }) });
    }

    const { citations } = await work.json("drift", "--fix");
    const today = versions.at(-1);
    const tally = { followed: 0, copies: 0, survivors: 0, survivorsFollowed: 0 };
    for (const [index, { file, block }] of cited.entries()) {
      const { state, to } = citations[index];
      expect([state === "intact" || state === "moved", state === "unknown"]).toEqual([to !== undefined, false]);
      const found = to && linesAt(today, to);
      if (found) expect(textOf(found)).toEqual(textOf(block));
      const overlapsTheOriginal = (lines) => lines.some(({ id }, offset) => id === block[offset].id);
      if (found) tally.followed++;
      if (found && !overlapsTheOriginal(found)) tally.copies++;

      const heir = today.find(({ id }) => id === file.id);
      const places = placesOf(block, heir);
      if (places.length !== 1 || placesOf(block, file).length !== 1) continue;
      tally.survivors++;
      if (to?.path === heir.path && to.start === places[0] + 1) tally.survivorsFollowed++;
    }
    // A copy that is pasted beside its original, or outlives it, leaves no trace of which is which.
    expect(tally.copies / tally.followed).toBeLessThan(0.01);
    expect(tally.survivors).toBeGreaterThan(400);
    expect(tally.survivorsFollowed / tally.survivors).toBeGreaterThanOrEqual(0.99);

    const fixed = work.snapshot("findings");
    const again = (await work.json("drift", "--fix")).citations;
    const outcome = ({ state, to }) => (to ? to : state);
    expect(again.map(outcome)).toEqual(citations.map(outcome));
    expect(again.filter(({ state }) => state === "moved")).toEqual([]);
    expect(work.snapshot("findings")).toEqual(fixed);
  },
);
