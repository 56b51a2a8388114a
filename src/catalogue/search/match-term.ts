/** The records that hold one word of a query, in any form, and what that says for each. Also runs in the browser. */
import { distance } from "fastest-levenshtein";
import { stemmer } from "stemmer";
import { partsOf, shardOf } from "./words.ts";

/**
 * A posting is the step from the previous record's position times this, plus a weight. The lower half of the weights say
 * how dense the word is in that record's text, and the upper half how dense in its title.
 */
export const WEIGHTS = 32;

export type Shard = [word: string, postings: number[]][];

/** The browser fetches each piece when it is first needed. */
export interface WordIndex {
  /** The number of records. */
  size: number;
  shard(key: string): Shard | Promise<Shard>;
  words(): string[] | Promise<string[]>;
}

/** How near a record comes to the word, and what it scores for that. */
export interface Holding {
  likeness: number;
  inText: number;
  inTitle: number;
}

export interface TermMatch {
  /** As typed, or with its typo mended. */
  word: string;
  isGuess: boolean;
  /** The words of the index that stand for it. */
  forms: string[];
  /** By the record's position. */
  holders: Map<number, Holding>;
}

const LIKENESS = { same: 1, otherForm: 0.9, guess: 0.7 };
/** What any word scores, beside its rarity and its density. */
const FOR_HOLDING = 2;
const SHORTEST_WITH_TYPO = 4;
const SHORTEST_WITH_TWO_TYPOS = 8;

/** Inverse document frequency. */
export function rarity(holders: number, { size }: WordIndex): number {
  return Math.log((size + 1) / holders);
}

export async function matchTerm(index: WordIndex, term: string): Promise<TermMatch> {
  const match: TermMatch = { word: term, isGuess: false, forms: [], holders: new Map() };
  const [anywhere, inTitles] = [new Set<number>(), new Set<number>()];
  const add = (entries: Shard, likenessOf = (_word: string) => LIKENESS.guess): void => {
    const postings = entries.flatMap(([word, steps]) => readPostings(steps, likenessOf(word)));
    // Rarity counts the nearer forms too, so that an odd longer word doesn't beat the very one that was typed.
    for (const { position } of postings) anywhere.add(position);
    for (const { position, isInTitle } of postings) if (isInTitle) inTitles.add(position);
    for (const { position, likeness, density, isInTitle } of postings) {
      const score = ({ size }: Set<number>): number => likeness * (FOR_HOLDING + density + rarity(size, index));
      keepBest(match, position, { likeness, inText: score(anywhere), inTitle: isInTitle ? score(inTitles) : 0 });
    }
    match.forms = match.forms.concat(entries.map(([word]) => word));
  };

  const [shard, stem] = [await index.shard(shardOf(term)), stemmer(term)];
  const hasStem = (word: string): boolean => word.startsWith(stem.slice(0, -1)) && stemmer(word) === stem;
  add(
    shard.filter(([word]) => hasStem(word)),
    (word) => (word === term ? LIKENESS.same : LIKENESS.otherForm),
  );
  add(shard.filter(([word]) => word.startsWith(term) && !hasStem(word)));
  // An id or a version means nothing in pieces, and another digit makes it another thing.
  if (/\d/.test(term)) return match;
  // A file or a method is meant by its whole name, if any record has that.
  const isWhole = partsOf(term).length === 1 || (term.includes(".") && match.holders.size > 0);
  if (!isWhole) addParts(match, await Promise.all(partsOf(term).map((part) => matchTerm(index, part))));
  if (match.holders.size > 0 || term.length < SHORTEST_WITH_TYPO) return match;

  const near = new Set(nearestWords(term, await index.words()));
  const shards = await Promise.all([...new Set([...near].map(shardOf))].map((key) => index.shard(key)));
  add(
    shards
      .flat()
      .filter(([word]) => near.has(word))
      .sort((a, b) => b[1].length - a[1].length),
  );
  return { ...match, word: match.forms[0] ?? term, isGuess: true };
}

function readPostings(steps: readonly number[], likeness: number) {
  let position = 0;
  return steps.map((step) => {
    position += Math.floor(step / WEIGHTS);
    const weight = (2 * (step % WEIGHTS)) / WEIGHTS;
    return { position, likeness, isInTitle: weight >= 1, density: weight % 1 };
  });
}

function keepBest({ holders }: TermMatch, position: number, holding: Holding): void {
  const known = holders.get(position);
  holders.set(position, known ? combine((key) => Math.max(known[key], holding[key])) : holding);
}

function combine(pick: (key: keyof Holding) => number): Holding {
  return { likeness: pick("likeness"), inText: pick("inText"), inTitle: pick("inTitle") };
}

/** "read-only" also finds "read only". */
function addParts(match: TermMatch, parts: readonly TermMatch[]): void {
  for (const position of parts[0]?.holders.keys() ?? []) {
    const holdings = parts.map(({ holders }) => holders.get(position));
    const weakest = combine((key) => LIKENESS.guess * Math.min(...holdings.map((each) => each?.[key] ?? 0)));
    if (weakest.likeness > 0) keepBest(match, position, weakest);
  }
  if (match.holders.size > 0) match.forms = match.forms.concat(...parts.map(({ forms }) => forms));
}

/** Those that are one typo away, or else two from a long word. Two letters in each other's place are one typo. */
function nearestWords(term: string, words: readonly string[]): string[] {
  const sorted = (text: string): string => [...text].sort().join("");
  const withinTwo = words.filter((word) => Math.abs(word.length - term.length) <= 2 && distance(term, word) <= 2);
  const withinOne = withinTwo.filter((word) => distance(term, word) === 1 || sorted(word) === sorted(term));
  return withinOne.length > 0 || term.length < SHORTEST_WITH_TWO_TYPOS ? withinOne : withinTwo;
}
