import { topLevel } from "./brackets.ts";

export const LONGEST_TITLE = 100;
const SHORTEST_CLAUSE = 30;

/** A title from plain text: its first sentence, or as many of that sentence's clauses or words as fit. */
export function deriveTitle(description: string): string {
  const opening = description.trim().slice(0, 1000).split("\n")[0] ?? "";
  const text = opening.replace(/^\([^()]*\)\s+(?=\S)/, "").replace(/\s+/g, " ");
  const outline = topLevel(text);
  const stop = outline.search(/(?<!\b(?:e\.g|i\.e|vs|etc|cf))\.(?: |$)|(?<=[?!]) |。/);
  const sentence = stop > 0 ? text.slice(0, stop) : text;
  if (sentence.length <= LONGEST_TITLE) return sentence;

  const breaks = [...outline.slice(0, LONGEST_TITLE + 2).matchAll(/[;:] | [—–] |, (?:so|which|because|while) /g)];
  const clause = breaks.findLast(({ index }) => index >= SHORTEST_CLAUSE && index <= LONGEST_TITLE);
  if (clause) return text.slice(0, clause.index);

  const space = outline.lastIndexOf(" ", LONGEST_TITLE - 1);
  const cut = space >= SHORTEST_CLAUSE ? text.slice(0, space) : text.slice(0, LONGEST_TITLE - 1);
  return `${cut.replace(/(?: (?:a|an|the|and|or|of|to|in|on|with|for|that|is))+$|[\uD800-\uDBFF]$/, "").replace(/[ ,;:]+$/, "")}…`;
}
