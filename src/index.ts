/** The library. Everything here is a promise to its users, so it stays small. */

import type { FieldChange } from "./authoring/edit.ts";
import { parseEdit } from "./authoring/parse-edit.ts";
import { readWholeRecord } from "./authoring/record-json.ts";
import type { Cache as AtCache } from "./base/cache/cache.ts";
import { type Diagnostic, isError } from "./base/text/diagnostic.ts";
import { CatalogueError, UsageError } from "./base/text/errors.ts";
import { loadCatalogue } from "./catalogue/load/load.ts";
import type { Catalogue, Finding } from "./catalogue/model/model.ts";
import { type Facet, type Filter, parseFilter } from "./catalogue/query/filter.ts";
import { unreadParameters } from "./catalogue/query/spelling.ts";
import { answerFilter, type FindingGroup, queryFindings } from "./catalogue/query/table.ts";
import { checkCatalogue } from "./catalogue/rules/check.ts";
import { type AtOptions, type AtResult, findingsAt, findingsAtOrFail, type Place, parsePlace } from "./code/at/at.ts";
import type { Verified } from "./code/drift/verify.ts";
import { mergeFindings } from "./commands/merge.ts";
import { createRecord, type LikelyDuplicate } from "./commands/new.ts";
import { renumberRecord } from "./commands/renumber.ts";
import { setFields } from "./commands/set.ts";
import { splitFinding } from "./commands/split.ts";
import { verifyFindings } from "./commands/verify.ts";

export type { Citation } from "./catalogue/model/cite.ts";
export type { Decision, Evidence } from "./catalogue/model/model.ts";
export type {
  AtCache,
  AtResult,
  Catalogue,
  Diagnostic,
  Facet,
  FieldChange,
  Filter,
  Finding,
  FindingGroup,
  LikelyDuplicate,
  Verified,
};
export { CatalogueError, UsageError };

/** Reads and links a catalogue. Throws a `CatalogueError` if a file can't be read, since any answer would be partial. */
export function load(dir = "findings"): Catalogue {
  const { catalogue, diagnostics } = loadCatalogue(dir);
  const errors = diagnostics.filter(isError);
  const [first] = errors;
  if (first) throw new CatalogueError(`${first.file}:${first.line}:${first.column} ${first.message}`, errors);
  return catalogue;
}

/** Every error and warning, as `findings check` reports them. */
export function check(catalogue: string | Catalogue = "findings"): Diagnostic[] {
  return checkCatalogue(typeof catalogue === "string" ? loadCatalogue(catalogue) : { catalogue, diagnostics: [] });
}

/** The findings that a filter selects. A string is the query of the site's address, such as `severity=S1&status=open`. */
export function query(catalogue: Catalogue, filter: Filter | string = {}): Finding[] {
  return queryFindings(catalogue, typeof filter === "string" ? parseFilter(filter) : filter);
}

/** The findings that a filter selects, under each of their values of a facet, such as `owner` or `extra.team`. */
export function group(catalogue: Catalogue, facet: Facet, filter: Filter | string = {}): FindingGroup[] {
  const [mistake] = unreadParameters(new URLSearchParams({ group: facet }).toString());
  if (mistake) throw new UsageError(mistake.message);
  const conditions = typeof filter === "string" ? parseFilter(filter) : filter;
  return answerFilter(catalogue, { ...conditions, group: facet }).groups ?? [];
}

/**
 * What is known about a place in the code, such as `src/a.ts:84`. To ask many times, give a loaded catalogue and the
 * same `cache`, which starts as `{}`.
 */
export function at(
  place: string | Place,
  { catalogue = "findings", cache, ...options }: AtOptions & { catalogue?: string | Catalogue; cache?: AtCache } = {},
): AtResult {
  const request = { ...(typeof place === "string" ? parsePlace(place) : place), ...options };
  if (typeof catalogue === "string") return findingsAtOrFail(loadCatalogue(catalogue, cache), request);
  return findingsAt({ ...catalogue, cache }, request);
}

export interface WriteOptions {
  /** The catalogue's folder. The default is `findings`. */
  dir?: string;
  /** Gives the result, and writes nothing. */
  dryRun?: boolean;
  /** Clones of the cited code, each as `DIR` or `NAME=DIR`. */
  repos?: readonly string[];
}

export interface Changed {
  changes: FieldChange[];
  /** Those that the change brought. */
  warnings: Diagnostic[];
  /** What it leaves to do. */
  advice: string[];
}

export interface NewRecord {
  area: string;
  title: string;
  body?: string;
  [field: string]: unknown;
}

export interface Created extends Omit<Changed, "changes"> {
  id: string;
  file: string;
  duplicates: LikelyDuplicate[];
}

type Ids = string | readonly string[];

const inFolder = ({ dir = "findings", dryRun, repos }: WriteOptions) => ({ dir, dryRun, repos });

/** Files a finding or a decision under the next free id, as `findings new` does. */
export async function create(record: NewRecord, options: WriteOptions = {}): Promise<Created> {
  const { id, file, duplicates, warnings, advice } = await createRecord({
    ...readWholeRecord(record),
    ...inFolder(options),
  });
  return { id, file, duplicates, warnings, advice };
}

/** Changes all the records, or none. Each assignment is `KEY=VALUE`, `KEY=`, `KEY+=ITEM` or `KEY-=ITEM`. */
export function set(
  ids: Ids,
  assignments: string | readonly string[],
  options: WriteOptions & { runtime?: string | readonly string[] } = {},
): Promise<Changed> {
  const runtimes = [options.runtime ?? []].flat();
  return setFields({ ids: [ids].flat(), edits: [assignments].flat().map(parseEdit), runtimes, ...inFolder(options) });
}

/** Closes findings as duplicates of `into`, which takes over what they know. */
export async function merge(ids: Ids, into: string, options: WriteOptions = {}): Promise<Changed> {
  const { changes, warnings, advice } = await mergeFindings({ ids: [ids].flat(), into, ...inFolder(options) });
  return { changes, warnings, advice };
}

/** Moves one runtime of a finding to a new one, and gives the new one's id. */
export async function split(
  id: string,
  title: string,
  options: WriteOptions & { runtime: string },
): Promise<Changed & { id: string }> {
  const plan = await splitFinding({ id, title, runtime: options.runtime, ...inFolder(options) });
  return { id: plan.id, changes: plan.changes, warnings: plan.warnings, advice: plan.advice };
}

/** Records that findings are still there, and pins their citations to HEAD. */
export async function verify(
  ids: Ids,
  options: WriteOptions & { note?: string; at?: readonly string[] } = {},
): Promise<Verified[]> {
  const request = { ids: [ids].flat(), note: options.note, places: options.at, ...inFolder(options) };
  return (await verifyFindings(request)).verified;
}

/** Gives a record the id `wanted`, or the next free one of that area, and has its mentions follow. */
export async function renumber(id: string, wanted?: string, options: WriteOptions = {}): Promise<{ id: string }> {
  const result = await renumberRecord({ old: id, wanted, ...inFolder(options) });
  return { id: "already" in result ? result.already : result.to };
}
