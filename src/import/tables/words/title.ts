import { topLevel } from "./brackets.ts";

/** A sentence of up to this length is a title as it is. */
export const LONGEST_TITLE = 200;
/** One with no clause to stop at stays whole up to this length. */
const LONGEST_SENTENCE = 300;
const SHORTEST_CLAUSE = 30;

/** Where a whole statement ends, and another starts. */
const CLAUSE_END = /[;:] | [—–] |, (?:so|which|because|while|but|although) /g;
const QUOTED = /"[^"]+"|“[^”]+”|‘[^’]+’|(?<![\w)])'[^']+'(?!\w)/g;

/** A title from plain text: its first sentence, or as many of a long one's whole clauses as fit. */
export function deriveTitle(description: string): { title: string; isCut: boolean } {
  const opening = description.trim().slice(0, 1000).split("\n")[0] ?? "";
  const text = opening.replace(/^(?:\([^()]*\)|Duplicate of [\w-]+\.)\s+(?=\S)/, "").replace(/\s+/g, " ");
  const stop = outlineOf(text).search(/(?<!\b(?:e\.g|i\.e|vs|etc|cf|incl))\.(?: |$)|(?<=[?!]) |。/);
  const sentence = stop > 0 ? text.slice(0, stop) : text;
  const title = sentence.length <= LONGEST_TITLE ? sentence : shorten(sentence);
  return { title, isCut: title !== sentence };
}

/** The text with code, brackets and quotations blanked out, so that no cut falls within them. */
function outlineOf(text: string): string {
  return topLevel(text).replace(QUOTED, (quotation) => "_".repeat(quotation.length));
}

function shorten(sentence: string): string {
  const outline = outlineOf(sentence);
  const ends = [...outline.matchAll(CLAUSE_END)].map(({ index }) => index).filter((at) => at >= SHORTEST_CLAUSE);
  const end = ends.findLast((at) => at <= LONGEST_TITLE) ?? ends[0] ?? sentence.length;
  if (end <= LONGEST_SENTENCE) return sentence.slice(0, end);
  const aside = / \(_+\)/.exec(outline);
  if (aside) return shorten(sentence.slice(0, aside.index) + sentence.slice(aside.index + aside[0].length));
  // A quotation or a piece of code stays whole.
  const space = outline.indexOf(" ", LONGEST_TITLE);
  if (space < 0 && outline !== sentence) return sentence;
  return `${space < 0 ? [...sentence].slice(0, LONGEST_TITLE).join("") : sentence.slice(0, space)}…`;
}

/** Whether two titles seem to name the same thing: most words of the shorter are in the other, or `closely`, of each. */
export function isSameSubject(a: string, b: string, { closely = false } = {}): boolean {
  if (a.trim().toLowerCase() === b.trim().toLowerCase()) return a.trim() !== "";
  const [these, those] = [stemsOf(a), stemsOf(b)];
  const shared = [...these].filter((stem) => those.has(stem)).length;
  const needed = closely ? Math.max(these.size, those.size) * 0.7 : Math.min(these.size, those.size) / 2;
  return shared >= 2 && shared > needed;
}

function stemsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}]){3,}/gu) ?? [];
  const telling = words.filter((word) => !/^(?:the|and|for|not|are|with|when|that|from|use)$/.test(word));
  return new Set(telling.map((word) => word.replace(/s$/, "").slice(0, 5)));
}
