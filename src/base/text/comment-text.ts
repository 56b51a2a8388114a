import { mapProse } from "./plain-text.ts";
import { markdownText } from "./write-markdown.ts";

/** After each of these, GitLab or GitHub reads a person, an issue, a label, a milestone or an address. */
const SIGIL = /[@#!&%~$^*](?=[\p{L}\p{N}_"])|\bGH-(?=\d)|:(?=\/\/)|\[(?=\w+:)/giu;
const WORD_JOINER = "\u2060";

/**
 * Plain text for a merge-request comment, where it notifies no one and refers to nothing. A backslash would not do:
 * GitHub finds mentions after it has rendered the markdown. It is one line, so it can't start a quick action unless
 * the caller puts it first on a line.
 */
export function commentText(plain: string): string {
  const line = plain.replace(/\s+/g, " ").trim();
  return markdownText(mapProse(line, (prose) => prose.replace(SIGIL, `$&${WORD_JOINER}`)));
}
