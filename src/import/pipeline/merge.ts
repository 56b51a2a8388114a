/** The three-way merge of one record: what the source said before, what it says now, and what the record says. */
import { isDeepStrictEqual } from "node:util";
import { compactEvidence, type EvidenceFields } from "../../../schema/evidence.ts";
import { fieldsWith, isList } from "../../../schema/fields.ts";
import { GUESS_KINDS, GUESSES, type GuessKind } from "../../../schema/guesses.ts";
import type { RecordFields } from "../../../schema/record.ts";
import { valueAt } from "../../base/yaml/edit.ts";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { effectiveFields } from "../../catalogue/model/status.ts";
import {
  flatten,
  isItemwise,
  itemKey,
  matchChecksum,
  type Snapshot,
  shorten,
  snapshotOf,
} from "../../catalogue/snapshot.ts";
import { cleanBody, type YamlEdit } from "../../catalogue/write/edit-record.ts";
import { UNKNOWN } from "./base.ts";
import type { Draft, ImportOptions, Value } from "./draft.ts";
import { withPins } from "./evidence-pins.ts";
import type { Identified } from "./identify.ts";
import { hasOldReading, reread } from "./old-reading.ts";

/** The fields that explain a status, and are replaced with it. */
const WITH_STATUS = fieldsWith("explainsStatus").filter((name) => !isList(name));
/** A scan knows best where its results are now. */
const SCANNED = /^(?:evidence|commit|extra\..*)$/;

export interface Merge {
  edits: YamlEdit[];
  body?: string;
  /** The fields that take the source's value. */
  taken: string[];
  /** Those that both may have changed, and that keep the record's. */
  conflicts: string[];
  /** Nothing shows what the source said of them before. */
  isBlind?: boolean;
  /** Those that are still to be reviewed. */
  guesses: GuessKind[];
  /** The base for the next import. A conflict keeps its old one, so that it is named until it is settled. */
  base: Snapshot;
}

/** `clean` is the draft as the schema reads it. */
function valuesOf({ stated, derived, body }: Draft, clean: RecordFields): Value[] {
  const values = flatten({ ...stated, ...derived }).map(([path]) => {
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

function snapshotOfValues(values: readonly Value[]): Snapshot {
  return Object.fromEntries(values.map(({ key, value }) => [key, shorten(key, value)]));
}

export function guessesOf({ guesses = [] }: Draft): GuessKind[] {
  return GUESS_KINDS.filter((kind) => guesses.some((guess) => guess.kind === kind));
}

export function baseOfNew(draft: Draft, clean: RecordFields): Snapshot {
  return snapshotOfValues(valuesOf(draft, clean));
}

export function mergeRecord(
  record: CatalogueRecord,
  { draft, entry, register }: Identified,
  clean: RecordFields,
  options: ImportOptions,
): Merge {
  const { prefer } = options;
  // A runtime's sheet shows the finding's own value wherever that runtime has none.
  const shown = draft.runtime &&
    record.type === "finding" && { byRuntime: { [draft.runtime]: effectiveFields(record, draft.runtime) } };
  const current = { ...record.fields, ...shown, body: cleanBody(record.body) };
  const values = valuesOf(draft, clean);
  const [ours, theirs] = [snapshotOf(current, record.body), snapshotOfValues(values)];
  const stored =
    entry && draft.author !== "export" && hasOldReading(register, options)
      ? reread(entry, current, values, draft)
      : entry;
  // Each export of this catalogue has a base of its own, whatever name it was saved under.
  const isStoredTrue = stored && (!stored.checksum || stored.checksum === draft.checksum);
  const base = isStoredTrue ? stored : exportedBase(record, draft, ours, theirs);

  const taken = new Map<string, Value>();
  const conflicts = new Set<string>();
  for (const each of values) {
    const sourceWins = prefer === "source" || (draft.author === "scan" && SCANNED.test(each.key));
    const outcome = mergeValue(each, valueAt(current, each.path), base[each.key], draft);
    if (outcome === "conflict" && !sourceWins) conflicts.add(each.key);
    else if (outcome !== "keep") taken.set(each.key, outcome === "conflict" ? each : { ...each, ...outcome });
  }

  // A resolution explains one status, so it comes with the source's status, and stays out when the team's is kept.
  const statuses = values.filter(({ path }) => path[0] !== "extra" && path.at(-1) === "status");
  for (const status of statuses.filter(({ key }) => ours[key] !== theirs[key])) {
    for (const field of WITH_STATUS) {
      const path = status.path.with(-1, field);
      const key = path.join(".");
      const isTeams = field === "resolution" && ours[key] && ours[key] !== base[key] && ours[key] !== theirs[key];
      conflicts.delete(key);
      taken.delete(key);
      if (!taken.has(status.key)) continue;
      if (isTeams && prefer !== "source") conflicts.add(key);
      else taken.set(key, { key, path, value: valueAt(clean, path), isWeak: true });
    }
  }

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
  return {
    edits,
    body: fields.includes("body") ? draft.body : undefined,
    taken: fields,
    conflicts: [...conflicts],
    isBlind: [...conflicts].some((key) => base[key] === UNKNOWN),
    guesses: guesses ?? [],
    base: { ...base, ...snapshotOfValues(values.filter(({ key }) => !conflicts.has(key))) },
  };
}

/** What a row said when it was exported, as far as its checksum shows that. With no checksum, nothing is known. */
function exportedBase(record: CatalogueRecord, { checksum }: Draft, ours: Snapshot, theirs: Snapshot): Snapshot {
  const untouched = checksum && matchChecksum(checksum, snapshotOf(record.fields, record.body), theirs);
  const before = (key: string): Snapshot[string] =>
    untouched ? (untouched.includes(key) ? theirs : ours)[key] : UNKNOWN;
  return { ...Object.fromEntries(Object.keys(theirs).map((key) => [key, before(key)])), checksum };
}

function mergeValue(
  { key, value, isWeak }: Value,
  current: unknown,
  before: Snapshot[string],
  { author }: Draft,
): { value: unknown } | "keep" | "conflict" {
  const [ours, theirs] = [shorten(key, current), shorten(key, value)];
  if (isDeepStrictEqual(theirs, ours) || isDeepStrictEqual(theirs, before)) return "keep";
  if (isDeepStrictEqual(ours, before)) return { value };
  // A blank in an export may have been cleared by hand. In another source, it says nothing.
  if (before === UNKNOWN) return (theirs ? isWeak : author !== "export") ? "keep" : "conflict";
  if (isWeak) return "keep";
  if (!isItemwise(key)) return "conflict";

  const [was, is, said] = [new Set(before), new Set(ours), new Set(theirs)];
  const added = (value as unknown[]).filter((item) => !was.has(itemKey(key, item)) && !is.has(itemKey(key, item)));
  // An item that both have reworded would otherwise stand there twice.
  if (key === "evidence" && added.length > 0 && [...was].some((item) => !is.has(item) && !said.has(item)))
    return "conflict";
  const kept = ((current ?? []) as unknown[]).filter(
    (item) => said.has(itemKey(key, item)) || !was.has(itemKey(key, item)),
  );
  return { value: [...kept, ...added] };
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
