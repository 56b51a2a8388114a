/** The commits that a stopped rebase or cherry-pick has still to replay. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Files, gitFile, indexEntry, readDifferences } from "./conflicts.ts";
import { type Folder, resolveCommit } from "./repository.ts";
import { git, withScratchFolder } from "./run.ts";
import { listBlobs } from "./trees.ts";

const TODO_LISTS = ["rebase-merge/git-rebase-todo", "sequencer/todo"];
const PICK = /^((?:pick|p|reword|r|edit|e|squash|s|fixup|f)(?: -[cC])? )([0-9a-f]{4,})/gm;
/** The message of the commit that has stopped. */
const MESSAGES = ["rebase-merge/message", "MERGE_MSG", "SQUASH_MSG"];

export interface Rewriting {
  isWanted(path: string): boolean;
  files(files: Files): Files;
  message(text: string): string;
}

/** `git rebase --apply` and `git am` keep patches, which can't be rewritten. */
export function hasPendingPatches(top: string): boolean {
  const counters = existingFiles(top, ["rebase-apply/next", "rebase-apply/last"]);
  return new Set(counters.map((file) => readFileSync(file, "utf8"))).size > 1;
}

export function listPendingCommits(top: string): string[] {
  const lists = existingFiles(top, TODO_LISTS).map((file) => readFileSync(file, "utf8"));
  return Array.from(lists.join("\n").matchAll(PICK), ([, , commit = ""]) => commit);
}

/**
 * Puts a rewritten copy of each pending commit on git's to-do list. A commit is replayed as its difference from its
 * parent, so the copy gets a parent of its own, rewritten in the same way. The branch is left as it is, for `--abort`.
 */
export function rewritePendingCommits(folder: Folder, rewriting: Rewriting): void {
  const edit = (names: string[], change: (text: string) => string): void => {
    for (const file of existingFiles(folder.top, names)) writeFileSync(file, change(readFileSync(file, "utf8")));
  };
  edit(TODO_LISTS, (text) =>
    text.replace(PICK, (_, command, commit) => command + copyCommit(folder, commit, rewriting)),
  );
  edit(MESSAGES, rewriting.message);
}

function existingFiles(top: string, names: string[]): string[] {
  return names.map((name) => gitFile(top, name)).filter((file) => existsSync(file));
}

function copyCommit(folder: Folder, commit: string, rewriting: Rewriting): string {
  const { top } = folder;
  const parent = resolveCommit(top, `${commit}^`);
  if (!parent) return commit;
  const [before, after] = [listBlobs(folder, parent), listBlobs(folder, commit)];
  const { base, theirs } = readDifferences(top, { base: before, ours: before, theirs: after }, rewriting.isWanted);
  const [baseEntries, entries] = [base, theirs].map((files) => changedEntries(folder, files, rewriting.files(files)));

  const about = git(top, ["show", "--no-patch", "--date=raw", "--format=format:%an%x00%ae%x00%ad%x00%B%x00", commit]);
  const [GIT_AUTHOR_NAME, GIT_AUTHOR_EMAIL, GIT_AUTHOR_DATE, typed = ""] = about.split("\0");
  const message = rewriting.message(typed);
  if (!baseEntries && !entries && message === typed) return commit;

  return withScratchFolder((scratch) => {
    const env = { GIT_AUTHOR_NAME, GIT_AUTHOR_EMAIL, GIT_AUTHOR_DATE, GIT_INDEX_FILE: join(scratch, "index") };
    const run = (args: string[], input?: string): string => git(top, args, input, env);
    const copy = (original: string, changes: string | undefined, onto: string): string => {
      run(["read-tree", original]);
      run(["update-index", "-z", "--index-info"], changes);
      return run(["commit-tree", "--no-gpg-sign", "-p", onto, run(["write-tree"])], message);
    };
    return copy(commit, entries, copy(parent, baseEntries, parent));
  });
}

function changedEntries(folder: Folder, old: Files, next: Files): string {
  const paths = [...new Set([...old.keys(), ...next.keys()])].filter((path) => old.get(path) !== next.get(path));
  return paths.map((path) => indexEntry(folder, path, next.get(path))).join("");
}
