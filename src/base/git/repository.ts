/** The repository that holds a folder. */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { GitError, git, tryGit } from "./run.ts";

export interface Folder {
  /** The top of the work tree. */
  top: string;
  /** The folder's path from the top, ending in `/`, or empty. */
  prefix: string;
}

/** Its state when it was found. A server finds it anew for each request. */
export interface GitRepository extends Folder {
  /** A full hash. Absent before the first commit. */
  head?: string;
  /** Where git keeps what all the work trees share. */
  sharedFolder: string;
  shallow: boolean;
  /** It was cloned with `--filter`, and fetches old files when they are read. */
  isPartial: boolean;
  /** What can change a commit's parents or content while its hash stays: a shallow clone's end, grafts, replacements. */
  overrides: string[];
}

const NO_REPOSITORY = /not a git repository|must be run in a work tree|could not be run/;

/** Undefined when there is none, or no git. One that git can't read is an error. */
export function findRepository(folder: string): GitRepository | undefined {
  // The first `^` marks the hash as HEAD's, and `--revs-only` lets it be missing.
  const revisions = ["--revs-only", "--glob=refs/replace", "^HEAD^{commit}"];
  try {
    const answer = git(folder, ["rev-parse", "--show-toplevel", "--show-prefix", "--git-common-dir", ...revisions]);
    const [top = "", prefix = "", shared = "", ...hashes] = answer.split("\n");
    const head = hashes.at(-1)?.startsWith("^") ? hashes.pop()?.slice(1) : undefined;
    const sharedFolder = resolve(top, prefix, shared);
    const [ends, grafts] = [readIfFile(sharedFolder, "shallow"), readIfFile(sharedFolder, "info/grafts")];
    const packs = join(sharedFolder, "objects/pack");
    const isPartial = existsSync(packs) && readdirSync(packs).some((name) => name.endsWith(".promisor"));
    return { top, prefix, head, sharedFolder, shallow: ends !== "", isPartial, overrides: [ends, grafts, ...hashes] };
  } catch (error) {
    if (error instanceof GitError && NO_REPOSITORY.test(error.message)) return undefined;
    throw error;
  }
}

/** The mailmaps, which give authors their names whatever their commits say. */
export function readMailmaps(top: string): string[] {
  const settings = tryGit(top, ["config", "--type=path", "--get-regexp", "^mailmap\\."]) ?? "";
  const named = Array.from(settings.matchAll(/^mailmap\.(file|blob) (.+)/gm), ([, kind, name = ""]) =>
    kind === "file" ? readIfFile(top, name) : (tryGit(top, ["rev-parse", "--verify", "--end-of-options", name]) ?? ""),
  );
  return [readIfFile(top, ".mailmap"), ...named];
}

function readIfFile(folder: string, path: string): string {
  const file = resolve(folder, path);
  return existsSync(file) && statSync(file).isFile() ? readFileSync(file, "utf8") : "";
}

/** The full hash of the commit that a revision names, or undefined. */
export function resolveCommit(cwd: string, revision: string): string | undefined {
  return tryGit(cwd, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]);
}

/** The newest commit that all of these descend from, or undefined. All are full hashes. */
export function commonAncestor(cwd: string, commits: readonly string[]): string | undefined {
  return new Set(commits).size === 1 ? commits[0] : tryGit(cwd, ["merge-base", "--octopus", ...commits]);
}

/** The top of each work tree but this one, as `git worktree add` makes them. One that was deleted by hand is still listed. */
export function otherWorkTrees({ top, sharedFolder }: GitRepository): string[] {
  const listing = existsSync(join(sharedFolder, "worktrees")) ? git(top, ["worktree", "list", "--porcelain"]) : "";
  return Array.from(listing.matchAll(/^worktree (.+)$/gm), ([, path = ""]) => path).filter((path) => path !== top);
}

/** Whether git tracks any file under a folder, or can't tell. */
export function mayHoldTrackedFiles(folder: string): boolean {
  return tryGit(folder, ["ls-files"]) !== "";
}
