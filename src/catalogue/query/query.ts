/** The one query function, behind `list`, `export` and the site's table. Also runs in the browser. */

import { compareIds } from "../model/ids.ts";
import { FACETS, type Facet, type FacetValues, type Filter, NONE, type SortKey } from "./filter.ts";

/** What a query needs of a finding. */
export interface TableRow {
  id: string;
  title: string;
  /** Each facet's values. `runtime` has `all` spelt out, and a facet with nothing has `NONE`. */
  values: Record<Facet, string[]>;
  /** It states `runtimes: all`. */
  everywhere?: boolean;
  derived?: boolean;
  /** Its status on the runtimes that override it. */
  statusOn?: Record<string, string>;
  /** `fixed on 2 of 4`. */
  progress?: string;
  /** Its words in lower case. The site fetches them only when someone types. */
  words?: string;
}

export interface FacetOption {
  value: string;
  label: string;
}

export interface Table {
  /** In natural order of id. */
  rows: TableRow[];
  /** Each facet's values, in the catalogue's order. */
  options: Record<Facet, FacetOption[]>;
  /** For each runtime, those whose findings it inherits. */
  embeds: Record<string, string[]>;
}

const PLAIN_FACETS = FACETS.filter((facet) => facet !== "runtime" && facet !== "status");

export function queryRows(table: Table, filter: Filter): TableRow[] {
  const rows = table.rows.filter(plainTest(filter)).filter(runtimeStatusTest(table, filter));
  if (!filter.sort) return rows;
  const compare = comparison(table, filter, filter.sort);
  return rows.sort((a, b) => (filter.descending ? -1 : 1) * compare(a, b));
}

/** For each value of a facet, how many rows the filter would give with that value alone chosen there. */
export function countValues(table: Table, filter: Filter, facet: Facet): Map<string, number> {
  const { include, exclude } = filter;
  const counts = new Map<string, number>();
  if (facet === "runtime" || facet === "status") {
    // A runtime and a status are asked together, so each of their values needs a question of its own.
    const rows = table.rows.filter(plainTest(filter));
    for (const { value } of table.options[facet]) {
      const others = exclude?.[facet]?.filter((each) => each !== value);
      const question = {
        ...filter,
        include: { ...include, [facet]: [value] },
        exclude: { ...exclude, [facet]: others },
      };
      counts.set(value, rows.filter(runtimeStatusTest(table, question)).length);
    }
    return counts;
  }
  const open = {
    ...filter,
    include: { ...include, [facet]: [] },
    exclude: { ...exclude, [facet]: [] },
    sort: undefined,
  };
  for (const { values } of queryRows(table, open)) {
    const excluded = values[facet].filter((value) => exclude?.[facet]?.includes(value));
    for (const value of values[facet])
      if (excluded.every((each) => each === value)) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return counts;
}

/** A row's statuses on the runtimes that the filter asks about, or its own when it asks about none. */
export function statusesAsked(table: Table, row: TableRow, filter: Filter): string[] {
  const runtimes = filter.include?.runtime;
  if (!runtimes?.length) return row.values.status;
  const own = row.values.runtime;
  // A loop, since this runs for every row and value on each click, and `flatMap` is several times slower.
  const statuses: string[] = [];
  for (const runtime of runtimes) {
    if (own.includes(runtime) || (row.everywhere && runtime !== NONE)) statuses.push(statusOn(row, runtime));
    else if (filter.inherited) {
      const source = [...(table.embeds[runtime] ?? []), NONE].find((inner) => own.includes(inner));
      if (source) statuses.push(row.statusOn?.[runtime] ?? statusOn(row, source));
    }
  }
  return statuses;
}

/** Respells the filter's values as the catalogue does, so that `severity=s1` and `runtime=Temporal` work. */
export function respell(table: Table, filter: Filter): Filter {
  const fold = (word: string): string => word.toLowerCase().replace(/[\s_]/g, "-");
  const spell = (facet: Facet, typed: string): string => {
    const options = table.options[facet];
    if (options.some(({ value }) => value === typed)) return typed;
    return options.find(({ value, label }) => [value, label].map(fold).includes(fold(typed)))?.value ?? typed;
  };
  const each = (values: FacetValues = {}): FacetValues =>
    Object.fromEntries(FACETS.map((facet) => [facet, (values[facet] ?? []).map((typed) => spell(facet, typed))]));
  return { ...filter, include: each(filter.include), exclude: each(filter.exclude) };
}

function statusOn(row: TableRow, runtime: string): string {
  return row.statusOn?.[runtime] ?? row.values.status[0] ?? "";
}

/** Every condition but runtime and status. */
function plainTest({ include, exclude, text = "" }: Filter): (row: TableRow) => boolean {
  const tests = PLAIN_FACETS.flatMap((facet) => {
    const [wanted = [], unwanted = []] = [include?.[facet], exclude?.[facet]];
    const holds = ({ values }: TableRow, any: string[]): boolean => any.some((value) => values[facet].includes(value));
    return wanted.length + unwanted.length > 0
      ? [(row: TableRow) => (wanted.length === 0 || holds(row, wanted)) && !holds(row, unwanted)]
      : [];
  });
  for (const word of text.toLowerCase().split(/\s+/).filter(Boolean))
    tests.push((row) => (row.words ?? `${row.id} ${row.title}`.toLowerCase()).includes(word));
  return (row) => tests.every((test) => test(row));
}

/** Runtime and status together: a finding fixed on DBOS alone is "open on Temporal and not on DBOS". */
function runtimeStatusTest(table: Table, filter: Filter): (row: TableRow) => boolean {
  const { runtime: asked = [], status: wanted = [] } = filter.include ?? {};
  const { runtime: barred = [], status: unwanted = [] } = filter.exclude ?? {};
  if ([asked, wanted, barred, unwanted].every(({ length }) => length === 0)) return () => true;
  const isOnly = Boolean(filter.only) && asked.length > 0;
  const isWanted = (status: string): boolean =>
    (wanted.length === 0 || wanted.includes(status)) && !unwanted.includes(status);
  const isBarred = (runtime: string): boolean => barred.includes(runtime) || (isOnly && !asked.includes(runtime));
  return (row) =>
    statusesAsked(table, row, filter).some(isWanted) &&
    !row.values.runtime.some((runtime) => isBarred(runtime) && isWanted(statusOn(row, runtime)));
}

function comparison(table: Table, filter: Filter, key: SortKey): (a: TableRow, b: TableRow) => number {
  if (key === "id" || key === "title") return (a, b) => compareIds(a[key], b[key]);
  const order = new Map(table.options[key].map(({ value }, index) => [value, index]));
  const rank = (row: TableRow): number =>
    order.get((key === "status" ? statusesAsked(table, row, filter) : row.values[key])[0] ?? "") ?? 0;
  return (a, b) => rank(a) - rank(b);
}
export type Row = TableRow;
