/** A question about the findings, and its spelling in an address. Also runs in the browser. */

export const FACETS = [
  "runtime",
  "severity",
  "status",
  "verification",
  "area",
  "provenance",
  "component",
  "owner",
  "tag",
] as const;
export type Facet = (typeof FACETS)[number];

/** The value of a facet that a finding lacks: no owner, or no runtime because it lies in shared code. */
export const NONE = "(none)";

export const SORT_KEYS = ["id", "severity", "title", "runtime", "status", "verification", "area", "owner"] as const;
export type SortKey = (typeof SORT_KEYS)[number];

export type FacetValues = Partial<Record<Facet, string[]>>;

export interface Filter {
  /** A finding needs one of each facet's values. */
  include?: FacetValues;
  /** A finding may have none of these. */
  exclude?: FacetValues;
  /** Words that its text must all hold. */
  text?: string;
  /** Leave out findings that also affect a runtime that was not asked for. */
  only?: boolean;
  /** Add the findings that the runtimes inherit, and those in shared code. */
  inherited?: boolean;
  sort?: SortKey;
  descending?: boolean;
}

/** `a,b` is two values, and `a\,b` is one. */
export function splitValues(typed: string): string[] {
  return (typed.match(/(?:\\.|[^,])+/g) ?? []).map((value) => value.replace(/\\(.)/g, "$1").trim()).filter(Boolean);
}

export function parseFilter(query: string | URLSearchParams): Filter {
  const parameters = new URLSearchParams(query);
  const facets = (prefix: string): FacetValues =>
    Object.fromEntries(
      FACETS.map((facet) => [facet, [...new Set(parameters.getAll(prefix + facet).flatMap(splitValues))]]),
    );
  const sort = parameters.get("sort") ?? "";
  return {
    include: facets(""),
    exclude: facets("not-"),
    text: parameters.get("q") ?? "",
    only: parameters.get("only") === "1",
    inherited: parameters.get("inherited") === "1",
    sort: SORT_KEYS.find((key) => key === sort.replace(/^-/, "")),
    descending: sort.startsWith("-"),
  };
}

/** The query of an address, without its `?`. Empty for a filter that asks nothing. */
export function formatFilter(filter: Filter): string {
  const facets = (prefix: string, values: FacetValues = {}): [string, string][] =>
    FACETS.map((facet) => [
      prefix + facet,
      (values[facet] ?? []).map((value) => value.replace(/[\\,]/g, "\\$&")).join(","),
    ]);
  const entries: [string, string][] = [
    ...facets("", filter.include),
    ...facets("not-", filter.exclude),
    ["only", filter.only ? "1" : ""],
    ["inherited", filter.inherited ? "1" : ""],
    ["q", filter.text ?? ""],
    ["sort", filter.sort ? `${filter.descending ? "-" : ""}${filter.sort}` : ""],
  ];
  return new URLSearchParams(entries.filter(([, value]) => value)).toString().replaceAll("%2C", ",");
}
