/** Comparing plain data. */
import { diffArrays } from "diff";
import { isMapping } from "../../../schema/values.ts";

export function isSameData(a: unknown, b: unknown): boolean {
  return fingerprint(a) === fingerprint(b);
}

/** Blind to what a record's reader is blind to: key order, the line end after a block scalar, and 7 against "7". */
export function fingerprint(data: unknown): string {
  return JSON.stringify(data ?? null, (_key, value) => {
    if (isMapping(value)) return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
    return typeof value === "string" || typeof value === "number" ? String(value).trimEnd() : value;
  });
}

/** For each of the next items, the position that it had, or -1. One that takes the place of a removed item gets its position. */
export function alignLists(old: unknown[], next: unknown[]): number[] {
  let position = 0;
  let vacated: number[] = [];
  const wordsOf = (print = ""): string[] => print.match(/\w[^" ]*/g) ?? [];
  const prints = old.map(fingerprint);
  return diffArrays(prints, next.map(fingerprint)).flatMap(({ added, removed, value }) => {
    // Where fewer items come than go, they start at the one that is most like their first, and so get its comment.
    const starts = vacated.slice(0, Math.max(0, vacated.length - value.length) + 1);
    const likeness = starts.map((at) => wordsOf(prints[at]).filter((word) => wordsOf(value[0]).includes(word)).length);
    const skipped = likeness.indexOf(Math.max(...likeness));
    const positions = value.map((_, index) => (added ? (vacated[skipped + index] ?? -1) : position++));
    vacated = removed ? positions : [];
    return removed ? [] : positions;
  });
}
