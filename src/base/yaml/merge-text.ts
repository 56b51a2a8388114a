/** Writes merged data as YAML that has the comments and the layout of both sides. */
import { isMap } from "yaml";
import { mapVersions, mergeByKey, mergeLines, type Side, type Versions, winningSide } from "../text/three-way.ts";
import { unmask } from "./dialect.ts";
import { isSameData } from "./diff.ts";
import { editYaml } from "./edit.ts";
import { itemsOf, lineStart, nextLineStart } from "./layout.ts";
import { findTokens, parseYaml, readYaml } from "./read.ts";

/** The names of the text before the first key and after the last. No key has a line break. */
const [HEAD, FOOT] = ["\nhead", "\nfoot"];

/** The texts are valid, and end in a line feed. Throws if `wanted` can't be written into them, as through an anchor. */
export function writeMerged(
  texts: Versions<string>,
  wanted: Record<string, unknown>,
  preferred: Side,
  disputed: ReadonlySet<unknown>,
): string {
  const { base, ours, theirs } = mapVersions(texts, splitByKey);
  if (!base || !ours || !theirs) return mergeBlock(texts, wanted, preferred);

  // A key may be wanted that neither side has.
  for (const key of Object.keys(wanted)) if (!ours.has(key) && !theirs.has(key)) ours.set(key, "");
  const blocks = mergeByKey({ base, ours, theirs }, (versions, key) => {
    const own = mapVersions(versions, (text) => text ?? "");
    if (key === HEAD || key === FOOT) return mergeLines(own, ({ ours, theirs }) => ours + theirs);
    if (!Object.hasOwn(wanted, key)) return "";
    const data = { [key]: wanted[key] };
    // In a conflict, a comment stays with the value that it is about.
    return disputed.has(key) && holds(own[preferred], data) ? own[preferred] : mergeBlock(own, data, preferred);
  });
  // A blank key reads as an absent one, so only the data as a whole is proof.
  return withData([...blocks.values()].join(""), wanted);
}

/** Each key's lines, with the comments above them. Undefined where they can't be read apart. */
function splitByKey(text: string): Map<string, string> | undefined {
  const { contents } = parseYaml(text, { tokens: true });
  if (!contents) return new Map([[HEAD, text]]);
  if (!isMap(contents) || contents.flow) return undefined;
  const items = itemsOf(text, contents);
  let from = lineStart(text, items[0]?.from ?? 0);
  const blocks = new Map([[HEAD, text.slice(0, from)]]);
  for (const [index, item] of items.entries()) {
    const block = text.slice(from, nextLineStart(text, item.to));
    if ("problems" in readYaml(block)) return undefined;
    blocks.set(unmask(String(contents.items[index]?.key)), block);
    from += block.length;
  }
  return blocks.set(FOOT, text.slice(from));
}

function mergeBlock(texts: Versions<string>, wanted: unknown, preferred: Side): string {
  const side = winningSide(texts);
  if (side) return withData(texts[side], wanted);
  // Once all three hold the wanted data, they differ only in comments and layout.
  const layouts = mapVersions(texts, (text) => withData(text, wanted));
  const merged = mergeLines(layouts, (parts) => parts[preferred]);
  const text = holds(merged, wanted) ? merged : layouts[preferred];

  const commentsIn = (...some: string[]): string[] => some.flatMap((each) => findTokens(each, "#"));
  const known = new Set(commentsIn(texts.base, text));
  const lost = new Set(commentsIn(texts.ours, texts.theirs).filter((comment) => !known.has(comment)));
  return [...lost].map((comment) => `${comment}\n`).join("") + text;
}

function withData(text: string, value: unknown): string {
  return editYaml(text, [{ path: [], value }]);
}

function holds(text: string, wanted: unknown): boolean {
  const reading = readYaml(text);
  return "data" in reading && isSameData(reading.data, wanted);
}
