/** Open findings by runtime, area and component: the first page's bars, the matrix, and the comparison of runtimes. */
import { tableComparing } from "../../catalogue/query/by-runtime.ts";
import { BOTH, type Filter, NONE, narrowed } from "../../catalogue/query/filter.ts";
import { groupRows } from "../../catalogue/query/group-rows.ts";
import { queryRows } from "../../catalogue/query/query.ts";
import type { Site } from "../site.ts";
import { OPEN, type Tally, type TallyLine, tallyOf } from "./tally.ts";

type Axis = "runtime" | "area" | "component";

/** A line for each value of a facet, in the catalogue's order. */
export function openBy({ table, at }: Site, facet: Axis, filter: Filter = OPEN): TallyLine[] {
  const groups = new Map(
    groupRows(table, queryRows(table, filter), filter, facet).map(({ value, rows }) => [value, rows]),
  );
  return table.options[facet].map(({ value, label }) => ({
    label: facet === "component" && value === NONE ? "No component" : label,
    page: facet === "area" || value === NONE ? undefined : at[facet](value),
    tally: tallyOf(table, at.home, narrowed(filter, { [facet]: [value] }), groups.get(value) ?? []),
  }));
}

/** The `most` lines with the most open findings, still in their order. */
export function busiest(lines: TallyLine[], most: number): TallyLine[] {
  const kept = new Set(lines.toSorted(byTotal).slice(0, most));
  return lines.filter((line) => kept.has(line));
}

export function byTotal(a: TallyLine, b: TallyLine): number {
  return b.tally.total - a.tally.total;
}

export interface MatrixLine extends TallyLine {
  /** One for each runtime. */
  cells: Tally[];
}

export function matrix(site: Site, facet: "area" | "component"): MatrixLine[] {
  const columns = site.table.options.runtime.map(({ value }) =>
    openBy(site, facet, narrowed(OPEN, { runtime: [value] })),
  );
  return openBy(site, facet).map((line, index) => ({
    ...line,
    cells: columns.flatMap((column) => column[index]?.tally ?? []),
  }));
}

export interface Comparison {
  href: string;
  /** Only on the first, on both, and only on the second. */
  sides: Tally[];
}

export function comparison({ table, at }: Site, first: string, second: string): Comparison {
  const compare = [first, second];
  const compared = tableComparing(table, compare);
  return {
    href: at.table({ compare, group: "side" }),
    sides: [first, BOTH, second].map((side) => tallyOf(compared, at.home, { compare, include: { side: [side] } })),
  };
}
