/** What is not committed yet. */
import { git } from "./run.ts";

export interface Status {
  /** Absent before the first commit. */
  head?: string;
  /** The files that differ from it, staged or not, from the top of the repository. */
  paths: string[];
  /** Those of them that git doesn't track. A repository inside this one ends in a slash. */
  untracked: string[];
}

/** Looking for untracked files takes a walk through every folder, so it is done only when asked. */
export function readStatus(top: string, { untracked = false } = {}): Status {
  const options = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--ignore-submodules"];
  const output = git(top, ["status", ...options, `--untracked-files=${untracked ? "all" : "no"}`]).toString();
  // A changed file's path comes after seven fields, an unmerged one's after nine, and an untracked one's after none.
  const entries = output.split("\0");
  const paths = entries.flatMap((entry) => /^(?:1(?: \S+){7}|u(?: \S+){9}|\?) (.+)$/s.exec(entry)?.[1] ?? []);
  return {
    head: /^# branch\.oid ([0-9a-f]+)\0/.exec(output)?.[1],
    paths,
    untracked: entries.flatMap((entry) => (entry.startsWith("? ") ? entry.slice(2) : [])),
  };
}
