/** A record's values at one time, in a short form that shows later which of them have changed. */
import { hash } from "node:crypto";
import type { EvidenceFields } from "../../schema/evidence.ts";
import { isList } from "../../schema/fields.ts";
import { isMapping } from "../../schema/values.ts";
import type { CatalogueRecord } from "./model/model.ts";
import { cleanBody } from "./write/edit-record.ts";

/** By key, such as `title` or `extra.Link`. What is empty is absent. */
export type Snapshot = Partial<Record<string, string | string[]>>;

export const CHECKSUM_COLUMN = "Export checksum";

const LONGEST_VALUE = 120;
/** Each doubles the search in `matchChecksum`. */
const MOST_DIFFERENCES = 16;

/** The paths of its values. `extra` and `byRuntime` count key by key. */
export function flatten(fields: object, above: string[] = []): [path: string[], value: unknown][] {
  return Object.entries(fields).flatMap(([key, value]) => {
    const path = [...above, key];
    const depth = path[0] === "byRuntime" ? 3 : path[0] === "extra" ? 2 : 1;
    return path.length < depth ? flatten(isMapping(value) ? value : {}, path) : [[path, value] as [string[], unknown]];
  });
}

export function snapshotOf(fields: object, body = ""): Snapshot {
  const entries = flatten({ ...fields, body: cleanBody(body) }).map(([path, value]) => {
    const key = path.join(".");
    return [key, shorten(key, value)];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Stored snapshots hold these two lists as one value each. */
export function isItemwise(key: string): boolean {
  return isList(key) && key !== "runtimes" && key !== "provenance";
}

/** A value in the form that a snapshot keeps. */
export function shorten(key: string, value: unknown): Snapshot[string] {
  if (value === undefined || value === "") return undefined;
  if (!isItemwise(key)) return fingerprint(value);
  const items = [value].flat().map((item) => itemKey(key, item));
  return items.length > 0 ? items : undefined;
}

/** An item of evidence goes by its words, whatever its pin. */
export function itemKey(key: string, item: unknown): string {
  if (key !== "evidence") return fingerprint(item);
  const { kind, text } = Object(item) as EvidenceFields;
  return hash("sha1", `${kind} ${text}`).slice(0, 8);
}

/** A short text stands for itself, so that a stored snapshot can be reviewed. Anything else is a hash. */
function fingerprint(value: unknown): string {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return text.length <= LONGEST_VALUE && !text.includes("\n") ? text : `sha1:${hash("sha1", text).slice(0, 12)}`;
}

/** What an export says of the version that it holds. The letter keeps a spreadsheet from reading a number. */
export function checksumOf({ fields, body }: CatalogueRecord): string {
  return `v${(sum(snapshotOf(fields, body)) >>> 0).toString(36)}`;
}

/**
 * Finds the version that was exported, if each of its values is still in the record or in the exported row.
 * Gives the keys at which only the row has it: those that changed in the catalogue, and not in the row.
 */
export function matchChecksum(checksum: string, record: Snapshot, row: Snapshot): string[] | undefined {
  const wanted = sum(record) ^ Number.parseInt(checksum.slice(1), 36);
  if (wanted === 0) return [];
  const keys = Object.keys({ ...record, ...row }).filter(
    (key) => hashValue(key, record[key]) !== hashValue(key, row[key]),
  );
  if (keys.length > MOST_DIFFERENCES) return undefined;
  // The sum at each index is for the keys whose bits are set in it.
  const sums = [0];
  for (const key of keys) {
    const change = hashValue(key, record[key]) ^ hashValue(key, row[key]);
    sums.push(...sums.map((each) => each ^ change));
  }
  const found = sums.indexOf(wanted);
  return found < 0 ? undefined : keys.filter((_, bit) => found & (1 << bit));
}

function sum(snapshot: Snapshot): number {
  return Object.entries(snapshot).reduce((total, [key, value]) => total ^ hashValue(key, value), 0);
}

function hashValue(key: string, value: Snapshot[string]): number {
  const isCounted = value !== undefined && value !== "[]" && !["type", "id", "imported", "needsReview"].includes(key);
  return isCounted ? hash("sha1", JSON.stringify([key, value]), "buffer").readInt32BE() : 0;
}
