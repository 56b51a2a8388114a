/** Bounds on a source, checked before the work that they would make slow or impossible. */
import { count } from "../../../schema/wording.ts";
import { LIMITS, refuseDeepNesting } from "../../base/text/limits.ts";
import { problemAt, refusal } from "./draft.ts";

function refuseMore(file: string, found: number, limit: number, noun: string, advice = "Split it."): void {
  if (found > limit)
    throw refusal(problemAt({ file, line: 1 }, `This file has more than ${count(limit, noun)}. ${advice}`));
}

export function refuseManyRows(file: string, rows: number): void {
  refuseMore(file, rows, LIMITS.importedRows, "row");
}

export function refuseManyCells(file: string, cells: number): void {
  refuseMore(file, cells, LIMITS.importedCells, "cell", "Split it, or leave out columns.");
}

/** To be told of each row that is read, and of how many cells it has. */
export function rowCounter(file: string): (cells: number) => void {
  const total = { rows: 0, cells: 0 };
  return (cells) => {
    total.cells += cells;
    refuseManyCells(file, total.cells);
    refuseManyRows(file, ++total.rows);
  };
}

export function refuseLongDocument(file: string, lines: readonly string[]): void {
  refuseManyRows(file, lines.filter((line) => line.includes("|")).length);
  refuseMore(file, lines.length, LIMITS.importedLines, "line");
}

/** Line by line, or the brackets that many rows leave open would add up. */
export function refuseDeepLines(file: string, lines: readonly string[]): void {
  for (const [index, text] of lines.entries()) {
    const [problem] = refuseDeepNesting({ file, text });
    if (problem) throw refusal({ ...problem, line: index + 1 });
  }
}
