/** Where our YAML departs from the standard, so that what people type is never lost or changed. */
import { isPair, parseDocument, visit } from "yaml";
import { applySplices } from "../text/splice.ts";

/** A scalar is a number or a boolean only if it prints back as typed, so the commit `0123456` stays itself. */
export const LOSSLESS_SCALARS: { tag: string; test: RegExp; resolve(typed: string): unknown }[] = [
  {
    tag: "tag:yaml.org,2002:float",
    test: /^(?:0|-?[1-9]\d{0,8}|-?(?:0|[1-9]\d{0,8})\.\d{0,4}[1-9])$/,
    resolve: Number,
  },
  { tag: "tag:yaml.org,2002:bool", test: /^(?:true|false)$/, resolve: (typed) => typed === "true" },
];

/**
 * To YAML, `!257` is a tag and `#12` a comment, and both would vanish. They are references here, so their first
 * character is swapped for a Unicode noncharacter while parsing, which also keeps every offset. So is a `!` that
 * stands alone, as in `title: ! is ignored`.
 */
const REFERENCE = /(?<=[ \t[,])(?:[!#](?=\d)|!(?= ))/g;
const MASKS = { "!": "\uFDD0", "#": "\uFDD1", "&": "\uFDD2" };

/** A line's indent, dash and key, where text pasted from a page has no-break spaces that YAML takes as letters. */
const LINE_OPENING = /^[ \u00A0]*(?:-[ \u00A0]+)?(?:[\w-]+:\u00A0)?/gm;

/** Standard YAML of the same length. `unmask` restores the values that are read from it. */
export function mask(text: string): string {
  const spaced = text.includes("\u00A0")
    ? text.replace(LINE_OPENING, (opening) => opening.replaceAll("\u00A0", " "))
    : text;
  const masked = spaced.replace(REFERENCE, (mark) => MASKS[mark as keyof typeof MASKS]);
  return /(?:^|[-:?] +|[[{,] *|^ +)&\S/m.test(masked) ? maskAmpersands(masked) : masked;
}

const PROSE_KEYS = ["title", "resolution", "evidence", "tags"];

/** To YAML, the first word of `title: &str is copied` names an anchor, and vanishes. It is text if no alias uses it. */
function maskAmpersands(text: string): string {
  const aliases = new Set<string>();
  const candidates: { anchor: string; from: number }[] = [];
  visit(parseDocument(text, { schema: "failsafe", logLevel: "silent" }), {
    Alias(_key, { source }) {
      aliases.add(source);
    },
    Scalar(_key, { anchor, type, range, source = "" }, ancestors) {
      if (!anchor || type !== "PLAIN" || !range) return;
      // Before a single word, as in `status: &initial open`, it is more likely an anchor that has lost its alias.
      const isProse =
        !/^\S+$/.test(source) || ancestors.some((each) => isPair(each) && PROSE_KEYS.includes(String(each.key)));
      if (isProse) candidates.push({ anchor, from: text.lastIndexOf(`&${anchor}`, range[0]) });
    },
  });
  const words = candidates.filter(({ anchor }) => !aliases.has(anchor));
  return applySplices(
    text,
    words.map(({ from }) => ({ from, to: from + 1, text: MASKS["&"] })),
  );
}

export function unmask<Value>(value: Value): Value {
  if (typeof value === "string")
    return value.replaceAll(MASKS["!"], "!").replaceAll(MASKS["#"], "#").replaceAll(MASKS["&"], "&") as Value;
  if (Array.isArray(value)) return value.map(unmask) as Value;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [unmask(key), unmask(each)])) as Value;
}
