/** The commits behind files, on every branch that was merged. */
import { promisorRemote } from "./objects.ts";
import { git } from "./run.ts";
import { readRawDiffs, type TreeChange } from "./trees.ts";

export interface CommitSummary {
  commit: string;
  author: string;
  date: string;
  subject: string;
}

export interface FileCommit extends CommitSummary {
  parents: number;
  changes: TreeChange[];
}

interface LogRange {
  /** Full hashes. `since` and its ancestors are left out. */
  until: string;
  since?: string;
}

/**
 * The commits that changed any of `paths`, children before parents. With `wholeCommits`, each also tells of the other
 * files that it changed, and so of a file that it brought in from elsewhere.
 */
export function logFiles(cwd: string, range: LogRange, paths: readonly string[], wholeCommits = false): FileCommit[] {
  // Telling an edited file's new name takes its text, which a partial clone would fetch commit by commit.
  const renames = promisorRemote(cwd) ? "--find-renames=100%" : "--find-renames";
  const options = ["--raw", "-z", "-c", "--root", "--no-abbrev", renames, "--topo-order", "--no-follow"];
  const scope = ["--full-history", ...(wholeCommits ? ["--full-diff"] : [])];
  const input = [...revisions(range), "--", ...paths.filter((path) => !path.includes("\n"))];
  const format = "--format=%H%n%P%n%aN%n%as%n%s";
  const output = git(cwd, ["log", ...options, ...scope, format, "--stdin"], `${input.join("\n")}\n`);
  return readRawDiffs(output.toString()).map(({ heading, changes }) => {
    const [commit = "", parents = "", author = "", date = "", subject = ""] = heading.split("\n");
    return { commit, author, date, subject, parents: parents.split(" ").filter(Boolean).length, changes };
  });
}

/** The whole message of each commit, oldest first. */
export function logMessages(cwd: string, range: LogRange): { commit: string; message: string }[] {
  const output = git(cwd, ["log", "-z", "--reverse", "--format=%H%n%B", ...revisions(range), "--"]).toString();
  return output.split("\0").flatMap((entry) => {
    const [commit, ...lines] = entry.split("\n");
    return commit ? [{ commit, message: lines.join("\n") }] : [];
  });
}

/** The paths that each of these commits changed, against its first parent. */
export function listChangedPaths(cwd: string, commits: readonly string[]): Map<string, string[]> {
  const options = ["--no-walk", "--raw", "-z", "--root", "--no-renames", "--diff-merges=first-parent", "--format=%H"];
  const output = commits.length > 0 ? git(cwd, ["log", ...options, "--stdin"], `${commits.join("\n")}\n`) : "";
  return new Map(
    readRawDiffs(output.toString()).map(({ heading, changes }) => [
      heading,
      changes.flatMap(({ before, after }) => (after ?? before)?.path ?? []),
    ]),
  );
}

function revisions({ until, since }: LogRange): string[] {
  return since ? [until, `^${since}`] : [until];
}

/** Whether any commit up to `until` has held one of these files or folders. */
export function hasEverHeld(cwd: string, until: string, paths: readonly string[]): boolean {
  return paths.length > 0 && git(cwd, ["rev-list", "-1", "--stdin"], [until, "--", ...paths, ""].join("\n")).length > 0;
}
