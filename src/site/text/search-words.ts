/** How text becomes the words of the search index. A record and a query must go through the same steps. */

/** A run of the scripts that put no spaces between words. */
export const UNSPACED =
  /((?:(?=\p{L})[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]\p{M}*)+)/u;

/** Without a dictionary, each character and the next stand for a word. The last one stands alone. */
function pairsIn(run: string): string[] {
  const characters = run.match(/\P{M}\p{M}*/gu) ?? [];
  return characters.map((character, index) => character + (characters[index + 1] ?? ""));
}

/** The words that hide in a text's runs without spaces, which Pagefind would index whole. */
export function wordsInRuns(text: string): string[] {
  if (!UNSPACED.test(text)) return [];
  const parts = text.split(/\s+/).flatMap((word) => (UNSPACED.test(word) ? word.split(UNSPACED) : []));
  return [...new Set(parts.flatMap((part) => (UNSPACED.test(part) ? pairsIn(part) : part || [])))];
}

/** A query's words, without the quotes, brackets and line numbers that come along when a name is pasted. */
export function typedWords(query: string): string[] {
  const words = query
    .toLowerCase()
    .replace(/(?<=\.\w+`?)(?::\d|#L\d)\S*/gi, "")
    .split(/\s+/)
    .flatMap((word) => word.split(UNSPACED))
    .map((word) => word.replace(/^[^\p{L}\p{N}_]+|[^\p{L}\p{M}\p{N}_]+$/gu, ""));
  return [...new Set(words.filter(Boolean))];
}

/** What to ask Pagefind for one typed word. It drops a query's punctuation, but keeps symbols that its index lacks. */
export function indexedForm(word: string): string {
  if (!UNSPACED.test(word)) return word.replace(/\p{S}/gu, "");
  const pairs = pairsIn(word);
  return (pairs.length > 1 ? pairs.slice(0, -1) : pairs).join(" ");
}
