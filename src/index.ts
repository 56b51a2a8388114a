/** The library. Everything here is a promise to its users, so it stays small. */

import type { z } from "zod";
import type { LikelyDuplicate } from "./authoring/filing/duplicates.ts";
import { readWholeRecord } from "./authoring/filing/record-json.ts";
import type { Cache as AtCache } from "./base/cache/cache.ts";
import { type Diagnostic, isError } from "./base/text/diagnostic.ts";
import { CatalogueError, UsageError } from "./base/text/errors.ts";
import { readTable } from "./catalogue/history/read-table.ts";
import { loadCatalogue } from "./catalogue/load/load.ts";
import type { Catalogue, Finding } from "./catalogue/model/model.ts";
import { type Facet, type Filter, parseFilter } from "./catalogue/query/filter.ts";
import { unreadParameters } from "./catalogue/query/spelling.ts";
import { answerFilter, type FindingGroup, queryFindings } from "./catalogue/query/table.ts";
import { checkCatalogue } from "./catalogue/rules/check.ts";
import { type AtOptions, type AtResult, findingsAt, findingsAtOrFail } from "./code/at/at.ts";
import { parsePlace } from "./code/at/place.ts";
import type { Verified } from "./code/drift/verify.ts";
import type { Place } from "./code/tracing/source-text.ts";
import { COMMANDS } from "./commands/all.ts";
import { createContext } from "./commands/context.ts";
import type { Command } from "./commands/define.ts";
import { type Execution, execute } from "./commands/execute.ts";
import type { Changed } from "./commands/output/field-changes.ts";
import { withoutColours } from "./commands/output/style.ts";

export type { FieldChange } from "./authoring/edit/edit.ts";
export type { Citation } from "./catalogue/model/cite.ts";
export type { Catalogue, Decision, Evidence, Finding } from "./catalogue/model/model.ts";
export type { AtCache, AtResult, Changed, Diagnostic, Facet, Filter, FindingGroup, LikelyDuplicate, Verified };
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
  const conditions = typeof filter === "string" ? parseFilter(filter) : filter;
  return queryFindings(catalogue, conditions, readTable(catalogue, conditions));
}

/** The findings that a filter selects, under each of their values of a facet, such as `owner` or `extra.team`. */
export function group(catalogue: Catalogue, facet: Facet, filter: Filter | string = {}): FindingGroup[] {
  const [mistake] = unreadParameters(new URLSearchParams({ group: facet }).toString());
  if (mistake) throw new UsageError(mistake.message);
  const conditions = typeof filter === "string" ? parseFilter(filter) : filter;
  return answerFilter(catalogue, { ...conditions, group: facet }, readTable(catalogue, conditions)).groups ?? [];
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

export type CommandName = keyof typeof COMMANDS;
type Definition<Name extends CommandName> = Awaited<ReturnType<(typeof COMMANDS)[Name]["load"]>>;
type Result<Name extends CommandName> = Awaited<ReturnType<Definition<Name>["run"]>>;
type Data<Name extends CommandName> = ReturnType<NonNullable<NonNullable<Definition<Name>["formats"]>["json"]>>;

/** A command's operands and flags, in camel case. A flag that may be repeated is a list. */
export type CommandInput<Name extends CommandName> = z.output<z.ZodObject<Definition<Name>["input"]>> & {
  dir?: string;
};

export interface CommandOutcome<Name extends CommandName> {
  /** What the command prints as JSON. */
  data: Data<Name>;
  /** Its warnings, summary and advice. */
  notes: string[];
  /** Whether the command line would exit with 1. */
  failed: boolean;
}

/** Runs any command that comes to an end, as in `run("drift", { fix: true })`. */
export async function run<Name extends CommandName>(
  name: Name,
  input: Partial<CommandInput<Name>> = {},
): Promise<CommandOutcome<Name>> {
  const warnings: string[] = [];
  const { format, output, notes, failed, blindSpot } = await call(name, input, (text) => warnings.push(text));
  if (blindSpot) throw new UsageError(blindSpot);
  const data = (format === "json" ? output : undefined) as Data<Name>;
  return { data, notes: [...warnings, ...notes.map(withoutColours)], failed };
}

async function call<Name extends CommandName>(
  name: Name,
  { dir = "findings", ...input }: Partial<Record<keyof CommandInput<Name>, unknown>> & { dir?: string },
  warn: (text: string) => void = () => {},
): Promise<Execution<Result<Name>>> {
  if (!Object.hasOwn(COMMANDS, name)) throw new UsageError(`There is no command "${name}".`);
  const command = (await COMMANDS[name].load()) as Command;
  const given = { ...input, format: command.formats?.json && "json" };
  return (await execute(command, given, createContext({ dir, warn }))) as Execution<Result<Name>>;
}

/** Files a finding or a decision under the next free id, as `findings new` does. */
export async function create(record: NewRecord, { dir, dryRun, repos }: WriteOptions = {}): Promise<Created> {
  const { area, title } = readWholeRecord(record);
  const { result } = await call("new", { area, title, fields: record, dir, dryRun, repos });
  const { id, file, duplicates, warnings, advice } = result;
  return { id, file, duplicates, warnings, advice };
}

/** Changes all the records, or none. Each assignment is `KEY=VALUE`, `KEY=`, `KEY+=ITEM` or `KEY-=ITEM`. */
export async function set(
  ids: Ids,
  assignments: string | readonly string[],
  { dir, dryRun, repos, runtime }: WriteOptions & { runtime?: string | readonly string[] } = {},
): Promise<Changed> {
  return (await call("set", { ids, changes: assignments, runtime, dir, dryRun, repos })).result;
}

/** Closes findings as duplicates of `into`, which takes over what they know. */
export async function merge(ids: Ids, into: string, { dir, dryRun }: WriteOptions = {}): Promise<Changed> {
  const { changes, warnings, advice } = (await call("merge", { ids, into, dir, dryRun })).result;
  return { changes, warnings, advice };
}

/** Moves one runtime of a finding to a new one, and gives the new one's id. */
export async function split(
  id: string,
  title: string,
  { dir, dryRun, runtime }: WriteOptions & { runtime: string },
): Promise<Changed & { id: string }> {
  const { result } = await call("split", { id, title, runtime, dir, dryRun });
  return { id: result.id, changes: result.changes, warnings: result.warnings, advice: result.advice };
}

/** Records that findings are still there, and pins their citations to HEAD. */
export async function verify(
  ids: Ids,
  { dir, dryRun, repos, note, at }: WriteOptions & { note?: string; at?: readonly string[] } = {},
): Promise<Verified[]> {
  return (await call("verify", { ids, note, at, dir, dryRun, repos })).result;
}

/** Gives a record the id `wanted`, or the next free one of that area, and has its mentions follow. */
export async function renumber(id: string, wanted?: string, options: WriteOptions = {}): Promise<{ id: string }> {
  const { dir, dryRun } = options;
  return { id: (await call("renumber", { old: id, wanted, dir, dryRun })).result.id };
}
