/** What the table says about its conditions: the chips, and the ways out of an empty list. Each link is a real address. */
import { chosenIn } from "../../catalogue/query/filter.ts";
import { queryRows } from "../../catalogue/query/query.ts";
import { labelOf, type Table } from "../../catalogue/query/rows.ts";
import { type Mistake, prepareQuery } from "../../catalogue/query/spelling.ts";
import { facetName } from "../table/list.ts";
import { escapeHtml } from "../text/html.ts";
import { addressOf, cleared, toggle, type View } from "./view.ts";

interface Condition {
  label: string;
  isUnknown?: boolean;
  /** The view with this condition taken off. */
  without: View;
}

/** The labels of these facets' values say all that there is to say. */
const SELF_EXPLAINING = ["state", "reach", "side"];

function listConditions(table: Table, view: View, mistakes: Mistake[] = []): Condition[] {
  const conditions: Condition[] = [];
  for (const list of ["include", "exclude"] as const)
    for (const [facet, values] of chosenIn(view[list])) {
      const included = SELF_EXPLAINING.includes(facet) ? "" : `${facetName(facet)}: `;
      const name = list === "include" ? included : `${facetName(facet)} is not `;
      for (const value of values) {
        const isUnknown = mistakes.some((each) => each.facet === facet && (each.value ?? value) === value);
        conditions.push({
          label: name + labelOf(table, facet, value),
          isUnknown,
          without: toggle(view, list, facet, value),
        });
      }
    }
  if (view.compare?.length) {
    const label = `open on ${view.compare.map((name) => labelOf(table, "runtime", name)).join(" or ")}`;
    const [include, exclude] = [view.include, view.exclude].map((facets) => ({ ...facets, side: [] }));
    conditions.push({ label, without: { ...view, ...cleared(view), compare: [], include, exclude } });
  }
  const switches = { ready: "ready", only: "on no other runtime", inherited: "with inherited and shared" };
  for (const [key, label] of Object.entries({ path: `in ${view.path}`, ...switches, text: `text: ${view.text}` }))
    if (view[key as keyof View]) conditions.push({ label, without: { ...view, [key]: undefined } });
  return conditions;
}

function link(view: View, html: string, attributes = ""): string {
  return `<a href="${escapeHtml(addressOf({ ...view, page: 1 }))}" ${attributes}>${html}</a>`;
}

export function chipsHtml(table: Table, view: View, mistakes: Mistake[]): string {
  const chips = listConditions(table, view, mistakes).map(({ label, isUnknown, without }) => {
    const text = escapeHtml(isUnknown ? `${label} (unknown)` : label);
    return link(without, text, `class="chip${isUnknown ? " unknown" : ""}" aria-label="Remove ${text}"`);
  });
  return chips.join("") + (chips.length > 1 ? link(cleared(view), "Clear all") : "");
}

/** Says which one condition stands between the reader and some rows. */
export function emptyHtml(table: Table, view: View, noun: string): string {
  const ways = listConditions(table, view).flatMap(({ label, without }) => {
    const asked = prepareQuery(table, without);
    const { length } = queryRows(asked.table, asked.filter);
    return length > 0
      ? `<li>${link(without, `Without “${escapeHtml(label)}”`)} <span class="count">${length}</span></li>`
      : [];
  });
  return `<p><strong>No ${noun} matches.</strong></p><ul>${ways.join("")}<li>${link({}, "Clear all filters")}</li></ul>`;
}
