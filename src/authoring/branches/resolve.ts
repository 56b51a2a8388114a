/** Settles the catalogue's conflicts after git has stopped, and stages what it settled. */
import { resolve } from "node:path";
import { type Operation, stageConflict, stageFiles } from "../../base/git/conflicts.ts";
import { hasPendingPatches, rewritePendingCommits } from "../../base/git/pending-commits.ts";
import { findRepository } from "../../base/git/repository.ts";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import type { WriteRequest } from "../../catalogue/change-catalogue.ts";
import { catalogueFile, requireFolder } from "../../catalogue/load/read-files.ts";
import { withLock } from "../../catalogue/write/lock.ts";
import { replaceFiles } from "../../catalogue/write/replace-files.ts";
import { renameInText } from "../ids/rename-mentions.ts";
import { takingIds } from "../ids/taking-ids.ts";
import { type Conflict, isMergeable, nameOf } from "./merge-file.ts";
import { applyRenaming, renameFiles, type SideRenaming, separateRecords, type WantedIds } from "./separate-records.ts";
import { type Outcome, settleFiles } from "./settle-files.ts";
import { readIfThere, readStoppedMerge, type StoppedMerge } from "./stopped-merge.ts";

export interface Resolution extends Pick<StoppedMerge, "elsewhere"> {
  /** What git is waiting to go on with. */
  operation?: Operation["name"];
  /** Ids, and the paths of files that are no records. */
  merged: string[];
  renumbered: SideRenaming[];
  conflicts: Conflict[];
}

export function resolveConflicts({ dir, dryRun }: WriteRequest, wanted?: WantedIds): Promise<Resolution> {
  requireFolder(dir);
  const folder = findRepository(dir);
  if (!folder) throw new UsageError(`${dir} is not in a git repository, so there is no merge to resolve.`);

  const run = (assertHeld?: () => void): Resolution => {
    const merge = readStoppedMerge(dir, folder);
    const { files, renamings } = separateRecords(merge, wanted);
    const outcomes = settleFiles(withEarlierRenamings(merge, renamings), files);
    if (assertHeld) {
      // First, so that a run that is killed leaves the collision to be found again.
      followInLaterCommits(merge, renamings);
      writeOutcomes(merge, outcomes, assertHeld);
    }
    return summarise(merge, outcomes, renamings);
  };
  return takingIds({ dir, dryRun }, async () => (dryRun ? run() : withLock(resolve(dir), run)));
}

/** In a rebase that is over, some records may have been renumbered on the way, and the files on the disk show that. */
function withEarlierRenamings(merge: StoppedMerge, renamings: SideRenaming[]): StoppedMerge {
  const isDone = ({ path }: SideRenaming): boolean =>
    merge.isOver && !Object.values(merge.files).some((files) => files.has(path.to)) && Boolean(merge.readFile(path.to));
  return { ...merge, files: renamings.filter(isDone).reduce(applyRenaming, merge.files) };
}

function followInLaterCommits({ folder }: StoppedMerge, all: SideRenaming[]): void {
  const renamings = all.filter(({ side }) => side === "theirs");
  if (renamings.length === 0) return;
  if (hasPendingPatches(folder.top))
    throw new UsageError(
      `Nothing was written: the patches that git has still to apply can't follow ${renamings[0]?.from} to its new id. Abort, and use \`git rebase --merge\`.`,
    );
  rewritePendingCommits(folder, {
    isWanted: isMergeable,
    files: (files) => renamings.reduce((each, renaming) => renameFiles(each, renaming), files),
    message: (text) => renamings.reduce(renameInText, text),
  });
}

function writeOutcomes(
  { folder, catalogue, readFile }: StoppedMerge,
  outcomes: Outcome[],
  assertHeld: () => void,
): void {
  const { dir } = catalogue;
  const changed = outcomes.filter(({ path, text }) => text !== readFile(path));
  replaceFiles(dir, changed, (path) => {
    assertHeld();
    if (readIfThere(dir, path) === readFile(path)) return;
    const { file } = catalogueFile(dir, path, "");
    throw new CatalogueError(`Nothing was written: ${file} has changed since it was read. Run the command again.`);
  });
  const settled = outcomes.filter(({ conflicts }) => conflicts.length === 0).map(({ path }) => path);
  stageFiles(folder, settled);
  for (const { path, conflicts, versions } of outcomes)
    if (conflicts.length > 0 && versions) stageConflict(folder, path, versions);
}

function summarise(merge: StoppedMerge, outcomes: Outcome[], renamings: SideRenaming[]): Resolution {
  const { operation, isOver, files, readFile, unmerged, elsewhere } = merge;
  const done = outcomes.filter(({ path, text }) => text !== readFile(path) || unmerged.has(path));
  const renumbered = renamings.filter(
    ({ isNew, path }) => isNew && (!readFile(path.to) || done.some((each) => each.path === path.from)),
  );
  const movedPaths = renumbered.flatMap(({ path }) => [path.from, path.to]);
  const hasBothSides = (path: string): boolean =>
    unmerged.has(path) || (files.ours.has(path) && files.theirs.has(path));
  const merged = done.filter(
    ({ path, text, conflicts }) => text && conflicts.length === 0 && !movedPaths.includes(path) && hasBothSides(path),
  );
  return {
    operation: isOver ? undefined : operation?.name,
    merged: merged.map(({ path }) => nameOf(path)),
    renumbered,
    conflicts: outcomes.flatMap(({ conflicts }) => conflicts),
    elsewhere,
  };
}
