/** The three-way merge of plain data: mappings key by key, and lists item by item. */
import { isMapping } from "../../../schema/values.ts";
import { mapVersions, mergeByKey, type Side, type Versions, winningSide } from "../text/three-way.ts";
import { fingerprint, isSameData } from "./diff.ts";
import type { Path } from "./read.ts";

/** Is told of a conflict, and says which side's value to go on with. */
export type Settle = (path: Path, values: Record<Side, unknown>) => Side;

/** A key with nothing after it is not an absent one. */
export function isSameValue(a: unknown, b: unknown): boolean {
  return (a === undefined) === (b === undefined) && isSameData(a, b);
}

export function mergeWhole<Value>(values: Versions<Value>, path: Path, settle: Settle): Value {
  return values[winningSide(values, isSameValue) ?? settle(path, values)];
}

export function mergeData(values: Versions<unknown>, path: Path, settle: Settle): unknown {
  const { base, ours, theirs } = values;
  // Merging an entry that one side removed would leave a part of it.
  const isRemoved = path.length > 1 && isMapping(base) && (ours === undefined || theirs === undefined);
  if (isRemoved || winningSide(values, isSameValue)) return mergeWhole(values, path, settle);

  const present = [base, ours, theirs].filter((value) => value !== undefined && value !== null);
  if (present.every(isMapping)) return mergeKeys(values, (inner, key) => mergeData(inner, [...path, key], settle));
  if (present.some(isMapping) || !present.some(Array.isArray)) return mergeWhole(values, path, settle);
  const lists = mapVersions(values, (value) => [value ?? []].flat());
  return mergeItems(lists, nameOf, (items, name) => mergeData(items, [...path, name], settle));
}

/** An item with a name or a pattern stays the same item when the rest of it changes. */
function nameOf(item: unknown): string {
  const name = isMapping(item) ? (item.name ?? item.pattern) : item;
  return name === undefined ? fingerprint(item) : String(name);
}

/** Undefined if no key is left. */
export function mergeKeys(
  mappings: Versions<unknown>,
  merge: (values: Versions<unknown>, key: string) => unknown,
): Record<string, unknown> | undefined {
  const maps = mapVersions(mappings, (mapping) => new Map(Object.entries(mapping ?? {})));
  const merged = mergeByKey(maps, merge);
  return merged.size > 0 ? Object.fromEntries(merged) : undefined;
}

/** By default, an item stays unless a side removed it. */
export function mergeItems(
  lists: Versions<unknown[]>,
  identify: (item: unknown) => string,
  merge = (items: Versions<unknown>, _name: string): unknown =>
    items[winningSide(items) ?? (items.theirs === undefined ? "theirs" : "ours")],
): unknown[] {
  const byName = (list: unknown[]): Map<string, unknown> => {
    const items = new Map<string, unknown>();
    for (const item of list) {
      let name = identify(item);
      while (items.has(name)) name += "'";
      items.set(name, item);
    }
    return items;
  };
  return [...mergeByKey(mapVersions(lists, byName), merge).values()];
}
