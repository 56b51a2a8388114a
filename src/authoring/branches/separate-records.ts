/** Rewrites the versions of a stopped merge so that each id and each file means one record in all three. */

import type { Files } from "../../base/git/conflicts.ts";
import { readBlobs } from "../../base/git/objects.ts";
import { DEFAULT_BRANCHES } from "../../base/git/refs.ts";
import { resolveCommit } from "../../base/git/repository.ts";
import { listBlobs } from "../../base/git/trees.ts";
import { OTHER_SIDE, type Side, type Versions } from "../../base/text/three-way.ts";
import {
  type Collision,
  findCollisions,
  findMoves,
  hasId,
  isSameRecord,
  readRecord,
} from "../../catalogue/history/collisions.ts";
import { areaOf, isSameId } from "../../catalogue/model/ids.ts";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { defaultRepository } from "../../catalogue/model/repositories.ts";
import { type Renaming, renameInFile } from "../ids/rename-mentions.ts";
import { freeId, pathAfterRenumber } from "../ids/renumber.ts";
import { nameOf } from "./merge-file.ts";
import type { StoppedMerge } from "./stopped-merge.ts";

/** What one side has to follow. */
export interface SideRenaming extends Renaming {
  side: Side;
  /** The record gets a new id now, and was not renumbered by the other side. */
  isNew: boolean;
}

/** The id or area that the user chose for a record, by its id in lower case. */
export type WantedIds = Map<string, string | undefined>;

/** The record of one side has to give up an id to that of the other. */
interface Move extends Record<"record" | "keeper", CatalogueRecord> {
  id: string;
  side: Side;
}

export function separateRecords(
  merge: StoppedMerge,
  wanted: WantedIds = new Map(),
): { files: Versions<Files>; renamings: SideRenaming[] } {
  let { files } = merge;
  const renamings: SideRenaming[] = [];
  const follow = (renaming: SideRenaming): void => {
    files = applyRenaming(files, renaming);
    renamings.push(renaming);
  };

  const moves = findCollisions(merge.folder, merge.commits, files).map((collision): Move => {
    const side = sideThatMoves(merge, collision);
    return { id: collision.id, side, record: collision[side], keeper: collision[OTHER_SIDE[side]] };
  });
  // Aliases go first: their mentions move to the record's own id, which may then have to change too.
  const orderOf = ({ id, record }: Move): number => Number(isSameId(record.id, id));
  for (const move of moves.sort((a, b) => orderOf(a) - orderOf(b))) {
    const { id, side, record } = move;
    const place = findNewPlace(merge, move, wanted.get(id.toLowerCase()), renamings);
    if (place)
      follow({ from: id, to: place.id, path: { from: record.source.path, to: place.path }, side, isNew: true });
  }
  // A stash with no conflict may only be lying there.
  if (merge.operation?.name === "stash" && merge.unmerged.size === 0) return { files, renamings };

  for (const side of ["ours", "theirs"] as const) {
    for (const { from, to } of findMoves(files, side)) {
      const path = { from: from.source.path, to: to.source.path };
      // Otherwise the other side has nothing to add to it, and its mentions reach no other record.
      const isEdited = files[OTHER_SIDE[side]].get(path.from) !== files.base.get(path.from);
      const isNeeded = isEdited || files[side].has(path.from);
      const keepsMentions = hasId(to, from.id);
      if (isNeeded && files[OTHER_SIDE[side]].has(path.from))
        follow({ from: from.id, to: to.id, path, keepsMentions, side: OTHER_SIDE[side], isNew: false });
    }
  }
  return { files, renamings };
}

export function applyRenaming(files: Versions<Files>, renaming: SideRenaming): Versions<Files> {
  const { base, [renaming.side]: own } = files;
  // With the base renamed too, the merge changes only the mentions that this side wrote.
  const isOwn = (path: string): boolean => path === renaming.path.from || base.get(path) !== own.get(path);
  return { ...files, base: renameFiles(base, renaming, isOwn), [renaming.side]: renameFiles(own, renaming, isOwn) };
}

export function renameFiles(files: Files, renaming: Renaming, isWanted = (_path: string) => true): Files {
  return new Map(
    Array.from(files, ([path, text]) => (isWanted(path) ? renameInFile(path, text, renaming) : [path, text])),
  );
}

/** Undefined if someone has already given one of the two another id. */
function findNewPlace(
  { catalogue, folder, commits, files, unmerged, operation, readFile }: StoppedMerge,
  { id, side, record, keeper }: Move,
  wanted: string | undefined,
  earlier: Renaming[],
): { id: string; path: string } | undefined {
  const { path } = record.source;
  // An alias is dropped, and its record stays where it is.
  if (!isSameId(record.id, id)) return { id: record.id, path };

  // An earlier run may have renumbered it, or a squash of the same branch.
  const known = listBlobs(folder, commits.base);
  const copy = catalogue.records.find(
    (other) =>
      !isSameId(other.id, id) &&
      ![known, files[side]].some((paths) => paths.has(other.source.path)) &&
      isSameRecord(other, { ...record, title: record.title.replaceAll(record.id, other.id) }),
  );
  if (copy) return { id: copy.id, path: copy.source.path };
  if (path === keeper.source.path ? !unmerged.has(path) && !operation?.untracked : !readFile(path)) return undefined;

  // Their commits may be on no branch, as in a stash.
  const theirPaths = [...files.theirs.keys(), ...listBlobs(folder, commits.theirs).keys()];
  const taken = [...earlier.map(({ to }) => to), ...theirPaths.map(nameOf)];
  const to = freeId(catalogue, record, wanted ?? areaOf(record.id, Object.keys(catalogue.config.areas)), taken);
  return { id: to, path: pathAfterRenumber(catalogue, record, to) };
}

/** The record that is on the default branch keeps its id, and otherwise the one that was here before. */
function sideThatMoves({ folder, operation, catalogue }: StoppedMerge, collision: Collision): Side {
  if (operation?.name !== "merge" && operation?.name !== "cherry-pick") return "theirs";
  const names = [defaultRepository(catalogue.config).branch, ...DEFAULT_BRANCHES];
  const upstream = resolveCommit(folder.top, "@{upstream}") ?? [];
  const branches = ["origin/HEAD", ...names.map((name) => `origin/${name}`), ...names, upstream].flat();
  const paths = [collision.ours, collision.theirs].map(({ source }) => folder.prefix + source.path);
  const candidates = branches.flatMap((branch) => paths.map((path) => `${branch}:${path}`));
  const published = readRecord(readBlobs(folder.top, candidates).values().next().value);
  return published && isSameRecord(published, collision.theirs) ? "ours" : "theirs";
}
