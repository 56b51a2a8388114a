import hljs from "highlight.js/lib/common";
import { escapeHtml } from "./html.ts";

export type Highlight = typeof highlight;

/** Some grammars take quadratic time, and a pasted log reads no better in colour. */
const LONGEST_COLOURED = 20_000;

/**
 * Code as HTML, coloured by classes, since the Content-Security-Policy allows no style attribute. `name` is that of a
 * language, or a file's path.
 */
export function highlight(code: string, name: string): string {
  const language = name.replace(/.*[./]/s, "");
  if (code.length > LONGEST_COLOURED || !hljs.getLanguage(language)) return escapeHtml(code);
  return hljs.highlight(code, { language, ignoreIllegals: true }).value;
}
