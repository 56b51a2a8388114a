/** The parts of a GFM page, from plain text. */
import type { Heading, List, PhrasingContent, RootContent, Table } from "mdast";
import { asWritten, phrasing, writeMarkdown } from "../base/text/write-markdown.ts";

export function page(children: RootContent[]): string {
  return `${writeMarkdown(children)}\n`;
}

export function heading(depth: Heading["depth"], plain: string): Heading {
  return { type: "heading", depth, children: lines(plain) };
}

export function list(items: string[]): List {
  return {
    type: "list",
    spread: false,
    children: items.map((item) => ({ type: "listItem", children: [{ type: "paragraph", children: lines(item) }] })),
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

/** Plain text with its line breaks, as a cell or a heading can hold it. */
export function lines(plain: string, writeCode?: (typed: string) => string): PhrasingContent[] {
  return plain
    .split("\n")
    .flatMap((line, index) => [...asWritten(index > 0 ? "<br>" : ""), ...phrasing(line, writeCode)]);
}
