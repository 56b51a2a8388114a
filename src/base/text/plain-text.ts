/** Frontmatter text is plain, except that backticks mark code. */
import type { Span } from "./diagnostic.ts";

export interface TextPart extends Span {
  code: boolean;
}

/** Two backticks on each side let the code hold single ones. */
const CODE = /(?<!`)(``[^`]+(?:`[^`]+){0,20}``|`[^`]+`)(?!`)/g;

/** Prose and code by turns, starting and ending with prose, which may be empty. Code keeps its backticks. */
export function alternateWithCode(text: string): string[] {
  return text.split(CODE);
}

/** The text with its prose changed, and its code as typed. */
export function mapProse(text: string, change: (prose: string, index: number) => string): string {
  return alternateWithCode(text)
    .map((part, index) => (index % 2 ? part : change(part, index)))
    .join("");
}

/** The text in order, cut into prose and code. A code part excludes its backticks; a lone backtick is prose. */
export function splitCode(text: string): TextPart[] {
  const parts: TextPart[] = [];
  let from = 0;
  for (const { 0: whole, index } of text.matchAll(CODE)) {
    const fence = whole.startsWith("``") ? 2 : 1;
    parts.push({ from, to: index, code: false });
    from = index + whole.length;
    parts.push({ from: index + fence, to: from - fence, code: true });
  }
  parts.push({ from, to: text.length, code: false });
  return parts.filter((part) => part.from < part.to);
}

/** The text as it reads, for places that can't style code. */
export function withoutBackticks(text: string): string {
  return text.replace(CODE, (code) => (code.startsWith("``") ? code.slice(2, -2) : code.slice(1, -1)));
}

/** The prose alone, with a space where code was. */
export function withoutCode(text: string): string {
  return text.replace(CODE, " ");
}

/** Each run of white space and control characters becomes one space. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}
