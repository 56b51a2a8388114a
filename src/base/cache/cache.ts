/**
 * The one way in which work is kept for later: in memory for a server, and on disk from one run to the next.
 * Nothing is ever invalidated. A value is found by all that it was computed from, so other inputs find none.
 */
import { hash } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import { CACHE_LIMITS, type CacheFolder, readEntry, writeEntry } from "./folder.ts";

export interface Cache {
  /** Absent when it lives only as long as the process. */
  folder?: CacheFolder;
  /** By name, the few that were last used, since one command may ask about two commits by turns. */
  tables?: Map<string, Table[]>;
  /** By the object that they were computed from, and then by the function that computed them. */
  derived?: WeakMap<object, Map<unknown, unknown>>;
}

/** Many values of one kind, which are read and written together. */
interface Table {
  inputs: string;
  /** By the digest of their key, the most recently used last. */
  slots: Map<string, Slot>;
  /** The most values that were ever asked for at once. */
  demand: number;
}

/** A value from the disk is decoded only when it is asked for, and no value is encoded twice. */
interface Slot {
  value?: unknown;
  bytes?: Uint8Array;
}

export interface Batch<Item, Value> {
  /** The kind of value, in lower-case letters, digits and hyphens. */
  name: string;
  /** All that every value depends on, as JSON holds it. The product's own version and code are a given. */
  inputs: unknown;
  /** All else that one item's value depends on. */
  keyOf(item: Item): string;
  /** One value for each item, in order: plain data, which no caller may change. */
  compute(missing: Item[]): Value[];
}

/** A table holds this many slots beside those in use, so that a switch to another branch and back costs nothing. */
const spareSlots = (demand: number): number => 1000 + demand / 4;

export function createCache(folder?: CacheFolder): Cache {
  return { folder, tables: new Map(), derived: new WeakMap() };
}

/** The same cache for work that may never be asked for again, and so is not worth a write to disk. */
export function inMemory(cache: Cache | undefined): Cache | undefined {
  return cache && { ...cache, folder: undefined };
}

export function digest(text: string | Uint8Array): string {
  return hash("sha256", text, "base64url");
}

/** A value for each item, in order. Only those that the cache lacks are computed, in one call. */
export function rememberEach<Item, Value>(
  cache: Cache | undefined,
  items: readonly Item[],
  { name, inputs, keyOf, compute }: Batch<Item, Value>,
): Value[] {
  if (items.length === 0) return [];
  if (!cache) return compute([...items]);

  const table = openTable(cache, name, digest(JSON.stringify([inputs])));
  const keys = items.map((item) => digest(keyOf(item)));
  const missing = new Map(keys.flatMap((key, index) => (table.slots.has(key) ? [] : [[key, items[index] as Item]])));
  const computed = (missing.size > 0 ? compute([...missing.values()]) : []).values();
  for (const key of missing.keys()) table.slots.set(key, { value: computed.next().value });

  const values = keys.map((key) => use(table, key) as Value);
  table.demand = Math.max(table.demand, keys.length);
  if (missing.size > 0) saveTable(cache, name, table);
  return values;
}

/** The same for a single value. */
export function remember<Value>(cache: Cache | undefined, name: string, inputs: unknown, compute: () => Value): Value {
  return rememberEach(cache, [name], { name, inputs, keyOf: String, compute: () => [compute()] })[0] as Value;
}

/** `compute(source)`, kept in memory for as long as `source` is, which must never change. */
export function derive<Source extends object, Value>(
  cache: Cache | undefined,
  source: Source,
  compute: (source: Source) => Value,
): Value {
  if (!cache) return compute(source);
  cache.derived ??= new WeakMap();
  const known = cache.derived.get(source) ?? new Map();
  cache.derived.set(source, known);
  if (!known.has(compute)) known.set(compute, compute(source));
  return known.get(compute);
}

function openTable(cache: Cache, name: string, inputs: string): Table {
  cache.tables ??= new Map();
  const { folder, tables } = cache;
  const open = tables.get(name) ?? [];
  const read = (): Table => {
    const stored = folder && readEntry(folder, name, inputs);
    return stored ? deserialize(stored) : { inputs, slots: new Map(), demand: 0 };
  };
  const table = open.find((each) => each.inputs === inputs) ?? read();
  tables.set(name, [table, ...open.filter((each) => each !== table)].slice(0, CACHE_LIMITS.filesOfAKind));
  return table;
}

function use({ slots }: Table, key: string): unknown {
  const slot = slots.get(key) as Slot;
  slots.delete(key);
  slots.set(key, slot);
  if (!("value" in slot)) slot.value = deserialize(slot.bytes as Uint8Array);
  return slot.value;
}

function saveTable({ folder }: Cache, name: string, table: Table): void {
  const { slots, demand, inputs } = table;
  for (const key of slots.keys()) {
    if (slots.size <= demand + spareSlots(demand)) break;
    slots.delete(key);
  }
  if (!folder) return;
  for (const slot of slots.values()) slot.bytes ??= serialize(slot.value);
  const encoded = new Map(Array.from(slots, ([key, { bytes }]) => [key, { bytes }]));
  writeEntry(folder, name, inputs, serialize({ ...table, slots: encoded }));
}
