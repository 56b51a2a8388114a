/** Counts of open findings by severity, each with the address of exactly its rows. */
import { groupBy } from "../../catalogue/model/group.ts";
import { type Filter, narrowed, withFilter } from "../../catalogue/query/filter.ts";
import { queryRows } from "../../catalogue/query/query.ts";
import { type Table, type TableRow, valuesOf } from "../../catalogue/query/rows.ts";

export const OPEN: Filter = { include: { state: ["open"] } };

export interface Tally {
  total: number;
  href: string;
  /** Most severe first, without those that no row has. */
  severities: { name: string; count: number; href: string }[];
}

export interface TallyLine {
  label: string;
  /** The page about it, if it has one. */
  page?: string;
  tally: Tally;
}

/** `page` is the address of the list whose rows `table` holds. Give `rows` if the filter's answer is at hand. */
export function tallyOf(
  table: Table,
  page: string,
  filter: Filter,
  rows: TableRow[] = queryRows(table, filter),
): Tally {
  const bySeverity = groupBy(rows, ({ values }) => valuesOf(values, "severity")[0]);
  const severities = table.options.severity.map(({ value: name }) => ({
    name,
    count: bySeverity.get(name)?.length ?? 0,
  }));
  return {
    total: rows.length,
    href: withFilter(page, filter),
    severities: severities
      .filter(({ count }) => count > 0)
      .map((each) => ({ ...each, href: withFilter(page, narrowed(filter, { severity: [each.name] })) })),
  };
}

/** The total that a full bar stands for, so that bars beside each other share a scale. */
export function largest(tallies: Tally[]): number {
  return tallies.reduce((most, { total }) => Math.max(most, total), 1);
}
