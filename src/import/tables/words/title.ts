import { topLevel } from "./brackets.ts";

export const LONGEST_TITLE = 100;

/** Where a sentence may be cut, best first, and the least that must be left of it. */
const CLAUSE_BREAKS: [RegExp, number][] = [
  [/[;:] | [—–] |, (?:so|which|because|while|but|although) /g, 30],
  [/ → |,? (?:because|although|whereas|while|so that|instead of|rather than|even|when|whenever|unless) |, and /g, 40],
  [/, | (?:and|but|so|then|if|until|after|before|without|where|which|that) /g, 45],
];
const DANGLING = /(?: (?:a|an|the|and|or|of|to|in|on|with|for|that|is|only|[^\w"'`”’)]))+$|[ ,;:]+$/;
const QUOTED = /"[^"]+"|“[^”]+”|‘[^’]+’|(?<![\w)])'[^']+'(?!\w)/g;

/** A title from plain text: its first sentence, or as many of that sentence's clauses as fit. */
export function deriveTitle(description: string): { title: string; isCut: boolean } {
  const opening = description.trim().slice(0, 1000).split("\n")[0] ?? "";
  const text = opening.replace(/^(?:\([^()]*\)|Duplicate of [\w-]+\.)\s+(?=\S)/, "").replace(/\s+/g, " ");
  const stop = outlineOf(text).search(/(?<!\b(?:e\.g|i\.e|vs|etc|cf|incl))\.(?: |$)|(?<=[?!]) |。/);
  const sentence = stop > 0 ? text.slice(0, stop) : text;
  if (sentence.length <= LONGEST_TITLE) return { title: sentence, isCut: false };
  return { title: shorten(withoutParentheses(sentence)), isCut: true };
}

/** The text with code, brackets and quotations blanked out, so that no cut falls within them. */
function outlineOf(text: string): string {
  return topLevel(text).replace(QUOTED, (quotation) => "_".repeat(quotation.length));
}

/** In brackets, or between commas after a short subject, where a cut would leave the title with no verb. */
function withoutParentheses(sentence: string): string {
  const asides = [...outlineOf(sentence).matchAll(/ \(_*\)|(?<=^\S+(?: \S+)?), (?:and|which|like) [^,;:]+,(?= )/g)];
  return asides.reduceRight(
    (text, { 0: aside, index }) => text.slice(0, index) + text.slice(index + aside.length),
    sentence,
  );
}

function shorten(sentence: string): string {
  if (sentence.length <= LONGEST_TITLE) return sentence;
  const outline = outlineOf(sentence);
  for (const [pattern, shortest] of CLAUSE_BREAKS) {
    const cut = [...outline.matchAll(pattern)].findLast(({ index }) => index >= shortest && index <= LONGEST_TITLE);
    if (cut) return sentence.slice(0, cut.index).replace(DANGLING, "");
  }

  // A long quotation or piece of code stays whole, though the title is then longer than usual.
  const before = outline.lastIndexOf(" ", LONGEST_TITLE - 1);
  const space = before >= 30 ? before : outline.indexOf(" ", LONGEST_TITLE - 1);
  if (space < 0 && outline !== sentence) return sentence;
  const words = space < 0 ? [...sentence].slice(0, LONGEST_TITLE - 1).join("") : sentence.slice(0, space);
  return `${words.replace(DANGLING, "")}…`;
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
  const words = text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  const telling = words.filter((word) => !/^(?:the|and|for|not|are|with|when|that|from|use)$/.test(word));
  return new Set(telling.map((word) => word.replace(/s$/, "").slice(0, 5)));
}
