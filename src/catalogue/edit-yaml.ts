/** Changes one value of a YAML text in place. Comments, quoting, key order and all other bytes stay as typed. */
import { isDeepStrictEqual } from "node:util";
import {
  type Document,
  isCollection,
  isMap,
  isPair,
  isScalar,
  isSeq,
  type Node,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { isMapping } from "../../schema/values.ts";
import { fitsOnALine, formatInline, formatYaml } from "./format-yaml.ts";
import { childOf, findPair, type Path, parseYaml, unmask } from "./yaml.ts";

/** Sets the value at `path`, or removes it when `value` is undefined. An index past a list's end appends. */
export interface Edit {
  path: Path;
  value: unknown;
}

type Collection = YAMLMap | YAMLSeq;

export function editYaml(text: string, edits: readonly Edit[]): string {
  return edits.reduce(applyEdit, text);
}

function applyEdit(text: string, { path, value }: Edit): string {
  const document = parseYaml(text, { tokens: true });
  const key = path.at(-1);
  if (key === undefined) return splice(text, 0, text.length, formatYaml(value));
  const parentPath = path.slice(0, -1);
  const parent = parentPath.reduce<unknown>(childOf, document.contents);

  if (!isCollection(parent)) {
    if (value === undefined) return text;
    const wrapped = typeof key === "number" ? [value] : { [key]: value };
    if (parentPath.length === 0)
      return splice(text, text.length, text.length, `${/[^\n]$/.test(text) ? "\n" : ""}${formatYaml(wrapped)}`);
    return applyEdit(text, { path: parentPath, value: wrapped });
  }

  const index = isSeq(parent) ? Number(key) : parent.items.indexOf(findPair(parent, key) as never);
  if (parent.items[index] === undefined) return value === undefined ? text : append(text, parent, key, value);
  if (value === undefined) {
    const rest = dataOf(document, parent) as Record<string, unknown>;
    if (Array.isArray(rest)) rest.splice(index, 1);
    else delete rest[key];
    return remove(text, parent, index) ?? replaceAt(text, document, parentPath, rest);
  }

  const old = childOf(parent, key);
  const current = dataOf(document, old);
  if (isDeepStrictEqual(current, value)) return text;
  const steps = isCollection(old) ? stepsBetween(current, value) : undefined;
  if (steps)
    return editYaml(
      text,
      steps.map((step) => ({ path: [...path, ...step.path], value: step.value })),
    );
  return replaceAt(text, document, path, value);
}

function dataOf(document: Document.Parsed, node: Node | undefined): unknown {
  return unmask(node?.toJS(document));
}

/** Smaller edits that turn one collection into another, so that what they share keeps its bytes. */
function stepsBetween(old: unknown, next: unknown): Edit[] | undefined {
  if (isMapping(old) && isMapping(next)) {
    return [...new Set([...Object.keys(next), ...Object.keys(old)])].map((key) => ({ path: [key], value: next[key] }));
  }
  if (!Array.isArray(old) || !Array.isArray(next) || old.length === 0 || next.length === 0) return undefined;
  if (old.length === next.length) return next.map((value, index) => ({ path: [index], value }));

  let kept = 0;
  const removals: Edit[] = [];
  for (const [index, item] of old.entries()) {
    if (isDeepStrictEqual(item, next[kept])) kept++;
    else removals.unshift({ path: [index], value: undefined });
  }
  return [...next.slice(kept).map((value, index) => ({ path: [old.length + index], value })), ...removals];
}

/** From an item's key, or its dash, to the last character of its value. */
function extentOf(text: string, parent: Collection, index: number): { from: number; to: number } {
  const item = parent.items[index];
  const start = rangeOf(isPair(item) ? item.key : item)[0];
  const dash = isSeq(parent) && parent.srcToken?.type === "block-seq" ? parent.srcToken.items[index]?.start : undefined;
  const from = dash?.find(({ type }) => type === "seq-item-ind")?.offset ?? start;
  return { from, to: Math.max(from + 1, endOf(text, item)) };
}

function rangeOf(node: unknown): [number, number, number] {
  return (node as Node).range ?? [0, 0, 0];
}

/** The library's own end of a block includes the comments and blank lines after it, which belong to what follows. */
function endOf(text: string, item: unknown): number {
  if (isPair(item)) {
    const isEmpty = !item.value || rangeOf(item.value)[0] === rangeOf(item.value)[1];
    return isEmpty ? text.indexOf(":", rangeOf(item.key)[1]) + 1 : endOf(text, item.value);
  }
  if (isCollection(item) && !item.flow) return endOf(text, item.items.at(-1));
  return text.slice(0, rangeOf(item)[1]).trimEnd().length;
}

function append(text: string, parent: Collection, key: string | number, value: unknown): string {
  const last = parent.items.length > 0 ? extentOf(text, parent, parent.items.length - 1) : undefined;
  if (parent.flow) {
    const item = isMap(parent) ? `${formatInline(key, true)}: ${formatInline(value, true)}` : formatInline(value, true);
    const at = last?.to ?? rangeOf(parent)[0] + 1;
    return splice(text, at, at, last ? `, ${item}` : item);
  }
  const at = lineEnd(text, last?.to ?? text.length);
  return splice(
    text,
    at,
    at,
    `\n${indentOf(text, last?.from ?? 0)}${block(text, parent, last?.from ?? 0, key, value)}`,
  );
}

/** Undefined where the parent can't stand without the item: it would be empty, or lose its own dash. */
function remove(text: string, parent: Collection, index: number): string | undefined {
  if (parent.items.length === 1) return undefined;
  const { from, to } = extentOf(text, parent, index);
  const lineStart = text.lastIndexOf("\n", from - 1) + 1;
  const hasOwnLines =
    text.slice(lineStart, from).trim() === "" &&
    (!parent.flow || /^\s*,?\s*(?:#.*)?$/.test(text.slice(to, lineEnd(text, to))));
  if (hasOwnLines) return splice(text, lineStart, text.indexOf("\n", to) + 1 || text.length, "");
  if (!parent.flow) return undefined;
  const comma = /^[ \t]*,[ \t]*/.exec(text.slice(to))?.[0];
  if (comma) return splice(text, from, to + comma.length, "");
  return splice(text, text.lastIndexOf(",", from), to, "");
}

function replaceAt(text: string, document: Document.Parsed, path: Path, value: unknown): string {
  const key = path.at(-1);
  if (key === undefined) return splice(text, 0, text.length, formatYaml(value));
  const parent = path.slice(0, -1).reduce<unknown>(childOf, document.contents) as Collection;
  const old = childOf(parent, key);
  const [start, end] = old ? rangeOf(old) : [0, 0];
  const isInline =
    start < end && !(isCollection(old) && !old.flow) && !(isScalar(old) && old.type?.startsWith("BLOCK"));
  if (isInline && (parent.flow || fitsOnALine(value)))
    return splice(text, start, end, formatInline(value, parent.flow));

  const index = isSeq(parent) ? Number(key) : parent.items.indexOf(findPair(parent, key) as never);
  const { from, to } = extentOf(text, parent, index);
  if (parent.flow) return splice(text, from, to, `${formatInline(key, true)}: ${formatInline(value, true)}`);
  return splice(text, from, to, block(text, parent, from, key, value));
}

/** An item of a block collection, with its later lines indented to the column of `at`. */
function block(text: string, parent: Collection, at: number, key: string | number, value: unknown): string {
  const lines = formatYaml(isMap(parent) ? { [key]: value } : [value]).trimEnd();
  return lines.replaceAll("\n", `\n${indentOf(text, at)}`);
}

function indentOf(text: string, at: number): string {
  const lineStart = text.lastIndexOf("\n", at - 1) + 1;
  return " ".repeat(text.slice(lineStart, at).replace("\uFEFF", "").length);
}

function lineEnd(text: string, from: number): number {
  return from + text.slice(from).search(/\r?\n|$/);
}

/** New lines end as the text's first line does. */
function splice(text: string, from: number, to: number, replacement: string): string {
  return text.slice(0, from) + replacement.replaceAll("\n", /\r?\n/.exec(text)?.[0] ?? "\n") + text.slice(to);
}
