/** What a range of commits does to the catalogue. Commits are hashes in the catalogue's own repository. */
import { folderLog } from "../../base/git/log.ts";
import { readBlobs } from "../../base/git/objects.ts";
import { findRepository } from "../../base/git/repository.ts";
import { listBlobs } from "../../base/git/trees.ts";
import { linkRecords } from "../load/link.ts";
import { recordParser } from "../load/parse-record.ts";
import { catalogueFile, isRecordPath } from "../load/read-files.ts";
import type { Catalogue } from "../model/model.ts";
import { type Change, changesOf } from "./changes.ts";
import { startReplay } from "./replay.ts";
import { type Blobs, openPast } from "./versions.ts";

/** The net changes from `base` to `head`, or by default to the work tree. Each bears the last commit that touched its record. */
export function changesBetween(catalogue: Catalogue, base: string, head?: string): Change[] {
  const repository = findRepository(catalogue.dir);
  const tip = head ?? repository?.head;
  if (!repository || !tip) return [];

  const [log, past] = [folderLog(repository, tip, base), openPast(catalogue, repository)];
  const [first, last] = [listBlobs(repository, base), head ? listBlobs(repository, head) : past.loaded];
  const touched = [...differingPaths(first, last), ...log.flatMap(({ files }) => [...files.keys()])];
  const touchedIn = (blobs: Blobs): Blobs => new Map(touched.map((path) => [path, blobs.get(path)]));
  const [start, end] = [touchedIn(first), touchedIn(last)];
  // Read together, since each step would otherwise start git.
  past.read([start, end, ...log.map(({ files }) => files)]);

  const [stepwise, net] = [startReplay(past), startReplay(past)];
  for (const replay of [stepwise, net]) replay.step(start);
  const steps = log.flatMap(({ files, ...commit }) => stepwise.step(files, commit));
  const lastCommits = new Map([...steps, ...(head ? [] : stepwise.step(end))].map(({ id, commit }) => [id, commit]));
  return net.step(end).flatMap((edit) => changesOf({ ...edit, commit: lastCommits.get(edit.id) }));
}

/** The catalogue with the records that the commits from `base` to `head` change, as they are at `head`. */
export function withRecordsOf(catalogue: Catalogue, base: string, head: string): Catalogue {
  const repository = findRepository(catalogue.dir);
  if (!repository) return catalogue;
  const last = listBlobs(repository, head);
  const changed = new Set(differingPaths(listBlobs(repository, base), last));
  const blobOf = (path: string): string => last.get(path) ?? "";
  const texts = readBlobs(repository.top, Array.from(changed, blobOf));
  // A deleted file counts as empty, which is no record.
  const files = Array.from(changed, (path) => catalogueFile(catalogue.dir, path, texts.get(blobOf(path)) ?? ""));
  const parse = recordParser(catalogue.config);
  const theirs = files.flatMap((file) => parse(file).record ?? []);
  const ours = catalogue.records.filter(({ source }) => !changed.has(source.path));
  return { ...catalogue, ...linkRecords(catalogue.config, [...ours, ...theirs]) };
}

function differingPaths(a: Blobs, b: Blobs): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((path) => a.get(path) !== b.get(path) && isRecordPath(path));
}
