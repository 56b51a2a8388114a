/** A table of a document. */
import { groupBy } from "../../../catalogue/model/group.ts";
import { recogniseColumns } from "../../tables/columns.ts";
import { readId } from "../../tables/id.ts";
import { countKnownNames } from "../../tables/names.ts";
import type { SourceRow, Table } from "../../tables/table.ts";
import { isRule } from "./blocks.ts";
import type { Node, Outline } from "./outline.ts";
import { absorbSurplus, splitRow } from "./pipes.ts";
import { plainText } from "./text.ts";

export function readGrid({ line, lastLine, rows: lines = [], headings, interruption }: Node, outline: Outline): Table {
  const { file, isPlain } = outline;
  // Copying a rendered page undoes the escapes, so a backslash that is left was meant.
  const cleanCell = (cell: string): string => (isPlain ? cell.trim() : cell.trim().replaceAll("\\|", "|"));
  const first = splitRow(lines[0]?.text ?? "").map((cell) => plainText(cleanCell(cell)));
  const [known, isRuled] = [countKnownNames(first, outline), isRule(outline.lines[line]?.replace(/^>/, ""))];
  // A row of data starts with an id, even where a rule under it makes it a header to markdown.
  const hasHeader = known >= 2 || (isRuled && (known > 0 || !readId(first[0] ?? "")));
  const width = isRuled || hasHeader ? first.length : mostCommon(lines.map(({ text }) => splitRow(text).length));
  const labels = hasHeader ? first : Array.from({ length: width }, () => "");

  const rows = lines.slice(hasHeader ? 1 : 0).map(({ line, text }, index, all): SourceRow => {
    const cells = splitRow(text, width);
    while (cells.length > width && !cells.at(-1)?.trim()) cells.pop();
    const end = (all[index + 1]?.line ?? lastLine + 1) - 1;
    return { origin: { file, line }, lastLine: end, headings, doubt: interruption, cells };
  });
  const [long, regular] = [
    rows.filter(({ cells }) => cells.length > width),
    rows.filter(({ cells }) => cells.length <= width),
  ];
  for (const row of regular) {
    const words = `${row.cells.length} of ${width} cells, so the last were taken as empty`;
    if (row.cells.length < width && row.cells.length > 1) row.guess = { kind: "uneven-row", words };
    row.cells = row.cells.map(cleanCell);
  }
  const columns = long[0] ? recogniseColumns({ labels, rows: regular, shape: "grid" }, outline).columns : [];
  for (const row of long) {
    const { cells, column } = absorbSurplus(row.cells, columns);
    if (column) row.guess = { kind: "uneven-row", words: `bare pipes, which were kept as text in ${column.label}` };
    row.cells = cells.map(cleanCell);
  }
  return { origin: { file, line }, labels, rows, markup: isPlain ? "plain" : "markdown", shape: "grid" };
}

function mostCommon(numbers: number[]): number {
  const groups = [...groupBy(numbers, Number)];
  return groups.sort(([a, these], [b, those]) => those.length - these.length || a - b)[0]?.[0] ?? 0;
}
