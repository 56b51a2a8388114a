/** The three versions of a catalogue in the middle of a merge, rebase, cherry-pick or stash. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Files,
  findLastOperation,
  findOperation,
  listUnmerged,
  type Operation,
  readDifferences,
} from "../../base/git/conflicts.ts";
import { readBlobs } from "../../base/git/objects.ts";
import { listPendingCommits } from "../../base/git/pending-commits.ts";
import type { GitRepository } from "../../base/git/repository.ts";
import { listBlobs, listStaged } from "../../base/git/trees.ts";
import { mapVersions, type Versions } from "../../base/text/three-way.ts";
import type { Commits } from "../../catalogue/history/collisions.ts";
import { loadCatalogue } from "../../catalogue/load/load.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { isMergeable, readSettings } from "./merge-file.ts";

export interface StoppedMerge {
  folder: GitRepository;
  /** Absent if git has left no sign of it. The index then tells what came in. */
  operation?: Operation;
  /** git has finished it without noticing a problem. */
  isOver: boolean;
  /** Their history reaches as far as the last commit that is still to be replayed. */
  commits: Commits;
  /** The files that differ. */
  files: Versions<Files>;
  /** What the index holds for each unmerged path. */
  unmerged: Map<string, Versions<string | undefined>>;
  /** The unmerged paths outside the catalogue, from the top of the repository. */
  elsewhere: string[];
  /** The catalogue on the disk, conflicts and all. */
  catalogue: Catalogue;
  settings: Catalogue;
  /** A file as it was on the disk when it was first asked for. */
  readFile(path: string): string | undefined;
}

export function readStoppedMerge(dir: string, folder: GitRepository): StoppedMerge {
  const { top, prefix, head } = folder;
  const everywhere = [...listUnmerged(top)];
  const stages = everywhere.flatMap(([path, blobs]) =>
    path.startsWith(prefix) ? [{ path: path.slice(prefix.length), blobs }] : [],
  );
  const { catalogue } = loadCatalogue(dir);
  const found = findOperation(top);
  // Two records with one id stop no merge if they lie in different folders, or one has it as an alias.
  const isDone = everywhere.length === 0 && (!found || found.name === "stash");
  const operation = isDone && hasSharedIds(catalogue) ? findLastOperation(top) : found;

  const commits = operation?.commits ?? { base: head, ours: head, theirs: undefined };
  const blobs = mapVersions(commits, (commit) => listBlobs(folder, commit));
  for (const [path, blob] of listBlobs(folder, operation?.untracked)) blobs.theirs.set(path, blob);
  if (!operation) {
    blobs.theirs = listStaged(folder);
    for (const { path, blobs: stage } of stages) {
      for (const name of ["base", "theirs"] as const) {
        if (stage[name]) blobs[name].set(path, stage[name]);
        else blobs[name].delete(path);
      }
    }
  }

  const stagedBlobs = stages.flatMap(({ blobs }) => Object.values(blobs).flatMap((blob) => blob ?? []));
  const staged = readBlobs(top, stagedBlobs);
  const onDisk = new Map(catalogue.files.map(({ path, text }): [string, string | undefined] => [path, text]));
  return {
    folder,
    operation,
    isOver: operation !== found,
    commits: { ...commits, theirs: listPendingCommits(top).at(-1) ?? commits.theirs },
    files: readDifferences(top, blobs, isMergeable),
    unmerged: new Map(stages.map(({ path, blobs }) => [path, mapVersions(blobs, (blob) => staged.get(blob ?? ""))])),
    elsewhere: everywhere.map(([path]) => path).filter((path) => !path.startsWith(prefix)),
    catalogue,
    settings: readSettings(dir, folder),
    readFile(path) {
      if (!onDisk.has(path)) onDisk.set(path, readIfThere(dir, path));
      return onDisk.get(path);
    },
  };
}

function hasSharedIds({ records, index }: Catalogue): boolean {
  return records.flatMap(({ id, aliases }) => [id, ...aliases]).length > index.size;
}

export function readIfThere(dir: string, path: string): string | undefined {
  return existsSync(join(dir, path)) ? readFileSync(join(dir, path), "utf8") : undefined;
}
