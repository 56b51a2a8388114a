/** Counts of open findings, each with the query that lists exactly those. */
import { compareIds } from "../../catalogue/model/ids.ts";
import { type Filter, NONE, narrowed } from "../../catalogue/query/filter.ts";
import { groupRows } from "../../catalogue/query/group-rows.ts";
import { queryRows } from "../../catalogue/query/query.ts";
import type { Table, TableRow } from "../../catalogue/query/rows.ts";
import type { Site } from "../site.ts";

export const OPEN: Filter = { include: { state: ["open"] } };

/** The `rows` that the list at the address `list` shows for `filter`. */
export interface Tally {
  list: string;
  filter: Filter;
  rows: TableRow[];
}

export interface TallyLine extends Tally {
  label: string;
  /** The page about it, if it has one. */
  page?: string;
}

export function tallyOf(table: Table, list: string, filter: Filter): Tally {
  return { list, filter, rows: queryRows(table, filter) };
}

/** A line for each value of a facet, in the catalogue's order. */
export function openBy({ table, at }: Site, facet: "runtime" | "area" | "component", filter = OPEN): TallyLine[] {
  const groups = groupRows(table, queryRows(table, filter), filter, facet);
  const rowsOf = new Map(groups.map(({ value, rows }) => [value, rows]));
  return table.options[facet].map(({ value, label }) => ({
    label: facet === "component" && value === NONE ? "No component" : label,
    page: facet === "area" || value === NONE ? undefined : at[facet](value),
    list: at.home,
    filter: narrowed(filter, { [facet]: [value] }),
    rows: rowsOf.get(value) ?? [],
  }));
}

/** A line for each cited file, or for those of one component, the fullest first. */
export function openByFile({ citedFiles, at }: Site, filter = OPEN, component?: string): TallyLine[] {
  return [...citedFiles.values()]
    .filter((file) => component === undefined || file.component === component)
    .map(({ key, table }) => ({ label: key, page: at.file(key), ...tallyOf(table, at.file(key), filter) }))
    .sort((a, b) => fullestFirst(a, b) || compareIds(a.label, b.label));
}

export const fullestFirst = (a: Tally, b: Tally): number => b.rows.length - a.rows.length;
export const hasRows = ({ rows }: Tally): boolean => rows.length > 0;

/** The count that a full bar stands for, so that bars beside each other share a scale. */
export function largest(tallies: Tally[]): number {
  return tallies.reduce((most, { rows }) => Math.max(most, rows.length), 1);
}
