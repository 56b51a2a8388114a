import { foldText } from "../../base/text/fold-text.ts";

/** Natural order: D-2 comes before D-10. `Intl.Collator` has it too, but every command would wait for its tables. */
export function compareIds(a: string, b: string): number {
  const [left, right] = [sortKey(a), sortKey(b)];
  return Number(left > right) - Number(left < right);
}

/** For a long list, where each key is worth making only once. */
export function sortNaturally<Item>(items: Iterable<Item>, nameOf: (item: Item) => string): Item[] {
  const keyed = Array.from(items, (item) => ({ item, key: sortKey(nameOf(item)) }));
  return keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ item }) => item);
}

/** The text itself comes last, so that two spellings of one name have an order too. */
function sortKey(text: string): string {
  return `${foldText(text).replace(/\d+/g, (digits) => digits.padStart(16, "0"))}\0${text}`;
}

export function isSameId(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** An id's area: the longest declared prefix that it starts with, or else all that stands before its number. */
export function areaOf(id: string, declared: readonly string[] = []): string {
  const startsWith = (area: string): boolean =>
    id.toLowerCase().startsWith(area.toLowerCase()) && (/\d$/.test(area) ? /^-/ : /^[-\d]/).test(id.slice(area.length));
  const longest = declared.filter(startsWith).sort((a, b) => b.length - a.length)[0];
  if (longest) return longest;
  // ADR-20201016-use-slugs is a number and a slug, where D-M2-35-1 ends in its number.
  const unique = /^(.+)-\d[a-z][a-z\d]{2,3}$/.exec(id);
  const match = /^([a-z]+)-\d{4,}-/i.exec(id) ?? unique ?? /^(.*?)-?\d+[a-z]?$/i.exec(id) ?? /^([a-z]+)/i.exec(id);
  return (match?.[1] ?? id).toUpperCase();
}

/** A whole word that has the shape of an id. Neither RM-100 nor FU-RM-10-X holds RM-10. */
const ID_IN_TEXT = /\b(?=[A-Za-z][A-Za-z-]{0,120}\d)(?<![\p{L}\p{N}]-?)[A-Za-z0-9]+(?:-[A-Za-z0-9]+)*/gu;

export interface IdInText {
  id: string;
  from: number;
  to: number;
  /** The longer word that it stands in, as RM-10 does in "pre-RM-10" or "RM-10-like". */
  within?: string;
}

/** An id in capitals, with words in lower case joined to it. */
const WITH_AFFIXES = /^((?:[A-Za-z][a-z]+-)*)([A-Z][A-Z0-9]*(?:-[A-Z0-9]+)*)(?:-[a-z]{2,})*$/;

/** Everything in a stretch of prose that could be an id. Whether a record has it is the caller's question. */
export function findIds(text: string): IdInText[] {
  const found: IdInText[] = [];
  for (const { 0: id, index: from } of text.matchAll(ID_IN_TEXT)) {
    const to = from + id.length;
    if (!/\d/.test(id) || /^(?:[\p{L}\p{N}_]|\.[a-z]{2})/u.test(text.slice(to, to + 3))) continue;
    found.push({ id, from, to });
    const [, prefix = "", inner = id] = id.includes("-") ? (WITH_AFFIXES.exec(id) ?? []) : [];
    const start = from + prefix.length;
    if (inner !== id && /\d/.test(inner)) found.push({ id: inner, from: start, to: start + inner.length, within: id });
  }
  return found;
}
