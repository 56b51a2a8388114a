/** A merge, rebase, cherry-pick or stash that has stopped. Paths are relative to the asked folder. */
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { mapVersions, type Versions } from "../text/three-way.ts";
import { lookUpObjects, readBlobs } from "./objects.ts";
import { commonAncestor, type Folder, resolveCommit } from "./repository.ts";
import { git, tryGit } from "./run.ts";

/** The texts of some files, by path. */
export type Files = Map<string, string>;

export interface Operation {
  name: "merge" | "rebase" | "cherry-pick" | "revert" | "stash";
  /** Commits. A first commit has no base. */
  commits: Versions<string | undefined>;
  /** The commit that holds a stash's untracked files. */
  untracked?: string;
}

const STAGES = ["base", "ours", "theirs"] as const;
const NONE = { base: undefined, ours: undefined, theirs: undefined };

/** A file in git's own folder, such as `MERGE_MSG`. */
export function gitFile(top: string, name: string): string {
  return resolve(top, git(top, ["rev-parse", "--git-path", name]));
}

/** The blobs of each unmerged path in the whole repository, by its path from the top. */
export function listUnmerged(top: string): Map<string, Versions<string | undefined>> {
  const unmerged = new Map<string, Versions<string | undefined>>();
  const listing = git(top, ["ls-files", "--unmerged", "-z"]);
  for (const [, blob, stage, path = ""] of listing.matchAll(/ (\w+) (\d)\t([^\0]+)/g))
    unmerged.set(path, { ...(unmerged.get(path) ?? NONE), [STAGES[Number(stage) - 1] ?? ""]: blob });
  return unmerged;
}

/** Undefined if git has left no sign of what it was bringing in. */
export function findOperation(top: string): Operation | undefined {
  const commit = (revision: string): string | undefined => resolveCommit(top, revision);
  const ours = commit("HEAD");
  const replaying = (name: Operation["name"], theirs: string): Operation => ({
    name,
    commits: { base: commit(`${theirs}^`), ours, theirs },
  });

  const squashed = gitFile(top, "SQUASH_MSG");
  const tip = existsSync(squashed) && /^commit (\w+)/m.exec(readFileSync(squashed, "utf8"))?.[1];
  const merge = mergeOf(top, "HEAD", tip || "MERGE_HEAD");
  if (merge) return merge;
  // git may leave REBASE_HEAD behind when a rebase ends.
  const isRebasing = ["rebase-merge", "rebase-apply"].some((name) => existsSync(gitFile(top, name)));
  const rebased = isRebasing && commit("REBASE_HEAD");
  if (rebased) return replaying("rebase", rebased);
  const picked = commit("CHERRY_PICK_HEAD");
  if (picked) return replaying("cherry-pick", picked);
  const reverted = commit("REVERT_HEAD");
  if (reverted) return { name: "revert", commits: { base: reverted, ours, theirs: commit(`${reverted}^`) } };

  const stash = commit("refs/stash");
  if (!stash) return undefined;
  const incoming = [...listUnmerged(top)].filter(([, { theirs }]) => theirs);
  const names = incoming.map(([path]) => `${stash}:${path}`);
  const stashed = lookUpObjects(top, names);
  const isThisStash = incoming.every(([path, { theirs }]) => stashed.get(`${stash}:${path}`)?.hash === theirs);
  const untracked = commit(`${stash}^3`);
  // git leaves no conflict for an untracked file that it can't restore.
  return isThisStash && (incoming.length > 0 || untracked) ? { ...replaying("stash", stash), untracked } : undefined;
}

/** The merge or rebase that has just ended, as one merge of its two sides. */
export function findLastOperation(top: string): Operation | undefined {
  const steps = tryGit(top, ["reflog", "--format=%H %gs", "HEAD", "--"])?.split("\n") ?? [];
  if (!steps[0]?.includes("(finish): ")) return mergeOf(top, "HEAD^1", "HEAD^2");
  const start = steps.findIndex((step) => step.includes("(start): "));
  const [upstream = "", branch = ""] = steps.slice(start).map((step) => step.split(" ")[0]);
  const merge = mergeOf(top, upstream, branch);
  return merge && { ...merge, name: "rebase" };
}

function mergeOf(top: string, ...revisions: [ours: string, theirs: string]): Operation | undefined {
  const [ours, theirs] = revisions.map((revision) => resolveCommit(top, revision));
  return ours && theirs
    ? { name: "merge", commits: { base: commonAncestor(top, [ours, theirs]), ours, theirs } }
    : undefined;
}

/** The texts of those wanted files that are not the same in all three. */
export function readDifferences(
  top: string,
  blobs: Versions<Map<string, string>>,
  isWanted: (path: string) => boolean,
): Versions<Files> {
  const { base, ours, theirs } = blobs;
  const differs = (path: string): boolean => base.get(path) !== ours.get(path) || base.get(path) !== theirs.get(path);
  const entries = mapVersions(blobs, (each) => [...each].filter(([path]) => differs(path) && isWanted(path)));
  const wanted = Object.values(entries).flatMap((each) => each.map(([, blob]) => blob));
  const texts = readBlobs(top, wanted);
  return mapVersions(entries, (each) => new Map(each.map(([path, blob]) => [path, texts.get(blob) ?? ""])));
}

/** The line of `update-index --index-info` that stores this text, or removes the path. */
export function indexEntry({ top, prefix }: Folder, path: string, text: string | undefined, stage = 0): string {
  const flags = text === undefined ? [] : ["-w"];
  const blob = git(top, ["hash-object", ...flags, "--stdin"], text ?? "");
  return `${text === undefined ? 0 : 100644} ${blob} ${stage}\t${prefix}${path}\0`;
}

/** Stages the files as they are on the disk. */
export function stageFiles({ top, prefix }: Folder, paths: readonly string[]): void {
  git(top, ["update-index", "--add", "--remove", "-z", "--stdin"], paths.map((path) => `${prefix}${path}\0`).join(""));
}

/** Makes a path unmerged, with these as the versions that `git checkout --ours` and merge tools get. */
export function stageConflict(folder: Folder, path: string, texts: Versions<string | undefined>): void {
  const stages = STAGES.flatMap((name, index) =>
    texts[name] === undefined ? [] : indexEntry(folder, path, texts[name], index + 1),
  );
  git(folder.top, ["update-index", "-z", "--index-info"], indexEntry(folder, path, undefined) + stages.join(""));
}
