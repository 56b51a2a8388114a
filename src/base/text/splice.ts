import type { Span } from "./diagnostic.ts";

/** A stretch of a text, and what takes its place. */
export interface Splice extends Span {
  text: string;
}

/** Splices at one offset keep their order, and two removals may overlap. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let [result, position] = ["", 0];
  for (const splice of splices.toSorted((a, b) => a.from - b.from)) {
    result += text.slice(position, splice.from) + splice.text;
    position = Math.max(position, splice.to);
  }
  return result + text.slice(position);
}

/** What new lines should end with: the same as the text's first. */
export function lineEndOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? "\n";
}
