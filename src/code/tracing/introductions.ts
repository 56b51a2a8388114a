/** The commit that brought each citation into its record, for a catalogue that lives with its code. */

import { posix } from "node:path";
import { evidenceItem } from "../../../schema/evidence.ts";
import { commit as commitSchema, isMapping } from "../../../schema/values.ts";
import { remember } from "../../base/cache/cache.ts";
import { type LoggedCommit, logFiles } from "../../base/git/log.ts";
import { refuseDeepNesting } from "../../base/text/limits.ts";
import { readYaml } from "../../base/yaml/read.ts";
import { splitFrontmatter } from "../../catalogue/load/frontmatter.ts";
import { type Citation, formatCitation } from "../../catalogue/model/cite.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import type { CatalogueRecord, Evidence } from "../../catalogue/model/model.ts";
import { type Checkout, describeCheckout, eachText } from "./checkout.ts";
import { endsInPath } from "./target.ts";

/** A commit that changed a record's file: its blob in each parent that had it, and the blob that it left. */
interface Revision {
  commit: LoggedCommit;
  before: string[];
  after: string;
}

export interface Introduction {
  commit: string;
  parents: number;
  date: string;
  /** The same commit added the record. */
  isNewRecord: boolean;
  /** It says that it is a squash, and it changed the cited file, of which the branch may have had other versions. */
  hidesVersions: boolean;
}

const SQUASH_SUBJECT = /\([#!]\d+\)$|^Squashed commit of/;

const FEW_RECORDS = 50;

/** Rewording an item keeps its citations' identity. New numbers or a new pin make a new citation. */
export function citationKey(citation: Citation, pin: string | undefined): string {
  return `${formatCitation(citation)}@${pin ?? ""}`;
}

/** For each record, the commit that last introduced each of its citations, by `citationKey`. */
export function findIntroductions(
  checkout: Checkout,
  records: readonly CatalogueRecord[],
): Map<CatalogueRecord, Map<string, Introduction>> {
  const head = records.length > 0 && checkout.head;
  if (!head) return new Map();
  const asked = records.map(({ source, aliases, evidence, commit }) => [
    source.path,
    aliases,
    [...keysOf(evidence, commit)],
  ]);
  const inputs = [head, describeCheckout(checkout), asked];
  const found = remember(checkout.cache, "introductions", inputs, () => readIntroductions(checkout, head, records));
  return new Map(records.map((record, index) => [record, found[index] as Map<string, Introduction>]));
}

function readIntroductions(
  checkout: Checkout,
  head: string,
  records: readonly CatalogueRecord[],
): Map<string, Introduction>[] {
  const revisions = readRevisions(checkout, head, records);
  const blobs = [...revisions.values()].flat().flatMap(({ before, after }) => [...before, after]);
  const texts = new Map(eachText(checkout, blobs));

  return records.map((record) => {
    const current = keysOf(record.evidence, record.commit);
    const parsed = new Map([[record.source.text, current as Set<string> | undefined]]);
    const keysIn = (blob: string): Set<string> | undefined => {
      const text = texts.get(blob) ?? "";
      if (!parsed.has(text)) parsed.set(text, readKeys(text));
      return parsed.get(text);
    };
    return introductionsIn(revisions.get(record) ?? [], current, keysIn);
  });
}

function introductionsIn(
  revisions: readonly Revision[],
  keys: Set<string>,
  keysIn: (blob: string) => Set<string> | undefined,
): Map<string, Introduction> {
  const introductions = new Map<string, Introduction>();
  const pending = new Set(keys);
  for (const { commit, before, after } of revisions) {
    for (const key of pending) {
      if (!keysIn(after)?.has(key) || before.some((blob) => keysIn(blob)?.has(key))) continue;
      introductions.set(key, {
        commit: commit.hash,
        parents: commit.parents.length,
        date: commit.authorDay,
        isNewRecord: before.length === 0,
        hidesVersions:
          SQUASH_SUBJECT.test(commit.subject) &&
          commit.changes.some(
            (change) => change.after && endsInPath(change.after.path, key.replace(/:[\d-]+@\w*$/, "")),
          ),
      });
      // Behind a version that doesn't parse, the citation may be older still.
      if (before.every(keysIn)) pending.delete(key);
    }
  }
  return introductions;
}

/** Each record's revisions, newest first, through renames of its file and moves of the whole catalogue. */
function readRevisions(
  checkout: Checkout,
  until: string,
  records: readonly CatalogueRecord[],
): Map<CatalogueRecord, Revision[]> {
  const prefix = checkout.cataloguePrefix ?? "";
  // Git tries every path on every commit, so past a few records their whole folder is quicker.
  const folders = records.length <= FEW_RECORDS ? records.map(({ source }) => prefix + source.path) : [prefix];
  for (;;) {
    const paths = folders.map((folder) => folder || ".");
    const { revisions, formerPaths } = sortByRecord(logFiles(checkout, { tips: [until], paths }, true), records);
    const unseen = formerPaths.filter((path) => !folders.some((folder) => path.startsWith(folder)));
    if (unseen.length === 0) return revisions;
    folders.push(...new Set(unseen.map((path) => path.slice(0, path.lastIndexOf("/") + 1))));
  }
}

function sortByRecord(log: readonly LoggedCommit[], records: readonly CatalogueRecord[]) {
  const nameOf = (path: string): string => posix.basename(path).toLowerCase();
  const owners = new Map<string, Set<CatalogueRecord>>();
  const own = (path: string, record: CatalogueRecord): unknown =>
    owners.set(nameOf(path), (owners.get(nameOf(path)) ?? new Set()).add(record));
  for (const record of records)
    for (const path of [record.source.path, ...record.aliases.map((id) => `${id}.md`)]) own(path, record);

  const revisions = new Map(records.map((record): [CatalogueRecord, Revision[]] => [record, []]));
  const formerPaths: string[] = [];
  for (const commit of log) {
    const touched = new Map<CatalogueRecord, { before: string[]; after?: string }>();
    // Records look alike, so git may pair the wrong two as a rename. Their names are the better witness.
    const namesBefore = new Set(commit.changes.map(({ before }) => before && nameOf(before.path)));
    for (const { before, after } of commit.changes) {
      if (!before || !after || namesBefore.has(nameOf(after.path))) continue;
      for (const record of owners.get(nameOf(after.path)) ?? []) own(before.path, record);
    }
    for (const change of commit.changes) {
      for (const side of ["before", "after"] as const) {
        const file = change[side];
        if (!file) continue;
        for (const record of owners.get(nameOf(file.path)) ?? []) {
          const blobs = touched.get(record) ?? { before: [] };
          touched.set(
            record,
            side === "after" ? { ...blobs, after: file.blob } : { ...blobs, before: [...blobs.before, file.blob] },
          );
          if (side === "before") formerPaths.push(file.path);
        }
      }
    }
    for (const [record, { before, after }] of touched)
      if (after) revisions.get(record)?.push({ commit, before, after });
  }
  return { revisions, formerPaths };
}

function keysOf(evidence: readonly Evidence[], recordPin: string | undefined): Set<string> {
  return new Set(evidence.flatMap((item) => item.citations.map((each) => citationKey(each, item.commit ?? recordPin))));
}

/** Reads only the evidence, so that a version whose other fields are no longer valid still counts. */
function readKeys(text: string): Set<string> | undefined {
  const frontmatter = splitFrontmatter(text);
  if ("problem" in frontmatter || refuseDeepNesting({ file: "", text }).length > 0) return undefined;
  const reading = readYaml(text.slice(frontmatter.yaml.from, frontmatter.yaml.to));
  if ("problems" in reading || !isMapping(reading.data)) return undefined;
  const items = evidenceItem.array().safeParse([reading.data.evidence ?? []].flat()).data;
  return items && keysOf(readEvidence(items), commitSchema.safeParse(reading.data.commit).data);
}
