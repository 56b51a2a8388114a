/** The HTML of the table's parts for one view. A link to another view is a real address. */
import type { Facet } from "../../catalogue/query/filter.ts";
import { countValues, queryRows } from "../../catalogue/query/query.ts";
import type { TableRow as Row } from "../../catalogue/query/rows.ts";
import { columnsOf, labelOf, pageCount, rangeOfPage, rowsHtml, type TableData } from "../table-html.ts";
import { escapeHtml } from "../text/html.ts";
import { at } from "./dom.ts";
import { type Condition, conditionsOf, formatView, type View } from "./view.ts";

export function addressOf(view: View): string {
  return `${at.home}?${formatView(view)}`.replace(/\?$/, "");
}

function link(view: View, html: string, attributes = ""): string {
  return `<a href="${escapeHtml(addressOf(view))}" ${attributes}>${html}</a>`;
}

function conditions(table: TableData, view: View): Condition[] {
  return conditionsOf({ ...view, page: 1 }, (facet, value) => labelOf(table, facet, value));
}

interface Group {
  heading?: string;
  rows: Row[];
  view: View;
}

/** A finding on two runtimes stands under both, with its status there. */
function groupsOf(table: TableData, view: View, rows: Row[]): Group[] {
  const { group } = view;
  if (!group) return [{ rows, view }];
  const chosen = view.include?.[group] ?? [];
  return table.options[group]
    .filter(({ value }) => chosen.length === 0 || chosen.includes(value))
    .map(({ value, label }) => {
      const narrowed = { ...view, include: { ...view.include, [group]: [value] }, only: false };
      return { heading: label, view: narrowed, rows: queryRows({ ...table, rows }, narrowed) };
    });
}

/** The table's bodies for the view's page, and how many pages there are. */
export function bodiesHtml(table: TableData, view: View, rows: Row[]): { html: string; page: number; pages: number } {
  const groups = groupsOf(table, view, rows);
  const total = groups.reduce((sum, group) => sum + group.rows.length, 0);
  const pages = pageCount(total);
  const page = Math.max(1, Math.min(view.page ?? 1, pages));
  const [from, to] = rangeOfPage(total, page);
  let above = 0;
  const bodies = groups.map((group) => {
    const own = group.rows.slice(Math.max(0, from - above), Math.max(0, to - above));
    above += group.rows.length;
    const heading = `<tr class="group"><th scope="rowgroup" colspan="${columnsOf(table).length}">${escapeHtml(group.heading ?? "")} <span class="count">${group.rows.length}</span></th></tr>`;
    return own.length === 0
      ? ""
      : `<tbody>${group.heading ? heading : ""}${rowsHtml(table, at, own, group.view)}</tbody>`;
  });
  return { html: bodies.join(""), page, pages };
}

export function pagerHtml(view: View, current: number, pages: number): string {
  const numbers = Array.from({ length: pages }, (_, index) => index + 1);
  return numbers
    .map((page) => link({ ...view, page }, String(page), page === current ? 'aria-current="page"' : ""))
    .join("");
}

export function chipsHtml(table: TableData, view: View): string {
  const chips = conditions(table, view).map(({ label, without }) =>
    link(without, escapeHtml(label), `class="chip" aria-label="Remove ${escapeHtml(label)}"`),
  );
  return (
    chips.join("") +
    (chips.length > 1 ? link({ sort: view.sort, descending: view.descending, group: view.group }, "Clear all") : "")
  );
}

/** Says which one condition stands between the reader and some rows. */
export function emptyHtml(table: TableData, view: View): string {
  const ways = conditions(table, view)
    .map((condition) => ({ ...condition, count: queryRows(table, condition.without).length }))
    .filter(({ count }) => count > 0)
    .map(
      ({ label, without, count }) =>
        `<li>${link(without, `Without “${escapeHtml(label)}”`)} <span class="count">${count}</span></li>`,
    );
  return `<p><strong>No finding matches.</strong></p><ul>${ways.join("")}<li>${link({}, "Clear all filters")}</li></ul>`;
}

export function menuHtml(table: TableData, view: View, facet: Facet): string {
  const counts = countValues(table, view, facet);
  const checked = (isOn?: boolean): string => (isOn ? " checked" : "");
  const options = (table.options[facet] ?? []).map(({ value, label }) => {
    const [name, text, count] = [escapeHtml(value), escapeHtml(label), counts.get(value) ?? 0];
    const isExcluded = Boolean(view.exclude?.[facet]?.includes(value));
    return `<div class="option${count ? "" : " unused"}"><label><input type="checkbox" name="${facet}" value="${name}"${checked(view.include?.[facet]?.includes(value))}><span>${text}</span><span class="count">${count}</span></label><button type="button" name="not-${facet}" value="${name}" aria-pressed="${isExcluded}" aria-label="not ${text}">not</button></div>`;
  });
  if (facet !== "runtime") return options.join("");

  const disabled = view.include?.runtime?.length ? "" : " disabled";
  const toggle = (name: "only" | "inherited", label: string): string =>
    `<label class="switch"><input type="checkbox" name="${name}"${checked(view[name])}${disabled}>${label}</label>`;
  return `${options.join("")}<hr>${toggle("only", "Only these runtimes")}${toggle("inherited", "Add inherited and shared code")}`;
}
