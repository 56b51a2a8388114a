/** An ADR's title and metadata, whether they stand in frontmatter, in a list under the title or in a section. */
import type { Nodes, RootContent } from "mdast";
import { markdownToMdast } from "satteri";
import type { Source, Span } from "../../../base/text/diagnostic.ts";
import { MARKDOWN_FEATURES } from "../../../base/text/markdown.ts";
import { readFrontmatter } from "../markdown/frontmatter.ts";
import { splitRow } from "../markdown/pipes.ts";
import { plainText } from "../markdown/text.ts";

/** `key` is in lower case. */
interface Metadata {
  key: string;
  value: unknown;
  /** Where the body says it. */
  span?: Span;
}

export interface AdrDocument {
  /** All after the frontmatter. */
  markdown: string;
  title?: { text: string; span: Span };
  entries: Metadata[];
  /** The text under the title, Status and Links, which may state relations. */
  relations: string[];
}

const ENTRY =
  /^[ \t]*(?:[-*+] +|> *|\| *)?[*_]{0,2}([A-Za-z][A-Za-z -]{1,20}?) *(?::[*_]{0,2}|(?:[*_]{1,2} *)?[:|])(.*)$/;
/** Between the two halves of `**Status:** Accepted · **Date:** 2026-01-02`. */
const NEXT_ENTRY = / [·•|] (?=[*_]{0,2}[A-Z][a-z]+[*_]{0,2}:)/;
/** A status section may be a history, which starts with the proposal. */
const OUTCOME = /^[*_]{0,2}(?:accepted|rejected|deprecated)\b/i;
const ENTRY_KEYS = /^(?:status|date|tags|supersedes|amends|(?:superseded|amended|replaced) by)$/;

const METADATA_HEADING = /^[^\p{L}]*(?:status|date|metadata)(?::.*)?$/iu;
const PART = /^(?:context|decision)\b[\w ]{0,25}$/i;
const PART_NAME = /^(?:context(?: and problem statement)?|decision(?: outcome)?)$/i;

export function readAdr(source: Source): AdrDocument {
  const { markdown, fields } = readFrontmatter(source);
  const entries = fields.map(
    ([key, value]): Metadata => ({ key: key.toLowerCase().replace(/^(\w+ed)[-_]?by$/, "$1 by"), value }),
  );
  const document: AdrDocument = { markdown, entries, relations: [] };
  const root = markdownToMdast(markdown, { features: MARKDOWN_FEATURES });
  const nodes: RootContent[] = "children" in root ? root.children : [];

  const headings = nodes.filter(({ type }) => type === "heading");
  const nameOf = (heading: Nodes): string =>
    plainText(textOf(markdown, heading).replace(/^#+ *|\n[=-]+\s*$| #+$/g, ""), { addresses: false });
  // The status and the date may stand above the title.
  const title = headings.find((heading) => !METADATA_HEADING.test(nameOf(heading)));
  const isTitle =
    title?.type === "heading" && (title.depth === 1 ? !PART_NAME.test(nameOf(title)) : !PART.test(nameOf(title)));
  if (isTitle) document.title = { text: nameOf(title), span: spanOf(title) };

  // Further down, a `status:` line is an example or a quotation.
  const linesUnder = (heading?: RootContent): RootContent[] => {
    const next = headings[heading ? headings.indexOf(heading) + 1 : 0];
    return nodes.slice(heading ? nodes.indexOf(heading) + 1 : 0, next && nodes.indexOf(next));
  };
  const heads = headings.filter((heading) => (isTitle && heading === title) || /^metadata$/i.test(nameOf(heading)));
  const opening = [undefined, ...heads].flatMap(linesUnder);
  for (const node of opening.filter(({ type }) => ["list", "paragraph", "table", "blockquote"].includes(type))) {
    const [labels = [], values = []] = cellsIn(markdown, node);
    const isOneRow = labels.filter((label) => /^(?:status|date|authors?|deciders?|owners?)$/i.test(label)).length > 1;
    if (isOneRow) {
      for (const [at, label] of labels.entries())
        if (ENTRY_KEYS.test(label.toLowerCase())) entries.push({ key: label.toLowerCase(), value: values[at] ?? "" });
      continue;
    }
    document.relations.push(withoutComments(textOf(markdown, node)));
    // An indented line goes on with the one before.
    for (const { 0: line, index } of textOf(markdown, node).matchAll(/.+(?:\n +(?![-*+] )\S.*)*/g)) {
      const parts = line.replace(/\n +/g, " ").split(NEXT_ENTRY);
      const from = spanOf(node).from + index;
      const span = node.type === "table" || parts.length > 1 ? undefined : { from, to: from + line.length + 1 };
      for (const part of parts) {
        const [, name = "", value = ""] = ENTRY.exec(part) ?? [];
        const key = name.toLowerCase();
        const words = withoutComments(value).replace(/\|\s*$/, "");
        if (ENTRY_KEYS.test(key)) entries.push({ key, value: words.trim(), span });
      }
    }
  }

  for (const [index, heading] of headings.entries()) {
    if (isTitle && heading === title) continue;
    const [, name = "", inline] =
      /^[^\p{L}]*([^:]*):? ?(.*)$/su.exec(textOf(markdown, heading).replace(/[*]|\n[=-]+\s*$/g, "")) ?? [];
    const key = name.trim().toLowerCase();
    const span = { from: spanOf(heading).from, to: headings[index + 1]?.position?.start.offset ?? markdown.length };
    const text = `${inline ?? ""}\n${withoutComments(markdown.slice(spanOf(heading).to, span.to))}`;
    const lines = text
      .split("\n")
      .map((line) => line.replace(/^\s*[-*+] /, "").trim())
      .filter(Boolean);
    if (/^(?:status|links|related|more information)/.test(key)) document.relations.push(text);
    if (/^(?:supersede[sd]|amend(?:s|ed)|replace[sd])(?: by)?$/.test(key))
      document.relations.push(`${key}:${text.trimEnd()}`, text);
    const isMetadata = (key === "status" || key === "date") && !entries.some((entry) => entry.key === key);
    const value = (key === "status" && lines.findLast((line) => OUTCOME.test(line))) || lines[0];
    if (isMetadata && value) entries.push({ key, value, span: lines.length === 1 ? span : undefined });
  }
  return document;
}

function cellsIn(markdown: string, node: RootContent): string[][] {
  const rows = node.type === "table" ? node.children.map((row) => splitRow(textOf(markdown, row).trim())) : [];
  return rows.map((cells) => cells.map((cell) => cell.replaceAll("*", "").trim()));
}

/** One that never ends is kept as text. Matching it too spares a search to the end from each later `<!--`. */
function withoutComments(markdown: string): string {
  return markdown.replace(/<!--.*?(-->|$)/gs, (comment, closing) => (closing ? "" : comment));
}

function spanOf({ position }: Nodes): Span {
  return { from: position?.start.offset ?? 0, to: position?.end.offset ?? 0 };
}

function textOf(markdown: string, node: Nodes): string {
  const { from, to } = spanOf(node);
  return markdown.slice(from, to);
}
