/** The three-way merge of one record: what the source said before, what it says now, and what the record says. */

import { isDeepStrictEqual } from "node:util";
import { compactEvidence, type EvidenceFields } from "../../../schema/evidence.ts";
import { fieldsWith, isList } from "../../../schema/fields.ts";
import { GUESS_KINDS, GUESSES, type GuessKind } from "../../../schema/guesses.ts";
import type { RecordFields } from "../../../schema/record.ts";
import { valueAt } from "../../base/yaml/edit.ts";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { effectiveFields } from "../../catalogue/model/status.ts";
import { cleanBody, type YamlEdit } from "../../catalogue/write/edit-record.ts";
import { type BaseEntry, fingerprint } from "./base.ts";
import type { Draft, ImportOptions } from "./draft.ts";
import { itemKey, withPins } from "./evidence-pins.ts";

/** Lists that both sides may add to and take from, item by item. Stored bases hold these two as one value each. */
const isItemwise = (key: string): boolean => isList(key) && key !== "runtimes" && key !== "provenance";
/** The fields that explain a status, and are replaced with it. */
const WITH_STATUS: string[] = fieldsWith("explainsStatus").filter((name) => !isList(name));
/** A scan knows best where its results are now. */
const SCANNED = /^(?:evidence|commit|extra\..*)$/;

/** One thing that the source says. `extra` and `byRuntime` are merged key by key. */
interface Value {
  key: string;
  path: string[];
  value: unknown;
  /** It is derived or blank, and gives way to the team without a word. */
  isWeak: boolean;
}

export interface Merge {
  edits: YamlEdit[];
  body?: string;
  /** The fields that take the source's value. */
  taken: string[];
  /** Those that both changed, and that keep the record's. */
  conflicts: string[];
  guesses: GuessKind[];
  /** The base for the next import. A conflict keeps its old one, so that it is named until it is settled. */
  base: BaseEntry;
}

/** `clean` is the draft as the schema reads it. */
function valuesOf({ stated, derived, body }: Draft, clean: RecordFields): Value[] {
  const paths = Object.keys({ ...stated, ...derived }).flatMap((field) => {
    if (field === "extra") return Object.keys(stated.extra ?? {}).map((key) => [field, key]);
    if (field !== "byRuntime") return [[field]];
    return Object.entries(stated.byRuntime ?? {}).flatMap(([runtime, own]) =>
      Object.keys(own).map((key) => [field, runtime, key]),
    );
  });
  const values = paths.map((path) => {
    const said = valueAt(stated, path);
    const isWeak = said === undefined || (isEmpty(said) && !isEmpty(valueAt(derived, path)));
    return { key: path.join("."), path, value: valueAt(clean, path), isWeak };
  });
  return body === undefined
    ? values
    : [...values, { key: "body", path: ["body"], value: cleanBody(body), isWeak: false }];
}

function isEmpty(value: unknown): boolean {
  return value === undefined || value === "" || (Array.isArray(value) && value.length === 0);
}

/** A value in the form that the base keeps. */
function baseForm(key: string, value: unknown): BaseEntry[string] | undefined {
  if (!isItemwise(key)) return value === undefined || value === "" ? undefined : fingerprint(value);
  return isEmpty(value) ? undefined : (value as unknown[]).map((item) => keyOfItem(key, item));
}

function keyOfItem(key: string, item: unknown): string {
  return key === "evidence" ? itemKey(item as EvidenceFields) : fingerprint(item);
}

function withValues(base: BaseEntry, values: readonly Value[]): BaseEntry {
  const entries = Object.entries({
    ...base,
    ...Object.fromEntries(values.map(({ key, value }) => [key, baseForm(key, value)])),
  });
  return Object.fromEntries(entries.filter((entry): entry is [string, BaseEntry[string]] => entry[1] !== undefined));
}

export function guessesOf({ guesses = [] }: Draft): GuessKind[] {
  return GUESS_KINDS.filter((kind) => guesses.some((guess) => guess.kind === kind));
}

export function baseOfNew(draft: Draft, clean: RecordFields): BaseEntry {
  return withValues({}, valuesOf(draft, clean));
}

export function mergeRecord(
  record: CatalogueRecord,
  draft: Draft,
  clean: RecordFields,
  base: BaseEntry | undefined,
  { prefer }: ImportOptions,
): Merge {
  // A runtime's sheet shows the finding's own value wherever that runtime has none.
  const shown = draft.runtime &&
    record.type === "finding" && { byRuntime: { [draft.runtime]: effectiveFields(record, draft.runtime) } };
  const current = { ...record.fields, ...shown, body: cleanBody(record.body) };
  const values = valuesOf(draft, clean);
  const taken = new Map<string, Value>();
  const conflicts = new Set<string>();

  for (const each of values) {
    const ours = valueAt(current, each.path);
    const isOurExport = draft.author === "export" && !base && !mayBeOneRuntimes(each, draft, record);
    const sourceWins = prefer === "source" || isOurExport || (draft.author === "scan" && SCANNED.test(each.key));
    const outcome = mergeValue(each, ours, base, sourceWins);
    if (outcome === "conflict") conflicts.add(each.key);
    else if (outcome !== "keep") taken.set(each.key, { ...each, value: outcome.value });
  }

  followStatus({ taken, conflicts }, values, clean, current);

  const changed = Object.fromEntries([...taken].map(([key, { value }]) => [key, value]));
  for (const [key, value] of Object.entries(withPins(record, clean, changed)))
    taken.set(key, { key, path: [key], value, isWeak: false });
  const real = [...taken.values()].filter(({ path, value }) => !isDeepStrictEqual(value, valueAt(current, path)));

  const fields = real.map(({ key }) => key);
  const guesses = draft.author === "export" ? undefined : mergeGuesses(record, draft, fields);
  const edits = real.filter(({ key }) => key !== "body").map(editFor);
  if (guesses && fields.length > 0)
    edits.push({ path: ["needsReview"], value: guesses.length > 0 ? guesses : undefined });
  if (fields.includes("evidence") && clean.imported && draft.author !== "export")
    edits.push({ path: ["imported"], value: true });

  if (prefer === "catalogue") conflicts.clear();
  const settled = values.filter(({ key }) => !conflicts.has(key));
  return {
    edits,
    body: fields.includes("body") ? draft.body : undefined,
    taken: fields,
    conflicts: [...conflicts],
    guesses: guesses ?? [],
    base: withValues(base ?? {}, settled),
  };
}

/** A resolution explains one status, so it comes with the source's status, and stays out when the team's own is kept. */
function followStatus(
  { taken, conflicts }: { taken: Map<string, Value>; conflicts: Set<string> },
  values: readonly Value[],
  clean: RecordFields,
  current: object,
): void {
  for (const each of values.filter(({ path }) => WITH_STATUS.includes(String(path.at(-1))))) {
    const status = [...each.path.slice(0, -1), "status"];
    if (taken.has(status.join("."))) taken.set(each.key, each);
    else if (valueAt(clean, status) !== valueAt(current, status)) taken.delete(each.key);
    else continue;
    conflicts.delete(each.key);
  }
  if (taken.has("status"))
    for (const key of WITH_STATUS) taken.set(key, { key, path: [key], value: valueAt(clean, [key]), isWeak: true });
}

/** With no base, nobody knows which side changed: a gap is filled, and any other difference is a conflict. */
function mergeValue(
  { key, value, isWeak }: Value,
  current: unknown,
  base: BaseEntry | undefined,
  sourceWins: boolean,
): { value: unknown } | "keep" | "conflict" {
  const [before, ours, theirs] = [base?.[key], baseForm(key, current), baseForm(key, value)];
  if (isDeepStrictEqual(theirs, ours) || isDeepStrictEqual(theirs, before)) return "keep";
  if (isWeak) return base && isDeepStrictEqual(ours, before) ? { value } : "keep";
  if (isDeepStrictEqual(ours, before)) return { value };
  if (!isItemwise(key)) return sourceWins ? { value } : "conflict";

  const [was, is, said] = [new Set(before), new Set(ours), new Set(theirs)];
  const added = (value as unknown[]).filter((item) => !was.has(keyOfItem(key, item)) && !is.has(keyOfItem(key, item)));
  // An item that both have reworded would otherwise stand there twice.
  const isRewordedByBoth = base ? [...was].some((item) => !is.has(item) && !said.has(item)) : true;
  if (key === "evidence" && added.length > 0 && isRewordedByBoth) return sourceWins ? { value } : "conflict";
  if (key === "evidence" && !base && sourceWins) return { value };
  const kept = ((current ?? []) as unknown[]).filter(
    (item) => said.has(keyOfItem(key, item)) || !was.has(keyOfItem(key, item)),
  );
  return { value: [...kept, ...added] };
}

/** An older release wrote one runtime's sheet with no column to say so. */
function mayBeOneRuntimes({ key, value }: Value, { stated }: Draft, record: CatalogueRecord): boolean {
  if (key !== "status" || stated.byRuntime || record.type !== "finding") return false;
  return Object.values(record.byRuntime).some(({ status }) => status === value);
}

/** A guess that the team has settled comes back only when the source changes that field again. */
function mergeGuesses({ needsReview = [] }: CatalogueRecord, draft: Draft, taken: readonly string[]): GuessKind[] {
  const isChanged = (kind: GuessKind): boolean =>
    taken.includes(GUESSES[kind].field) || (kind === "unclear-status" && taken.includes("extra.Original status"));
  const now = guessesOf(draft);
  return GUESS_KINDS.filter((kind) => (isChanged(kind) ? now : needsReview).includes(kind));
}

function editFor({ key, path, value }: Value): YamlEdit {
  if (isItemwise(key) && isEmpty(value)) return { path, value: undefined };
  return { path, value: key === "evidence" ? (value as EvidenceFields[]).map(compactEvidence) : value };
}
