// Findings are filed on a branch, which goes on changing and then lands by squash or rebase on a main that has moved.
import { expect, test } from "vitest";
import { editHistory } from "../../bench/edit-history.js";
import { dice } from "../../bench/generate.js";
import { finding, project } from "../support/project.js";

const [ROUNDS, COMMITS, CITATIONS] = [4, 12, 12];
/** Main adds lines above these, which no branch edits, so that git merges the two. */
const preamble = ({ id }) => [`// File ${id}`, "// of", "// the queue"];
const ON_MAIN = ["import a;", "import b;"];

function write(work, files, earlier = [], header = []) {
  work.write(Object.fromEntries(earlier.map(({ path }) => [path, null])));
  for (const file of files) {
    const lines = [...header, ...preamble(file), ...file.lines.map(({ text }) => text)];
    work.write({ [file.path]: `${lines.join("\n")}\n` });
  }
}

function pickBlock(roll, files) {
  for (;;) {
    const file = roll.pick(files);
    const at = roll.between(0, file.lines.length - 1);
    const block = file.lines.slice(at, at + roll.pick([1, 1, 2, 3, 5, 10]));
    const start = at + 1 + preamble(file).length;
    if (/\w/.test(block[0].text)) return { block, text: `${file.path}:${start}-${start + block.length - 1}` };
  }
}

/** Where the very lines are once the branch has landed, if they are still together. */
function truePlace(files, block) {
  for (const file of files) {
    const at = file.lines.findIndex(({ id }) => id === block[0].id);
    if (at >= 0 && block.every(({ id }, offset) => file.lines[at + offset]?.id === id))
      return `${file.path}:${at + 1 + ON_MAIN.length + preamble(file).length}`;
  }
}

async function landBranch(seed) {
  const roll = dice(seed);
  const versions = editHistory(roll, { files: 4, functions: 10, commits: COMMITS });
  const work = project({ "findings/QU/QU-1.md": finding("QU-1", { evidence: ["note: none"] }) });
  write(work, versions[0]);
  work.commit("Start");
  work.git("switch", "--create", "topic");
  const blocks = [];
  for (let step = 1; step < COMMITS; step++) {
    write(work, versions[step], versions[step - 1]);
    if (roll.chance(0.6)) work.commit("Work");
    if (step % 3 === 1) {
      const cited = Array.from({ length: CITATIONS }, () => pickBlock(roll, versions[step]));
      await work.run("new", "QU", `Finding ${step}`, ...cited.map(({ text }, at) => `evidence+=${text} is site ${at}`));
      blocks.push(...cited.map(({ block }) => block));
    }
    work.commit("More work");
  }

  work.git("switch", "main");
  write(work, versions[0], [], ON_MAIN);
  work.commit("Import things");
  if (seed % 2) {
    work.git("merge", "--squash", "topic");
    work.commit("The branch (#7)");
  } else work.git("cherry-pick", "--allow-empty", "main..topic");
  const clone = project();
  clone.git("clone", "--single-branch", `file://${work.dir}`, ".");
  const { citations } = await clone.json("drift");
  const textAt = ({ path, start, end }) =>
    clone
      .read(path)
      .split("\n")
      .slice(start - 1, end);
  return citations.map(({ to, pin }, index) => {
    const block = blocks[index];
    if (to) expect(textAt(to).map((line) => line.trim())).toEqual(block.map(({ text }) => text.trim()));
    return { to, pin, truth: truePlace(versions.at(-1), block) };
  });
}

test("after a squash or a rebase, a new clone follows 95% of the unedited lines, and never to other text", async () => {
  const results = [];
  for (let round = 1; round <= ROUNDS; round++) results.push(...(await landBranch(round)));
  const unedited = results.filter(({ truth }) => truth);
  const followed = results.filter(({ to }) => to);
  const copies = followed.filter(({ to, truth }) => `${to.path}:${to.start}` !== truth);
  const share = (followed.length - copies.length) / unedited.length;
  expect(followed.filter(({ pin }) => pin.source === "history").length).toBeGreaterThan(followed.length / 2);
  // A copy that stays behind when its original moves away leaves no trace of which is which, with a pin or without.
  expect(copies.length / followed.length).toBeLessThan(0.01);
  expect(share).toBeGreaterThanOrEqual(0.95);
});
