import type { Addresses } from "../addresses.ts";
import { defaultsOf, type ListSettings, type Scope, type TableData } from "../table/list.ts";
import { explainMarks, type MarkMeaning } from "../table/marks.ts";
import { type Layout, layoutOf, type Section, sectionsOf } from "../table/rows-html.ts";
import { facetsOf } from "./list-facets.ts";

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
