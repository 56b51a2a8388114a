/** What is not committed yet. */
import { git } from "./run.ts";

export interface Status {
  /** The files that differ from HEAD, staged or not, from the top of the repository. */
  paths: string[];
  /** Those of them that git doesn't track. A repository inside this one ends in a slash. */
  untracked: string[];
}

/** Looking for untracked files takes a walk through every folder, so it is done only when asked. */
export function readStatus(top: string, { untracked = false } = {}): Status {
  const options = ["--porcelain", "-z", "--no-renames", "--ignore-submodules"];
  const entries = git(top, ["status", ...options, `--untracked-files=${untracked ? "all" : "no"}`]).split("\0");
  const pathsOf = (some: string[]): string[] => some.filter(Boolean).map((entry) => entry.slice("?? ".length));
  return { paths: pathsOf(entries), untracked: pathsOf(entries.filter((entry) => entry.startsWith("??"))) };
}
