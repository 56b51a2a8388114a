/** Records in the shape that a query works on, and what a row says about each runtime. Also runs in the browser. */

import { FIELDS, fieldsWith, isPerRuntime } from "../../../schema/fields.ts";
import { findReach, type Reach } from "../model/reach.ts";
import { type Facet, type FacetValues, type Filter, type FindingFacet, NONE } from "./filter.ts";

/** The facets whose values can differ from one runtime to the next. */
export const RUNTIME_FACETS: readonly Facet[] = [
  "state",
  "stage",
  ...fieldsWith("facet")
    .filter(isPerRuntime)
    .map((name) => FIELDS[name].facet),
];

/** A finding's values of `RUNTIME_FACETS`, on one runtime or as a whole. */
export type RuntimeValues = FacetValues;

export interface TableRow {
  id: string;
  title: string;
  /** Each facet's values. `runtime` has `all` spelt out, and `NONE` for shared code. Read them with `valuesOf`, since one may be left out. */
  values: FacetValues;
  /** It states `runtimes: all`. */
  everywhere?: boolean;
  derived?: boolean;
  /** If it has `byRuntime`, its values on each runtime that it reaches. */
  on?: Record<string, RuntimeValues>;
  /** Its status on the runtimes that override it. */
  statusOn?: Record<string, string>;
  /** `fixed on 2 of 4`, or `open on DBOS` beside a closed status. */
  progress?: string;
  /** The ids of the open records that it waits for. */
  blockers?: string[];
  /** If a fix would reach other findings: how many of each severity, itself included, and the same in words. */
  impact?: { counts: number[]; reason: string };
  /** The day on which it was opened, or else first committed. */
  opened?: string;
  /** Only if that was lately. */
  closedOn?: string;
  /** A decision's. */
  date?: string;
  /** On a file's page, the first line that it cites. */
  line?: number;
  /** Its words, folded. The site fetches them only when someone types. */
  words?: string;
  /** The files of its defect sites. The site fetches them only for a filter by path. */
  files?: string[];
}

export interface FacetOption {
  value: string;
  label: string;
}

export interface Table {
  /** In natural order of id. */
  rows: TableRow[];
  /** Each facet's values, in the catalogue's order. */
  options: Record<FindingFacet, FacetOption[]> & Partial<Record<Facet, FacetOption[]>>;
  /** Values that the catalogue allows, though no row has them and no menu offers them. */
  unused?: FacetValues;
  /** For each runtime, those whose findings it inherits. */
  embeds: Record<string, string[]>;
  /** Set if the rows hold their values on one runtime, which a filter by another then leaves as they are. */
  seenFrom?: string;
}

const NOTHING = [NONE];

export function valuesOf(values: FacetValues, facet: Facet): string[] {
  return values[facet] ?? NOTHING;
}

export function labelOf(table: Table, facet: Facet, value: string): string {
  return table.options[facet]?.find((option) => option.value === value)?.label ?? value;
}

export function reachOf(table: Table, row: TableRow, runtime: string): Reach | undefined {
  const own = valuesOf(row.values, "runtime");
  // Where no runtime has a name, `all` still covers any that is asked about.
  if (own.length === 0 && runtime !== NONE) return "own";
  const embedded = Object.hasOwn(table.embeds, runtime) ? table.embeds[runtime] : undefined;
  return findReach({ own, inSharedCode: Boolean(embedded) && own.includes(NONE) }, runtime, embedded ?? []);
}

/** A row's values on a runtime that it reaches. */
export function valuesOn({ on, values }: TableRow, runtime: string): RuntimeValues {
  return on?.[runtime] ?? values;
}

/** A row's sets of values on the runtimes that the filter asks about, or its own when it asks about none. */
export function valuesOnAsked(table: Table, row: TableRow, filter: Filter): RuntimeValues[] {
  const runtimes = filter.include?.runtime;
  if (!runtimes?.length) return [row.values];
  // A loop, since this runs for every row on each click, and `flatMap` is several times slower.
  const sets: RuntimeValues[] = [];
  for (const runtime of runtimes) {
    const reach = reachOf(table, row, runtime);
    if (reach === "own" || (reach && filter.inherited)) sets.push(valuesOn(row, table.seenFrom ?? runtime));
  }
  return sets;
}

/** A row's values of a facet, on the runtimes that the filter asks about. */
export function valuesAsked(table: Table, row: TableRow, filter: Filter, facet: Facet): string[] {
  if (!row.on || !RUNTIME_FACETS.includes(facet)) return valuesOf(row.values, facet);
  return valuesOf(mergeValues(valuesOnAsked(table, row, filter)), facet);
}

/** One set of values that says what several do. It is open if any of them is. */
export function mergeValues(sets: RuntimeValues[]): RuntimeValues {
  const merged: RuntimeValues = {};
  for (const facet of RUNTIME_FACETS) {
    const values = new Set(sets.flatMap((set) => valuesOf(set, facet)));
    if (values.size > 1) values.delete(facet === "state" || facet === "stage" ? "closed" : NONE);
    merged[facet] = [...values];
  }
  return merged;
}

export function isOpenIn(values: RuntimeValues): boolean {
  return valuesOf(values, "state").includes("open");
}

/** The row with its values on these runtimes in place of its own, and with `more`. */
export function seenFrom(row: TableRow, runtimes: string[], more: FacetValues = {}): TableRow {
  const sets = row.on ? runtimes.map((runtime) => valuesOn(row, runtime)) : [];
  return { ...row, values: { ...row.values, ...(sets.length > 0 ? mergeValues(sets) : {}), ...more } };
}

/** What to say beside a row: what it waits for, and why it stands where it does in the filter's order. */
export function remarksOn({ blockers, impact, opened }: Partial<TableRow>, { sort }: Filter): string[] {
  const remarks = [
    blockers && `blocked by ${blockers.join(", ")}`,
    impact?.reason,
    sort === "age" && opened && `opened ${opened}`,
  ];
  return remarks.filter((remark) => typeof remark === "string");
}
