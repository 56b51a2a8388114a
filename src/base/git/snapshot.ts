/** Uncommitted code as a commit, so that whatever compares commits can compare it. The repository gains nothing. */
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { git } from "./run.ts";

/** `uncommitted` is the working tree, with the new files that git doesn't ignore. */
export type Pending = "staged" | "uncommitted";

export interface Snapshot {
  /** A temporary repository that has the commit, and borrows every object of the real one. */
  top: string;
  commit: string;
}

export function withSnapshot<Result>(top: string, what: Pending, use: (snapshot: Snapshot) => Result): Result {
  const questions = ["--show-object-format", "--git-path", "objects", "--git-path", "index"];
  const [format, objects = "", usualIndex = ""] = git(top, ["rev-parse", ...questions])
    .toString()
    .split("\n");
  // `git commit --all` gives its hooks an index of their own, beside the usual one.
  const [usual, ofHook] = [resolve(top, usualIndex), resolve(top, process.env.GIT_INDEX_FILE ?? usualIndex)];
  const index = dirname(ofHook) === dirname(usual) ? ofHook : usual;

  const scratch = mkdtempSync(join(tmpdir(), "findings-"));
  try {
    git(scratch, ["init", "--quiet", "--template=", `--object-format=${format}`]);
    const env = { GIT_INDEX_FILE: join(scratch, "index"), GIT_OBJECT_DIRECTORY: join(scratch, ".git/objects") };
    writeFileSync(join(env.GIT_OBJECT_DIRECTORY, "info/alternates"), `${resolve(top, objects)}\n`);
    if (existsSync(index)) cpSync(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
    if (what === "uncommitted") git(top, ["add", "--all"], undefined, env);
    const tree = git(top, ["write-tree"], undefined, env).toString().trim();

    const author = "Snapshot <> 0 +0000";
    const text = `tree ${tree}\nauthor ${author}\ncommitter ${author}\n\n`;
    const commit = git(scratch, ["hash-object", "-w", "-t", "commit", "--stdin"], text).toString().trim();
    return use({ top: scratch, commit });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
