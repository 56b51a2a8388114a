/** What commits hold and how they differ. Each function is one process, however many commits it is asked about. */
import { catFile } from "./objects.ts";
import { git, tryGit } from "./run.ts";

export interface GitObject {
  hash: string;
  type: string;
  bytes: number;
}

export interface FileVersion {
  path: string;
  blob: string;
}

/** An added file has no `before`, a deleted one no `after`, and a renamed one two paths. */
export interface TreeChange {
  before?: FileVersion;
  after?: FileVersion;
}

/** Lines that a diff replaces. With a count of 0, `start` is the line above the gap. */
export type Hunk = Record<"before" | "after", { start: number; count: number }>;

const RENAMES = ["--find-renames", "-l5000"];
const SUBMODULE_MODE = "160000";
const LONGEST_COMMAND = 25_000;

/** Each name is a hash, `HASH^{commit}` or `COMMIT:PATH`. What is missing or ambiguous is left out. */
export function lookUpObjects(cwd: string, names: Iterable<string>): Map<string, GitObject> {
  const wanted = [...new Set(names)].filter((name) => !/[\r\n\0]/.test(name));
  const objects = new Map<string, GitObject>();
  if (wanted.length === 0) return objects;

  const output = catFile(cwd, "--batch-check", wanted);
  const answers = output.toString().split("\n");
  for (const [index, name] of wanted.entries()) {
    const [, hash, type, bytes] = /^([0-9a-f]+) (\w+) (\d+)$/.exec(answers[index] ?? "") ?? [];
    if (hash && type) objects.set(name, { hash, type, bytes: Number(bytes) });
  }
  return objects;
}

export interface Tree {
  /** Blobs by their path from the top. */
  files: Map<string, string>;
  /** The folders that are submodules. */
  submodules: string[];
}

export function readTree(cwd: string, commit: string): Tree {
  const tree: Tree = { files: new Map(), submodules: [] };
  for (const entry of git(cwd, ["ls-tree", "-r", "-z", "--full-tree", commit]).toString().split("\0")) {
    const [, type, hash = "", path = ""] = /^\d+ (\w+) (\w+)\t(.+)$/s.exec(entry) ?? [];
    if (type === "blob") tree.files.set(path, hash);
    if (type === "commit") tree.submodules.push(path);
  }
  return tree;
}

/** What changed from each of `commits` to `target`. All are full hashes. */
export function compareTrees(
  cwd: string,
  commits: readonly string[],
  target: string,
  { renames = false } = {},
): Map<string, TreeChange[]> {
  if (commits.length === 0) return new Map();
  // To diff-tree, a line of two commits is a commit and the parent that it should be taken to have.
  const pairs = commits.map((commit) => `${target} ${commit}\n`).join("");
  const output = git(cwd, ["diff-tree", "--stdin", "--always", "-r", "-z", ...(renames ? RENAMES : [])], pairs);
  const sections = readRawDiffs(output.toString());
  return new Map(commits.map((commit, index) => [commit, sections[index]?.changes ?? []]));
}

/** The files that each of these commits added. */
export function addedBy(cwd: string, commits: readonly string[]): Map<string, FileVersion[]> {
  if (commits.length === 0) return new Map();
  const output = git(
    cwd,
    ["diff-tree", "--stdin", "-r", "-z", "--diff-filter=A"],
    `${[...new Set(commits)].join("\n")}\n`,
  );
  return new Map(
    readRawDiffs(output.toString()).map(({ heading, changes }) => [
      heading,
      changes.flatMap(({ after }) => after ?? []),
    ]),
  );
}

/** Reads the output of `--raw -z`: headings, each followed by its changes. A merge gives one change a parent, and a submodule none. */
export function readRawDiffs(output: string): { heading: string; changes: TreeChange[] }[] {
  const sections: { heading: string; changes: TreeChange[] }[] = [];
  const fields = output.split("\0").values();
  const version = (path: string, blob = ""): FileVersion | undefined =>
    /^0*$/.test(blob) ? undefined : { path, blob };

  for (const field of fields) {
    const parents = /^\n?(:+)/.exec(field)?.[1]?.length;
    if (parents === undefined) {
      if (field.trim()) sections.push({ heading: field.trim(), changes: [] });
      continue;
    }
    const words = field.split(" ");
    const blobs = words.slice(parents + 1, -1);
    const oldPath = fields.next().value ?? "";
    const isRename = parents === 1 && words.at(-1)?.startsWith("R");
    const after = version(isRename ? (fields.next().value ?? "") : oldPath, blobs.pop());
    if (words.some((word) => word.replace(/^\n?:+/, "") === SUBMODULE_MODE)) continue;
    for (const blob of blobs) sections.at(-1)?.changes.push({ before: version(oldPath, blob), after });
  }
  return sections;
}

/** The hunks of these files between two commits, under `BEFORE..AFTER`: the two blobs of a file. */
export function readHunks(cwd: string, base: string, head: string, paths: readonly string[]): Map<string, Hunk[]> {
  if (paths.length === 0) return new Map();
  // Without --text, a `-diff` attribute hides a file's lines. With too many paths to name, all are read.
  const options = ["-r", "--patch", "--text", "--unified=0", "--full-index", ...RENAMES, "--ignore-cr-at-eol"];
  const only = paths.join(" ").length < LONGEST_COMMAND ? paths : [];
  const patch = git(cwd, ["diff-tree", ...options, base, head, "--", ...only]).toString("latin1");
  const files = new Map<string, Hunk[]>();
  let hunks: Hunk[] = [];
  for (const [, blobs, ...numbers] of patch.matchAll(/\n(?:index (\S+)|@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@)/g)) {
    if (blobs) {
      hunks = [];
      files.set(blobs, hunks);
      continue;
    }
    const [oldStart = 0, oldCount = 0, start = 0, count = 0] = numbers.map((number) => Number(number ?? 1));
    hunks.push({ before: { start: oldStart, count: oldCount }, after: { start, count } });
  }
  return files;
}

/** The newest commit that all of these descend from, or undefined. All are full hashes. */
export function commonAncestor(cwd: string, commits: readonly string[]): string | undefined {
  return tryGit(cwd, ["merge-base", "--octopus", ...commits]);
}
