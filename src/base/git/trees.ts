/** What commits hold and how they differ. */
import type { Folder } from "./repository.ts";
import { git } from "./run.ts";

export interface FileVersion {
  path: string;
  blob: string;
}

/** An added file has no `before`, a deleted one no `after`, and a renamed one two paths. */
export interface TreeChange {
  before?: FileVersion;
  after?: FileVersion;
  /** `after` is a symbolic link. */
  isLink?: boolean;
}

export interface Tree {
  /** Blobs by their path from the top. */
  files: Map<string, string>;
  /** The folders that are submodules. */
  submodules: string[];
}

/** Lines that a diff replaces. With a count of 0, `start` is the line above the gap. */
export type Hunk = Record<"before" | "after", { start: number; count: number }>;

const RENAMES = ["--find-renames", "-l5000"];
const LINK_MODE = "120000";
const SUBMODULE_MODE = "160000";
const LONGEST_COMMAND = 25_000;
/** Each old commit of a large repository can differ in 100,000 files, and a string holds at most 512 MB. */
const COMMITS_AT_ONCE = 25;

export function readTree(cwd: string, commit: string): Tree {
  const tree: Tree = { files: new Map(), submodules: [] };
  const listing = git(cwd, ["ls-tree", "-r", "-z", "--full-tree", commit]);
  for (const [, type, hash = "", path = ""] of listing.matchAll(/ (blob|commit) (\w+)\t([^\0]+)/g)) {
    if (type === "blob") tree.files.set(path, hash);
    else tree.submodules.push(path);
  }
  return tree;
}

/** The blob of each plain file that a commit has in the folder, by its path from there. With no commit, there are none. */
export function listBlobs(folder: Folder, commit: string | undefined): Map<string, string> {
  return commit ? readListing(folder, ["ls-tree", "-r", "-z", commit]) : new Map();
}

/** The same for the index, without what is unmerged. */
export function listStaged(folder: Folder): Map<string, string> {
  return readListing(folder, ["ls-files", "--stage", "-z"]);
}

function readListing({ top, prefix }: Folder, command: string[]): Map<string, string> {
  const entries = git(top, [...command, "--", prefix || "."]).matchAll(/100\d{3} (?:blob )?(\w+)(?: 0)?\t([^\0]+)/g);
  return new Map(Array.from(entries, ([, blob = "", path = ""]) => [path.slice(prefix.length), blob]));
}

/** What changed from each of `commits` to `target`, outside the folder `without`. All are full hashes. */
export function compareTrees(
  cwd: string,
  commits: readonly string[],
  target: string,
  { renames, without }: { renames?: boolean; without?: string } = {},
): TreeChange[][] {
  const paths = without ? ["--", `:(exclude,literal)${without}`] : [];
  const command = ["diff-tree", "--stdin", "--always", "-r", "-z", ...(renames ? RENAMES : []), ...paths];
  const compared: TreeChange[][] = [];
  // Hundreds of pins differ from HEAD in much the same way, so equal entries are parsed once and shared.
  const known = new Map<string, TreeChange[]>();
  for (let from = 0; from < commits.length; from += COMMITS_AT_ONCE) {
    // To diff-tree, a line of two commits is a commit and the parent that it should be taken to have.
    const pairs = commits.slice(from, from + COMMITS_AT_ONCE).map((commit) => `${target} ${commit}`);
    const output = git(cwd, command, pairs, { GIT_LITERAL_PATHSPECS: "0" });
    compared.push(...readRawDiffs(output, known).map(({ changes }) => changes));
  }
  return compared;
}

/** Matches one change with its path (two paths for a rename), or else a commit's heading. */
const RAW_ENTRY = /\n?(:[^\0]+(?:(?<= R\d+)\0[^\0]+)?\0[^\0]+)\0|([^\0]+)\0/g;

/** Reads the output of `--raw -z`: headings, each followed by its changes. */
export function readRawDiffs(
  output: string,
  known = new Map<string, TreeChange[]>(),
): { heading: string; changes: TreeChange[] }[] {
  const sections: { heading: string; changes: TreeChange[] }[] = [];
  for (const [, entry, heading = ""] of output.matchAll(RAW_ENTRY)) {
    if (heading.trim()) sections.push({ heading: heading.trim(), changes: [] });
    if (!entry) continue;
    const changes = known.get(entry) ?? readChanges(entry);
    known.set(entry, changes);
    sections.at(-1)?.changes.push(...changes);
  }
  return sections;
}

/** A merge gives one change for each parent, and a submodule none. */
function readChanges(entry: string): TreeChange[] {
  const [summary = "", oldPath = "", path = oldPath] = entry.split("\0");
  const [modes, blobs] = [summary.match(/\b\d{6}\b/g), summary.match(/\w{40,}/g) ?? []];
  if (modes?.includes(SUBMODULE_MODE)) return [];
  const version = (path: string, blob = ""): FileVersion | undefined =>
    /^0*$/.test(blob) ? undefined : { path, blob };
  const [after, isLink] = [version(path, blobs.pop()), modes?.at(-1) === LINK_MODE];
  return blobs.map((blob) => ({ before: version(oldPath, blob), after, isLink }));
}

/** The hunks of these files between two commits, under `BEFORE..AFTER`: the two blobs of a file. */
export function readHunks(cwd: string, base: string, head: string, paths: readonly string[]): Map<string, Hunk[]> {
  if (paths.length === 0) return new Map();
  // Without --text, a `-diff` attribute hides a file's lines. With too many paths to name, all are read.
  const options = ["-r", "--patch", "--text", "--unified=0", "--full-index", ...RENAMES, "--ignore-cr-at-eol"];
  const only = paths.join(" ").length < LONGEST_COMMAND ? paths : [];
  const patch = git(cwd, ["diff-tree", ...options, base, head, "--", ...only]);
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
