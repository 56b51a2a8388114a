/** The smallest splices that make a YAML text read as other data. Every line of the text must have its end. */
import { isMap, isScalar, isSeq, type Node } from "yaml";
import { isMapping } from "../../../schema/values.ts";
import type { Splice } from "../text/splice.ts";
import { unmask } from "./dialect.ts";
import { alignLists, isSameData } from "./diff.ts";
import { fitsOnALine, formatInline, formatQuoted, formatYaml } from "./format.ts";
import {
  type Collection,
  type Item,
  indentAt,
  isBlock,
  itemsOf,
  lineStart,
  nextLineStart,
  spanOf,
  startsItsLine,
  textAt,
} from "./layout.ts";
import { readYaml } from "./read.ts";

const BLANKS = /\s*/y;
const REST_OF_LINE = /[^\r\n]*/y;
const COMMA = /\s*,[ \t]*/y;
const COMMENTS = /(?:\s+#.*)*/y;
const NOTHING_MORE_ON_LINE = /[ \t]*(?:,[ \t]*)?(?:#.*)?\r?\n/y;
const COMMENT_ON_BLOCK = /^(?:[ \t]+[|>][-+\d]*)?([ \t]+#.*)/;

/** An item as it should be. A list's item has no key. */
interface Entry {
  key?: string;
  value: unknown;
  old?: unknown;
  /** Among the items in the text. A new one has -1. */
  position: number;
}

/** Undefined unless the node is a collection of which some item stays. A new item goes after the one before it in `next`. */
export function patchCollection(text: string, node: unknown, old: unknown, next: unknown): Splice[] | undefined {
  if (!isSeq(node) && !isMap(node)) return undefined;
  const entries = listEntries(node, old, next);
  const kept = new Map(entries.flatMap((entry, index) => (entry.position < 0 ? [] : [[entry.position, index]])));
  if (kept.size === 0) return undefined;
  const [first, last] = [Math.min(...kept.keys()), Math.max(...kept.keys())];
  const newFrom = (start: number): Entry[] => {
    let end = start;
    while (entries[end]?.position === -1) end++;
    return entries.slice(start, end);
  };

  const items = itemsOf(text, node);
  const splices: Splice[] = [];
  for (const [position, item] of items.entries()) {
    const index = kept.get(position);
    if (index !== undefined) {
      const add = node.flow ? addInBrackets : addLines;
      const [before, after] = add(text, item, position === first ? newFrom(0) : [], newFrom(index + 1));
      splices.push(...before, ...patchValue(text, node, item, entries[index] as Entry), ...after);
    } else if (node.flow)
      splices.push(...removeInBrackets(text, item, position > last ? items[position - 1] : undefined, splices.at(-1)));
    else splices.push(removeLines(text, item, splices.at(-1)));
  }
  return splices;
}

function listEntries(node: Collection, old: unknown, next: unknown): Entry[] {
  if (isSeq(node) && Array.isArray(old) && Array.isArray(next))
    return alignLists(old, next).map((position, index) => ({ value: next[index], old: old[position], position }));
  if (!isMap(node) || !isMapping(old) || !isMapping(next)) return [];
  const keys = node.items.map(({ key }) => unmask(String(key)));
  return Object.entries(next).flatMap(([key, value]) =>
    value === undefined ? [] : { key, value, old: old[key], position: keys.indexOf(key) },
  );
}

function patchValue(text: string, parent: Collection, item: Item, { old, value }: Entry): Splice[] {
  if (isSameData(old, value)) return [];
  const node = item.value;
  const inPlace = patchCollection(text, node, old, value) ?? reword(text, node, old, value);
  if (inPlace) return inPlace;

  if (node && !isBlock(node) && (parent.flow || fitsOnALine(value))) {
    const keepsQuotes = isScalar(node) && node.type === "QUOTE_DOUBLE" && typeof value === "string";
    return [{ ...spanOf(node), text: keepsQuotes ? formatQuoted(value) : formatInline(value, parent.flow) }];
  }
  if (!parent.flow) return [replaceLines(text, parent, item, value)];
  const colon = text[item.headEnd - 1] === ":" ? "" : ":";
  return [{ from: item.headEnd, to: item.to, text: `${colon} ${formatInline(value, true)}` }];
}

/** Swaps single words inside quoted or folded text, so that a new line number leaves its quotes and line breaks alone. */
function reword(text: string, node: Node | undefined, old: unknown, next: unknown): Splice[] | undefined {
  if (!isScalar(node) || typeof old !== "string" || typeof next !== "string") return undefined;
  const span = spanOf(node);
  const typed = text.slice(span.from, span.to);
  const [oldWords, newWords] = [old.trim().split(/\s+/), next.trim().split(/\s+/)];
  const isBareLine = node.type === "PLAIN" && !typed.includes("\n");
  if (isBareLine || oldWords.length !== newWords.length) return undefined;

  let position = isBlock(node) ? nextLineStart(typed, 0) : 0;
  let reworded = typed.slice(0, position);
  for (const [index, word] of oldWords.entries()) {
    const newWord = newWords[index] ?? "";
    // A word with a quote or a backslash is typed in another way than it reads, and is passed over.
    const at = /["'\\]/.test(word) ? -1 : typed.indexOf(word, position);
    if (word !== newWord && /[^\p{L}\p{N}\p{P}`~+]|#/u.test(newWord)) return undefined;
    if (at < 0) continue;
    reworded += typed.slice(position, at) + newWord;
    position = at + word.length;
  }
  reworded += typed.slice(position);
  const reading = readYaml(`key: ${reworded}`);
  return "data" in reading && isSameData(reading.data, { key: next }) ? [{ ...span, text: reworded }] : undefined;
}

/** Writes a value anew, in as many lines as it needs. The comment on its first line stays there. */
function replaceLines(text: string, parent: Collection, item: Item, value: unknown): Splice {
  const trailing = textAt(REST_OF_LINE, text, item.to);
  const onBlock = COMMENT_ON_BLOCK.exec(textAt(REST_OF_LINE, text, item.headEnd))?.[1] ?? "";
  const comment = item.value && isBlock(item.value) ? onBlock : trailing;

  const key = isMap(parent) ? "key" : undefined;
  const lines = formatLines({ key, value }, indentAt(text, item.from)).slice(key ? "key:".length : "-".length);
  return { from: item.headEnd, to: item.to + trailing.length, text: lines.replace(/$/m, () => comment) };
}

/** An item of a block collection, without the first line's indent and the last line's end. */
function formatLines({ key, value }: Omit<Entry, "position">, indent: string): string {
  const lines = formatYaml(key === undefined ? [value] : { [key]: value });
  return lines.slice(0, -1).replaceAll("\n", `\n${indent}`);
}

function insert(at: number, texts: string[]): Splice[] {
  return texts.length === 0 ? [] : [{ from: at, to: at, text: texts.join("") }];
}

/** The splices before an item, and those after it. */
function addLines(text: string, item: Item, before: Entry[], after: Entry[]): [Splice[], Splice[]] {
  const indent = indentAt(text, item.from);
  const above = before.map((entry) => `${formatLines(entry, indent)}\n${indent}`);
  const below = after.map((entry) => `${indent}${formatLines(entry, indent)}\n`);
  return [insert(item.from, above), insert(nextLineStart(text, item.to), below)];
}

function addInBrackets(text: string, item: Item, before: Entry[], after: Entry[]): [Splice[], Splice[]] {
  const format = ({ key, value }: Entry): string =>
    (key === undefined ? "" : `${formatInline(key, true)}: `) + formatInline(value, true);
  const [leading, trailing] = [before.map((entry) => `${format(entry)}, `), after.map((entry) => `, ${format(entry)}`)];
  if (after.length === 0 || !hasOwnLines(text, item)) return [insert(item.from, leading), insert(item.to, trailing)];

  const [indent, hasComma] = [indentAt(text, item.from), textAt(COMMA, text, item.to) !== ""];
  const lines = `${indent}${after.map(format).join(`,\n${indent}`)}${hasComma ? "," : ""}\n`;
  const comma = insert(item.to, hasComma ? [] : [","]);
  return [insert(item.from, leading), [...comma, ...insert(nextLineStart(text, item.to), [lines])]];
}

function hasOwnLines(text: string, { from, to }: Item): boolean {
  return startsItsLine(text, from) && textAt(NOTHING_MORE_ON_LINE, text, to) !== "";
}

/** An item that shares its line with a dash, or has just moved up to one, hands that place to what follows it. */
function removeLines(text: string, item: Item, previous: Splice | undefined): Splice {
  const to = nextLineStart(text, item.to);
  const from = lineStart(text, item.from);
  const followsDash = !startsItsLine(text, item.from) || (previous?.to === item.from && from < item.from);
  if (followsDash) return { from: item.from, to: to + textAt(BLANKS, text, to).length, text: "" };
  return { from, to, text: "" };
}

/** An item goes with the comma after it, or at the end of the list, with the one after `previous`. Comments stay. */
function removeInBrackets(
  text: string,
  item: Item,
  previous: Item | undefined,
  lastSplice: Splice | undefined,
): Splice[] {
  if (hasOwnLines(text, item)) return [removeLines(text, item, undefined)];
  if (previous && !text.slice(previous.to, item.from).includes("#"))
    return [{ from: previous.to, to: item.to, text: "" }];
  const from = item.to + textAt(COMMENTS, text, item.to).length;
  const comma = textAt(COMMA, text, from);
  // A comment needs a space before it, and the end of its line after it.
  const gap = from > item.to ? comma.slice(0, comma.indexOf(",")) : "";
  const to = from + comma.length;
  const hasSpaceBefore = text[item.from - 1] === " " && lastSplice?.to !== item.from;
  return [
    { from: item.from, to: item.to, text: "" },
    { from, to, text: gap + (text[to] === "#" && !hasSpaceBefore ? " " : "") },
  ];
}
