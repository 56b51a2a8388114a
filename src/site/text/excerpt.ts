import { escapeHtml } from "./html.ts";

/** In a record's indexed content, what follows this word is there to be found, not shown. */
export const END_OF_TEXT = "¶";

const WORDS_BEFORE = 6;
const WORDS_SHOWN = 22;

interface Match {
  /** The title, and then the text. */
  content: string;
  /** The indexes of the words that Pagefind matched. */
  locations: number[];
  meta: { title?: string };
}

/** The words around the first match after the title. Made from plain text, so that a record's text stays text. */
export function excerptHtml({ content, locations, meta }: Match, term: string): string {
  const all = content.split(/\s+/);
  const [from, to] = [meta.title?.split(/\s+/).length ?? 0, all.lastIndexOf(END_OF_TEXT)];
  const typed = term
    .toLowerCase()
    .split(/\s+/)
    .filter((word) => word.length > 3);
  const words = all.slice(from, to).map((word, index) => ({
    html: escapeHtml(word),
    matches: locations.includes(from + index) || typed.some((each) => word.toLowerCase().includes(each)),
  }));
  const start = Math.max(0, words.findIndex(({ matches }) => matches) - WORDS_BEFORE);
  const shown = words
    .slice(start, start + WORDS_SHOWN)
    .map(({ html, matches }) => (matches ? `<mark>${html}</mark>` : html));
  return (start > 0 ? "… " : "") + shown.join(" ");
}
