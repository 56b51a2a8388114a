/** A list's columns, and its cells as plain text. */
import { type Facet, type Filter, NONE } from "../../catalogue/query/filter.ts";
import { labelOf, valuesAsked, valuesOf } from "../../catalogue/query/rows.ts";
import type { ListRow, Scope, TableData } from "./list.ts";

const HEADINGS = {
  lines: "Lines",
  id: "ID",
  date: "Date",
  severity: "Severity",
  title: "Finding",
  runtime: "Runtimes",
  status: "Status",
  verification: "Verification",
  owner: "Owner",
  milestone: "Milestone",
  inProgress: "In progress",
} as const;

export type Column = keyof typeof HEADINGS;

export function headingOf(column: Column, scope: Scope): string {
  return column === "title" && scope.of === "decisions" ? "Decision" : HEADINGS[column];
}

export function isUsed(rows: ListRow[], facet: Facet): boolean {
  return rows.some(({ values }) => valuesOf(values, facet).some((value) => value !== NONE));
}

/** A column that is empty in every row only takes room. */
export function columnsOf({ rows, embeds }: TableData, scope: Scope): Column[] {
  const isShown = (column: Column): boolean => {
    if (column === "id" || column === "title") return true;
    if (column === "lines") return scope.of === "file";
    if (column === "date") return rows.some(({ date }) => date);
    if (column === "runtime") return Object.keys(embeds).length > 0;
    return isUsed(rows, column);
  };
  return (Object.keys(HEADINGS) as Column[]).filter(isShown);
}

/** What can differ by runtime is given for the runtimes that the filter asks about. */
export function cellValues(table: TableData, row: ListRow, filter: Filter, column: Column): string[] {
  if (column === "id" || column === "title" || column === "date") return [row[column] ?? ""];
  if (column === "lines") return row.sites?.lines.map(({ label }) => label) ?? [];
  if (column !== "runtime") return valuesAsked(table, row, filter, column).filter((value) => value !== NONE);
  if (row.everywhere && !row.on) return ["All"];
  const statusOn = (runtime: string): string => String(row.on?.[runtime]?.status ?? "");
  const runtimes = valuesOf(row.values, "runtime");
  const differ = runtimes.some((runtime) => row.on && statusOn(runtime) !== String(row.values.status));
  return runtimes.map((runtime) => labelOf(table, "runtime", runtime) + (differ ? ` (${statusOn(runtime)})` : ""));
}

/** What a status cell says after the status. */
export function statusRemark({ progress, values }: ListRow): string | undefined {
  return values.inForce?.includes("yes") ? "in force" : progress;
}
