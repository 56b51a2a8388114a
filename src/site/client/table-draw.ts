/** Draws a view: its rows, their count, and what is wrong with it. */
import { mistakesIn, prepareQuery, unreadParameters } from "../../catalogue/query/spelling.ts";
import { boardHtml } from "../table/board-html.ts";
import { nounOf, type TableData } from "../table/list.ts";
import { pageCount, pagerHtml, rangeOfPage } from "../table/paging.ts";
import { bodiesHtml, headHtml, type Layout, lengthOf, sectionsOf, tableClass } from "../table/rows-html.ts";
import { escapeHtml } from "../text/html.ts";
import { find } from "./dom.ts";
import { addSortButtons, showView } from "./table-controls.ts";
import { chipsHtml, emptyHtml } from "./table-parts.ts";
import { formatView, parseView, type View, withDefaults } from "./view.ts";

/** The first number that a page formats loads the locale, which should not fall on a click. */
const NUMBER = new Intl.NumberFormat("en");

export function drawView(
  element: HTMLElement,
  list: TableData,
  layout: Layout,
  typed: View,
  addressOf: (view: View) => string,
): void {
  const { table, filter: view } = prepareQuery(list, typed);
  const asked = withDefaults(view, layout.scope);
  const { sections, total } = sectionsOf(table, asked);
  const length = lengthOf(sections);
  const isBoard = layout.scope.of === "board";
  const pages = isBoard ? 1 : pageCount(length);
  const page = Math.max(1, Math.min(view.page ?? 1, pages));
  const noun = nounOf(layout.scope);
  const mistakes = [...unreadParameters(location.search), ...mistakesIn(table, view)];

  setBodies(
    element,
    isBoard ? boardHtml(table, layout.at, sections) : bodiesHtml(table, layout, sections, rangeOfPage(length, page)),
  );
  const all = `${NUMBER.format(list.rows.length)} ${noun}${list.rows.length === 1 ? "" : "s"}`;
  find("output", element).textContent = total === list.rows.length ? all : `${NUMBER.format(total)} of ${all}`;
  find(".chips", element).innerHTML = chipsHtml(table, view, mistakes, addressOf);
  find(".problems", element).innerHTML = mistakes
    .map(({ message }) => `<p class="notice">${escapeHtml(message)}</p>`)
    .join("");
  fill(find(".empty", element), total > 0 ? "" : emptyHtml(list, view, noun, addressOf));
  fill(
    find(".pager", element),
    pagerHtml(pages, page, (number) => addressOf({ ...view, page: number })),
  );
  showView(element, asked);
  markCurrentTab(element, typed);
}

/** The tab with the same conditions. Of several, the one that also has the same order and groups. */
function markCurrentTab(element: HTMLElement, view: View): void {
  const conditionsText = (each: View): string =>
    formatView({ ...each, page: 1, sort: undefined, group: undefined, ungrouped: false, columns: [] });
  const tabs = [...element.querySelectorAll<HTMLAnchorElement>(".views a")];
  const [conditions, whole] = [conditionsText(view), formatView(view)];
  const matching = tabs.filter((tab) => conditionsText(parseView(tab.search)) === conditions);
  const current = matching.find((tab) => formatView(parseView(tab.search)) === whole) ?? matching[0];
  for (const tab of tabs) tab.ariaCurrent = tab === current ? "true" : null;
}

export function drawHead(element: HTMLElement, layout: Layout): void {
  if (layout.scope.of === "board") return;
  find("table", element).className = tableClass(layout);
  find("thead", element).outerHTML = headHtml(layout);
  addSortButtons(element);
}

/** Rows that answer another question must not stay under this address. */
export function drawFailure(element: HTMLElement, view: View, { keepRows }: { keepRows: boolean }): void {
  find(".problems", element).innerHTML =
    '<p class="notice">The data for this list could not be loaded. Reload the page, or <button type="button" data-action="retry">try again</button></p>';
  if (keepRows) return;
  setBodies(element, "");
  find("output", element).textContent = "Not loaded";
  find(".chips", element).replaceChildren();
  for (const part of [".empty", ".pager"]) fill(find(part, element), "");
  for (const tab of element.querySelectorAll(".views a")) tab.ariaCurrent = null;
  showView(element, view);
}

function setBodies(element: HTMLElement, html: string): void {
  const table = find("table, .board", element);
  for (const body of table.querySelectorAll(":scope > :not(thead)")) body.remove();
  table.insertAdjacentHTML("beforeend", html);
  table.hidden = !html;
}

function fill(part: HTMLElement, html: string): void {
  part.innerHTML = html;
  part.hidden = !html;
}
