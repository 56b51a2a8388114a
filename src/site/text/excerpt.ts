import { escapeHtml } from "./html.ts";
import { UNSPACED } from "./search-words.ts";

/** In a record's indexed content, what follows this word is there to be found, not shown. */
export const END_OF_TEXT = "¶";

const WORDS_BEFORE = 6;
const WORDS_SHOWN = 22;
/** Of a run without spaces, this many characters are shown on each side of a match. */
const CHARACTERS_AROUND = 30;

export interface Match {
  /** The title, and then the text. */
  content: string;
  /** The indexes of the words that Pagefind matched. */
  locations: number[];
}

/** The words around the first match after the title. Made from plain text, so that a record's text stays text. */
export function excerptHtml({ content, locations }: Match, title: string, typed: string[]): string {
  const all = content.split(/\s+/);
  const [from, to] = [title.split(/\s+/).length, all.lastIndexOf(END_OF_TEXT)];
  const telling = typed.filter((word) => word.length > 3 || UNSPACED.test(word));
  const words = all.slice(from, to).map((word, index) => {
    const part = telling.find((each) => word.toLowerCase().includes(each));
    if (part && UNSPACED.test(word)) return markedWithin(word, part);
    return part || locations.includes(from + index) ? `<mark>${escapeHtml(word)}</mark>` : escapeHtml(word);
  });
  const start = Math.max(0, words.findIndex((html) => html.includes("<mark>")) - WORDS_BEFORE);
  return (start > 0 ? "… " : "") + words.slice(start, start + WORDS_SHOWN).join(" ");
}

function markedWithin(run: string, part: string): string {
  const from = run.toLowerCase().indexOf(part);
  const to = from + part.length;
  const [before, match, after] = [
    [...run.slice(0, from)].slice(-CHARACTERS_AROUND).join(""),
    run.slice(from, to),
    [...run.slice(to)].slice(0, CHARACTERS_AROUND).join(""),
  ].map(escapeHtml);
  return `${before}<mark>${match}</mark>${after}`;
}
