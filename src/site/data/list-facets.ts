import { type Facet, isFacet } from "../../catalogue/query/filter.ts";
import { valuesOf } from "../../catalogue/query/rows.ts";
import { isUsed } from "../table/columns.ts";
import type { Scope, TableData } from "../table/list.ts";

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
export function facetsOf({ rows, options }: TableData, scope: Scope): Facet[] {
  const varies = (facet: Facet): boolean => new Set(rows.map(({ values }) => String(valuesOf(values, facet)))).size > 1;
  return [...new Set([...FIRST, ...Object.keys(options).filter(isFacet)])].filter(
    (facet) =>
      facet !== "state" &&
      (facet !== "stage" || scope.of === "findings") &&
      (scope.of === "file" ? varies(facet) : isUsed(rows, facet)),
  );
}
