/** Where a repository's branches and tags point, for a server that follows them. */
import { resolve } from "node:path";
import { ask } from "./run.ts";

/** The files and folders that a commit, a checkout or a tag writes to, in either of git's formats. */
export function refPaths(cwd: string): string[] {
  const names = ["HEAD", "packed-refs", "refs/heads", "refs/tags", "reftable"];
  const paths = ask(cwd, ["rev-parse", ...names.flatMap((name) => ["--git-path", name])]);
  return paths?.split("\n").map((path) => resolve(cwd, path)) ?? [];
}

/** Changes when HEAD or a tag does, and not with another branch. */
export function describeHeadAndTags(cwd: string): string {
  return ask(cwd, ["show-ref", "--head", "--tags"]) ?? "";
}
