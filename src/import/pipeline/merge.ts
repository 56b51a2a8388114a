/** The three-way merge of one record: what the source said before, what it says now, and what the record says. */
import { isDeepStrictEqual } from "node:util";
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { fieldsWith, isList } from "../../../schema/fields.ts";
import type { RecordFields } from "../../../schema/record.ts";
import { winningSide } from "../../base/text/three-way.ts";
import { valueAt } from "../../base/yaml/edit.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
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
import { cleanBody } from "../../catalogue/write/edit-record.ts";
import { UNKNOWN } from "./base.ts";
import type { Draft, Fields, ImportOptions } from "./draft.ts";
import type { Identified } from "./identify.ts";
import { hasOldReading, reread } from "./old-reading.ts";

/** The fields that explain a status, and are replaced with it. */
const WITH_STATUS = fieldsWith("explainsStatus").filter((name) => !isList(name));
/** A scan knows best where its results are now. */
const SCANNED = /^(?:evidence|commit|extra\..*)$/;

/** One thing that a draft says. */
export interface Value {
  key: string;
  path: string[];
  value: unknown;
  /** It is derived or blank, and gives way to the team without a word. */
  isWeak?: boolean;
}

export interface Merge {
  /** The values that the record takes. */
  taken: Value[];
  /** The keys that both may have changed, and that keep the record's values. */
  conflicts: string[];
  /** The entry for the next import. A conflict keeps its old value, so that it is named until it is settled. */
  entry: Snapshot;
}

/** `source` is the draft as the schema reads it. */
export function valuesOf({ stated, derived, body }: Draft, source: RecordFields): Value[] {
  const isEmpty = (value: unknown = ""): boolean => value === "" || isDeepStrictEqual(value, []);
  const values = flatten({ ...stated, ...derived }).map(([path]): Value => {
    const said = valueAt(stated, path);
    const isWeak = said === undefined || (isEmpty(said) && !isEmpty(valueAt(derived, path)));
    return { key: path.join("."), path, value: valueAt(source, path), isWeak };
  });
  return body === undefined ? values : [...values, { key: "body", path: ["body"], value: cleanBody(body) }];
}

export function entryOf(values: readonly Value[]): Snapshot {
  return Object.fromEntries(values.map(({ key, value }) => [key, shorten(key, value)]));
}

export function mergeRecord(
  record: CatalogueRecord,
  item: Identified,
  source: RecordFields,
  options: ImportOptions,
): Merge {
  const { draft, entry } = item;
  const current = { ...record.fields, body: cleanBody(record.body) };
  // A runtime's sheet shows the finding's own value wherever that runtime has none.
  if (draft.runtime && record.type === "finding")
    Object.assign(current, { byRuntime: { [draft.runtime]: effectiveFields(record, draft.runtime) } });
  // A stock resolution names the file, which is no news while the status stays.
  const isStock = draft.derived.resolution && entry?.resolution && entry.status === source.status;
  const values = valuesOf(draft, source).filter(({ key, isWeak }) => !(isStock && isWeak && key === "resolution"));
  const [ours, theirs] = [snapshotOf(current, record.body), entryOf(values)];
  const base = storedBase(item, current, values, options) ?? checksumBase(record, draft, ours, theirs);

  const taken = new Map<string, Value>();
  const conflicts = new Set<string>();
  for (const each of values) {
    const sourceWins = options.prefer === "source" || (draft.author === "scan" && SCANNED.test(each.key));
    const merged = mergeValue(each, valueAt(current, each.path), base[each.key], draft);
    if (merged === "conflict" && !sourceWins) conflicts.add(each.key);
    else if (merged !== "keep") taken.set(each.key, merged === "conflict" ? each : merged);
  }

  // A resolution explains one status, so it comes with the source's status, and stays out when the team's is kept.
  const statuses = values.filter(({ path }) => path[0] !== "extra" && path.at(-1) === "status");
  for (const status of statuses.filter(({ key }) => ours[key] !== theirs[key])) {
    for (const field of WITH_STATUS) {
      const path = status.path.with(-1, field);
      const key = path.join(".");
      const isTeams = field === "resolution" && ![undefined, base[key], theirs[key]].includes(ours[key]);
      conflicts.delete(key);
      taken.delete(key);
      if (!taken.has(status.key)) continue;
      if (isTeams && options.prefer !== "source") conflicts.add(key);
      else taken.set(key, { key, path, value: valueAt(source, path) });
    }
  }

  for (const [key, value] of Object.entries(keepPins(record, source, taken)))
    taken.set(key, { key, path: [key], value });
  if (options.prefer === "catalogue") conflicts.clear();
  return {
    taken: [...taken.values()].filter(({ path, value }) => !isDeepStrictEqual(value, valueAt(current, path))),
    conflicts: [...conflicts],
    entry: { ...base, ...entryOf(values.filter(({ key }) => !conflicts.has(key))) },
  };
}

function storedBase({ draft, entry, register }: Identified, current: object, values: Value[], options: ImportOptions) {
  // Each export of this catalogue has a base of its own, whatever name it was saved under.
  if (!entry || (entry.checksum && entry.checksum !== draft.checksum)) return undefined;
  if (draft.author === "export" || !hasOldReading(register, options)) return entry;
  const ours = Object.fromEntries(flatten(current).map(([path, value]) => [path.join("."), value]));
  const now = Object.fromEntries(values.map(({ key, value }) => [key, value]));
  return reread(entry, ours, now, new Set(values.flatMap(({ key, isWeak }) => (isWeak ? key : []))), draft);
}

/** What a row said when it was exported, as far as its checksum shows that. With no checksum, nothing is known. */
function checksumBase(record: CatalogueRecord, { checksum }: Draft, ours: Snapshot, theirs: Snapshot): Snapshot {
  const untouched = checksum && matchChecksum(checksum, snapshotOf(record.fields, record.body), theirs);
  const before = (key: string): Snapshot[string] =>
    untouched ? (untouched.includes(key) ? theirs : ours)[key] : UNKNOWN;
  return { ...Object.fromEntries(Object.keys(theirs).map((key) => [key, before(key)])), checksum };
}

function mergeValue(said: Value, current: unknown, base: Snapshot[string], draft: Draft): Value | "keep" | "conflict" {
  const { key, value, isWeak } = said;
  const [ours, theirs] = [shorten(key, current), shorten(key, value)];
  const side = winningSide({ base, ours, theirs }, isDeepStrictEqual);
  if (side) return side === "ours" ? "keep" : said;
  // A blank in an export may have been cleared by hand. In another source, it says nothing.
  if (base === UNKNOWN) return (theirs ? isWeak : draft.author !== "export") ? "keep" : "conflict";
  if (isWeak) return "keep";
  if (!isItemwise(key)) return "conflict";

  const [was, here, there] = [new Set(base), new Set(ours), new Set(theirs)];
  const isIn = (keys: Set<string>, item: unknown): boolean => keys.has(itemKey(key, item));
  const added = (value as unknown[]).filter((item) => !isIn(was, item) && !isIn(here, item));
  const kept = [current ?? []].flat().filter((item) => isIn(there, item) || !isIn(was, item));
  // An item that both have reworded would otherwise stand there twice.
  const isReworded =
    key === "evidence" && added.length > 0 && [...was].some((item) => !here.has(item) && !there.has(item));
  return isReworded ? "conflict" : { ...said, value: [...kept, ...added] };
}

/** When the evidence or the commit changes, each item must still be read at the right version. */
function keepPins(record: CatalogueRecord, source: RecordFields, taken: ReadonlyMap<string, Value>): Fields {
  if (!taken.has("evidence") && !taken.has("commit")) return {};
  const keyOf = (item: EvidenceFields): string => itemKey("evidence", item);
  // An item whose words are the same keeps its anchor and its pin.
  const own = new Map(record.fields.evidence.map((item) => [keyOf(item), item]));
  const merged = (taken.get("evidence")?.value ?? record.fields.evidence) as EvidenceFields[];
  const evidence = merged.map((item) => ({ ...item, ...own.get(keyOf(item)) }));

  const known = new Set(record.evidence.flatMap(({ citations }) => citations.map(formatCitation)));
  const lines = readEvidence(evidence).map(({ citations }) =>
    citations.filter(({ start }) => start).map(formatCitation),
  );
  // The record's commit says where its old lines were, and would send the new ones astray.
  const commit = taken.has("commit") || lines.flat().some((each) => !known.has(each)) ? source.commit : record.commit;
  const inSource = new Set(source.evidence.map(keyOf));
  for (const [index, item] of evidence.entries())
    if (record.commit && commit !== record.commit && lines[index]?.[0] && !inSource.has(keyOf(item)))
      item.commit ??= record.commit;
  return { evidence, commit };
}
