/** A document as one tree. Besides a heading, a caption, a paragraph that leads and a list item hold what follows them. */
import type { Source } from "../../../base/text/diagnostic.ts";
import { groupBy } from "../../../catalogue/model/group.ts";
import { compareIds } from "../../../catalogue/model/ids.ts";
import type { Context } from "../../pipeline/draft.ts";
import { isRealId, seriesOf } from "../../tables/id.ts";
import { nameKey, roleNamed } from "../../tables/names.ts";
import type { LabelledText } from "../../tables/table.ts";
import { isSentence, namesAGroup, namesFindings } from "../../tables/words/sections.ts";
import { type Block, BULLET, readBlocks } from "./blocks.ts";
import { type Headline, type HeadlineContext, idsAmong, readHeadline } from "./headline.ts";
import { splitLabel } from "./labels.ts";
import { plainText } from "./text.ts";

export interface Node extends Omit<Block, "kind"> {
  kind: Block["kind"] | "caption" | "paragraph" | "item";
  /** It lies within the nearest node before it that has a lower one. */
  depth: number;
  /** The last line of all that it holds. */
  end: number;
  parent?: Node;
  children: Node[];
  /** The headings and captions above it as plain text, nearest first. */
  headings: string[];
  /** A heading's or a caption's plain text. */
  name?: string;
  /** The label that it opens with, and what follows that. */
  label?: LabelledText;
  /** Of a node that could be a finding. */
  headline?: Headline;
  /** The prose that broke a list, or a series of tables, off before it. What follows may be something else. */
  interruption?: string;
  /** It is part of a finding, as "Root cause" is: a known label, or a heading that stands under other headings too. */
  isPart?: boolean;
  /** It may be a finding of its own: any other heading, or an item with fields. */
  isForeign?: boolean;
}

export interface Outline extends Context, Pick<HeadlineContext, "isId"> {
  file: string;
  lines: string[];
  /** It was copied from a rendered page, and so has no markup. */
  isPlain: boolean;
  /** The `--unit` that makes findings of unmarked text. */
  textUnit?: string;
  /** In the document's order, after a root that holds them all. */
  nodes: Node[];
}

/** Below the six of headings. A label is a caption within a finding. A line's indent is added to `line`. */
const DEPTH = { caption: 7, paragraph: 8, label: 9, line: 10 };

export function readOutline({ file, text }: Source, context: Context): Outline {
  const isPlain = !/^#{1,6} /m.test(text) && !(/\.(?:md|markdown)$/i.test(file) && /`|\*\*|\]\(|\\[_*|]/.test(text));
  const lines = text.split("\n");
  const root: Node = { kind: "heading", line: 0, lastLine: 0, end: 0, text: "", depth: 0, children: [], headings: [] };
  const textUnit = context.options.unit?.find((unit) => /^text:(?:paragraph|line)$/.test(unit));
  const nodes = readBlocks(lines, isPlain && !textUnit, textUnit !== "text:line").map((block): Node => {
    const depth = block.depth ?? DEPTH.line + block.text.search(/\S/);
    return { ...block, depth, end: block.lastLine, children: [], headings: [], label: splitLabel(block.text) };
  });
  const outline = { ...context, file, lines, isPlain, textUnit, nodes: [root, ...nodes], isId: idsAmong(lines) };
  markRepeatedLabels(nodes, context);

  let previous = root;
  for (const [index, node] of nodes.entries()) {
    if (node.kind === "text") Object.assign(node, classify(node, previous, nodes[index + 1], outline));
    if (!["text", "code", "table"].includes(node.kind)) readLead(node, outline);
    attach(node, previous);
    previous = node;
  }
  markParts(nodes, context);
  for (const node of [root, ...nodes]) {
    node.children = joinForms(node.children, outline);
    markInterruptions(node.children);
  }
  return outline;
}

/** A node and those that it lies within, nearest first. */
export function lineage(node?: Node): Node[] {
  return node ? [node, ...lineage(node.parent)] : [];
}

export function hasWords({ kind, text }: Node): boolean {
  return kind !== "text" || (/[\p{L}\p{N}]/u.test(text) && !/^<\/?details>$/.test(text));
}

/** Paragraphs that open alike, as with "Bug:", stand for several findings under one heading. */
function markRepeatedLabels(nodes: readonly Node[], context: Context): void {
  let firsts = new Map<string, Node>();
  for (const node of nodes) {
    if (node.kind === "heading") firsts = new Map();
    const [label = "", value] = node.depth === DEPTH.line && !BULLET.test(node.text) ? (node.label ?? []) : [];
    if (!value || !["subject", "title"].includes(roleNamed(label, context)?.role ?? "")) continue;
    const first = firsts.get(label);
    for (const each of first ? [first, node] : []) Object.assign(each, { kind: "paragraph", depth: DEPTH.paragraph });
    firsts.set(label, first ?? node);
  }
}

/** What a line of text is, if it is more than prose. */
function classify(node: Node, previous: Node, next: Node | undefined, outline: Outline): Partial<Node> {
  const { text, line, label } = node;
  if (BULLET.test(text)) return { kind: "item" };
  if (node.depth > DEPTH.line) return {};
  const opensParagraph = previous.kind === "heading" || previous.lastLine < line - 1 || /^~*\*\*/.test(text);
  const isUnit = outline.textUnit && (opensParagraph || outline.textUnit === "text:line");
  if (isUnit && hasWords(node)) return { kind: "paragraph", depth: DEPTH.paragraph };
  const isSetOff = /^\P{L}{0,4}(?:\*\*|\[)|^\S+(?: \d+)?(?:[:.]| [—–([-])/u.test(text);
  const id = opensParagraph && isSetOff && /\d/.test(text.slice(0, 40)) ? readHeadline(text, outline).id : undefined;
  if (isRealId(id) || (id && /^~*\*\*/.test(text))) return { kind: "paragraph", depth: DEPTH.paragraph };

  const isBold = /^\P{L}{0,3}\*\*[^*]+\*\*[:：]?\s*$|<\/summary>\s*$/u.test(text) && !label?.[1];
  const isShort = opensParagraph && /^(?:[^\s.!?:]+ ){0,4}[^\s.!?:]+:?\s*$/.test(text);
  const isOverList = next?.kind === "table" || BULLET.test(next?.text ?? "");
  if (isBold || (isShort && isOverList && (text.includes(":") || next?.line === line + 1))) {
    // A caption at the end of a section, such as "Still open", is about the sections that follow.
    if (next?.kind === "heading" && isShort) return { kind: "caption", depth: next.depth - 0.5 };
    const holder = lineage(previous).find(({ depth }) => depth < DEPTH.label)?.kind;
    const isKnown = roleNamed(label?.[0] ?? "", outline);
    const isLabel = holder === "paragraph" ? isKnown || /[:：]/.test(text) : holder === "caption" && isKnown;
    return { kind: "caption", depth: isLabel ? DEPTH.label : DEPTH.caption };
  }
  const [, lead = ""] = /^\P{L}{0,3}\*\*([^*]+[^*:：])\*\*(?![:：])/u.exec(text) ?? [];
  if (isSentence(lead)) return { kind: "paragraph", depth: DEPTH.paragraph };
  // With no gap before it, a line stays in its list item.
  const isLazy =
    previous.lastLine === line - 1 &&
    !/^(?:\*\*|-{3})/.test(text) &&
    lineage(previous).some(({ kind }) => kind === "item");
  return isLazy ? { depth: previous.depth + 1 } : {};
}

function readLead(node: Node, outline: Outline): void {
  const { kind, label } = node;
  const text = node.text.replace(/<\/?(?:details|summary|b|strong)(?: open)?>/g, "").trim();
  const role = label?.[1] && roleNamed(label[0], outline)?.role;
  // "- Status: Open" is a field of some finding, and most of a register's lines are such.
  node.isPart = kind === "item" && Boolean(role) && role !== "subject" && role !== "title";
  node.text = text;
  node.headline = readHeadline(node.isPart ? "" : text.replace(kind === "item" ? BULLET : "", ""), outline);
  if (kind === "heading" || kind === "caption")
    node.name = (outline.isPlain ? text : plainText(text, { addresses: false })).replace(/:$/, "");

  // With no title in bold, a paragraph is the description, and its first sentence will be the title.
  const { id, title, rest } = node.headline;
  const hasTitle = id ? /^[^*]{0,4}\*\*.*\p{L}{3}.*\*\*/u.test(text.replace(id, "")) : !role;
  if (kind === "paragraph" && outline.textUnit && !rest) Object.assign(node.headline, { title: "", rest: title });
  else if (kind === "paragraph" && !hasTitle)
    Object.assign(node.headline, { title: "", rest: id ? `${title} ${rest}`.trim() : label?.[1] });
}

function attach(node: Node, previous: Node): void {
  const open = lineage(previous);
  const before = open.find((other) => other.depth < node.depth && isFollowedBy(other, node, previous));
  node.depth = before?.depth ?? node.depth;
  // A caption heads one table, and a summary what it folds away.
  const isPast = ({ depth, children }: Node): boolean =>
    depth === DEPTH.caption && (node.rows ? children.some(({ rows }) => rows) : node.text.startsWith("</details>"));
  const parent = open.find((other) => other.depth < node.depth && (other.headline || !other.parent) && !isPast(other));
  if (!parent) return;
  node.parent = parent;
  node.headings = parent.name ? [parent.name, ...parent.headings] : parent.headings;
  parent.children.push(node);
  for (const each of lineage(parent)) each.end = node.end;
}

function markParts(nodes: readonly Node[], context: Context): void {
  const keyOf = (name: string): string => nameKey(name.replace(/^[\d.]+ /, ""));
  const namesakes = groupBy(nodes, ({ name }) => name && keyOf(name));
  const isPart = ({ name, label: pair, headline, parent }: Node): boolean => {
    const [label, value] = pair ?? [];
    // Only a short "2.1" may number the parts of "2".
    if (headline?.id && (!/^\d+-/.test(headline.id) || isSentence(headline.title))) return false;
    const role = roleNamed((value ? label : (name ?? label)) ?? "", context)?.role;
    if (role && value) return /status|severity/.test(role);
    return Boolean(
      role || (name && !namesAGroup(name) && namesakes.get(keyOf(name))?.some((other) => other.parent !== parent)),
    );
  };
  for (const node of nodes.filter(({ headline }) => headline).reverse()) {
    const hasFields = node.kind === "item" && !node.label && node.children.some((child) => child.isPart);
    node.isPart ||= isPart(node);
    node.isForeign = !node.isPart && (node.kind === "heading" || hasFields);
  }
}

/** A form spreads one finding over `- ID: Q-1`, `- Title: …` and so on, up to a repeated label, a gap or a plain item. */
function joinForms(siblings: readonly Node[], outline: Outline): Node[] {
  const forms: Map<string | undefined, Node>[] = [];
  for (const [index, node] of siblings.entries()) {
    const [form, label] = [forms.at(-1), node.kind === "item" ? node.label?.[0].toLowerCase() : undefined];
    const isNext = siblings[index - 1]?.end === node.line - 1;
    if (label && form && isNext && !form.has(label) && !form.has(undefined)) form.set(label, node);
    else forms.push(new Map([[label, node]]));
  }
  return forms.flatMap((form) => {
    const [children, text] = [[...form.values()], form.get("title")?.label?.[1]];
    const [first, last] = [children[0], children.slice(1).at(-1)];
    if (!first || !last || !text) return children;
    const lead = { text, headline: readHeadline(text, outline), label: undefined, isPart: false };
    return { ...first, ...lead, lastLine: first.line - 1, end: last.end, children };
  });
}

function markInterruptions(siblings: readonly Node[]): void {
  const interruptions = new Map<Node["kind"], string | undefined>();
  for (const node of siblings) {
    const { kind, text } = node;
    if (kind === "text" && hasWords(node) && !/^\s*</.test(text))
      for (const earlier of interruptions.keys()) interruptions.set(earlier, text);
    if (kind !== "item" && kind !== "table") continue;
    node.interruption = interruptions.get(kind);
    interruptions.set(kind, node.interruption);
  }
}

/** A finding ends the one before it, also where it is typed a level off. */
function isFollowedBy({ kind, depth, headline, text, children }: Node, next: Node, previous: Node): boolean {
  const [earlier, id] = [headline?.id, next.headline?.id];
  if (next.kind === "item") {
    const areTagged = [headline, next.headline].every((each) => each?.tags[0]?.[0] === "Status");
    return kind === "item" && (next.depth === depth + 1 || (areTagged && previous.lastLine < next.line - 1));
  }
  if (!earlier || !id) return false;

  if (isRealId(earlier))
    return seriesOf(id) === seriesOf(earlier) && (next.kind === "heading" || compareIds(id, earlier) > 0);
  const isChapter = namesFindings(text) || !children[0] || children.some((child) => child.name && child.headline?.id);
  return next.kind === "heading" && Number(id) === Number(earlier) + 1 && !isChapter;
}
