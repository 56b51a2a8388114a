/** All the table's state, which lives in the address. */
import {
  type Facet,
  type Filter,
  formatFilter,
  joinValues,
  parseFilter,
  splitValues,
} from "../../catalogue/query/filter.ts";
import { defaultsOf, type Scope } from "../table/list.ts";
import { at, find } from "./dom.ts";

export interface View extends Filter {
  /** `group=none`, which turns off the groups that a list has by default. */
  ungrouped?: boolean;
  /** Facets that get a column, and with a leading `-`, those that lose theirs. */
  columns?: string[];
  page?: number;
}

export function parseView(query: string): View {
  const parameters = new URLSearchParams(query);
  return {
    ...parseFilter(parameters),
    ungrouped: parameters.get("group") === "none",
    columns: parameters.getAll("columns").flatMap(splitValues),
    page: Math.trunc(Number(parameters.get("page"))) || undefined,
  };
}

export function formatView(view: View): string {
  const { ungrouped, page = 1 } = view;
  const columns = encodeURIComponent(joinValues(view.columns)).replaceAll("%2C", ",");
  return [formatFilter(view), ungrouped && "group=none", columns && `columns=${columns}`, page > 1 && `page=${page}`]
    .filter(Boolean)
    .join("&");
}

/** The later pages of the first page's table have paths of their own, for readers without a script. */
export function addressOf(view: View): string {
  const path = find("findings-table").dataset.page ? at.home : location.pathname;
  return `${path}?${formatView(view)}`.replace(/\?$/, "");
}

export function currentView(): View {
  const view = parseView(location.search);
  if (location.pathname !== addressOf({})) view.page ??= Number(find("findings-table").dataset.page);
  return view;
}

/** The view with the list's own order and groups where it names none. */
export function withDefaults(view: View, scope: Scope): View {
  const { sort, group } = defaultsOf(scope);
  return { ...view, sort: view.sort ?? sort, group: view.group ?? (view.ungrouped ? undefined : group) };
}

/** Includes or excludes a value, or takes that back. A value is never both. */
export function toggle(view: View, list: "include" | "exclude", facet: Facet, value: string): View {
  const without = (from: typeof list): string[] => view[from]?.[facet]?.filter((each) => each !== value) ?? [];
  const values = { include: without("include"), exclude: without("exclude") };
  if (!view[list]?.[facet]?.includes(value)) values[list].push(value);
  const next = {
    ...view,
    page: 1,
    include: { ...view.include, [facet]: values.include },
    exclude: { ...view.exclude, [facet]: values.exclude },
  };
  return next.include.runtime?.length ? next : { ...next, only: false, inherited: false };
}

/** The address names a column only where it differs from the list's `usual` ones. */
export function withColumn(view: View, facet: string, isShown: boolean, usual: string[]): View {
  const others = view.columns?.filter((each) => each !== facet && each !== `-${facet}`) ?? [];
  return { ...view, columns: usual.includes(facet) === isShown ? others : [...others, isShown ? facet : `-${facet}`] };
}

/** The view with no condition left, in the same order, groups and columns. */
export function cleared({ sort, descending, group, ungrouped, columns }: View): View {
  return { sort, descending, ungrouped, columns, group: group === "side" ? undefined : group };
}
