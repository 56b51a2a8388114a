/** A question about the records, and its spelling in an address. Also runs in the browser. */

import { FIELDS, fieldsWith } from "../../../schema/fields.ts";

/** The order of menus and of an address's parts. `state` is `open` for any status that is not closed. */
const FIRST_FACETS = [
  "runtime",
  "severity",
  "status",
  "state",
  "verification",
  "area",
  "provenance",
  "component",
  "owner",
  "tag",
] as const;

/** What every finding can be filtered and grouped by. */
export const FACETS = [
  ...new Set([...FIRST_FACETS, ...fieldsWith("facet").map((name) => FIELDS[name].facet), "stage"] as const),
];
export type FindingFacet = (typeof FACETS)[number];

/** Where a finding stands in the work, in the order of a board. */
export const STAGES = ["blocked", "ready", "in-progress", "deferred", "closed"] as const;
export type Stage = (typeof STAGES)[number];

/** The facets that the table shows as columns. */
export const COLUMN_FACETS = fieldsWith("column").map((name) => FIELDS[name].facet);

/** Facets of one list each: a runtime's page, a comparison of two runtimes, and the decision log. */
const LIST_FACETS = ["reach", "side", "inForce"] as const;

export type Facet = FindingFacet | (typeof LIST_FACETS)[number] | `extra.${string}`;

export function isFacet(name: string): name is Facet {
  return [...FACETS, ...LIST_FACETS].some((facet) => facet === name) || /^extra\../s.test(name);
}

/** The value of a facet that a finding lacks: no owner, or no runtime because it lies in shared code. */
export const NONE = "(none)";

/** `open-first` puts what is not closed first, and the most severe on top. `age` puts the oldest first. */
export const SORT_KEYS = [
  ...new Set(["id", "severity", "title", "runtime", "status", "verification", "area", ...COLUMN_FACETS] as const),
  ...(["open-first", "impact", "age"] as const),
];
/** An address can also sort by any facet, the decision log by date, and a file's page by line. */
export type SortKey = (typeof SORT_KEYS)[number] | "date" | "lines" | Facet;

export function isSortKey(name: string): name is SortKey {
  return [...SORT_KEYS, "date", "lines"].includes(name) || isFacet(name);
}

export type FacetValues = Partial<Record<Facet, string[]>>;

export interface Filter {
  /** A finding needs one of each facet's values. */
  include?: FacetValues;
  /** A finding may have none of these. */
  exclude?: FacetValues;
  /** Words that its text must all hold. */
  text?: string;
  /** A file, or a folder, that holds one of its defect sites. */
  path?: string;
  /** Only those that are open, with no open blocker, not deferred and not in progress. */
  ready?: boolean;
  /** Leave out findings that also affect a runtime that was not asked for. */
  only?: boolean;
  /** Add the findings that the runtimes inherit, and those in shared code. */
  inherited?: boolean;
  /** Two runtimes. Keeps what is open on either, and gives each finding a `side`: one of the two, or `BOTH`. */
  compare?: string[];
  sort?: SortKey;
  descending?: boolean;
  group?: Facet;
}

/** The `side` of a finding that is open on both compared runtimes. No runtime can have this name. */
export const BOTH = "(both)";

/** The facets of a filter's `include` or `exclude` that hold a value. */
export function chosenIn(values: FacetValues = {}): [Facet, string[]][] {
  return (Object.entries(values) as [Facet, string[] | undefined][]).flatMap(([facet, chosen]) =>
    chosen?.length ? [[facet, chosen]] : [],
  );
}

/** A filter with these facets set to these values. */
export function narrowed<Kind extends Filter>(filter: Kind, values: FacetValues): Kind {
  return { ...filter, include: { ...filter.include, ...values } };
}

/** `a,b` is two values, and `a\,b` is one. */
export function splitValues(typed: string): string[] {
  return (typed.match(/(?:\\.|[^,])+/g) ?? []).map((value) => value.replace(/\\(.)/g, "$1").trim()).filter(Boolean);
}

export function joinValues(values: string[] = []): string {
  return values.map((value) => value.replace(/[\\,]/g, "\\$&")).join(",");
}

export function parseFilter(query: string | URLSearchParams): Filter {
  const parameters = new URLSearchParams(query);
  const valuesOf = (name: string): string[] => [...new Set(parameters.getAll(name).flatMap(splitValues))];
  const facets = (prefix: string): FacetValues => {
    const named = [...parameters.keys()].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    return Object.fromEntries([...FACETS, ...named.filter(isFacet)].map((facet) => [facet, valuesOf(prefix + facet)]));
  };
  const sort = parameters.get("sort") ?? "";
  const sortKey = sort.replace(/^-/, "");
  const group = parameters.get("group") ?? "";
  return {
    include: facets(""),
    exclude: facets("not-"),
    text: parameters.get("q") ?? "",
    path: parameters.get("path") ?? "",
    ready: parameters.get("ready") === "1",
    only: parameters.get("only") === "1",
    inherited: parameters.get("inherited") === "1",
    compare: valuesOf("compare"),
    sort: isSortKey(sortKey) ? sortKey : undefined,
    descending: sort.startsWith("-"),
    group: isFacet(group) ? group : undefined,
  };
}

/** The query of an address, without its `?`. Empty for a filter that asks nothing. Equal filters give equal text. */
export function formatFilter(filter: Filter): string {
  const facets = (prefix: string, values: FacetValues = {}): [string, string][] => {
    const names = new Set([...FACETS.filter((facet) => values[facet]), ...Object.keys(values).filter(isFacet).sort()]);
    return [...names].map((facet) => [prefix + facet, joinValues(values[facet])]);
  };
  const entries: [string, string][] = [
    ["compare", joinValues(filter.compare)],
    ["path", filter.path ?? ""],
    ...facets("", filter.include),
    ...facets("not-", filter.exclude),
    ["ready", filter.ready ? "1" : ""],
    ["only", filter.only ? "1" : ""],
    ["inherited", filter.inherited ? "1" : ""],
    ["q", filter.text ?? ""],
    ["sort", filter.sort ? `${filter.descending ? "-" : ""}${filter.sort}` : ""],
    ["group", filter.group ?? ""],
  ];
  const query = new URLSearchParams(entries.filter(([, value]) => value)).toString();
  return query.replace(/%2C|%2F|%28|%29/g, decodeURIComponent);
}

/** The address of a list, with a filter. */
export function withFilter(page: string, filter: Filter): string {
  return `${page}?${formatFilter(filter)}`.replace(/\?$/, "");
}
