/** The one query function, behind `list`, `export` and the site's table. Also runs in the browser. */
import { FACETS, type Facet, type FacetValues, type Filter, NONE, type SortKey } from "./filter.ts";
import { compareIds } from "./ids.ts";

/** What a query needs of a finding. */
export interface Row {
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
  rows: Row[];
  /** Each facet's values, in the catalogue's order. */
  options: Record<Facet, FacetOption[]>;
  /** For each runtime, those whose findings it inherits. */
  embeds: Record<string, string[]>;
}

const PLAIN_FACETS = FACETS.filter((facet) => facet !== "runtime" && facet !== "status");

export function queryRows(table: Table, filter: Filter): Row[] {
  const hasWords = wordTest(filter);
  const rows = table.rows.filter(
    (row) =>
      PLAIN_FACETS.every((facet) => fits(row.values[facet], facet, filter)) &&
      stands(table, row, filter) &&
      hasWords(row),
  );
  if (!filter.sort) return rows;
  const compare = comparison(table, filter, filter.sort);
  return rows.sort((a, b) => (filter.descending ? -1 : 1) * compare(a, b));
}

/** For each value of each facet, how many rows the filter would give with that value alone chosen there. */
export function countFacets(table: Table, filter: Filter): Record<Facet, Map<string, number>> {
  const counts = Object.fromEntries(FACETS.map((facet) => [facet, new Map()])) as Record<Facet, Map<string, number>>;
  const tally = (facet: Facet, value: string): unknown => counts[facet].set(value, (counts[facet].get(value) ?? 0) + 1);
  // A runtime and a status are asked together, so each of their values needs a question of its own.
  const questions = (["runtime", "status"] as const).flatMap((facet) =>
    table.options[facet].map(({ value }) => {
      const exclude = { ...filter.exclude, [facet]: filter.exclude?.[facet]?.filter((each) => each !== value) };
      return { facet, value, filter: { ...filter, include: { ...filter.include, [facet]: [value] }, exclude } };
    }),
  );

  for (const row of table.rows.filter(wordTest(filter))) {
    const missed = PLAIN_FACETS.filter((facet) => !fits(row.values[facet], facet, filter));
    if (missed.length > 1) continue;
    if (stands(table, row, filter)) {
      for (const facet of missed.length ? missed : PLAIN_FACETS)
        for (const value of row.values[facet]) tally(facet, value);
    }
    if (missed.length > 0) continue;
    for (const question of questions) if (stands(table, row, question.filter)) tally(question.facet, question.value);
  }
  return counts;
}

/** A row's statuses on the runtimes that the filter asks about, or its own when it asks about none. */
export function statusesAsked(table: Table, row: Row, filter: Filter): string[] {
  const runtimes = filter.include?.runtime;
  if (!runtimes?.length) return row.values.status;
  const own = row.values.runtime;
  return runtimes.flatMap((runtime) => {
    if (own.includes(runtime) || (row.everywhere && runtime !== NONE)) return statusOn(row, runtime);
    if (!filter.inherited) return [];
    const source = [...(table.embeds[runtime] ?? []), NONE].find((inner) => own.includes(inner));
    return source ? (row.statusOn?.[runtime] ?? statusOn(row, source)) : [];
  });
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

function statusOn(row: Row, runtime: string): string {
  return row.statusOn?.[runtime] ?? row.values.status[0] ?? "";
}

function fits(values: string[], facet: Facet, { include, exclude }: Filter): boolean {
  const [wanted, unwanted] = [include?.[facet], exclude?.[facet]];
  return (
    (!wanted?.length || wanted.some((value) => values.includes(value))) &&
    !unwanted?.some((value) => values.includes(value))
  );
}

/** Runtime and status together: a finding fixed on DBOS alone is "open on Temporal and not on DBOS". */
function stands(table: Table, row: Row, filter: Filter): boolean {
  const isWanted = (status: string): boolean => fits([status], "status", filter);
  if (!statusesAsked(table, row, filter).some(isWanted)) return false;

  const asked = filter.include?.runtime ?? [];
  const isBarred = (runtime: string): boolean =>
    filter.exclude?.runtime?.includes(runtime) ||
    (Boolean(filter.only) && asked.length > 0 && !asked.includes(runtime));
  return !row.values.runtime.some((runtime) => isBarred(runtime) && isWanted(statusOn(row, runtime)));
}

function wordTest({ text = "" }: Filter): (row: Row) => boolean {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  return (row) => words.every((word) => (row.words ?? `${row.id} ${row.title}`.toLowerCase()).includes(word));
}

function comparison(table: Table, filter: Filter, key: SortKey): (a: Row, b: Row) => number {
  if (key === "id" || key === "title") return (a, b) => compareIds(a[key], b[key]);
  const order = new Map(table.options[key].map(({ value }, index) => [value, index]));
  const rank = (row: Row): number =>
    order.get((key === "status" ? statusesAsked(table, row, filter) : row.values[key])[0] ?? "") ?? 0;
  return (a, b) => rank(a) - rank(b);
}
