/** Frontmatter text is plain, except that backticks mark code. */
import type { Span } from "./diagnostic.ts";

export interface TextPart extends Span {
  code: boolean;
}

/** Two backticks on each side let the code hold single ones. */
const CODE = /(?<!`)(?:``[^`]+(?:`[^`]+){0,20}``|`[^`]+`)(?!`)/g;

/** The text in order, cut into prose and code. A code part excludes its backticks; a lone backtick is prose. */
export function splitCode(text: string): TextPart[] {
  if (text && !text.includes("`")) return [{ from: 0, to: text.length, code: false }];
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
  return splitCode(text)
    .map(({ from, to }) => text.slice(from, to))
    .join("");
}
