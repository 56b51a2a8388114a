/** What the table says about its view: the chips, and the ways out of an empty list. Each link is a real address. */
import { queryRows } from "../../catalogue/query/query.ts";
import type { Table } from "../../catalogue/query/rows.ts";
import { type Mistake, prepareQuery } from "../../catalogue/query/spelling.ts";
import { escapeHtml } from "../text/html.ts";
import { cleared, conditionsOf, type View } from "./view.ts";

type AddressOf = (view: View) => string;

function link(href: string, html: string, attributes = ""): string {
  return `<a href="${escapeHtml(href)}" ${attributes}>${html}</a>`;
}

export function chipsHtml(table: Table, view: View, mistakes: Mistake[], addressOf: AddressOf): string {
  const chips = conditionsOf(table, { ...view, page: 1 }).map(({ label, facet, value, without }) => {
    const isUnknown = facet && mistakes.some((each) => each.facet === facet && (each.value ?? value) === value);
    const text = escapeHtml(isUnknown ? `${label} (unknown)` : label);
    return link(addressOf(without), text, `class="chip${isUnknown ? " unknown" : ""}" aria-label="Remove ${text}"`);
  });
  return chips.join("") + (chips.length > 1 ? link(addressOf(cleared(view)), "Clear all") : "");
}

/** Says which one condition stands between the reader and some rows. */
export function emptyHtml(table: Table, view: View, noun: string, addressOf: AddressOf): string {
  const ways = conditionsOf(table, { ...view, page: 1 }).flatMap(({ label, without }) => {
    const asked = prepareQuery(table, without);
    const { length } = queryRows(asked.table, asked.filter);
    return length > 0
      ? `<li>${link(addressOf(without), `Without “${escapeHtml(label)}”`)} <span class="count">${length}</span></li>`
      : [];
  });
  return `<p><strong>No ${noun} matches.</strong></p><ul>${ways.join("")}<li>${link(addressOf({}), "Clear all filters")}</li></ul>`;
}
