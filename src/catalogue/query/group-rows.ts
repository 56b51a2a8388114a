/** The rows of a query, under a heading for each value of a facet. Also runs in the browser. */
import { addTo } from "../model/group.ts";
import { type Facet, type Filter, NONE, narrowed } from "./filter.ts";
import { queryRows, valuesTest } from "./query.ts";
import { type FacetOption, RUNTIME_FACETS, type Table, type TableRow, valuesOf, valuesOnAsked } from "./rows.ts";

export interface RowGroup extends FacetOption {
  rows: TableRow[];
  /** The filter under which the rows show their statuses. */
  filter: Filter;
}

/** `rows` are the filter's. One with two values stands under both, and a group with no rows is left out. */
export function groupRows(table: Table, rows: TableRow[], filter: Filter, facet: Facet): RowGroup[] {
  const chosen = filter.include?.[facet] ?? [];
  const options = (table.options[facet] ?? [{ value: NONE, label: "none" }]).filter(
    ({ value }) => chosen.length === 0 || chosen.includes(value),
  );
  const byValue = facet === "runtime" ? undefined : rowsByValue(table, rows, filter, facet);
  return options
    .map((option): RowGroup => {
      if (byValue) return { ...option, filter, rows: byValue.get(option.value) ?? [] };
      // Each runtime is asked about alone, so that a row stands there with its status there.
      const onRuntime = { ...narrowed(filter, { runtime: [option.value] }), only: false };
      return { ...option, filter: onRuntime, rows: queryRows({ ...table, rows }, onRuntime) };
    })
    .filter((group) => group.rows.length > 0);
}

function rowsByValue(table: Table, rows: TableRow[], filter: Filter, facet: Facet): Map<string, TableRow[]> {
  const isByRuntime = (each: Facet): boolean => RUNTIME_FACETS.includes(each);
  const isWanted = valuesTest(filter, isByRuntime);
  const groups = new Map<string, TableRow[]>();
  for (const row of rows) {
    const places = isByRuntime(facet) ? valuesOnAsked(table, row, filter).filter(isWanted) : [row.values];
    for (const value of new Set(places.flatMap((values) => valuesOf(values, facet)))) addTo(groups, value, row);
  }
  return groups;
}
