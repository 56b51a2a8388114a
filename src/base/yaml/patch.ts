/** The smallest splices that make a YAML text read as other data. Every line of the text must have its end. */
import { isMap, isScalar, isSeq, type Node } from "yaml";
import { isMapping } from "../../../schema/values.ts";
import type { Splice } from "../text/splice.ts";
import { unmask } from "./dialect.ts";
import { diffList, diffMapping, type Entry, isSameData, type Survivor, type Survivors } from "./diff.ts";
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

/** Undefined unless the node is a collection of which some item stays. */
export function patchCollection(text: string, node: unknown, old: unknown, next: unknown): Splice[] | undefined {
  let survivors: Survivors;
  if (isSeq(node) && Array.isArray(old) && Array.isArray(next)) survivors = diffList(old, next);
  else if (isMap(node) && isMapping(old) && isMapping(next)) {
    const keys = node.items.map(({ key }) => unmask(String(key)));
    survivors = diffMapping(keys, old, next);
  } else return undefined;
  if (survivors.size === 0) return undefined;

  const items = itemsOf(text, node);
  const lastSurvivor = [...survivors.keys()].at(-1) ?? 0;
  const splices: Splice[] = [];
  for (const [index, item] of items.entries()) {
    const survivor = survivors.get(index);
    if (survivor) {
      const additions = node.flow ? addInBrackets(text, item, survivor) : addLines(text, item, survivor);
      splices.push(...additions.before, ...patchValue(text, node, item, survivor), ...additions.after);
    } else if (node.flow) {
      splices.push(
        ...removeInBrackets(text, item, index > lastSurvivor ? items[index - 1] : undefined, splices.at(-1)),
      );
    } else splices.push(removeLines(text, item, splices.at(-1)));
  }
  return splices;
}

function patchValue(text: string, parent: Collection, item: Item, { old, value }: Survivor): Splice[] {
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
function formatLines({ key, value }: Entry, indent: string): string {
  return formatYaml(key === undefined ? [value] : { [key]: value })
    .slice(0, -1)
    .replaceAll("\n", `\n${indent}`);
}

type Additions = Record<"before" | "after", Splice[]>;

function insert(at: number, texts: string[]): Splice[] {
  return texts.length === 0 ? [] : [{ from: at, to: at, text: texts.join("") }];
}

function addLines(text: string, item: Item, survivor: Survivor): Additions {
  const indent = indentAt(text, item.from);
  const before = survivor.before.map((entry) => `${formatLines(entry, indent)}\n${indent}`);
  const after = survivor.after.map((entry) => `${indent}${formatLines(entry, indent)}\n`);
  return { before: insert(item.from, before), after: insert(nextLineStart(text, item.to), after) };
}

function addInBrackets(text: string, item: Item, survivor: Survivor): Additions {
  const format = ({ key, value }: Entry): string =>
    (key === undefined ? "" : `${formatInline(key, true)}: `) + formatInline(value, true);
  const before = insert(
    item.from,
    survivor.before.map((entry) => `${format(entry)}, `),
  );
  const added = survivor.after.map(format);
  if (added.length === 0) return { before, after: [] };
  if (!hasOwnLines(text, item)) return { before, after: insert(item.to, [`, ${added.join(", ")}`]) };

  const [indent, hasComma] = [indentAt(text, item.from), textAt(COMMA, text, item.to) !== ""];
  const lines = `${indent}${added.join(`,\n${indent}`)}${hasComma ? "," : ""}\n`;
  return {
    before,
    after: [...insert(item.to, hasComma ? [] : [","]), ...insert(nextLineStart(text, item.to), [lines])],
  };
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
