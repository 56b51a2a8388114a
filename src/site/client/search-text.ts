/** Finds records by their words, with Pagefind, and makes the best of a query that has a wrong one. */
import { foldText } from "../../base/text/fold-text.ts";
import type { Match } from "../text/excerpt.ts";
import { searchFolders } from "../text/search-parts.ts";
import { indexedForm, typedWords, UNSPACED } from "../text/search-words.ts";
import { at } from "./dom.ts";
import type { Speller } from "./search-speller.ts";

export interface Hit {
  data(): Promise<Match & { meta: { id?: string } }>;
}

type Filters = Record<string, string>;

interface Pagefind {
  options(options: object): Promise<void>;
  mergeIndex(folder: string, options: object): Promise<void>;
  search(term: string, options: { filters: Filters }): Promise<{ results: Hit[] }>;
}

export interface TextAnswer {
  hits: Hit[];
  /** The words that the hits hold. */
  words: string[];
  /** Those are not all of the words as they were typed. */
  isChanged: boolean;
}

/** High enough that no number of mentions in a body outweighs one in a title. */
const TITLE_WEIGHT = 1000;
/** Each word of a query that finds nothing costs a search. */
const MOST_WORDS_TRIED = 12;

const letters = (text: string): string => foldText(text).replace(/[^\p{L}\p{N}\s]/gu, "");

async function bestHolds([best]: Hit[], words: string[]): Promise<boolean> {
  if (!best) return false;
  const content = letters((await best.data()).content);
  return words.every((word) => content.includes(letters(word)));
}

/** `records` is how many the catalogue has. */
export async function loadPagefind(records: Promise<number>): Promise<Pagefind> {
  const pagefind: Pagefind = await import(/* @vite-ignore */ at.page("pagefind/pagefind.js"));
  const ranking = { metaWeights: { title: TITLE_WEIGHT, id: 0 } };
  const [first, ...others] = searchFolders(await records).map((folder) => at.base + folder);
  await pagefind.options({ basePath: first, ranking });
  await Promise.all(others.map((folder) => pagefind.mergeIndex(folder, { ranking })));
  return pagefind;
}

export class TextSearch {
  readonly #pagefind: Pagefind;
  readonly #speller: Speller;
  readonly #known = new Map<string, boolean>();

  constructor(pagefind: Pagefind, speller: Speller) {
    this.#pagefind = pagefind;
    this.#speller = speller;
  }

  /** The words are settled on the whole catalogue, so that narrowing never changes what is being looked for. */
  async find(query: string, filters: Filters, { mayGuess }: { mayGuess: boolean }): Promise<TextAnswer> {
    const typed = typedWords(query);
    if (/^["“].*\s.*["”]$/.test(query)) {
      const phrase = `"${query.slice(1, -1).split(/\s+/).map(indexedForm).join(" ")}"`;
      if ((await this.#search(phrase)).length > 0)
        return { hits: await this.#search(phrase, filters), words: typed, isChanged: false };
    }
    // Most queries are right as typed. Their best hit shows that, and saves a search for each word.
    const asTyped = await this.#holding(typed, filters);
    if (await bestHolds(asTyped, typed)) return { hits: asTyped, words: typed, isChanged: false };

    const isKnown = await Promise.all(typed.map((word) => this.#isKnown(word)));
    if (!mayGuess && isKnown.includes(false)) return { hits: [], words: typed, isChanged: false };

    const spelt = await Promise.all(typed.map((word, index) => (isKnown[index] ? word : this.#speller.correct(word))));
    let words = spelt.filter((word) => word !== undefined);
    let hits = await this.#holding(words);
    if (mayGuess && hits.length === 0) [words, hits] = await this.#withoutOne(words);
    if (Object.keys(filters).length > 0) hits = await this.#holding(words, filters);
    return { hits, words, isChanged: words.length > 0 && words.join() !== typed.join() };
  }

  async #search(term: string, filters: Filters = {}): Promise<Hit[]> {
    return term ? (await this.#pagefind.search(term, { filters })).results : [];
  }

  #holding(words: string[], filters?: Filters): Promise<Hit[]> {
    return this.#search(words.map(indexedForm).join(" "), filters);
  }

  /** For a word that it lacks, Pagefind answers with any word that this one starts with, such as "a" for "abrt". */
  async #isKnown(word: string): Promise<boolean> {
    if (!this.#known.has(word)) {
      const hits = await this.#holding([word]);
      const isInBest = await bestHolds(hits, [word]);
      // In quotes it takes other forms of the word, and nothing shorter.
      const hasOtherForm = async (): Promise<boolean> => (await this.#search(`"${indexedForm(word)}"`)).length > 0;
      this.#known.set(word, hits.length > 0 && (isInBest || UNSPACED.test(word) || (await hasOtherForm())));
    }
    return Boolean(this.#known.get(word));
  }

  /** No record holds all the words. Keeps those that find the fewest records, since they say the most. */
  async #withoutOne(words: string[]): Promise<[string[], Hit[]]> {
    if (words.length < 2 || words.length > MOST_WORDS_TRIED) return [[], []];
    const tries = await Promise.all(
      words.map(async (left): Promise<[string[], Hit[]]> => {
        const rest = words.filter((word) => word !== left);
        return [rest, await this.#holding(rest)];
      }),
    );
    return tries.filter(([, hits]) => hits.length > 0).sort((a, b) => a[1].length - b[1].length)[0] ?? [[], []];
  }
}
