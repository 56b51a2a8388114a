import { UNSPACED, wordsIn } from "../../catalogue/search/words.ts";
import { escapeHtml } from "./html.ts";

const WORDS_BEFORE = 6;
const WORDS_SHOWN = 22;
/** Of a run without spaces, this many characters are shown on each side of a match. */
const CHARACTERS_AROUND = 30;

/** The words around the first match. Made from plain text, so that a record's text stays text. */
export function excerptHtml(words: readonly string[], forms: ReadonlySet<string>): string {
  // "in" and "the" are everywhere.
  const matchIn = (word: string): string | undefined =>
    wordsIn(word).find((each) => forms.has(each) && (each.length > 3 || !/^[a-z]+$/.test(each)));
  const start = Math.max(0, words.findIndex(matchIn) - WORDS_BEFORE);
  const shown = words.slice(start, start + WORDS_SHOWN).map((word) => {
    const match = matchIn(word);
    if (!match) return escapeHtml(word);
    return UNSPACED.test(match) ? markedWithin(word, match) : `<mark>${escapeHtml(word)}</mark>`;
  });
  return (start > 0 ? "… " : "") + shown.join(" ");
}

function markedWithin(run: string, part: string): string {
  const from = run.indexOf(part);
  const to = from + part.length;
  const [before, match, after] = [
    [...run.slice(0, from)].slice(-CHARACTERS_AROUND).join(""),
    run.slice(from, to),
    [...run.slice(to)].slice(0, CHARACTERS_AROUND).join(""),
  ].map(escapeHtml);
  return `${before}<mark>${match}</mark>${after}`;
}
