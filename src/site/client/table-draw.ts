/** Draws a view: its rows, their count, and what is wrong with it. */
import { mistakesIn, prepareQuery, unreadParameters } from "../../catalogue/query/spelling.ts";
import { boardHtml } from "../table/board-html.ts";
import { nounOf, type TableData } from "../table/list.ts";
import { pageCount, pagerHtml, rangeOfPage } from "../table/paging.ts";
import { type Layout, lengthOf, sectionsOf, tableClass, tableHtml } from "../table/rows-html.ts";
import { escapeHtml } from "../text/html.ts";
import { find, showHtml } from "./dom.ts";
import { chipsHtml, emptyHtml } from "./table-conditions.ts";
import { addressOf, formatView, parseView, type View, withDefaults } from "./view.ts";

/** The first number that a page formats loads the locale, which should not fall on a click. */
const NUMBER = new Intl.NumberFormat("en");

export function drawView(element: HTMLElement, list: TableData, layout: Layout, typed: View): void {
  const { table, filter: view } = prepareQuery(list, typed);
  const { sections, total } = sectionsOf(table, withDefaults(view, layout.scope));
  const length = lengthOf(sections);
  const rows = find("table, .board", element);
  const isBoard = layout.scope.of === "board";
  const pages = isBoard ? 1 : pageCount(length);
  const page = Math.max(1, Math.min(view.page ?? 1, pages));
  if (isBoard) rows.innerHTML = boardHtml(table, layout.at, sections);
  else {
    rows.className = tableClass(layout);
    rows.innerHTML = tableHtml(table, layout, sections, rangeOfPage(length, page));
  }
  rows.hidden = total === 0;

  const noun = nounOf(layout.scope);
  const all = `${NUMBER.format(list.rows.length)} ${noun}${list.rows.length === 1 ? "" : "s"}`;
  const mistakes = [...unreadParameters(location.search), ...mistakesIn(table, view)];
  const notices = mistakes.map(({ message }) => `<p class="notice">${escapeHtml(message)}</p>`);
  const pager = pagerHtml(pages, page, (number) => addressOf({ ...view, page: number }));
  find("output", element).textContent = total === list.rows.length ? all : `${NUMBER.format(total)} of ${all}`;
  find(".chips", element).innerHTML = chipsHtml(table, view, mistakes);
  find(".problems", element).innerHTML = notices.join("");
  showHtml(find(".empty", element), total > 0 ? "" : emptyHtml(list, view, noun));
  showHtml(find(".pager", element), pager);
  markCurrentTab(element, typed);
}

/** The tab with the same conditions. Of several, the one that also has the same order and groups. */
function markCurrentTab(element: HTMLElement, view: View): void {
  const conditionsOf = (each: View): string =>
    formatView({ ...each, page: 1, sort: undefined, group: undefined, ungrouped: false, columns: [] });
  const tabs = [...element.querySelectorAll<HTMLAnchorElement>(".views a")];
  const matching = tabs.filter((tab) => conditionsOf(parseView(tab.search)) === conditionsOf(view));
  const current = matching.find((tab) => formatView(parseView(tab.search)) === formatView(view)) ?? matching[0];
  for (const tab of tabs) tab.ariaCurrent = tab === current ? "true" : null;
}

/** Rows that answer another question must not stay under this address. */
export function drawNothing(element: HTMLElement): void {
  for (const part of ["table, .board", ".empty", ".pager"]) showHtml(find(part, element), "");
  find("output", element).textContent = "Not loaded";
  find(".chips", element).replaceChildren();
  for (const tab of element.querySelectorAll(".views a")) tab.ariaCurrent = null;
}
