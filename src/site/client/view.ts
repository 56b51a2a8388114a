/** All the table's state, which lives in the address. */
import { type Facet, type Filter, formatFilter, parseFilter } from "../../catalogue/query/filter.ts";

const GROUPS = ["area", "runtime", "severity"] as const;

export interface View extends Filter {
  group?: (typeof GROUPS)[number];
  page?: number;
}

export function parseView(query: string): View {
  const parameters = new URLSearchParams(query);
  return {
    ...parseFilter(parameters),
    group: groupNamed(parameters.get("group")),
    page: Math.trunc(Number(parameters.get("page"))) || 1,
  };
}

export function groupNamed(name: string | null): View["group"] {
  return GROUPS.find((group) => group === name);
}

export function formatView(view: View): string {
  const { group, page = 1 } = view;
  return [formatFilter({ ...view, group: undefined }), group && `group=${group}`, page > 1 && `page=${page}`]
    .filter(Boolean)
    .join("&");
}

export type Side = "include" | "exclude";

/** Adds a value to one side of a facet or takes it off. A value is never on both sides. */
export function toggle(view: View, side: Side, facet: Facet, value: string): View {
  const without = (from: Side): string[] => view[from]?.[facet]?.filter((each) => each !== value) ?? [];
  const values = { include: without("include"), exclude: without("exclude") };
  if (!view[side]?.[facet]?.includes(value)) values[side].push(value);
  const next = {
    ...view,
    include: { ...view.include, [facet]: values.include },
    exclude: { ...view.exclude, [facet]: values.exclude },
  };
  return next.include.runtime?.length ? next : { ...next, only: false, inherited: false };
}

export interface Condition {
  label: string;
  /** The view with this condition taken off. */
  without: View;
}

export function conditionsOf(view: View, labelOf: (facet: Facet, value: string) => string): Condition[] {
  const values = (["include", "exclude"] as const).flatMap((side) =>
    (Object.entries(view[side] ?? {}) as [Facet, string[]][]).flatMap(([facet, chosen]) =>
      chosen.map((value) => ({
        label: `${facet}${side === "exclude" ? " is not" : ":"} ${labelOf(facet, value)}`,
        without: toggle(view, side, facet, value),
      })),
    ),
  );
  const switches: (Condition | false | undefined | "")[] = [
    view.only && { label: "on no other runtime", without: { ...view, only: false } },
    view.inherited && { label: "with inherited and shared", without: { ...view, inherited: false } },
    view.text && { label: `text: ${view.text}`, without: { ...view, text: "" } },
  ];
  return [...values, ...switches.filter((condition): condition is Condition => Boolean(condition))];
}
