import { addTo } from "../catalogue/model/group.ts";

/**
 * Narrows many items to the few that may fit a pattern with `*`, so that each pattern needn't be tried on all.
 * An item that fits holds every trigram (run of three characters) of the pattern, so those with the rarest will do.
 */
export function wildcardIndex<Item>(
  items: readonly Item[],
  textOf: (item: Item) => string,
): (pattern: string) => readonly Item[] {
  let index: Map<string, Item[]> | undefined;

  function build(): Map<string, Item[]> {
    const built = new Map<string, Item[]>();
    for (const item of items) for (const trigram of new Set(trigramsOf(textOf(item)))) addTo(built, trigram, item);
    return built;
  }

  return (pattern) => {
    let fewest = items;
    for (const trigram of pattern.split("*").flatMap(trigramsOf)) {
      index ??= build();
      const holders = index.get(trigram) ?? [];
      if (holders.length < fewest.length) fewest = holders;
    }
    return fewest;
  };
}

function trigramsOf(text: string): string[] {
  const trigrams: string[] = [];
  for (let end = 3; end <= text.length; end++) trigrams.push(text.slice(end - 3, end));
  return trigrams;
}
