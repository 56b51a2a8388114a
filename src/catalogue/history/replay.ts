/** Follows the catalogue's files from one state to the next, and tells what each step did to its records. */

import { posix } from "node:path";
import { digest } from "../../base/cache/cache.ts";
import type { Commit } from "../../base/git/log.ts";
import { isRecordPath } from "../load/load.ts";
import { compareIds } from "../model/ids.ts";
import { type Catalogue, findRecord } from "../model/model.ts";
import { compareVersions, type RecordEdit } from "./changes.ts";
import { type Version, versionReader } from "./versions.ts";

/** A revision of a file that could not be read, in whole or in part. */
export interface Skipped {
  path: string;
  commit: Commit;
  problem: string;
}

/** New texts by path. Undefined deletes a file. */
export type Texts = Map<string, string | undefined>;

/** By path, the digest of each file's text and the record that it holds. */
export type FileStates = Map<string, { content: string; version?: Version }>;

export interface Replay {
  step(texts: Texts, commit?: Commit): RecordEdit[];
  /** The step to a state in which these are the only files. */
  stepTo(texts: Texts, commit?: Commit): RecordEdit[];
  files: FileStates;
  skipped: Skipped[];
}

interface Start {
  /** Where an earlier replay ended. */
  files?: FileStates;
  /** Texts that the steps will bring, which are read at once and through the cache. */
  texts?: readonly string[];
}

export function startReplay(catalogue: Catalogue, start: Start = {}): Replay {
  const read = versionReader(catalogue, start.texts);
  const files: FileStates = new Map(start.files);
  const skipped: Skipped[] = [];

  function step(texts: Texts, commit?: Commit): RecordEdit[] {
    const changed = [...texts]
      .filter(([path]) => isRecordPath(path))
      .map(([path, text]) => ({ path, text, content: text === undefined ? undefined : digest(text) }))
      .filter(({ path, content }) => content !== files.get(path)?.content);
    const before = changed.flatMap(({ path }) => files.get(path)?.version ?? []);
    const byId = new Map(before.map((version) => [version.id.toLowerCase(), version]));
    const after: Version[] = [];
    for (const { path, text, content } of changed) {
      if (text === undefined || content === undefined) {
        files.delete(path);
        continue;
      }
      const previous = files.get(path)?.version ?? byId.get(posix.parse(path).name.toLowerCase());
      const { version = previous, problem } = read(path, text, previous);
      if (problem && commit) skipped.push({ path, commit, problem });
      files.set(path, { content, version });
      if (version) after.push(version);
    }
    return pairVersions(catalogue, before, after)
      .map((pair): RecordEdit => ({ ...pair, commit, changes: compareVersions(pair.before, pair.after) }))
      .filter(({ changes }) => changes.length > 0)
      .sort((a, b) => compareIds(a.id, b.id));
  }

  function stepTo(texts: Texts, commit?: Commit): RecordEdit[] {
    const deletions = [...files.keys()].map((path) => [path, undefined] as const);
    return step(new Map([...deletions, ...texts]), commit);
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

/** The texts that a catalogue was loaded from. */
export function workTreeTexts({ files }: Catalogue): Texts {
  return new Map(files.map(({ path, text }) => [path, text]));
}

export function textsOf(files: Map<string, string | undefined>, blobs: Map<string, string>): Texts {
  return new Map([...files].map(([path, blob]) => [path, blob && blobs.get(blob)]));
}
