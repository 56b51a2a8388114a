/** What becomes of each item when one list or mapping turns into another. */
import { diffArrays } from "diff";
import { isMapping } from "../../../schema/values.ts";

/** An item to write. A list's item has no key. */
export interface Entry {
  key?: string;
  value: unknown;
}

/** An item that stays where it is, perhaps with another value, and the new items around it. */
export interface Survivor {
  old: unknown;
  value: unknown;
  before: Entry[];
  after: Entry[];
}

/** By the old item's position. Those left out are removed. */
export type Survivors = Map<number, Survivor>;

export function isSameData(a: unknown, b: unknown): boolean {
  return fingerprint(a) === fingerprint(b);
}

/** Blind to what a record's reader is blind to: key order, the line end after a block scalar, and 7 against "7". */
export function fingerprint(data: unknown): string {
  return JSON.stringify(data ?? null, (_key, value) => {
    if (isMapping(value)) return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
    return typeof value === "string" || typeof value === "number" ? String(value).trimEnd() : value;
  });
}

/** `keys` are the old ones, in the order of the text. A new key goes after the one before it in `next`. */
export function diffMapping(keys: string[], old: Record<string, unknown>, next: Record<string, unknown>): Survivors {
  const wanted = new Map(Object.entries(next).filter(([, value]) => value !== undefined));
  const survivors: Survivors = new Map();
  const byKey = new Map<string, Survivor>();
  for (const [index, key] of keys.entries()) {
    if (!wanted.has(key)) continue;
    const survivor = { old: old[key], value: wanted.get(key), before: [], after: [] };
    survivors.set(index, survivor);
    byKey.set(key, survivor);
  }
  let added = survivors.values().next().value?.before;
  for (const [key, value] of wanted) {
    if (byKey.has(key)) added = byKey.get(key)?.after;
    else added?.push({ key, value });
  }
  return survivors;
}

/** An item that gives way to a new one in the same place counts as changed, and so keeps its comment. */
export function diffList(old: unknown[], next: unknown[]): Survivors {
  const survivors: Survivors = new Map();
  const leading: Entry[] = [];
  let added = leading;
  let [oldIndex, nextIndex] = [0, 0];
  const keep = (index: number): void => {
    const before = survivors.size === 0 ? leading : [];
    added = [];
    survivors.set(index, { old: old[index], value: next[nextIndex++], before, after: added });
  };

  let vacated = { from: 0, to: 0 };
  for (const change of diffArrays(old.map(fingerprint), next.map(fingerprint))) {
    if (change.removed) {
      vacated = { from: oldIndex, to: oldIndex + change.count };
      oldIndex = vacated.to;
      continue;
    }
    for (const _ of change.value) {
      if (!change.added) keep(oldIndex++);
      else if (vacated.from < vacated.to) keep(vacated.from++);
      else added.push({ value: next[nextIndex++] });
    }
    vacated = { from: 0, to: 0 };
  }
  return survivors;
}
