/** The shape of a register that is a table. */
import { groupBy } from "../../../catalogue/model/group.ts";
import { isHeader, recogniseColumns } from "../../tables/columns.ts";
import type { SourceRow, Table } from "../../tables/table.ts";
import { hasWords, type TableBlock } from "./blocks.ts";
import type { Outline } from "./outline.ts";
import { absorbSurplus, splitRow } from "./pipes.ts";
import { plainText } from "./text.ts";

export function readGrids(outline: Outline): Table[] {
  return outline.sections.flatMap(({ blocks, headings }) => {
    const first = blocks.findIndex(({ kind }) => kind === "table");
    return blocks.flatMap((block, index) => {
      // A sentence between two tables may start something else than the heading says.
      const before = index > first + 1 ? blocks[index - 1] : undefined;
      const doubt = before?.kind === "prose" && hasWords(before) ? before.text : undefined;
      return block.kind === "table" ? readGrid(block, { headings, doubt }, outline) : [];
    });
  });
}

function readGrid(block: TableBlock, place: Pick<SourceRow, "headings" | "doubt">, context: Outline): Table {
  const { file, isPlain } = context;
  // Copying a rendered page undoes the escapes, so a backslash that is left was meant.
  const cleanCell = (cell: string): string => (isPlain ? cell.trim() : cell.trim().replaceAll("\\|", "|"));
  const split = block.rows.map(({ text }) => splitRow(text));
  const first = (split[0] ?? []).map((cell) => plainText(cleanCell(cell)));
  const hasHeader = isHeader(first, block.hasHeader, context);
  const width = block.hasHeader || hasHeader ? first.length : mostCommon(split.map(({ length }) => length));
  const labels = hasHeader ? first : Array.from({ length: width }, () => "");

  const typed = block.rows
    .slice(hasHeader ? 1 : 0)
    .map(({ line, text }) => ({ origin: { file, line }, ...place, cells: splitRow(text, width) }));
  const regular = typed
    .filter(({ cells }) => cells.length <= width)
    .map((row) => ({ ...row, cells: row.cells.map(cleanCell) }));
  const { columns } = recogniseColumns({ labels, rows: regular, shape: "grid" }, context);

  const rows = typed.map(({ origin, cells }, index): SourceRow => {
    while (cells.length > width && !cells.at(-1)?.trim()) cells.pop();
    const fitted = cells.length > width ? absorbSurplus(cells, columns) : { cells };
    const isShort = cells.length < width && cells.length > 1;
    const shortage = isShort ? `${cells.length} of ${width} cells, so the last were taken as empty` : undefined;
    const repair = fitted.column ? `bare pipes, which were kept as text in ${fitted.column.name}` : shortage;
    const next = typed[index + 1]?.origin.line ?? block.line + block.text.split("\n").length;
    const guess = repair ? { kind: "uneven-row" as const, words: repair } : undefined;
    return { origin, ...place, cells: fitted.cells.map(cleanCell), lastLine: next - 1, guess };
  });
  return { origin: { file, line: block.line }, labels, rows, markup: isPlain ? "plain" : "markdown", shape: "grid" };
}

function mostCommon(numbers: number[]): number {
  return (
    [...groupBy(numbers, Number)].sort(([a, these], [b, those]) => those.length - these.length || a - b)[0]?.[0] ?? 0
  );
}
