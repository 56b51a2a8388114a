/** Which records two branches mean by one id, and which id each means by one record. */

import { type Files, readDifferences } from "../../base/git/conflicts.ts";
import { blobsSince } from "../../base/git/log.ts";
import { readBlobs } from "../../base/git/objects.ts";
import type { Folder } from "../../base/git/repository.ts";
import { listBlobs } from "../../base/git/trees.ts";
import { mapVersions, type Side, type Versions } from "../../base/text/three-way.ts";
import { assembleCatalogue } from "../load/load.ts";
import { catalogueFile, isRecordPath } from "../load/read-files.ts";
import { isPlaceholder } from "../model/evidence.ts";
import { isSameId } from "../model/ids.ts";
import { type Catalogue, type CatalogueRecord, findRecord } from "../model/model.ts";

export type Commits = Versions<string | undefined>;

/** An id, or a former id, that each side has given to a record of its own. */
export interface Collision extends Record<Side, CatalogueRecord> {
  id: string;
}

/** Just these files. Without catalogue.yaml a team's own words are not valid, but ids, titles and evidence are read. */
export function readFiles(files: Files): Catalogue {
  const records = [...files].filter(([path]) => isRecordPath(path));
  return assembleCatalogue(
    ".",
    records.map(([path, text]) => catalogueFile(".", path, text)),
  ).catalogue;
}

/** Whether these are two versions of one record: they have one title, and don't rest on different evidence. */
export function isSameRecord(a: CatalogueRecord, b: CatalogueRecord): boolean {
  return a.title === b.title && (sharesEvidence(a, b) || [a, b].some(({ evidence }) => evidence.every(isPlaceholder)));
}

/** Whether `record` is `old` still: by its id, by a former id, or else by what it says. */
export function descendsFrom(record: CatalogueRecord, old: CatalogueRecord): boolean {
  return hasId(record, old.id) || isSameRecord(record, old);
}

export function hasId({ id, aliases }: CatalogueRecord, wanted: string): boolean {
  return [id, ...aliases].some((each) => isSameId(each, wanted));
}

export function readRecord(text = ""): CatalogueRecord | undefined {
  return readFiles(new Map([["record.md", text]])).records[0];
}

export function sharesEvidence(a: CatalogueRecord, b: CatalogueRecord): boolean {
  const signsOf = ({ evidence }: CatalogueRecord): string[] =>
    evidence
      .filter((item) => !isPlaceholder(item))
      .flatMap(({ text, citations }) => [text, ...citations.map(({ path }) => path)]);
  const signs = new Set(signsOf(a));
  return signsOf(b).some((sign) => signs.has(sign));
}

export function findCollisions(folder: Folder, commits: Commits, files: Versions<Files>): Collision[] {
  const { base, ours, theirs } = mapVersions(files, readFiles);
  /** The id that a record had in the base. */
  const originOf = ({ id, aliases }: CatalogueRecord): CatalogueRecord | undefined =>
    [id, ...aliases].map((name) => findRecord(base, name)).find(Boolean);

  return theirs.records.flatMap((record) =>
    [record.id, ...record.aliases].flatMap((id) => {
      const other = findRecord(ours, id);
      if (!other || findRecord(base, id) || isSameRecord(other, record)) return [];
      const pair = { ours: other, theirs: record };
      const isOne = originOf(other) ? originOf(other) === originOf(record) : sharedHistory(folder, commits, pair);
      return isOne ? [] : [{ id, ...pair }];
    }),
  );
}

/**
 * A record reaches both sides with no common commit when it is squashed or cherry-picked. Its `base` is then the last
 * text that both had. Undefined for two records.
 */
export function sharedHistory(
  folder: Folder,
  { ours, theirs }: Commits,
  records: Record<Side, CatalogueRecord>,
): { base?: string } | undefined {
  if (!ours || !theirs) return undefined;
  const ourBlobs = blobsSince(folder, records.ours.source.path, ours, theirs);
  const theirBlobs = blobsSince(folder, records.theirs.source.path, theirs, ours);
  const texts = readBlobs(folder.top, [...ourBlobs, ...theirBlobs]);
  const versionsOf = (blobs: string[], record: CatalogueRecord): CatalogueRecord[] => [
    record,
    ...blobs.flatMap((blob) => readRecord(texts.get(blob)) ?? []),
  ];
  const [ourVersions, theirVersions] = [versionsOf(ourBlobs, records.ours), versionsOf(theirBlobs, records.theirs)];
  if (!ourVersions.some((a) => theirVersions.some((b) => isSameRecord(a, b)))) return undefined;
  return { base: texts.get(ourBlobs.find((blob) => theirBlobs.includes(blob)) ?? "") };
}

/** The records of the base that a side has given another id or another file. */
export function findMoves(files: Versions<Files>, side: Side): Record<"from" | "to", CatalogueRecord>[] {
  const added = readFiles(new Map([...files[side]].filter(([path]) => !files.base.has(path)))).records;
  if (added.length === 0) return [];
  const [base, now] = [readFiles(files.base), readFiles(files[side])];
  const byPath = new Map(now.records.map((record) => [record.source.path, record]));
  return base.records.flatMap((from) => {
    const { path } = from.source;
    const successor = byPath.get(path);
    if (successor ? successor.title === from.title : files[side].has(path)) return [];
    const to = added.find((each) => hasId(each, from.id)) ?? added.find((each) => isSameRecord(each, from));
    return to ? [{ from, to }] : [];
  });
}

/** The ids that a branch has given out, and that its target has given to other records since they parted. */
export function findTakenIds(folder: Folder, commits: Commits, uncommitted?: Catalogue): Collision[] {
  if (commits.ours === commits.base) return [];
  const blobs = mapVersions(commits, (commit) => listBlobs(folder, commit));
  const isNew = (path: string): boolean => isRecordPath(path) && !blobs.base.has(path);
  const isAddedOrGone = (path: string): boolean => Object.values(blobs).some((each) => !each.has(path));
  const files = readDifferences(folder.top, blobs, (path) => isRecordPath(path) && isAddedOrGone(path));
  if (uncommitted)
    files.theirs = new Map(uncommitted.files.filter(({ path }) => isNew(path)).map(({ path, text }) => [path, text]));
  return findCollisions(folder, commits, files);
}
