/** Which earlier finding each result of a later scan is. Lines move, so they only break ties. */
import { groupBy } from "../../../catalogue/model/group.ts";
import { pairByKey, pairInOrder } from "../../pipeline/pairs.ts";

export interface Sighting {
  /** Ways to know it again, the surest first. Empty where the tool gives nothing. */
  keys: string[];
  line: number;
}

/** Past this many pairs in one group, the nearest line is not worth the search. */
const MOST_PAIRS = 1_000_000;

/** Takes each match out of `free`. */
export function matchResults<Earlier extends Sighting>(
  results: Sighting[],
  free: Set<Earlier>,
): Map<Sighting, Earlier> {
  const matches = new Map<Sighting, Earlier>();
  for (const pass of results[0]?.keys.keys() ?? []) {
    const unmatched = results.filter((result) => !matches.has(result));
    for (const [result, earlier] of pairByKey(unmatched, free, ({ keys }) => keys[pass], pairLookAlikes))
      if (!matches.has(result) && free.delete(earlier)) matches.set(result, earlier);
  }
  return matches;
}

/** Pairs, the likeliest first. Look-alikes keep their order. Where some came or went, most moved by the same distance. */
function pairLookAlikes<Earlier extends Sighting>(now: Sighting[], before: Earlier[]): [Sighting, Earlier][] {
  for (const group of [now, before]) group.sort((a, b) => a.line - b.line);
  if (now.length === before.length || now.length * before.length > MOST_PAIRS) return pairInOrder(now, before);
  const pairs = now.flatMap((result) => before.map((earlier): [Sighting, Earlier] => [result, earlier]));
  const moveOf = ([result, earlier]: [Sighting, Earlier]): number => result.line - earlier.line;
  const moves = [...groupBy(pairs, moveOf)].sort(
    (a, b) => b[1].length - a[1].length || Math.abs(a[0]) - Math.abs(b[0]),
  );
  const usual = moves[0]?.[0] ?? 0;
  return pairs.sort((a, b) => Math.abs(moveOf(a) - usual) - Math.abs(moveOf(b) - usual));
}
