// node bench/drift-accuracy.js CLONE EXTENSION
// Cites blocks in the last 600 commits of a real repository, and compares `drift` with git's diffs, commit by commit.
import { execFileSync } from "node:child_process";
import { openTarget } from "../dist/src/code/tracing/target.js";
import { traceCitations } from "../dist/src/code/tracing/trace-citations.js";
import { dice } from "./generate.js";

const [COMMITS, FILES, BLOCKS_IN_A_FILE] = [600, 400, 5];
const [top, extension] = process.argv.slice(2);
const git = (...args) => execFileSync("git", args, { cwd: top, encoding: "utf8", maxBuffer: 2 ** 30 }).split("\n");
const commits = git("rev-list", "--first-parent", "--reverse", `-${COMMITS}`, "HEAD").filter(Boolean);

/** By commit and then by old path: the new path, and the hunks. */
function readEdits() {
  const edits = new Map();
  let [files, file] = [];
  const options = ["--first-parent", "-m", "--format=commit %H", "--unified=0", "--find-renames", "--histogram"];
  for (const line of git("log", ...options, `${commits[0]}..HEAD`, "--", `*.${extension}`)) {
    const [, from, to] = /^diff --git a\/(.*) b\/(.*)/.exec(line) ?? [];
    const [, start, removed = 1, added = 1] = /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/.exec(line) ?? [];
    if (line.startsWith("commit ")) {
      files = new Map();
      edits.set(line.slice("commit ".length), files);
    } else if (from) {
      file = { to, hunks: [] };
      files.set(from, file);
    } else if (start) file.hunks.push({ start: Number(start), removed: Number(removed), added: Number(added) });
  }
  return edits;
}

/** Where a block is at HEAD, or undefined if any commit edited it. */
function truePlace(edits, since, { path, start, end }) {
  for (const commit of commits.slice(since + 1)) {
    const { to = path, hunks = [] } = edits.get(commit)?.get(path) ?? {};
    const touches = (hunk) =>
      hunk.removed ? hunk.start <= end && hunk.start + hunk.removed > start : hunk.start >= start && hunk.start < end;
    if (hunks.some(touches)) return undefined;
    const shift = hunks.filter((hunk) => hunk.start < start).reduce((sum, hunk) => sum + hunk.added - hunk.removed, 0);
    [path, start, end] = [to, start + shift, end + shift];
  }
  return `${path}:${start}`;
}

const [roll, edits] = [dice(1), readEdits()];
const unedited = Array.from({ length: FILES }).flatMap(() => {
  const since = roll.between(0, commits.length - 2);
  const pin = commits[since];
  const paths = git("ls-tree", "-r", "--name-only", pin).filter((path) => path.endsWith(`.${extension}`));
  const path = roll.pick(paths.filter((each) => !/test|bench/.test(each)));
  const lines = git("show", `${pin}:${path}`);
  return Array.from({ length: BLOCKS_IN_A_FILE }).flatMap(() => {
    const start = roll.between(1, lines.length);
    const citation = { path, start, end: start + roll.pick([0, 0, 1, 2, 4, 9, 14]) };
    const isCode = citation.end < lines.length && /^\s*\w/.test(lines[start - 1]);
    const truth = isCode && truePlace(edits, since, citation);
    return truth ? { pin: { commit: pin }, citation, truth } : [];
  });
});

const traces = traceCitations(openTarget({ top, repository: { topLevel: [] } }, commits.at(-1)), unedited);
const places = traces.map(({ to }) => to && `${to.path}:${to.start}`);
const followed = places.filter((place, index) => place === unedited[index].truth).length;
const wrong = places.filter(Boolean).length - followed;
console.log(
  `At ${commits.at(-1).slice(0, 8)}: ${unedited.length} unedited blocks, ${followed} followed, ${wrong} wrong.`,
);
