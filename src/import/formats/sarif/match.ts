/** Which earlier finding each result of a later scan is. Lines move, so they only break ties. */
import { addTo } from "../../../catalogue/model/group.ts";
import type { CatalogueRecord } from "../../../catalogue/model/model.ts";

export interface Sighting {
  /** Ways to know it again, the surest first. Empty where the tool gives nothing. */
  keys: string[];
  line: number;
}

/** Past this many pairs in one group, the nearest line is not worth the search. */
const MOST_PAIRS = 1_000_000;

export function matchResults<Result extends Sighting>(
  results: readonly Result[],
  earlier: readonly (Sighting & { record: CatalogueRecord })[],
  claimed: Set<CatalogueRecord>,
): Map<Result, CatalogueRecord> {
  const matches = new Map<Result, CatalogueRecord>();
  for (const pass of results[0]?.keys.keys() ?? []) {
    const unclaimed = earlier.filter(({ record }) => !claimed.has(record));
    const unmatched = results.filter((result) => !matches.has(result));
    const before = groupByKey(unclaimed, pass);
    for (const [key, now] of groupByKey(unmatched, pass)) {
      for (const [result, { record }] of pairUp(now, before.get(key) ?? [])) {
        matches.set(result, record);
        claimed.add(record);
      }
    }
  }
  return matches;
}

function groupByKey<Item extends Sighting>(items: Item[], pass: number): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items.toSorted((a, b) => a.line - b.line)) {
    const key = item.keys[pass];
    if (key) addTo(groups, key, item);
  }
  return groups;
}

/** Look-alikes keep their order. Where some came or went, those that moved by the same distance are the same. */
function pairUp<Now extends Sighting, Before extends Sighting>(now: Now[], before: Before[]): [Now, Before][] {
  const pairs = new Map<Now, Before>();
  const free = new Set(before);
  if (now.length !== before.length && now.length * before.length <= MOST_PAIRS) {
    const votes = new Map<number, number>();
    for (const a of now) for (const b of before) votes.set(a.line - b.line, (votes.get(a.line - b.line) ?? 0) + 1);
    const [shift = 0] = [...votes].sort((a, b) => b[1] - a[1] || Math.abs(a[0]) - Math.abs(b[0]))[0] ?? [];
    const distances = now.flatMap((a) => before.map((b) => ({ a, b, distance: Math.abs(a.line - b.line - shift) })));
    for (const { a, b } of distances.sort((x, y) => x.distance - y.distance))
      if (!pairs.has(a) && free.delete(b)) pairs.set(a, b);
    return [...pairs];
  }
  return now.flatMap((result, index): [Now, Before][] => (before[index] ? [[result, before[index]]] : []));
}
