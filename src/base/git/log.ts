/** The one reader of `git log`, and the questions that are asked of it. Commits are full hashes. */
import type { Folder, GitRepository } from "./repository.ts";
import { git } from "./run.ts";
import { compareTrees, type FileVersion, readRawDiffs, type TreeChange } from "./trees.ts";

export interface Commit {
  hash: string;
  /** When it was committed, in UTC. Unlike the author's time, a rebase or a squash renews it. */
  time: string;
  author: string;
  subject: string;
}

export interface LoggedCommit extends Commit {
  /** None for a root commit, and for the oldest commit of a shallow clone. */
  parents: string[];
  /** The days on which it was written and committed, each in its own time zone. */
  authorDay: string;
  day: string;
  message: string;
  /** Its place in the log. */
  index: number;
  /** Empty unless the log was asked for them. */
  changes: TreeChange[];
}

/** The ancestors of `tips`, without `since` and its own. With `paths`, only those that changed one of them. */
export interface LogRange {
  tips: readonly string[];
  since?: string;
  paths?: readonly string[];
}

const FORMAT = ["-z", "--no-follow", "--format=%H %P%n%ct %as %cs%n%aN%n%s%n%B"];
const WITH_CHANGES = ["--raw", "--root", "--no-abbrev", "--no-renames"];
const OTHER_BRANCHES = ["--branches", "--remotes"];

export function readLog(
  cwd: string,
  options: readonly string[],
  { tips, since, paths = [] }: LogRange,
): LoggedCommit[] {
  const input = [...tips, ...(since ? [`^${since}`] : []), "--", ...paths.filter((path) => !path.includes("\n"))];
  const output = git(cwd, ["log", ...FORMAT, "--stdin", ...options, "--"], input);
  return readRawDiffs(output).map(({ heading, changes }, index) => {
    const [hashes = "", dates = "", author = "", subject = "", ...lines] = heading.split("\n");
    const [hash = "", ...parents] = hashes.trim().split(" ");
    const [seconds, authorDay = "", day = ""] = dates.split(" ");
    const time = new Date(Number(seconds) * 1000).toISOString().replace(".000", "");
    return { hash, parents, time, authorDay, day, author, subject, message: lines.join("\n"), index, changes };
  });
}

/**
 * The commits that changed any of the paths, on every branch that was merged, children before parents. With
 * `wholeCommits`, each also tells of the other files that it changed, and so of a file that it brought in from elsewhere.
 */
export function logFiles(
  { top, isPartial }: Pick<GitRepository, "top" | "isPartial">,
  range: LogRange & { paths: readonly string[] },
  wholeCommits = false,
): LoggedCommit[] {
  // Telling an edited file's new name takes its text, which a partial clone would fetch commit by commit.
  const renames = isPartial ? "--find-renames=100%" : "--find-renames";
  const scope = ["--full-history", ...(wholeCommits ? ["--full-diff"] : [])];
  return range.paths.length > 0 ? readLog(top, [...WITH_CHANGES, renames, "-c", "--topo-order", ...scope], range) : [];
}

/** What each of these commits changed, against its first parent. With `-m`, the user's `log.diffMerges` would decide. */
export function changesByCommit(cwd: string, tips: readonly string[]): Map<string, TreeChange[]> {
  const log = tips.length > 0 ? readLog(cwd, [...WITH_CHANGES, "--no-walk", "--first-parent"], { tips }) : [];
  return new Map(log.map(({ hash, changes }) => [hash, changes]));
}

/** Whether any commit up to `head` has held one of these files or folders. */
export function hasEverHeld(cwd: string, head: string, paths: readonly string[]): boolean {
  return paths.length > 0 && readLog(cwd, ["-1"], { tips: [head], paths }).length > 0;
}

/** What HEAD's first-parent line had reached at a time in milliseconds. */
export function lastCommitBy(cwd: string, time: number): string | undefined {
  const before = `--before=${new Date(time).toISOString()}`;
  return git(cwd, ["rev-list", "-1", "--first-parent", before, "HEAD", "--"]) || undefined;
}

/** When a commit was made, in milliseconds since 1970. */
export function commitTime(cwd: string, commit: string): number {
  return Number(git(cwd, ["log", "-1", "--format=%ct", commit, "--"])) * 1000;
}

/** The commits on the first-parent line of `head` that `base` doesn't contain. */
export function commitsAfter(cwd: string, base: string, head: string): Set<string> {
  return new Set(git(cwd, ["rev-list", "--first-parent", `${base}..${head}`, "--"]).match(/\w+/g));
}

export interface FolderCommit extends Commit {
  parent?: string;
  /** The new blob of each file that differs from the first parent's, or undefined if the file is gone. */
  files: Map<string, string | undefined>;
}

/** The commits on the first-parent line of `head` that change the folder, oldest first. Paths are from the folder. */
export function folderLog({ top, prefix }: Folder, head: string | undefined, since?: string): FolderCommit[] {
  if (!head) return [];
  const range = { tips: [head], since, paths: [prefix || "."] };
  const entryOf = ({ before, after, isLink }: TreeChange) =>
    [(after ?? before)?.path.slice(prefix.length) ?? "", isLink ? undefined : after?.blob] as const;
  return readLog(top, [...WITH_CHANGES, "--first-parent", "--reverse"], range).map(
    ({ hash, time, parents: [parent], author, subject, changes }) => {
      return { hash, time, parent, author, subject, files: new Map(changes.map(entryOf)) };
    },
  );
}

/** Where the folder was before the commit that created it, if that commit moved most of its files from one place. */
export function formerFolder({ top, prefix }: Folder, { hash, parent, files }: FolderCommit): Folder | undefined {
  const votes = new Map<string, number>();
  for (const { before, after } of compareTrees(top, parent ? [parent] : [], hash, { renames: true }).flat()) {
    if (!before || !after?.path.startsWith(prefix)) continue;
    const path = after.path.slice(prefix.length);
    if (before.path === after.path || !`/${before.path}`.endsWith(`/${path}`)) continue;
    const former = before.path.slice(0, -path.length);
    votes.set(former, (votes.get(former) ?? 0) + 1);
  }
  const winner = [...votes].find(([, moved]) => moved > files.size / 2);
  return winner && { top, prefix: winner[0] };
}

/** Every file that the folder held in a range. With no tips, that is on any local or remote-tracking branch. */
export function filesEverHeld(folder: Folder, range: LogRange): string[] {
  const branches = range.tips.length > 0 ? [] : [...OTHER_BRANCHES, "--ignore-missing", "HEAD"];
  return [...new Set(versionsInFolder(folder, ["--full-history", "-c", ...branches], range).map(({ path }) => path))];
}

/** A recent ancestor, by which the cache can keep the history up to it. It is the same for about 16 commits in a row. */
export function findCheckpoint(cwd: string, head: string | undefined): string | undefined {
  return head && /^\w+0$/m.exec(git(cwd, ["rev-list", "--first-parent", "--max-count=200", head, "--"]))?.[0];
}

/** Files as they first reached the current branch, or as other branches added them. */
export function additions(folder: Folder, where: "here" | "elsewhere"): FileVersion[] {
  const commits = where === "here" ? ["--first-parent"] : ["--no-merges", ...OTHER_BRANCHES, "--not"];
  // A branch without a commit has no HEAD yet.
  const options = ["--full-history", "--diff-filter=A", ...commits, "--ignore-missing", "HEAD"];
  return versionsInFolder(folder, options, { tips: [] });
}

/** The blobs that a file of the folder had in the commits of one history and not of the other. */
export function blobsSince(folder: Folder, path: string, commit: string, since: string): string[] {
  return versionsInFolder(folder, [], { tips: [commit], since, paths: [folder.prefix + path] }).map(({ blob }) => blob);
}

/** The files that commits wrote, newest first, with paths from the folder. */
function versionsInFolder({ top, prefix }: Folder, options: string[], range: LogRange): FileVersion[] {
  return readLog(top, [...WITH_CHANGES, ...options], { paths: [prefix || "."], ...range })
    .flatMap(({ changes }) => changes.flatMap(({ after }) => after ?? []))
    .map(({ path, blob }) => ({ path: path.slice(prefix.length), blob }));
}
