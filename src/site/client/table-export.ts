/** The current rows, to take elsewhere. */
import type { Filter } from "../../catalogue/query/filter.ts";
import type { TableRow as Row, Table } from "../../catalogue/query/rows.ts";
import { csvText } from "../../text/csv-text.ts";
import { markdownTable, markdownText } from "../../text/markdown-text.ts";
import { COLUMNS, cellsOf, columnsOf } from "../table-html.ts";
import { at, copy } from "./dom.ts";

function grid(table: Table, rows: Row[], filter: Filter): string[][] {
  const columns = columnsOf(table);
  const cells = rows.map((row) => cellsOf(table, row, filter));
  return [
    columns.map((column) => COLUMNS[column]),
    ...cells.map((row) => columns.map((column) => row[column].join(", "))),
  ];
}

export function copyMarkdown(table: Table, rows: Row[], filter: Filter): void {
  const [header = [], ...body] = grid(table, rows, filter);
  const linked = body.map(([id = "", ...rest]) => [
    `[${id}](${location.origin}${at.record(id)})`,
    ...rest.map(markdownText),
  ]);
  copy(markdownTable([header, ...linked]), `Copied ${rows.length} ${rows.length === 1 ? "row" : "rows"}.`);
}

export function downloadCsv(table: Table, rows: Row[], filter: Filter): void {
  const href = URL.createObjectURL(new Blob([csvText(grid(table, rows, filter))], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "findings.csv" }).click();
  URL.revokeObjectURL(href);
}
