/** The values that a table's facets offer. */
import { compareIds } from "../model/ids.ts";
import { FACETS, type Facet, NONE } from "./filter.ts";
import { type FacetOption, RUNTIME_FACETS, type Table, type TableRow, valuesOf } from "./rows.ts";

const NONE_LABELS: Partial<Record<Facet, string>> = { runtime: "Shared code", owner: "nobody" };

export function optionsNamed(terms: { name: string }[] = []): FacetOption[] {
  return terms.map(({ name }) => ({ value: name, label: name }));
}

/** For each facet: the declared values in their order, then any others that the rows use, then `NONE` if one needs it. */
export function facetOptions(rows: TableRow[], declared: Partial<Record<Facet, FacetOption[]>>): Table["options"] {
  const optionsOf = (facet: Facet): FacetOption[] => {
    const used = new Set<string>();
    for (const { values, on = {} } of rows) {
      const places = RUNTIME_FACETS.includes(facet) ? [values, ...Object.values(on)] : [values];
      for (const place of places) for (const value of valuesOf(place, facet)) used.add(value);
    }
    const first = declared[facet] ?? [];
    for (const { value } of first) used.delete(value);
    const last = used.delete(NONE) ? [{ value: NONE, label: NONE_LABELS[facet] ?? "none" }] : [];
    return [...first, ...[...used].sort(compareIds).map((value) => ({ value, label: value })), ...last];
  };
  const inRows = new Set<string>();
  for (const { values } of rows) for (const facet in values) inRows.add(facet);
  const facets = new Set([...FACETS, ...[...inRows].sort(compareIds)] as Facet[]);
  return Object.fromEntries([...facets].map((facet) => [facet, optionsOf(facet)])) as Table["options"];
}
