/** The commit that brought each citation into its record, for a catalogue that lives with its code. */
import { posix } from "node:path";
import { evidenceItem } from "../../../schema/evidence.ts";
import { commit as commitSchema, isMapping } from "../../../schema/values.ts";
import { rememberEach } from "../../base/cache/cache.ts";
import { type LoggedCommit, logFiles, readLog } from "../../base/git/log.ts";
import type { Folder } from "../../base/git/repository.ts";
import { type FileVersion, listBlobs } from "../../base/git/trees.ts";
import { refuseDeepNesting } from "../../base/text/limits.ts";
import { readYaml } from "../../base/yaml/read.ts";
import { splitFrontmatter } from "../../catalogue/load/frontmatter.ts";
import { type Citation, formatCitation } from "../../catalogue/model/cite.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import { addTo } from "../../catalogue/model/group.ts";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { type Checkout, describeCheckout, eachText } from "./checkout.ts";
import { endsInPath } from "./target.ts";

export interface Introduction extends Pick<LoggedCommit, "hash" | "parents" | "authorDay"> {
  /** The same commit added the record. */
  isNewRecord: boolean;
  /** It is a squash that changed the cited file, so the numbers may be of a version that only the branch had. */
  hidesVersions: boolean;
}

/** By `citationKey`. */
type Introductions = Map<string, Introduction>;

/** A commit that changed a record's file: that file in each parent that had it, and the blob that it left. */
interface Revision {
  commit: LoggedCommit;
  before: FileVersion[];
  after?: string;
}

const SQUASH_SUBJECT = /\([#!]\d+\)$|^Squashed commit of/;
const FEW_RECORDS = 50;

/** Rewording an item keeps its citations' identity. New numbers or a new pin make a new citation. */
export function citationKey(citation: Citation, pin: string | undefined): string {
  return `${formatCitation(citation)}@${pin ?? ""}`;
}

/** For each record, the commit that last introduced each of its citations. None if the catalogue is kept elsewhere. */
export function findIntroductions(checkout: Checkout, records: CatalogueRecord[]): Map<CatalogueRecord, Introductions> {
  const { top, head, cataloguePrefix, cache } = checkout;
  if (!head || cataloguePrefix === undefined || records.length === 0) return new Map();
  // Later commits change only code, so the cache still holds after them.
  const tip = readLog(top, ["-1"], { tips: [head], paths: [cataloguePrefix || "."] })[0]?.hash ?? head;
  const found = rememberEach(cache, records, {
    name: "introductions",
    inputs: [tip, describeCheckout(checkout)],
    keyOf: (record) => JSON.stringify([record.source.path, record.aliases, ...keysOf(record)]),
    compute(missing) {
      const revisions = readRevisions(checkout, tip, missing);
      const blobs = [...revisions.values()].flat().flatMap(({ after }) => after ?? []);
      const earlier = [...revisions.values()].flat().flatMap(({ before }) => before.map(({ blob }) => blob));
      const texts = new Map(eachText(checkout, [...blobs, ...earlier]));
      return missing.map((record) => introductionsIn(record, revisions.get(record) ?? [], texts));
    },
  });
  return new Map(records.map((record, index) => [record, found[index] as Introductions]));
}

function introductionsIn(record: CatalogueRecord, revisions: Revision[], texts: Map<string, string>): Introductions {
  const parsed = new Map<string, Set<string> | undefined>([[record.source.text, keysOf(record)]]);
  const keysIn = (blob: string): Set<string> | undefined => {
    const text = texts.get(blob) ?? "";
    if (!parsed.has(text)) parsed.set(text, readKeys(text));
    return parsed.get(text);
  };

  const introductions: Introductions = new Map();
  const pending = keysOf(record);
  for (const { commit, before, after } of revisions) {
    const { hash, parents, authorDay, subject, changes } = commit;
    for (const key of pending) {
      if (!after || !keysIn(after)?.has(key) || before.some(({ blob }) => keysIn(blob)?.has(key))) continue;
      const cited = key.replace(/:[\d-]+@\w*$/, "");
      const hidesVersions =
        SQUASH_SUBJECT.test(subject) && changes.some((change) => change.after && endsInPath(change.after.path, cited));
      introductions.set(key, { hash, parents, authorDay, isNewRecord: before.length === 0, hidesVersions });
      // Behind a version that doesn't parse, the citation may be older still.
      if (before.every(({ blob }) => keysIn(blob))) pending.delete(key);
    }
  }
  return introductions;
}

/** Each record's revisions, newest first, through renames of its file and moves of the whole catalogue. */
function readRevisions(checkout: Checkout, head: string, records: CatalogueRecord[]): Map<CatalogueRecord, Revision[]> {
  const prefix = checkout.cataloguePrefix ?? "";
  // Git tries every path on every commit, so past a few records their whole folder is quicker.
  const own = records.length <= FEW_RECORDS ? listPaths({ top: checkout.top, prefix }, head, records) : [""];
  const searched = own.map((path) => prefix + path);
  for (;;) {
    const paths = searched.map((path) => path || ".");
    const revisions = groupByRecord(logFiles(checkout, { tips: [head], paths }, true), records);
    const former = [...revisions.values()].flat().flatMap(({ before }) => before);
    const unseen = former.filter(({ path }) => !searched.some((each) => path.startsWith(each)));
    if (unseen.length === 0) return revisions;
    searched.push(...new Set(unseen.map(({ path }) => path.slice(0, path.lastIndexOf("/") + 1))));
  }
}

/** Where the records are, and where the commit has them, since a move or a new id may not be committed yet. */
function listPaths(folder: Folder, commit: string, records: CatalogueRecord[]): string[] {
  const names = new Set(records.flatMap(fileNamesOf));
  const committed = [...listBlobs(folder, commit).keys()].filter((path) => names.has(nameOf(path)));
  return [...new Set([...records.map(({ source }) => source.path), ...committed])];
}

const nameOf = (path = ""): string => posix.basename(path).toLowerCase();

function fileNamesOf({ source, aliases }: CatalogueRecord): string[] {
  return [source.path, ...aliases.map((id) => `${id}.md`)].map((path) => nameOf(path));
}

function groupByRecord(log: readonly LoggedCommit[], records: CatalogueRecord[]): Map<CatalogueRecord, Revision[]> {
  const owners = new Map<string, CatalogueRecord[]>();
  const ownersOf = (file?: FileVersion): Set<CatalogueRecord> => new Set(owners.get(nameOf(file?.path)));
  for (const record of records) for (const name of fileNamesOf(record)) addTo(owners, name, record);

  const revisions = new Map<CatalogueRecord, Revision[]>();
  for (const commit of log) {
    const revisionOf = (record: CatalogueRecord): Revision => {
      if (revisions.get(record)?.at(-1)?.commit !== commit) addTo(revisions, record, { commit, before: [] });
      return revisions.get(record)?.at(-1) as Revision;
    };
    // Records look alike, so git may pair the wrong two as a rename. A file that kept its name was not renamed.
    const namesBefore = new Set(commit.changes.map(({ before }) => nameOf(before?.path)));
    for (const { before, after } of commit.changes) {
      if (!before || !after || namesBefore.has(nameOf(after.path))) continue;
      for (const record of ownersOf(after)) addTo(owners, nameOf(before.path), record);
    }
    for (const { before, after } of commit.changes) {
      for (const record of ownersOf(before)) revisionOf(record).before.push(before as FileVersion);
      for (const record of ownersOf(after)) revisionOf(record).after = after?.blob;
    }
  }
  return revisions;
}

function keysOf({ evidence, commit }: Pick<CatalogueRecord, "evidence" | "commit">): Set<string> {
  return new Set(evidence.flatMap((item) => item.citations.map((each) => citationKey(each, item.commit ?? commit))));
}

/** Reads only the evidence, so that a version whose other fields are no longer valid still counts. */
function readKeys(text: string): Set<string> | undefined {
  const frontmatter = splitFrontmatter(text);
  if ("problem" in frontmatter || refuseDeepNesting({ file: "", text }).length > 0) return undefined;
  const reading = readYaml(text.slice(frontmatter.yaml.from, frontmatter.yaml.to));
  if ("problems" in reading || !isMapping(reading.data)) return undefined;
  const items = evidenceItem.array().safeParse([reading.data.evidence ?? []].flat()).data;
  return items && keysOf({ evidence: readEvidence(items), commit: commitSchema.safeParse(reading.data.commit).data });
}
