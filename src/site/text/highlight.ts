import { posix } from "node:path";
import hljs from "highlight.js/lib/common";
import { escapeHtml } from "./html.ts";

export type Highlight = typeof highlight;

/** Code as HTML, coloured by classes, since the Content-Security-Policy allows no style attribute. */
export function highlight(code: string, path: string): string {
  const language = posix.extname(path).slice(1) || posix.basename(path);
  return hljs.getLanguage(language) ? hljs.highlight(code, { language, ignoreIllegals: true }).value : escapeHtml(code);
}
