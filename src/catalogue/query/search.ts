/** Finds records by a few words or a whole sentence, of which a record need not hold all. */
import { stemmer } from "stemmer";
import { foldText } from "../../base/text/fold-text.ts";
import type { Catalogue, CatalogueRecord } from "../model/model.ts";
import { wordsOf } from "./table.ts";

const MOST_WORDS = 20;
const TITLE_BONUS = 0.5;

/** Gives the search, which is quick once the records' words have been gathered. The best match comes first. */
export function searcher({ records }: Catalogue): (query: string) => CatalogueRecord[] {
  const texts = records.map((record) => ({
    record,
    all: wordsOf(record),
    title: foldText(`${record.id} ${record.title}`),
  }));
  return (query) => {
    const terms = termsOf(query).map((term) => {
      const holders = new Set(texts.filter(({ all }) => all.includes(term)));
      // A rare word says more, and one that no record has says nothing about which is meant.
      return { term, holders, weight: holders.size > 0 ? Math.log(1 + texts.length / holders.size) : 0 };
    });
    const half = terms.reduce((sum, { weight }) => sum + weight, 0) / 2;
    return texts
      .flatMap((text) => {
        const held = terms.filter(({ holders }) => holders.has(text));
        const share = held.reduce((sum, { weight }) => sum + weight, 0);
        const inTitle = held.reduce((sum, { term, weight }) => sum + (text.title.includes(term) ? weight : 0), 0);
        const isMatch = share > half && 2 * held.length > terms.length;
        return isMatch ? [{ record: text.record, score: share + TITLE_BONUS * inTitle }] : [];
      })
      .sort((a, b) => b.score - a.score)
      .map(({ record }) => record);
  };
}

/** A word is cut to what it shares with its stem, so that "retries" finds "retry". Names and paths stay whole. */
function termsOf(query: string): string[] {
  const words = foldText(query).match(/[\p{L}\p{N}_](?:\S*[\p{L}\p{N}_])?/gu) ?? [];
  const cut = (word: string): string => (/^[a-z]{5,}$/.test(word) ? stemmer(word).replace(/(?<=...)[ie]$/, "") : word);
  return [...new Set(words.map((word) => (word.startsWith(cut(word)) ? cut(word) : word)))].slice(0, MOST_WORDS);
}
