import matter from "gray-matter";
import type { Span } from "../../base/text/diagnostic.ts";
import { OLD_LINE_ENDS } from "../../base/yaml/read.ts";

export interface Frontmatter {
  /** The YAML, from the line after the opening `---` to the end of the line before the closing one. */
  yaml: Span;
  bodyFrom: number;
}

const OPENING = /^(\s*)---(.*)/;

/** gray-matter only splits the file here. Its own engines would run JavaScript and turn commits into numbers. */
const NO_ENGINES = { engines: { yaml: () => ({}), javascript: () => ({}) } };

export function splitFrontmatter(text: string): Frontmatter | { span: Span; problem: string } {
  const [opening = "", blank = "", language = ""] = OPENING.exec(text) ?? [];
  const span = { from: blank.length, to: opening.length };
  if (!opening)
    return { span, problem: "This file has no frontmatter. Start it with ---, its fields and another ---." };
  if (!/^\s*(ya?ml)?\s*$/i.test(language)) {
    const problem = `Frontmatter must be YAML, and "${language.trim()}" is never run or read. Open it with --- alone.`;
    return { span, problem };
  }

  if (!text.includes("\n") && text.includes("\r")) return { span, problem: OLD_LINE_ENDS };
  const end = opening.length + lengthOfBlock(text.slice(opening.length));
  const closing = /^\n---[ \t]*(?:\r?\n|$)/.exec(text.slice(end));
  if (!closing) return { span, problem: "This frontmatter never ends. Close it with a line that holds only ---." };
  return { yaml: { from: text.indexOf("\n", opening.length) + 1, to: end + 1 }, bodyFrom: end + closing[0].length };
}

/** gray-matter takes quadratic time over a run of blank lines, so it sees each run filled in up to its last character. */
function lengthOfBlock(afterOpening: string): number {
  return matter(`---\n${afterOpening.replace(/\s(?=\s)/g, ".")}`, NO_ENGINES).matter.length - 1;
}
