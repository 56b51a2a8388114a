import { type Facet, isFacet } from "../../catalogue/query/filter.ts";
import { valuesOf } from "../../catalogue/query/rows.ts";
import type { Addresses } from "../addresses.ts";
import { isUsed } from "../table/columns.ts";
import { defaultsOf, type Scope, type TableData } from "../table/list.ts";
import { explainMarks } from "../table/marks.ts";
import { layoutOf, sectionsOf } from "../table/rows-html.ts";

export type Listing = ReturnType<typeof listingOf>;

/** A narrow window shows only the first few menus until it is asked for more. */
const FIRST = "runtime severity status inForce reach owner milestone area component tag".split(" ");

/** A list with no filter. It takes several passes over the rows, so the pages of a long list share one. */
export function listingOf(table: TableData, scope: Scope, at: Addresses) {
  return {
    facets: [...new Set([...FIRST, ...Object.keys(table.options)])]
      .filter(isFacet)
      .filter((facet) => hasMenu(table, scope, facet)),
    layout: layoutOf(table, scope, at),
    ...sectionsOf(table, defaultsOf(scope)),
    key: scope.of === "board" ? [] : explainMarks(table),
  };
}

/** `state` is part of the status menu. */
function hasMenu({ rows }: TableData, scope: Scope, facet: Facet): boolean {
  if (facet === "state" || (facet === "stage" && scope.of !== "findings")) return false;
  if (scope.of !== "file") return isUsed(rows, facet);
  return new Set(rows.map(({ values }) => String(valuesOf(values, facet)))).size > 1;
}
