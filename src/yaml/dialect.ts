/** Where our YAML departs from the standard, so that what people type is never lost or changed. */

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
 * character is swapped for a Unicode noncharacter while parsing, which also keeps every offset.
 */
const REFERENCE = /(?<=[ \t[,])[!#](?=\d)/g;
const MASKS = { "!": "\uFDD0", "#": "\uFDD1" };

/** A line's indent, dash and key, where text pasted from a page has no-break spaces that YAML takes as letters. */
const LINE_OPENING = /^[ \u00A0]*(?:-[ \u00A0]+)?(?:[\w-]+:\u00A0)?/gm;

/** Standard YAML of the same length. `unmask` restores the values that are read from it. */
export function mask(text: string): string {
  const spaced = text.includes("\u00A0")
    ? text.replace(LINE_OPENING, (opening) => opening.replaceAll("\u00A0", " "))
    : text;
  return spaced.replace(REFERENCE, (mark) => MASKS[mark as keyof typeof MASKS]);
}

export function unmask<Value>(value: Value): Value {
  if (typeof value === "string") return value.replaceAll(MASKS["!"], "!").replaceAll(MASKS["#"], "#") as Value;
  if (Array.isArray(value)) return value.map(unmask) as Value;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [unmask(key), unmask(each)])) as Value;
}
