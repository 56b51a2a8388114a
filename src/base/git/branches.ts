/** What a folder holds on other branches. Paths are relative to that folder. */
import type { Folder } from "./log.ts";
import { git } from "./run.ts";

/** A branch without a commit has no HEAD yet. */
const HERE = ["--ignore-missing", "HEAD"];
const BRANCHES = ["--branches", "--remotes"];
const PLAIN_LOG = ["log", "--full-history", "--root", "--no-renames", "--no-follow", "--format=", "-z"];

/** Every file that the folder ever held, on any local or remote-tracking branch. */
export function filesOnAnyBranch({ top, prefix }: Folder): string[] {
  const output = git(top, [...PLAIN_LOG, "--name-only", "-c", ...BRANCHES, ...HERE, "--", prefix || "."]).toString();
  return [...new Set(output.split("\0").filter(Boolean))].map((path) => path.trim().slice(prefix.length));
}

export interface Addition {
  path: string;
  blob: string;
}

/** Files as they first reached the current branch, or as other branches added them. Newest first. */
export function additions({ top, prefix }: Folder, where: "here" | "elsewhere"): Addition[] {
  const commits = where === "here" ? ["--first-parent", ...HERE] : ["--no-merges", ...BRANCHES, "--not", ...HERE];
  const raw = ["--raw", "--no-abbrev", "--diff-filter=A"];
  const output = git(top, [...PLAIN_LOG, ...raw, ...commits, "--", prefix || "."]).toString();
  return [...output.matchAll(/ (\w+) A\0([^\0]+)/g)].map(([, blob = "", path = ""]) => ({
    blob,
    path: path.slice(prefix.length),
  }));
}
