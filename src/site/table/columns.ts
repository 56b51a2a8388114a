/** A list's columns, and its cells as plain text. */
import { COLUMN_FACETS, type Facet, type Filter, isFacet, NONE } from "../../catalogue/query/filter.ts";
import { labelOf, valuesAsked, valuesOf, valuesOn } from "../../catalogue/query/rows.ts";
import { facetHeading, type ListRow, type Scope, type TableData } from "./list.ts";

/** In their order on the page. */
const USUAL = [
  ...new Set(["lines", "id", "date", "severity", "title", "runtime", "status", ...COLUMN_FACETS] as const),
];

type UsualColumn = (typeof USUAL)[number];
export type Column = UsualColumn | Facet;

const HEADINGS: Partial<Record<Column, string>> = { lines: "Lines", id: "ID", date: "Date", runtime: "Runtimes" };

export const isUsual = (column: Column): column is UsualColumn => USUAL.some((each) => each === column);

export function headingOf(column: Column, scope: Scope): string {
  if (column === "title") return scope.of === "decisions" ? "Decision" : "Finding";
  return HEADINGS[column] ?? facetHeading(column as Facet);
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
  const usual = USUAL.filter(isShown);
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
