/** The past of one folder. Paths in and out are relative to that folder, and commits are full hashes. */
import type { GitRepository } from "./repository.ts";
import { git } from "./run.ts";

export type Folder = Pick<GitRepository, "top" | "prefix">;

export interface Commit {
  hash: string;
  /** When it was committed, in UTC. Unlike the author's time, a rebase or a squash renews it. */
  time: string;
  author: string;
  subject: string;
}

export interface FolderCommit extends Commit {
  /** Absent for a root commit, and for the oldest commit of a shallow clone. */
  parent?: string;
  /** The new blob of each file that differs from the first parent's, or undefined if the file is gone. */
  files: Map<string, string | undefined>;
}

const isPlainFile = (mode = ""): boolean => mode.startsWith("100");

/** What HEAD's first-parent line had reached at a time in milliseconds. */
export function lastCommitBy(cwd: string, time: number): string | undefined {
  const before = `--before=${new Date(time).toISOString()}`;
  return git(cwd, ["rev-list", "-1", "--first-parent", before, "HEAD", "--"]).toString().trim() || undefined;
}

/** The commits on the first-parent line of `head` that change the folder, oldest first, through one process. */
export function folderLog({ top, prefix }: Folder, head: string, base?: string): FolderCommit[] {
  const output = git(top, [
    "log",
    ...["--first-parent", "--root", "--reverse", "--no-follow"],
    ...["--raw", "--no-renames", "--no-abbrev", "-z", "--encoding=UTF-8", "--format=%H %ct %P%x00%aN%x00%s"],
    ...[base ? `${base}..${head}` : head, "--", prefix || "."],
  ]);

  const commits: FolderCommit[] = [];
  const parts = output.toString().split("\0").values();
  const next = (): string => parts.next().value ?? "";
  for (const part of parts) {
    const words = part.trim().split(" ");
    if (words[0]?.startsWith(":")) {
      const [, mode, , blob] = words;
      commits.at(-1)?.files.set(next().slice(prefix.length), isPlainFile(mode) ? blob : undefined);
    } else if (words[0]) {
      const [hash, seconds, parent] = words;
      const time = new Date(Number(seconds) * 1000).toISOString().replace(".000", "");
      commits.push({ hash, time, parent, author: next(), subject: next(), files: new Map() });
    }
  }
  return commits;
}

/** The blob of each file that the folder holds at a commit. */
export function folderFiles({ top, prefix }: Folder, commit: string): Map<string, string> {
  const entries = git(top, ["ls-tree", "-r", "-z", commit, "--", prefix || "."]).toString();
  const files = new Map<string, string>();
  for (const [, mode, blob = "", path = ""] of entries.matchAll(/(\d+) \w+ (\w+)\t([^\0]*)\0/g))
    if (isPlainFile(mode)) files.set(path.slice(prefix.length), blob);
  return files;
}

/** Where the folder was before the commit that created it, if that commit moved most of its files from one place. */
export function formerFolder({ top, prefix }: Folder, { hash, parent, files }: FolderCommit): Folder | undefined {
  if (!parent) return undefined;
  const renames = git(top, ["diff-tree", "-r", "-z", "-M", "--diff-filter=R", "--name-status", parent, hash]);
  const votes = new Map<string, number>();
  for (const [, from = "", to = ""] of renames.toString().matchAll(/R\d+\0([^\0]*)\0([^\0]*)\0/g)) {
    const path = to.slice(prefix.length);
    if (!to.startsWith(prefix) || !`/${from}`.endsWith(`/${path}`)) continue;
    const former = from.slice(0, -path.length);
    votes.set(former, (votes.get(former) ?? 0) + 1);
  }
  const winner = [...votes].find(([, moved]) => moved > files.size / 2);
  return winner && { top, prefix: winner[0] };
}

/** When a commit was made, in milliseconds since 1970. */
export function commitTime(cwd: string, commit: string): number {
  return Number(git(cwd, ["log", "-1", "--format=%ct", commit, "--"]).toString()) * 1000;
}

/** The commits on the first-parent line of `head` that `base` doesn't contain. */
export function commitsAfter(cwd: string, base: string, head: string): Set<string> {
  const hashes = git(cwd, ["rev-list", "--first-parent", `${base}..${head}`, "--"]).toString();
  return new Set(hashes.split("\n").filter(Boolean));
}
