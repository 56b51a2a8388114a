/** What one page's table holds. The build and the browser both work from it, so they show the same rows. */
import { fieldPhrase } from "../../../schema/fields.ts";
import { capitalize } from "../../../schema/wording.ts";
import { tableOn } from "../../catalogue/query/by-runtime.ts";
import type { Facet, Filter } from "../../catalogue/query/filter.ts";
import { isOpenIn, reachOf, seenFrom, type Table, type TableRow, valuesOf } from "../../catalogue/query/rows.ts";
import type { Tones } from "../text/html.ts";

/** Where a finding cites the file whose page it is on. */
export interface RowSites {
  lines: { label: string; href: string }[];
  /** The anchor of its first evidence item there. */
  anchor: string;
  /** It gives only the end of the path. */
  isPartial: boolean;
}

/** A line of text in which `ids` stand as words. */
export type Note = { text: string; ids: string[] };

export interface ListRow extends TableRow {
  sites?: RowSites;
  /** A decision's relations. */
  notes?: Note[];
}

/** What the browser needs to answer any filter. */
export interface TableData extends Table {
  rows: ListRow[];
  tones: Tones;
}

export type Scope =
  | { of: "findings" | "decisions" }
  | { of: "board"; lanes: Facet }
  | { of: "runtime" | "component"; name: string }
  /** `runtimes` are those whose code the file is. */
  | { of: "file"; runtimes: string[] };

/** What a page tells the browser about its table. */
export interface ListSettings {
  scope: Scope;
  /** Those that get a menu. */
  facets: Facet[];
}

/** The part of the whole table that a page lists. For a file, `sites` says which findings cite it. */
export function scopedTable(whole: TableData, scope: Scope, sites?: Map<string, RowSites>): TableData {
  if (scope.of === "runtime") return tableOn(whole, scope.name);
  if (scope.of === "board") return { ...whole, rows: whole.rows.filter((row) => isOpenIn(row.values) || row.closedOn) };
  if (scope.of === "component")
    return { ...whole, rows: whole.rows.filter(({ values }) => valuesOf(values, "component").includes(scope.name)) };
  if (scope.of !== "file") return whole;
  const rows = whole.rows.flatMap((row) => {
    const own = sites?.get(row.id);
    if (!own) return [];
    const runtimes = scope.runtimes.filter((runtime) => reachOf(whole, row, runtime));
    const line = Number.parseInt(own.lines[0]?.label ?? "", 10) || 0;
    return { ...seenFrom(row, runtimes), sites: own, line };
  });
  return { ...whole, rows };
}

/** The order and groups of a list whose address names none. */
export function defaultsOf(scope: Scope): Pick<Filter, "sort" | "group"> {
  const { of } = scope;
  if (of === "board") return { sort: "impact", group: scope.lanes };
  if (of === "decisions") return { sort: "id" };
  if (of === "file") return { sort: "lines" };
  return { sort: "open-first", group: of === "runtime" ? "reach" : undefined };
}

export function nounOf({ of }: Scope): "finding" | "decision" {
  return of === "decisions" ? "decision" : "finding";
}

/** In lower case, unless it is a team's own. */
export function facetName(facet: Facet): string {
  return facet === "inForce" ? "in force" : fieldPhrase(facet).replace(/^extra\./, "");
}

export function facetHeading(facet: Facet): string {
  return capitalize(facetName(facet));
}
