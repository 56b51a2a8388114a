/** Follows the catalogue's files from one state to the next, and tells what each step did to its records. */

import { posix } from "node:path";
import type { Commit } from "../../base/git/log.ts";
import { isRecordPath } from "../load/read-files.ts";
import { sortNaturally } from "../model/ids.ts";
import { type Catalogue, findRecord } from "../model/model.ts";
import { pairUp } from "../model/pair-up.ts";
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

/** Finds each record's earlier version, wherever its file was. */
function pairVersions(catalogue: Catalogue, before: Version[], after: Version[]): Omit<RecordEdit, "changes">[] {
  const idToday = ({ id }: Version): string => findRecord(catalogue, id)?.id ?? id;
  const earlierOf = pairUp(before, after, [
    ({ id }) => [id.toLowerCase()],
    (version) => [version.id, idToday(version), ...version.aliases].map((name) => name.toLowerCase()),
    // When two records took one id, the one that gives way can't keep it as an alias.
    ({ id, title, body }) => (findRecord(catalogue, id) ? [`${title}\n${body}`.toLowerCase()] : []),
  ]);
  const kept = new Set(earlierOf.values());
  return [
    ...before.filter((version) => !kept.has(version)).map((version) => ({ id: idToday(version), before: version })),
    ...after.map((version) => ({ id: idToday(version), before: earlierOf.get(version), after: version })),
  ];
}
