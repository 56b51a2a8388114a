/** Where the items of a parsed YAML collection stand in its text. */
import { isCollection, isNode, isPair, isScalar, type Node, type YAMLMap, type YAMLSeq } from "yaml";
import type { Span } from "../text/diagnostic.ts";

export type Collection = YAMLMap | YAMLSeq;

/** From an item's key, or its dash, to the last character of its value. */
export interface Item extends Span {
  /** Just after its colon or dash. */
  headEnd: number;
  /** Absent when nothing is typed there. */
  value?: Node;
}

/** The collection must have been parsed with its tokens. */
export function itemsOf(text: string, collection: Collection): Item[] {
  return collection.items.map((_, index) => itemAt(text, collection, index));
}

function itemAt(text: string, collection: Collection, index: number): Item {
  const item = collection.items[index];
  const node = isPair(item) ? item.value : item;
  const value = isNode(node) && spanOf(node).from < spanOf(node).to ? node : undefined;

  let head: Span;
  if (isPair(item)) {
    const key = spanOf(item.key as Node);
    const colon = item.srcToken?.sep?.find(({ type }) => type === "map-value-ind");
    head = { from: key.from, to: colon ? colon.offset + 1 : key.to };
  } else {
    const tokens = collection.srcToken?.type === "block-seq" ? collection.srcToken.items[index]?.start : [];
    const dash = tokens?.find(({ type }) => type === "seq-item-ind");
    const from = dash?.offset ?? spanOf(node as Node).from;
    head = { from, to: dash ? from + 1 : from };
  }
  return { from: head.from, headEnd: head.to, to: value ? endOf(text, value) : head.to, value };
}

/** The library's own end of a block includes the comments and blank lines after it, which belong to what follows. */
function endOf(text: string, node: Node): number {
  if (isCollection(node) && !node.flow) return itemAt(text, node, node.items.length - 1).to;
  const { from, to } = spanOf(node);
  return isBlock(node) ? from + text.slice(from, to).trimEnd().length : to;
}

export function spanOf({ range }: Node): Span {
  return { from: range?.[0] ?? 0, to: range?.[1] ?? 0 };
}

/** Whether a value takes lines of its own: a collection without brackets, or text after `|` or `>`. */
export function isBlock(node: Node): boolean {
  return isCollection(node) ? !node.flow : isScalar(node) && Boolean(node.type?.startsWith("BLOCK"));
}

export function lineStart(text: string, at: number): number {
  return text.lastIndexOf("\n", at - 1) + 1 || Number(text.startsWith("\ufeff"));
}

export function nextLineStart(text: string, at: number): number {
  return text.indexOf("\n", at) + 1;
}

export function startsItsLine(text: string, at: number): boolean {
  let before = at;
  while (text[before - 1] === " ") before--;
  return before === 0 || text[before - 1] === "\n" || text[before - 1] === "\ufeff";
}

/** As many spaces as there are characters before `at` on its line. */
export function indentAt(text: string, at: number): string {
  return " ".repeat(at - lineStart(text, at));
}

/** What a sticky pattern matches at an offset, or nothing. */
export function textAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? "";
}
