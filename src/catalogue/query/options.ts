/** The values that a table's facets offer. */
import { sortNaturally } from "../model/ids.ts";
import { FACETS, type Facet, NONE } from "./filter.ts";
import { type FacetOption, RUNTIME_FACETS, type Table, type TableRow, valuesOf } from "./rows.ts";

const NONE_LABELS: Partial<Record<Facet, string>> = { runtime: "Shared code", owner: "nobody" };

export function optionsNamed(terms: { name: string }[] = []): FacetOption[] {
  return terms.map(({ name }) => ({ value: name, label: name }));
}

/** For each facet: the declared values in their order, then any others that the rows use, then `NONE` if one needs it. */
export function facetOptions(rows: TableRow[], declared: Partial<Record<Facet, FacetOption[]>>): Table["options"] {
  const wholes = rows.map(({ values }) => values);
  const withRuntimes = [...wholes, ...rows.flatMap(({ on }) => (on ? Object.values(on) : []))];
  const optionsOf = (facet: Facet): FacetOption[] => {
    const used = new Set<string>();
    for (const values of RUNTIME_FACETS.includes(facet) ? withRuntimes : wholes)
      for (const value of valuesOf(values, facet)) used.add(value);
    const first = declared[facet] ?? [];
    for (const { value } of first) used.delete(value);
    const last = used.delete(NONE) ? [{ value: NONE, label: NONE_LABELS[facet] ?? "none" }] : [];
    return [...first, ...sortNaturally(used, String).map((value) => ({ value, label: value })), ...last];
  };
  const inRows = new Set<string>();
  for (const values of wholes) for (const facet in values) inRows.add(facet);
  const facets = new Set([...FACETS, ...sortNaturally(inRows, String)] as Facet[]);
  return Object.fromEntries([...facets].map((facet) => [facet, optionsOf(facet)])) as Table["options"];
}
