/** A row's cells, where some of its pipes are text that nobody escaped. */
import { ESCAPE_OR_CODE } from "../../../base/text/markdown-text.ts";
import type { SampledColumn as Column } from "../../tables/columns.ts";
import { topLevel } from "../../tables/words/brackets.ts";
import { opensWithCitation } from "../../tables/words/evidence.ts";

/** The cells as typed, with the spaces around them. `outline` is the row with the pipes that don't count blanked out. */
function splitAt(row: string, outline: string): string[] {
  const cuts = [...outline.matchAll(/(?<!\\)\|/g)].map(({ index }) => index);
  if (cuts[0] !== 0) cuts.unshift(-1);
  if (cuts.at(-1) !== row.length - 1) cuts.push(row.length);
  return cuts.slice(1).map((to, index) => row.slice((cuts[index] ?? 0) + 1, to));
}

const blank = (found: string): string => "_".repeat(found.length);

/** Ever bolder ways to tell text from separators: in code, with no space around, in brackets. */
const OUTLINES: ((outline: string) => string)[] = [
  (outline) => outline.replace(ESCAPE_OR_CODE, (found) => (found.startsWith("`") ? blank(found) : found)),
  (outline) => (outline.includes(" | ") ? outline.replace(/(?<=[^\s|])\|(?=[^\s|])|(?<= )\|\|(?= )/g, blank) : outline),
  topLevel,
];

/** Splits at as few pipes as can be told apart, and never into fewer than `width` cells. */
export function splitRow(row: string, width = Number.POSITIVE_INFINITY): string[] {
  let outline = row;
  let cells = splitAt(row, outline);
  for (const hide of OUTLINES) {
    if (cells.length <= width) break;
    const fewer = splitAt(row, hide(outline));
    if (fewer.length >= width) [outline, cells] = [hide(outline), fewer];
  }
  return cells;
}

const TAKES_SURPLUS = ["evidence", "description", "section", "title", "extra"];

/** Joins the surplus cells into the column that leaves the others looking most like themselves. */
export function absorbSurplus(cells: string[], columns: readonly Column[]): { cells: string[]; column?: Column } {
  const surplus = cells.length - columns.length;
  const candidates = TAKES_SURPLUS.flatMap((role) => columns.filter((column) => column.role === role)).map((column) => {
    const at = columns.indexOf(column);
    const joined = cells.toSpliced(at, surplus + 1, cells.slice(at, at + surplus + 1).join("|"));
    const fit = columns.filter((each, index) => fits(each, joined[index]?.trim() ?? "")).length;
    return { cells: joined, column, fit };
  });
  return candidates.sort((a, b) => b.fit - a.fit)[0] ?? { cells };
}

function fits({ role, cells }: Column, cell: string): boolean {
  if (role === "evidence") return opensWithCitation(cell.slice(0, 200));
  return (
    (cells.includes(cell) && new Set(cells).size <= cells.length / 2) ||
    (!TAKES_SURPLUS.includes(role) && cell.length <= 30)
  );
}
