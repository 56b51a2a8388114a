import { addTo } from "./group.ts";

/** The names that two versions of one item may share. */
export type Identity<Item> = (item: Item) => string[];

/** Each item's earlier version, if it has one. The surest identity comes first, and equals pair up in order. */
export function pairUp<Item>(before: Item[], after: Item[], identities: Identity<Item>[]): Map<Item, Item> {
  const [earlierOf, unclaimed] = [new Map<Item, Item>(), new Set(before)];
  for (const namesOf of identities) {
    const byName = new Map<string, Item[]>();
    for (const item of unclaimed) for (const name of namesOf(item)) addTo(byName, name, item);
    for (const item of byName.size > 0 ? after.filter((each) => !earlierOf.has(each)) : []) {
      const candidates = namesOf(item).flatMap((name) => byName.get(name) ?? []);
      const match = candidates.find((candidate) => unclaimed.has(candidate));
      if (match && unclaimed.delete(match)) earlierOf.set(item, match);
    }
  }
  return earlierOf;
}
