import { type Facet, isFacet } from "../../catalogue/query/filter.ts";
import { valuesOf } from "../../catalogue/query/rows.ts";
import type { Addresses } from "../addresses.ts";
import { isUsed } from "../table/columns.ts";
import { defaultsOf, type ListSettings, type Scope, type TableData } from "../table/list.ts";
import { explainMarks, type MarkMeaning } from "../table/marks.ts";
import { type Layout, layoutOf, type Section, sectionsOf } from "../table/rows-html.ts";

/** A list with no filter. It takes several passes over the rows, so the pages of a long list share one. */
export interface Listing {
  table: TableData;
  settings: ListSettings;
  layout: Layout;
  sections: Section[];
  total: number;
  key: MarkMeaning[];
}

/** `table` is already narrowed to the scope. */
export function listingOf(table: TableData, scope: Scope, at: Addresses): Listing {
  return {
    table,
    settings: { scope, facets: facetsOf(table, scope) },
    layout: layoutOf(table, scope, at),
    ...sectionsOf(table, defaultsOf(scope)),
    key: scope.of === "board" ? [] : explainMarks(table),
  };
}

/** A narrow window shows only the first few menus until it is asked for more. */
const FIRST: Facet[] = [
  "runtime",
  "severity",
  "status",
  "inForce",
  "reach",
  "owner",
  "milestone",
  "area",
  "component",
  "tag",
];

/** The facets that get a menu on a list. `state` is part of the status menu. */
function facetsOf({ rows, options }: TableData, scope: Scope): Facet[] {
  const varies = (facet: Facet): boolean => new Set(rows.map(({ values }) => String(valuesOf(values, facet)))).size > 1;
  return [...new Set([...FIRST, ...Object.keys(options).filter(isFacet)])].filter(
    (facet) =>
      facet !== "state" &&
      (facet !== "stage" || scope.of === "findings") &&
      (scope.of === "file" ? varies(facet) : isUsed(rows, facet)),
  );
}
