/** An ADR's title and metadata, whether they stand in frontmatter, in a list under the title or in a section. */
import type { Nodes, RootContent } from "mdast";
import { markdownToMdast } from "satteri";
import { isMapping } from "../../../../schema/values.ts";
import { splitFrontmatter } from "../../../catalogue/load/frontmatter.ts";
import { diagnose, type Source, type Span } from "../../../text/diagnostic.ts";
import { refuseDeepNesting } from "../../../text/limits.ts";
import { MARKDOWN_FEATURES } from "../../../text/markdown.ts";
import { readYaml } from "../../../yaml/read.ts";
import { refusal } from "../../pipeline/draft.ts";
import { plainText } from "../markdown/text.ts";

/** `key` is in lower case. */
export interface Entry {
  key: string;
  value: unknown;
  /** Where the body says it. */
  span?: Span;
}

export interface AdrDocument {
  /** All after the frontmatter. */
  markdown: string;
  title?: { text: string; span: Span };
  entries: Entry[];
  /** The lines under the title, Status and Links, which may state relations. */
  relations: string[];
}

const ENTRY =
  /^[ \t]*(?:[-*+] +|> *|\| *)?[*_]{0,2}([A-Za-z][A-Za-z -]{1,20}?) *(?::[*_]{0,2}|(?:[*_]{1,2} *)?[:|])(.*)$/;
/** Between the two halves of `**Status:** Accepted · **Date:** 2026-01-02`. */
const NEXT_ENTRY = / [·•|] (?=[*_]{0,2}[A-Z][a-z]+[*_]{0,2}:)/;
/** A status section may be a history, which starts with the proposal. */
const OUTCOME = /^[*_]{0,2}(?:accepted|rejected|deprecated)\b/i;
const ENTRY_KEYS = /^(?:status|date|tags|supersedes|amends|(?:superseded|amended|replaced) by)$/;

export function readAdr(source: Source): AdrDocument {
  const tooDeep = refuseDeepNesting(source);
  if (tooDeep.length > 0) throw refusal(tooDeep);
  const { markdown, entries } = readFrontmatter(source);
  const document: AdrDocument = { markdown, entries, relations: [] };
  const root = markdownToMdast(markdown, { features: MARKDOWN_FEATURES });
  const nodes: RootContent[] = "children" in root ? root.children : [];

  const headings = nodes.filter(({ type }) => type === "heading");
  const nameOf = (heading: Nodes): string =>
    plainText(textOf(markdown, heading).replace(/^#+ *|\n[=-]+\s*$| #+$/g, ""), { addresses: false });
  const [first] = headings;
  if (
    first?.type === "heading" &&
    (first.depth === 1 || !/^(?:status|date|context|decision)\b[\w ]{0,25}$/i.test(nameOf(first)))
  ) {
    document.title = { text: nameOf(first), span: spanOf(first) };
    headings.shift();
  }

  // Further down, a `status:` line is an example or a quotation.
  const opening = nodes.slice(0, headings[0] ? nodes.indexOf(headings[0]) : undefined);
  for (const node of opening.filter(({ type }) => ["list", "paragraph", "table", "blockquote"].includes(type))) {
    // An indented line goes on with the one before.
    for (const { 0: line, index } of textOf(markdown, node).matchAll(/.+(?:\n +(?![-*+] )\S.*)*/g)) {
      const parts = line.replace(/\n +/g, " ").split(NEXT_ENTRY);
      const from = spanOf(node).from + index;
      const span = node.type === "table" || parts.length > 1 ? undefined : { from, to: from + line.length + 1 };
      for (const part of parts) {
        const [, name = "", value = ""] = ENTRY.exec(part) ?? [];
        const key = name.toLowerCase();
        if (ENTRY_KEYS.test(key))
          entries.push({
            key,
            value: withoutComments(value)
              .replace(/\|\s*$/, "")
              .trim(),
            span,
          });
        else document.relations.push(part.replace(/^[-*+>] /, ""));
      }
    }
  }

  for (const [index, heading] of headings.entries()) {
    const [, key = "", inline] = /^([^:]*):? ?(.*)$/s.exec(nameOf(heading).toLowerCase()) ?? [];
    const span = { from: spanOf(heading).from, to: headings[index + 1]?.position?.start.offset ?? markdown.length };
    const lines = [inline ?? "", ...withoutComments(markdown.slice(spanOf(heading).to, span.to)).split("\n")]
      .map((line) => line.replace(/^\s*[-*+] /, "").trim())
      .filter(Boolean);
    if (/^(?:status|links|related|more information)/.test(key)) document.relations.push(...lines);
    const isMetadata = (key === "status" || key === "date") && !entries.some((entry) => entry.key === key);
    const value = (key === "status" && lines.findLast((line) => OUTCOME.test(line))) || lines[0];
    if (isMetadata && value) entries.push({ key, value, span: lines.length === 1 ? span : undefined });
  }
  return document;
}

function readFrontmatter(source: Source): Pick<AdrDocument, "markdown" | "entries"> {
  const { text } = source;
  if (!/^\s*---/.test(text)) return { markdown: text, entries: [] };
  const frontmatter = splitFrontmatter(text);
  if ("problem" in frontmatter)
    throw refusal(diagnose(source, frontmatter.span, "error", "frontmatter", frontmatter.problem));

  const { from, to } = frontmatter.yaml;
  const reading = readYaml(text.slice(from, to));
  if ("problems" in reading) {
    const locate = (span: Span): Span => ({ from: from + span.from, to: from + span.to });
    throw refusal(
      reading.problems.map(({ span, message }) => diagnose(source, locate(span), "error", "yaml", message)),
    );
  }
  const entries = Object.entries(isMapping(reading.data) ? reading.data : {})
    .filter(([, value]) => value !== null && value !== "")
    .map(([key, value]) => ({ key: key.toLowerCase().replace(/^(\w+ed)[-_]?by$/, "$1 by"), value }));
  return { markdown: text.slice(frontmatter.bodyFrom), entries };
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
