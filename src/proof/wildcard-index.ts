import { addTo } from "../catalogue/model/group.ts";

/** Past this many items, neighbours share their entries in the index, which bounds its memory. */
const UNBUCKETED = 50_000;

/**
 * Narrows many items to the few that may fit a pattern with `*`, so that each pattern needn't be tried on all.
 * An item that fits holds every trigram (run of three characters) of the pattern, so those with the rarest will do.
 */
export function wildcardIndex<Item>(
  items: readonly Item[],
  textOf: (item: Item) => string,
): (pattern: string) => readonly Item[] {
  const bucketSize = Math.ceil((items.length / UNBUCKETED) ** 2);
  let index: Map<string, (readonly Item[])[]> | undefined;

  function build(): Map<string, (readonly Item[])[]> {
    const built = new Map<string, (readonly Item[])[]>();
    for (let from = 0; from < items.length; from += bucketSize) {
      const bucket = items.slice(from, from + bucketSize);
      for (const trigram of new Set(bucket.map(textOf).flatMap(trigramsOf))) addTo(built, trigram, bucket);
    }
    return built;
  }

  return (pattern) => {
    let fewest: (readonly Item[])[] | undefined;
    for (const trigram of pattern.split("*").flatMap(trigramsOf)) {
      index ??= build();
      const holders = index.get(trigram) ?? [];
      if (!fewest || holders.length < fewest.length) fewest = holders;
    }
    return fewest?.flat() ?? items;
  };
}

function trigramsOf(text: string): string[] {
  const trigrams: string[] = [];
  for (let end = 3; end <= text.length; end++) trigrams.push(text.slice(end - 3, end));
  return trigrams;
}
