/** How text becomes the words of the search index. A record and a query go through the same steps. Also runs in the browser. */
import { foldText } from "../../base/text/fold-text.ts";

/** A run of the scripts that put no spaces between words. */
export const UNSPACED =
  /((?:(?=\p{L})[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]\p{M}*)+)/u;

/** A word, or a name that is joined from several, as `run-loop.ts` is. */
const NAME = /[\p{L}\p{M}\p{N}]+(?:(?:[.-]|_+)[\p{L}\p{M}\p{N}]+)*/gu;
const CAMEL_HUMP = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
/** These come along when a citation is pasted, and move with the code. */
const LINE_NUMBERS = /(?<=\.\w{1,10}`?)(?::\d|#L\d)[\d,:L–-]*/g;
const MOST_TERMS = 30;

/** The index is cut up by a word's first character, so that a search fetches little. */
export const SHARDS = [..."abcdefghijklmnopqrstuvwxyz01234567"];

export function shardOf(word: string): string {
  return /^[a-z]/.test(word) ? word.charAt(0) : String((word.codePointAt(0) ?? 0) % 8);
}

export function partsOf(name: string): string[] {
  return name.split(/[._-]+/);
}

/** Without a dictionary, each character and the next stand for a word. The last one stands alone. */
function pairsIn(run: string): string[] {
  const characters = run.match(/\P{M}\p{M}*/gu) ?? [];
  return characters.map((character, index) => character + (characters[index + 1] ?? ""));
}

export function withoutLineNumbers(text: string): string {
  return text.replace(LINE_NUMBERS, "");
}

function namesIn(text: string): string[] {
  // An import escapes markdown's punctuation, and an editor may turn an id's hyphen into a dash.
  const plain = withoutLineNumbers(text)
    .replace(/\\(?=[_-])/g, "")
    .replace(/\p{Pd}(?=\d)/gu, "-");
  return plain.split(UNSPACED).flatMap((piece) => piece.match(NAME) ?? []);
}

/** Each name is there whole and in its parts, so `this.store.renewLease` is found by "store.renew" and by "lease". */
export function wordsIn(text: string): string[] {
  const words = namesIn(text).flatMap((name) => {
    if (UNSPACED.test(name)) return pairsIn(name);
    const tails = [...name.matchAll(/\./g)].slice(-3).map(({ index }) => name.slice(index + 1));
    return [name, ...tails, ...partsOf(name).flatMap((part) => [part, ...part.split(CAMEL_HUMP)])];
  });
  return [...new Set(words.map(foldText))];
}

export function termsIn(query: string): string[] {
  const terms = namesIn(query).flatMap((name) => {
    const pairs = UNSPACED.test(name) ? pairsIn(name) : [name];
    return pairs.length > 1 ? pairs.slice(0, -1) : pairs;
  });
  return [...new Set(terms.map(foldText))].slice(0, MOST_TERMS);
}

/** The words between a query's quotes, if it is a phrase. */
export function phraseIn(query: string): string | undefined {
  return /^["“](.*\s.*)["”]$/.exec(query)?.[1];
}
