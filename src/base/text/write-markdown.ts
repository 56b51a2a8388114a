/** Writes markdown with remark, which knows what needs escaping where. The browser has markdown-text.ts instead. */
import type { Html, PhrasingContent, RootContent } from "mdast";
import remarkGfm from "remark-gfm";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { alternateWithCode } from "./plain-text.ts";

/** An address links by itself, and would show a backslash. */
const ADDRESS = /(\bhttps?:\/\/[\w./~?&=#%+:@-]*[a-z\d/])/i;

/** `escaped` are characters to escape beside those that markdown itself needs. */
function createWriter(escaped: string) {
  const unsafe = [...escaped].map((character) => ({ character }));
  // Not every renderer takes a backslash for a line break.
  const handlers = { break: () => "  \n" };
  return (
    unified()
      // Aligned pipes would pad every row to the longest cell.
      .use(remarkGfm, { tablePipeAlign: false })
      .use(remarkStringify, { bullet: "-", incrementListMarker: false, handlers, unsafe })
  );
}

const writer = createWriter("");
/** Text that is written by itself may go into a link or a table's cell. The hosts read `$…$` as a formula. */
const textWriter = createWriter("]|$");

export function writeMarkdown(children: RootContent[]): string {
  return writer.stringify({ type: "root", children }).trimEnd();
}

/** What is markdown already, which remark passes through as it would HTML. */
export function asWritten(markdown: string): Html[] {
  return markdown ? [{ type: "html", value: markdown }] : [];
}

/** A line of plain text. Code keeps its backticks as typed, after `writeCode` has fitted it to its place. */
export function phrasing(line: string, writeCode = (typed: string): string => typed): PhrasingContent[] {
  return alternateWithCode(line).flatMap((value, index): PhrasingContent[] => {
    if (index % 2) return asWritten(writeCode(value));
    return value ? [{ type: "text", value }] : [];
  });
}

/** Markdown that shows as typed, except that `code` stays code. */
export function markdownText(plain: string): string {
  const withAddresses = (node: PhrasingContent): PhrasingContent[] =>
    node.type === "text"
      ? node.value.split(ADDRESS).flatMap((value, index) => (value ? { type: index % 2 ? "html" : "text", value } : []))
      : [node];
  // remark would join a line that opens with code to the one before it.
  return plain.replace(/\S(?:.*\S)?/g, (line) =>
    textWriter
      .stringify({ type: "root", children: [{ type: "paragraph", children: phrasing(line).flatMap(withAddresses) }] })
      .trimEnd(),
  );
}
