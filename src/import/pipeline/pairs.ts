/** Pairs what a source has now with what it had before. */
import { groupBy } from "../../catalogue/model/group.ts";

/** `pairUp` chooses among those that have the same key. One with no key stays single. */
export function pairByKey<Now, Before>(
  now: Iterable<Now>,
  before: Iterable<Before>,
  keyOf: (item: Now | Before) => unknown,
  pairUp: (now: Now[], before: Before[]) => [Now, Before][],
): [Now, Before][] {
  const groups = groupBy(before, keyOf);
  return [...groupBy(now, keyOf)].flatMap(([key, same]) => (key ? pairUp(same, groups.get(key) ?? []) : []));
}

export function pairInOrder<Now, Before>(now: readonly Now[], before: readonly Before[]): [Now, Before][] {
  return now.slice(0, before.length).map((item, index) => [item, before[index] as Before]);
}

/** The one item, if there are no others. */
export function only<Item>(items: Iterable<Item> = []): Item | undefined {
  const [first, second] = items;
  return second === undefined ? first : undefined;
}
