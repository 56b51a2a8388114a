import { withoutFencedCode } from "./code-blocks.ts";
import type { Span } from "./diagnostic.ts";

export const CONFLICT_MESSAGE =
  "A merge conflict was left here. Run `findings resolve`, which keeps both sides' edits. For what it leaves, or once this is committed, combine the two sides and remove git's marker lines.";

/** `=======` is left out, since it may underline a heading. */
const MARKER = /^(?:<{7}(?: .*)?|\|{7} [^|\r\n]+|>{7} (?:Stashed changes|(?:parent of )?[^\s>]+(?: \(.*\))?))$/m;

/** The first of git's conflict markers, in YAML or markdown. One in a code block counts only with `inCode`. */
export function findConflictMarker(text: string, { inCode = false } = {}): Span | undefined {
  const match = MARKER.test(text) ? MARKER.exec(inCode ? text : withoutFencedCode(text)) : null;
  return match ? { from: match.index, to: match.index + match[0].length } : undefined;
}
