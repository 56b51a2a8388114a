/** The other work trees of a repository, as `git worktree add` makes them. */
import { resolve } from "node:path";
import { tryGit } from "./run.ts";

/** The top of each work tree but this one. One that was deleted by hand is still listed. */
export function otherWorkTrees(top: string): string[] {
  const listing = tryGit(top, ["worktree", "list", "--porcelain"]) ?? "";
  return Array.from(listing.matchAll(/^worktree (.+)$/gm), ([, path = ""]) => path).filter((path) => path !== top);
}

/** The folder in which git keeps what all the work trees share. */
export function sharedFolder(top: string): string {
  return resolve(top, tryGit(top, ["rev-parse", "--git-common-dir"]) ?? ".git");
}
