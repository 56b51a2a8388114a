/** For each word, the records that hold it and how much it counts in each. */
import { foldText } from "../../base/text/fold-text.ts";
import type { Catalogue, CatalogueRecord } from "../model/model.ts";
import { searchableFields } from "../query/table.ts";
import { type Shard, WEIGHTS, type WordIndex } from "./match-term.ts";
import { phraseIn, shardOf, withoutLineNumbers, wordsIn } from "./words.ts";

/** A word while the index is being made. */
interface Tally {
  postings: number[];
  /** The last record that has a posting. */
  last: number;
  /** In the record that is being read. */
  mentions: number;
}

export function indexWords({ records }: Pick<Catalogue, "records">): WordIndex {
  const tallies = new Map<string, Tally>();
  const tallyOf = (word: string): Tally => {
    if (!tallies.has(word)) tallies.set(word, { postings: [], last: 0, mentions: 0 });
    return tallies.get(word) as Tally;
  };
  // Most of what stands between two spaces has been seen before.
  const known = new Map<string, Tally[]>();
  const talliesIn = (token: string): Tally[] =>
    known.get(token) ?? known.set(token, wordsIn(token).map(tallyOf)).get(token) ?? [];

  for (const [position, record] of records.entries()) {
    const title = [record.id, ...record.aliases, ...record.title.split(/\s+/)];
    const text = withoutLineNumbers(`${record.body} ${searchableFields(record)}`).split(/\s+/);
    const held: Tally[] = [];
    const count = (tokens: string[]): number => {
      for (const token of tokens) for (const tally of talliesIn(token)) if (tally.mentions++ === 0) held.push(tally);
      return held.length;
    };
    const inTitle = count(title);
    count(text);
    for (const [index, tally] of held.entries()) {
      const weight = index < inTitle ? 1 + saturate(10 / title.length) : saturate((tally.mentions * 100) / text.length);
      tally.postings.push((position - tally.last) * WEIGHTS + Math.floor((weight * WEIGHTS) / 2));
      tally.last = position;
      tally.mentions = 0;
    }
  }

  const shards: Record<string, Shard> = {};
  for (const [word, { postings }] of tallies) {
    const key = shardOf(word);
    shards[key] ??= [];
    shards[key].push([word, postings]);
  }
  return { size: records.length, shard: (key) => shards[key] ?? [], words: () => [...tallies.keys()] };
}

/** None, unless the query is a phrase. The index doesn't know the order of words, so the site asks Pagefind for this. */
export function holdersOfPhrase(records: readonly CatalogueRecord[], query: string): CatalogueRecord[] {
  const letters = (text: string): string => foldText(text).replace(/[^\p{L}\p{N}]+/gu, " ");
  const phrase = letters(phraseIn(query) ?? "").trim();
  const holds = (record: CatalogueRecord): boolean =>
    letters(`${record.title} ${record.body} ${searchableFields(record)}`).includes(phrase);
  return phrase ? records.filter(holds) : [];
}

/** From 0 towards 1, with less gained at each step. */
function saturate(density: number): number {
  return density / (density + 1);
}
