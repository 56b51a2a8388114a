/** All the table's state, which lives in the address. */
import {
  chosenIn,
  type Facet,
  type Filter,
  formatFilter,
  joinValues,
  parseFilter,
  splitValues,
} from "../../catalogue/query/filter.ts";
import { labelOf, type Table } from "../../catalogue/query/rows.ts";
import { defaultsOf, facetName, type Scope } from "../table/list.ts";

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

export interface Condition {
  label: string;
  facet?: Facet;
  value?: string;
  /** The view with this condition taken off. */
  without: View;
}

/** The labels of these facets' values say all that there is to say. */
const SELF_EXPLAINING: Facet[] = ["state", "reach", "side"];

export function conditionsOf(table: Table, view: View): Condition[] {
  const values = (["include", "exclude"] as const).flatMap((list) =>
    chosenIn(view[list]).flatMap(([facet, chosen]) =>
      chosen.map((value): Condition => {
        const name = list === "exclude" ? `${facetName(facet)} is not ` : `${facetName(facet)}: `;
        const isNamed = list === "exclude" || !SELF_EXPLAINING.includes(facet);
        return {
          facet,
          value,
          label: (isNamed ? name : "") + labelOf(table, facet, value),
          without: toggle(view, list, facet, value),
        };
      }),
    ),
  );
  const others: Condition[] = [];
  if (view.compare?.length) {
    const label = `open on ${view.compare.map((name) => labelOf(table, "runtime", name)).join(" or ")}`;
    const [include, exclude] = [view.include, view.exclude].map((facets) => ({ ...facets, side: [] }));
    others.push({ label, without: { ...view, ...cleared(view), compare: [], include, exclude } });
  }
  if (view.path) others.push({ label: `in ${view.path}`, without: { ...view, path: "" } });
  if (view.ready) others.push({ label: "ready", without: { ...view, ready: false } });
  if (view.only) others.push({ label: "on no other runtime", without: { ...view, only: false } });
  if (view.inherited) others.push({ label: "with inherited and shared", without: { ...view, inherited: false } });
  if (view.text) others.push({ label: `text: ${view.text}`, without: { ...view, text: "" } });
  return [...values, ...others];
}
