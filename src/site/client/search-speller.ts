/** From a word that no record holds to the one that was probably meant. */
import { distance } from "fastest-levenshtein";
import { foldText } from "../../base/text/fold-text.ts";

const WORD = /\p{L}[\p{L}\p{M}_]*(?:[.-]\p{L}+)*/gu;
const SHORTEST = 4;
/** From this length on, a word may have two typos. */
const LONG = 8;

/** The most frequent first. `run-loop.ts` is a word, and so is each of its parts. */
function vocabularyOf(texts: string[]): string[] {
  const counts = new Map<string, number>();
  const add = (word: string, times: number): unknown => counts.set(word, (counts.get(word) ?? 0) + times);
  for (const text of texts) for (const word of text.match(WORD) ?? []) add(word, 1);
  for (const [word, times] of [...counts])
    if (/[.-]/.test(word)) for (const part of word.split(/[.-]/)) add(part, times);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word);
}

/** Two letters in each other's place are one typo. */
function typosBetween(typed: string, word: string): number {
  const sorted = (text: string): string => [...text].sort().join("");
  const edits = distance(typed, word);
  return edits === 2 && sorted(typed) === sorted(word) ? 1 : edits;
}

export class Speller {
  readonly #titles: string[];
  readonly #fetchTexts: () => Promise<string[]>;
  #inTitles?: string[];
  #inTexts?: Promise<string[]>;

  /** `fetchTexts` gives all the records' words, folded. That is a large download, so the titles are tried first. */
  constructor(titles: string[], fetchTexts: () => Promise<string[]>) {
    this.#titles = titles;
    this.#fetchTexts = fetchTexts;
  }

  async correct(typed: string): Promise<string | undefined> {
    if (typed.length < SHORTEST || /\d/.test(typed)) return undefined;
    const folded = foldText(typed);
    const near = (words: string[], typos: number): string | undefined =>
      words.find((word) => Math.abs(word.length - folded.length) <= typos && typosBetween(folded, word) === typos);

    this.#inTitles ??= vocabularyOf(this.#titles.map(foldText));
    const inTitle = near(this.#inTitles, 1);
    if (inTitle) return inTitle;
    this.#inTexts ??= this.#fetchTexts().then(vocabularyOf, () => []);
    const words = [...this.#inTitles, ...(await this.#inTexts)];
    return near(words, 1) ?? (folded.length >= LONG ? near(words, 2) : undefined);
  }
}
