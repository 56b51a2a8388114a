/** A list's columns, and its cells as plain text. */
import { type Facet, type Filter, isFacet, NONE } from "../../catalogue/query/filter.ts";
import { labelOf, valuesAsked, valuesOf, valuesOn } from "../../catalogue/query/rows.ts";
import { facetHeading, type ListRow, type Scope, type TableData } from "./list.ts";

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

type UsualColumn = keyof typeof HEADINGS;
export type Column = UsualColumn | Facet;

export const isUsual = (column: Column): column is UsualColumn => Object.hasOwn(HEADINGS, column);

export function headingOf(column: Column, scope: Scope): string {
  if (!isUsual(column)) return facetHeading(column);
  return column === "title" && scope.of === "decisions" ? "Decision" : HEADINGS[column];
}

export function isUsed(rows: ListRow[], facet: Facet): boolean {
  return rows.some(({ values }) => valuesOf(values, facet).some((value) => value !== NONE));
}

/** A column that is empty in every row only takes room. `changes` adds facets, and takes away those after a `-`. */
export function columnsOf({ rows, embeds }: TableData, scope: Scope, changes: string[] = []): Column[] {
  const isShown = (column: UsualColumn): boolean => {
    if (column === "id" || column === "title") return true;
    if (column === "lines") return scope.of === "file";
    if (column === "date") return rows.some(({ date }) => date);
    if (column === "runtime") return Object.keys(embeds).length > 0;
    return isUsed(rows, column);
  };
  const usual = (Object.keys(HEADINGS) as UsualColumn[]).filter(isShown);
  const all = new Set([...usual, ...changes.filter(isFacet)]);
  return [...all].filter((column) => !isFacet(column) || !changes.includes(`-${column}`));
}

/** What can differ by runtime is given for the runtimes that the filter asks about. */
export function cellValues(table: TableData, row: ListRow, filter: Filter, column: Column): string[] {
  if (column === "id" || column === "title" || column === "date") return [row[column] ?? ""];
  if (column === "lines") return row.sites?.lines.map(({ label }) => label) ?? [];
  if (column !== "runtime") {
    const values = valuesAsked(table, row, filter, column).filter((value) => value !== NONE);
    return column === "area" ? values.map((value) => labelOf(table, column, value)) : values;
  }
  if (row.everywhere && !row.on) return ["All"];
  const own = valuesOf(row.values, "runtime");
  const statusOn = (runtime: string): string => String(valuesOn(row, runtime).status);
  const differ = new Set([row.values, ...Object.values(row.on ?? {})].map(({ status }) => String(status))).size > 1;
  return table.options.runtime
    .filter(({ value }) => own.includes(value) || (differ && row.statusOn?.[value]))
    .map(({ value, label }) => (differ ? `${label} (${statusOn(value)})` : label));
}

/** What a status cell says after the status. */
export function statusRemark({ progress, values }: ListRow): string | undefined {
  return values.inForce?.includes("yes") ? "in force" : progress;
}
