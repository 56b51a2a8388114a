/** Uncommitted code as a commit, so that whatever compares commits can compare it. The repository gains nothing. */
import { cpSync, existsSync, lstatSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { LIMITS } from "../text/limits.ts";
import { GitError, git, withScratchFolder } from "./run.ts";
import { readStatus } from "./status.ts";

/** `uncommitted` is the working tree, with the new files that git doesn't ignore. */
export type Pending = "staged" | "uncommitted";

export interface Snapshot {
  /** A temporary repository that has the commit, and borrows every object of the real one. */
  top: string;
  commit: string;
}

export function withSnapshot<Result>(top: string, what: Pending, use: (snapshot: Snapshot) => Result): Result {
  const questions = ["--show-object-format", "--git-path", "objects", "--git-path", "index", "--git-path", "config"];
  const [format, objects = "", usualIndex = "", config = ""] = git(top, ["rev-parse", ...questions]).split("\n");
  // `git commit --all` gives its hooks an index of their own, beside the usual one.
  const [usual, ofHook] = [resolve(top, usualIndex), resolve(top, process.env.GIT_INDEX_FILE ?? usualIndex)];
  const index = dirname(ofHook) === dirname(usual) ? ofHook : usual;

  return withScratchFolder((scratch) => {
    git(scratch, ["init", "--quiet", "--template=", `--object-format=${format}`]);
    const env = { GIT_INDEX_FILE: join(scratch, "index"), GIT_OBJECT_DIRECTORY: join(scratch, ".git/objects") };
    writeFileSync(join(env.GIT_OBJECT_DIRECTORY, "info/alternates"), `${resolve(top, objects)}\n`);
    // With the real settings, it can fetch what a partial clone lacks.
    git(scratch, ["config", "include.path", resolve(top, config)]);
    if (existsSync(index)) cpSync(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
    if (what === "uncommitted") addWorkTree(top, env);
    const tree = git(top, ["write-tree"], undefined, env);

    const author = "Snapshot <> 0 +0000";
    const text = `tree ${tree}\nauthor ${author}\ncommitter ${author}\n\n`;
    const commit = git(scratch, ["hash-object", "-w", "-t", "commit", "--stdin"], text);
    return use({ top: scratch, commit });
  });
}

/** `git add --all` would stop at any new thing that it can't take, such as a file outside a sparse checkout. */
function addWorkTree(top: string, env: NodeJS.ProcessEnv): void {
  const options = ["--add", "--remove", "--replace", "--ignore-skip-worktree-entries", "-z", "--stdin"];
  const add = (paths: string[]): string =>
    git(top, ["update-index", ...options], paths.map((path) => `${path}\0`).join(""), env);
  const addWhatGitTakes = (paths: string[]): void => {
    try {
      add(paths);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      if (paths.length > 1) for (const half of [paths.splice(0, paths.length / 2), paths]) addWhatGitTakes(half);
    }
  };
  const mayBeCode = (path: string): boolean => {
    const stats = lstatSync(join(top, path), { throwIfNoEntry: false });
    return stats?.isFile() === true && stats.size <= LIMITS.sourceBytes;
  };

  const { paths, untracked } = readStatus(top, { untracked: true });
  const isNew = new Set(untracked);
  add(paths.filter((path) => !isNew.has(path)));
  addWhatGitTakes(untracked.filter(mayBeCode));
}
