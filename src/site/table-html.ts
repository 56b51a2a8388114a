/** The rows of the findings table. The build and the browser write them with the same code. */
import { type Filter, NONE } from "../catalogue/query/filter.ts";
import { type TableRow as Row, type Table, valuesAsked } from "../catalogue/query/rows.ts";
import type { Addresses } from "./addresses.ts";
import { badgeHtml, codeHtml, escapeHtml, type Tones } from "./text/html.ts";

/** What the browser needs to answer any filter. */
export interface TableData extends Table {
  tones: Tones;
}

const MOST_UNPAGED = 500;
const PAGE_SIZE = 100;

export function pageCount(rows: number): number {
  return rows <= MOST_UNPAGED ? 1 : Math.ceil(rows / PAGE_SIZE);
}

/** Pages count from 1, and `to` is exclusive. */
export function rangeOfPage(rows: number, page: number): [from: number, to: number] {
  return pageCount(rows) === 1 ? [0, rows] : [(page - 1) * PAGE_SIZE, page * PAGE_SIZE];
}

export function pageOf<Item>(items: Item[], page: number): Item[] {
  return items.slice(...rangeOfPage(items.length, page));
}

export const COLUMNS = {
  id: "ID",
  severity: "Severity",
  title: "Finding",
  runtime: "Runtimes",
  status: "Status",
  verification: "Verification",
  owner: "Owner",
} as const;

export type Column = keyof typeof COLUMNS;

/** A column that is empty in every row only takes room. */
export function columnsOf({ options }: Table): Column[] {
  const isUsed = (column: Column): boolean =>
    !(column === "owner" || column === "runtime") || options[column].some(({ value }) => value !== NONE);
  return (Object.keys(COLUMNS) as Column[]).filter(isUsed);
}

export function labelOf(table: Table, facet: keyof Table["options"], value: string): string {
  return table.options[facet]?.find((option) => option.value === value)?.label ?? value;
}

/** A row as plain text, with its status on the runtimes that the filter asks about. */
export function cellsOf(table: Table, row: Row, filter: Filter): Record<Column, string[]> {
  const { runtime = [], severity = [], verification = [], owner = [] } = row.values;
  return {
    id: [row.id],
    severity,
    title: [row.title],
    runtime: row.everywhere ? ["All"] : runtime.map((name) => labelOf(table, "runtime", name)),
    status: [...new Set(valuesAsked(table, row, filter, "status"))],
    verification,
    owner: owner.filter((name) => name !== NONE),
  };
}

export function rowsHtml(table: TableData, at: Addresses, rows: readonly Row[], filter: Filter = {}): string {
  const columns = columnsOf(table);
  const rowHtml = (row: Row): string => {
    const cells = cellsOf(table, row, filter);
    const text = (column: Column): string => escapeHtml(cells[column].join(", "));
    const badges = (column: keyof Tones): string =>
      cells[column].map((value) => badgeHtml(table.tones, column, value)).join(" ");
    const html: Record<Column, string> = {
      id: `<a href="${at.record(row.id)}" tabindex="-1">${row.id}</a>`,
      severity: badges("severity"),
      title: `<a href="${at.record(row.id)}">${codeHtml(row.title)}</a>`,
      runtime: row.derived
        ? `<i title="Derived from the evidence">${text("runtime")} <small>(derived)</small></i>`
        : text("runtime"),
      status: badges("status") + (row.progress ? ` <small>${row.progress}</small>` : ""),
      verification: text("verification"),
      owner: text("owner"),
    };
    return `<tr data-id="${row.id}">${columns.map((column) => `<td class="c-${column}">${html[column]}</td>`).join("")}</tr>`;
  };
  return rows.map(rowHtml).join("");
}
