/** Follows the catalogue's files from one state to the next, and tells what each step did to its records. */

import { posix } from "node:path";
import type { Commit } from "../../base/git/log.ts";
import { isRecordPath } from "../load/read-files.ts";
import { sortNaturally } from "../model/ids.ts";
import { type Catalogue, findRecord } from "../model/model.ts";
import { compareVersions, type RecordEdit } from "./changes.ts";
import { type Blobs, type Past, type Version, withFieldsOf } from "./versions.ts";

/** A revision of a file that could not be read, in whole or in part. */
export interface Skipped {
  path: string;
  commit: Commit;
  problem: string;
}

/** By path, each file's blob and the record that it holds. */
export type FileStates = Map<string, { blob: string; version?: Version }>;

/** It starts with no files, or with those that an earlier replay ended with. */
export function startReplay({ catalogue, read }: Past, start?: FileStates) {
  const files: FileStates = new Map(start);
  const skipped: Skipped[] = [];

  function step(blobs: Blobs, commit?: Commit): RecordEdit[] {
    const changed = [...blobs].filter(([path, blob]) => blob !== files.get(path)?.blob && isRecordPath(path));
    const readings = read([new Map(changed)]);
    const before = changed.flatMap(([path]) => files.get(path)?.version ?? []);
    const byId = new Map(before.map((version) => [version.id.toLowerCase(), version]));
    const after = changed.flatMap(([path, blob]) => {
      const previous = files.get(path)?.version ?? byId.get(posix.parse(path).name.toLowerCase());
      files.delete(path);
      if (!blob) return [];
      const { version: found = previous, unread, problem } = readings.get(blob) ?? {};
      // What can't be read stays as it was, so that a slip and its repair are no change.
      const version = found && unread ? withFieldsOf(found, previous, unread) : found;
      if (problem && commit) skipped.push({ path, commit, problem });
      files.set(path, { blob, version });
      return version ?? [];
    });
    return sortNaturally(pairVersions(catalogue, before, after), ({ id }) => id)
      .map((pair): RecordEdit => ({ ...pair, commit, changes: compareVersions(pair.before, pair.after) }))
      .filter(({ changes }) => changes.length > 0);
  }

  /** The step to a state in which these are the only files. */
  function stepTo(blobs: Blobs, commit?: Commit): RecordEdit[] {
    return step(new Map([...Array.from(files.keys(), (path) => [path, undefined] as const), ...blobs]), commit);
  }

  return { step, stepTo, files, skipped };
}

type Pair = Pick<RecordEdit, "id" | "before" | "after">;

/** Finds each record's earlier self, wherever its file was. */
function pairVersions(catalogue: Catalogue, before: Version[], after: Version[]): Pair[] {
  const idToday = ({ id }: Version): string => findRecord(catalogue, id)?.id ?? id;
  /** Names that two versions of one record may share, surest first. */
  const identities: ((version: Version) => string[])[] = [
    ({ id }) => [id],
    (version) => [version.id, idToday(version), ...version.aliases],
    // When two records took one id, the one that gives way can't keep it as an alias.
    ({ id, title, body }) => (findRecord(catalogue, id) ? [`${title}\n${body}`] : []),
  ];

  const [gone, come] = [new Set(before), new Set(after)];
  const pairs: Pair[] = [];
  for (const identity of identities) {
    if (gone.size === 0) break;
    const namesOf = (version: Version): string[] => identity(version).map((name) => name.toLowerCase());
    const byName = new Map([...gone].flatMap((version) => namesOf(version).map((name) => [name, version])));
    for (const version of come) {
      const earlier = namesOf(version)
        .map((name) => byName.get(name))
        .find((candidate) => candidate && gone.has(candidate));
      if (!earlier) continue;
      pairs.push({ id: idToday(version), before: earlier, after: version });
      gone.delete(earlier);
      come.delete(version);
    }
  }
  return [
    ...pairs,
    ...[...gone].map((version) => ({ id: idToday(version), before: version })),
    ...[...come].map((version) => ({ id: idToday(version), after: version })),
  ];
}
