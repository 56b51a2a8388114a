/** Markdown from a syntax tree. remark knows what needs escaping where. */
import type { RootContent } from "mdast";
import remarkGfm from "remark-gfm";
import remarkStringify from "remark-stringify";
import { unified } from "unified";

const writer = unified()
  // Aligned pipes would pad every row to the longest cell.
  .use(remarkGfm, { tablePipeAlign: false })
  // Not every renderer takes a backslash for a line break.
  .use(remarkStringify, { bullet: "-", incrementListMarker: false, handlers: { break: () => "  \n" } });

export function writeMarkdown(children: RootContent[]): string {
  return writer.stringify({ type: "root", children }).trimEnd();
}
