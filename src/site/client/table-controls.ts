/** The table's controls. They are made here, since they need a script anyway and thousands of pages would repeat them. */
import { type Facet, isFacet } from "../../catalogue/query/filter.ts";
import { countValues } from "../../catalogue/query/query.ts";
import { type Column, isUsed } from "../table/columns.ts";
import { facetHeading, facetName, type TableData } from "../table/list.ts";
import { escapeHtml } from "../text/html.ts";
import { find } from "./dom.ts";
import type { View } from "./view.ts";

export function addControls(element: HTMLElement, facets: Facet[]): void {
  const menus = facets.map(
    (facet) =>
      `<details name="facet" data-facet="${escapeHtml(facet)}"><summary>${escapeHtml(facetHeading(facet))}</summary><fieldset class="menu" aria-label="${escapeHtml(facetName(facet))}"></fieldset></details>`,
  );
  find(".filters", element).innerHTML = `
    <input type="search" name="q" placeholder="Filter by text" aria-label="Filter by text" autocomplete="off">
    ${menus.join("")}
    <button type="button" class="more" data-action="more" aria-expanded="false">More</button>`;

  const bar = find(".results-bar", element);
  find("output", bar).insertAdjacentHTML("afterend", '<span class="chips"></span>');
  bar.insertAdjacentHTML(
    "beforeend",
    `<span class="actions scripted">
      <label>Sort <select name="sort" autocomplete="off"><option value="">usual</option><option>impact</option><option>age</option></select></label>
      <label>Group <select name="group" autocomplete="off"><option value="">none</option></select></label>
      <details name="facet" class="choose-columns"><summary>Columns</summary><fieldset class="menu" aria-label="Columns"></fieldset></details>
      <button type="button" data-action="markdown">Copy as markdown</button>
      <button type="button" data-action="csv">Download CSV</button>
    </span>`,
  );
  find<HTMLSelectElement>("[name=group]", bar).append(...facets.map((facet) => new Option(facetName(facet), facet)));
  bar.insertAdjacentHTML("afterend", '<div class="problems" role="alert"></div>');
  find("table, .board", element).insertAdjacentHTML("afterend", '<div class="empty" hidden></div>');
}

/** Sets the controls to what the view asks, and makes buttons of the headings that have just been drawn. */
export function showView(element: HTMLElement, view: View): void {
  const text = find<HTMLInputElement>("[name=q]", element);
  if (text.value !== view.text) text.value = view.text ?? "";

  const { group } = view;
  const select = find<HTMLSelectElement>("[name=group]", element);
  // A comparison can be grouped by side, whatever the address groups it by.
  for (const facet of [view.compare?.length ? ("side" as const) : undefined, group])
    if (facet && ![...select.options].some(({ value }) => value === facet))
      select.add(new Option(facetName(facet), facet));
  select.value = group ?? "";
  const order = find<HTMLSelectElement>("[name=sort]", element);
  order.value = view.sort === "impact" || view.sort === "age" ? view.sort : "";

  for (const menu of element.querySelectorAll<HTMLElement>("[data-facet]")) {
    const isActive = facetsIn(menu).some((facet) => view.include?.[facet]?.length || view.exclude?.[facet]?.length);
    menu.classList.toggle("active", isActive);
  }
  const direction = view.descending ? "descending" : "ascending";
  for (const heading of element.querySelectorAll<HTMLElement>("thead th:not(.c-mark)")) {
    const key = heading.dataset.key ?? heading.className.slice("c-".length);
    heading.innerHTML = `<button type="button" data-sort="${escapeHtml(key)}">${heading.innerHTML}</button>`;
    heading.ariaSort = key === view.sort ? direction : null;
  }
}

function facetsIn(menu: HTMLElement): Facet[] {
  return menu.dataset.facet === "status" ? ["state", "status"] : [menu.dataset.facet as Facet];
}

/** Fills an open menu with its values and their counts. Its focused control keeps the focus. */
export function drawMenu(details: HTMLElement, table: TableData, view: View, columns: Column[]): void {
  const menu = find(".menu", details);
  const focused = menu.contains(document.activeElement) ? (document.activeElement as HTMLInputElement) : undefined;
  const parts = details.dataset.facet
    ? facetsIn(details).map((facet) => optionsHtml(table, view, facet))
    : [columnsHtml(table, columns)];
  if (details.dataset.facet === "runtime") parts.push(switchesHtml(view));
  menu.innerHTML = parts.filter(Boolean).join("<hr>");
  const controls = [...menu.querySelectorAll<HTMLInputElement>("input, button")];
  if (focused)
    (controls.find(({ name, value }) => name === focused.name && value === focused.value) ?? controls[0])?.focus();

  menu.style.translate = "";
  const beyondWindow = menu.getBoundingClientRect().right - find("main").clientWidth + 16;
  if (beyondWindow > 0) menu.style.translate = `${-beyondWindow}px`;
}

/** A longer menu leaves out the values that would give no rows. */
const MOST_WITH_UNUSED = 12;
const MOST_OPTIONS = 300;

function checkbox(name: string, value: string, isOn?: boolean, more = ""): string {
  return `<input type="checkbox" name="${escapeHtml(name)}" value="${escapeHtml(value)}"${isOn ? " checked" : ""}${more}>`;
}

function optionsHtml(table: TableData, view: View, facet: Facet): string {
  const all = table.options[facet] ?? [];
  // Decisions are neither open nor closed.
  if (facet === "state" && all.length < 2) return "";
  const counts = countValues(table, view, facet);
  const [included = [], excluded = []] = [view.include?.[facet], view.exclude?.[facet]];
  const isChosen = (value: string): boolean => included.includes(value) || excluded.includes(value);
  const offered = all.filter(({ value }) => all.length <= MOST_WITH_UNUSED || counts.get(value) || isChosen(value));
  const shown = offered.filter(({ value }, index) => index < MOST_OPTIONS || isChosen(value));
  const options = shown.map(({ value, label }) => {
    const [name, typed, text] = [facet, value, label].map(escapeHtml);
    const count = counts.get(value) ?? 0;
    const box = checkbox(facet, value, included.includes(value));
    const not = `<button type="button" name="not-${name}" value="${typed}" aria-pressed="${excluded.includes(value)}" aria-label="not ${text}">not</button>`;
    return `<div class="option${count ? "" : " unused"}"><label>${box}<span>${text}</span><span class="count">${count}</span></label>${facet === "state" ? "" : not}</div>`;
  });
  if (shown.length < offered.length) options.push('<p class="muted">There are more. Narrow the list to see them.</p>');
  return options.join("") || '<p class="muted">No row here has one.</p>';
}

/** Facets whose values other columns and headings already show. */
const WITHOUT_COLUMN: Facet[] = ["state", "reach", "side", "inForce"];

function columnsHtml({ rows, options }: TableData, shown: Column[]): string {
  const facets = Object.keys(options).filter(isFacet);
  const offered = facets.filter((facet) => !WITHOUT_COLUMN.includes(facet) && isUsed(rows, facet));
  const option = (facet: Facet): string =>
    `<label>${checkbox("columns", facet, shown.includes(facet))}${escapeHtml(facetHeading(facet))}</label>`;
  return [...new Set([...offered, ...shown])].filter(isFacet).map(option).join("");
}

function switchesHtml(view: View): string {
  const disabled = view.include?.runtime?.length ? "" : " disabled";
  const toggle = (name: "only" | "inherited", label: string): string =>
    `<label class="switch">${checkbox(name, "on", view[name], disabled)}${label}</label>`;
  return toggle("only", "Only these runtimes") + toggle("inherited", "Add inherited and shared code");
}
