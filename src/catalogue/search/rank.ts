/**
 * The one ranking, for the site, the command line and agents. A person remembers a record's title or else its text, so it
 * scores by the better of the two. No word is required, since any one may be remembered wrongly.
 */
import { matchTerm, rarity, type WordIndex } from "./match-term.ts";
import { termsIn } from "./words.ts";

/** People remember titles more often. */
const FOR_TITLE = 2;

export interface Ranking {
  /** Of records, the best first. */
  positions: number[];
  /** Every word of the index that stood for one of the query's. */
  forms: Set<string>;
  /** What follows the number of results, if none holds the query as it was typed. */
  caveat: string;
}

export async function rankRecords(index: WordIndex, query: string): Promise<Ranking> {
  const terms = await Promise.all(termsIn(query).map((term) => matchTerm(index, term)));
  const scored = Array.from({ length: index.size }, (_, position) => {
    const sums = { held: 0, likeness: 0, rarity: 0, inText: 0, inTitle: 0 };
    for (const { holders } of terms) {
      const holding = holders.get(position);
      if (!holding) continue;
      sums.held++;
      sums.likeness += holding.likeness;
      sums.rarity += rarity(holders.size, index);
      sums.inText += holding.inText;
      sums.inTitle += holding.inTitle;
    }
    return { position, sums, score: Math.max(sums.inText, sums.inTitle && sums.inTitle + FOR_TITLE) };
  });

  // A result holds half of the query, and not just its commonest words.
  const candidates = scored
    .filter(({ sums }) => sums.held > 0 && 2 * sums.likeness >= terms.length)
    .sort((a, b) => b.score - a.score);
  const best = candidates[0]?.sums ?? { held: 0, rarity: 0 };
  const hits = candidates.filter(({ sums }) => sums.held >= best.held || 2 * sums.rarity > best.rarity);

  const found = terms.filter(({ holders }) => hits.some(({ position }) => holders.has(position)));
  const isChanged = found.length < terms.length || found.some(({ isGuess }) => isGuess);
  const changed = ` for “${found.map(({ word }) => word).join(" ")}”. Nothing matches as typed.`;
  const partial = hits.every(({ sums }) => sums.held < terms.length) ? ". None holds all the words." : "";
  return {
    positions: hits.map(({ position }) => position),
    forms: new Set(found.flatMap(({ forms }) => forms)),
    caveat: isChanged ? changed : partial,
  };
}
