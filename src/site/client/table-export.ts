/** The current rows, to take elsewhere: all pages of them, in the order and groups that are on the screen. */
import { count } from "../../../schema/wording.ts";
import { csvText } from "../../base/text/csv-text.ts";
import { markdownTable, markdownText } from "../../base/text/markdown-text.ts";
import type { Filter } from "../../catalogue/query/filter.ts";
import { prepareQuery } from "../../catalogue/query/spelling.ts";
import { type Column, cellValues, headingOf, statusRemark } from "../table/columns.ts";
import { type ListRow, nounOf, type TableData } from "../table/list.ts";
import { type Layout, lengthOf, type Section, sectionsOf } from "../table/rows-html.ts";
import { copy, download, publishedRecord } from "./dom.ts";
import { type View, withDefaults } from "./view.ts";

function cellText(table: TableData, row: ListRow, filter: Filter, column: Column): string {
  const remarks: Partial<Record<Column, string | false>> = {
    lines: row.sites?.isPartial && "partial path",
    title: row.notes?.map(({ text }) => text).join("; "),
    runtime: row.derived && "derived",
    status: statusRemark(row),
  };
  return cellValues(table, row, filter, column).join(", ") + (remarks[column] ? ` (${remarks[column]})` : "");
}

export function exportRows(format: string, list: TableData, layout: Layout, view: View): void {
  const { table, filter } = prepareQuery(list, view);
  const { sections } = sectionsOf(table, withDefaults(filter, layout.scope));
  (format === "csv" ? downloadCsv : copyMarkdown)(table, layout, sections);
}

function copyMarkdown(table: TableData, { scope, columns }: Layout, sections: Section[]): void {
  const header = columns.map((column) => headingOf(column, scope));
  const parts = sections.map(({ label, rows, filter }) => {
    const cell = (row: ListRow, column: Column): string =>
      column === "id" ? `[${row.id}](${publishedRecord(row.id)})` : markdownText(cellText(table, row, filter, column));
    const body = rows.map((row) => columns.map((column) => cell(row, column)));
    return (label ? `### ${markdownText(label)} (${rows.length})\n\n` : "") + markdownTable([header, ...body]);
  });
  copy(parts.join("\n\n"), `Copied ${count(lengthOf(sections), "row")}.`);
}

/** A spreadsheet has no headings between rows, so a last column names each row's group. */
function downloadCsv(table: TableData, { scope, columns }: Layout, sections: Section[]): void {
  const header = [...columns.map((column) => headingOf(column, scope)), ...(sections[0]?.label ? ["Group"] : [])];
  const body = sections.flatMap(({ label, rows, filter }) =>
    rows.map((row) => [...columns.map((column) => cellText(table, row, filter, column)), ...(label ? [label] : [])]),
  );
  download(`${nounOf(scope)}s.csv`, "text/csv", csvText([header, ...body]));
}
