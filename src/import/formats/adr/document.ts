/** An ADR's title and metadata, whether they stand in frontmatter, in a list under the title or in a section. */
import { markdownToMdast } from "satteri";
import type { Source, Span } from "../../../base/text/diagnostic.ts";
import { MARKDOWN_FEATURES } from "../../../base/text/markdown.ts";
import { readFrontmatter } from "../markdown/frontmatter.ts";
import { splitRow } from "../markdown/pipes.ts";
import { plainText } from "../markdown/text.ts";

/** `key` is in lower case, and `span` is where the body says it. */
type Metadata = { key: string; value: unknown; span?: Span };
type Block = Span & { type: string; text: string; depth?: number };
type Section = Span & { heading?: Block; name: string; blocks: Block[] };

export type AdrDocument = ReturnType<typeof readAdr>;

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

/**
 * `markdown` is all after the frontmatter. `entries` fill fields, `labelled` also has the values that only stay in the
 * body, and `relations` are the passages that may state one.
 */
export function readAdr(source: Source) {
  const { markdown, fields } = readFrontmatter(source);
  const keyOf = (label: string): string => label.toLowerCase().replace(/^(\w+ed)[-_]?by$/, "$1 by");
  const entries = fields.map(([label, value]): Metadata => ({ key: keyOf(label), value }));
  const sections = splitSections(markdown);
  // The status and the date may stand above the title.
  const first = sections.find(({ heading, name }) => heading && !METADATA_HEADING.test(name));
  const title = first && (first.heading?.depth === 1 ? PART_NAME : PART).test(first.name) ? undefined : first;

  // Further down, a `status:` line is an example or a quotation.
  const opening = sections
    .filter((section) => section === title || !section.heading || /^metadata$/i.test(section.name))
    .flatMap(({ blocks }) => blocks.filter(({ type }) => ["list", "paragraph", "table", "blockquote"].includes(type)));
  const openingLines = opening.flatMap(readEntries);
  const labelled = [...entries, ...openingLines];
  entries.push(...openingLines.filter(({ key }) => ENTRY_KEYS.test(key)));
  const relations = opening.map(({ text }) => withoutComments(text));

  for (const section of sections) {
    if (!section.heading || section === title) continue;
    const typed = section.heading.text.replace(/[*]|\n[=-]+\s*$/g, "");
    const [, name = "", inline = ""] = /^[^\p{L}]*([^:]*):? ?(.*)$/su.exec(typed) ?? [];
    const key = name.trim().toLowerCase();
    const text = `${inline}\n${withoutComments(markdown.slice(section.heading.to, section.to))}`;
    const lines = text.split("\n").flatMap((line) => line.replace(/^\s*[-*+] /, "").trim() || []);
    if (/^(?:status|links|related|more information)/.test(key)) relations.push(text);
    if (/^(?:supersede[sd]|amend(?:s|ed)|replace[sd])(?: by)?$/.test(key))
      relations.push(`${key}:${text.trimEnd()}`, text);
    const isMetadata = (key === "status" || key === "date") && !entries.some((entry) => entry.key === key);
    const value = (key === "status" && lines.findLast((line) => OUTCOME.test(line))) || lines[0];
    if (isMetadata && value) entries.push({ key, value, span: lines.length === 1 ? section : undefined });
    // A section of prose under "Confidentiality" discusses it, where a few words state it.
    if (value && !lines[1] && value.length < 30) labelled.push({ key, value });
  }
  return { markdown, title, entries, labelled, relations };
}

/** The first has no heading. */
function splitSections(markdown: string): Section[] {
  const root = markdownToMdast(markdown, { features: MARKDOWN_FEATURES });
  let section: Section = { from: 0, to: markdown.length, name: "", blocks: [] };
  const sections = [section];
  for (const node of "children" in root ? root.children : []) {
    const [from = 0, to = 0] = [node.position?.start.offset, node.position?.end.offset];
    const block = { type: node.type, from, to, text: markdown.slice(from, to) };
    if (node.type === "heading") {
      const name = plainText(block.text.replace(/^#+ *|\n[=-]+\s*$| #+$/g, ""), { addresses: false });
      section.to = from;
      section = { from, to: markdown.length, heading: { ...block, depth: node.depth }, name, blocks: [] };
      sections.push(section);
    } else section.blocks.push(block);
  }
  return sections;
}

/** Its labelled lines, or the one row of a table that has the labels for its header. */
function readEntries({ type, text, from }: Block): Metadata[] {
  const cellsIn = (row: string): string[] => splitRow(row.trim()).map((cell) => cell.replaceAll("*", "").trim());
  const [labels = [], , values = []] = type === "table" ? text.split("\n", 3).map(cellsIn) : [];
  if (labels.filter((label) => /^(?:status|date|authors?|deciders?|owners?)$/i.test(label)).length > 1)
    return labels.map((label, at) => ({ key: label.toLowerCase(), value: values[at] ?? "" }));

  // An indented line goes on with the one before.
  return [...text.matchAll(/.+(?:\n +(?![-*+] )\S.*)*/g)].flatMap(({ 0: line, index }) => {
    const parts = line.replace(/\n +/g, " ").split(NEXT_ENTRY);
    const span = type === "table" || parts[1] ? undefined : { from: from + index, to: from + index + line.length + 1 };
    return parts.map((part) => {
      const [, name = "", value = ""] = ENTRY.exec(part) ?? [];
      return {
        key: name.toLowerCase(),
        value: withoutComments(value)
          .replace(/\|\s*$/, "")
          .trim(),
        span,
      };
    });
  });
}

/** One that never ends is kept as text. Matching it too spares a search to the end from each later `<!--`. */
function withoutComments(markdown: string): string {
  return markdown.replace(/<!--.*?(-->|$)/gs, (comment, closing) => (closing ? "" : comment));
}
