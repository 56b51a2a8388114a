/** A GFM page from plain text. remark knows what needs escaping where. */
import type { Heading, Html, List, PhrasingContent, RootContent, Table } from "mdast";
import remarkGfm from "remark-gfm";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { splitCode } from "../base/text/plain-text.ts";

/** Aligned pipes would pad every row to the longest evidence. */
const writer = unified().use(remarkGfm, { tablePipeAlign: false }).use(remarkStringify, { bullet: "-" });

export function page(children: RootContent[]): string {
  return writer.stringify({ type: "root", children });
}

export function heading(depth: Heading["depth"], plain: string): Heading {
  return { type: "heading", depth, children: phrasing(plain) };
}

export function list(items: string[]): List {
  return {
    type: "list",
    spread: false,
    children: items.map((item) => ({ type: "listItem", children: [{ type: "paragraph", children: phrasing(item) }] })),
  };
}

/** The first row is the header. */
export function table(rows: PhrasingContent[][][]): Table {
  return {
    type: "table",
    children: rows.map((cells) => ({
      type: "tableRow",
      children: cells.map((children) => ({ type: "tableCell", children })),
    })),
  };
}

/** What is markdown already, which remark passes through as it would HTML. */
export function asWritten(markdown: string): Html[] {
  return markdown ? [{ type: "html", value: markdown }] : [];
}

/** Plain text, line by line. Code keeps its backticks as typed, after `writeCode` has fitted it to its place. */
export function phrasing(plain: string, writeCode = (typed: string): string => typed): PhrasingContent[] {
  return plain.split("\n").flatMap((line, index) => {
    const nodes: PhrasingContent[] = asWritten(index > 0 ? "<br>" : "");
    let position = 0;
    for (const { from, to } of splitCode(line).filter(({ code }) => !code)) {
      nodes.push(...asWritten(writeCode(line.slice(position, from))), { type: "text", value: line.slice(from, to) });
      position = to;
    }
    return [...nodes, ...asWritten(writeCode(line.slice(position)))];
  });
}
