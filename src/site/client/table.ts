/** A table of records. The address is its only state: a control changes the address, and the table is drawn from it. */
import { type Facet, isFacet, isSortKey, type SortKey } from "../../catalogue/query/filter.ts";
import { prepareQuery } from "../../catalogue/query/spelling.ts";
import { columnsOf } from "../table/columns.ts";
import { defaultsOf, type ListSettings, type TableData } from "../table/list.ts";
import { pageCount } from "../table/paging.ts";
import { type Layout, layoutOf } from "../table/rows-html.ts";
import { around, at, find } from "./dom.ts";
import { addControls, drawMenu, showView } from "./table-controls.ts";
import { tableLoader } from "./table-data.ts";
import { drawNothing, drawView } from "./table-draw.ts";
import { exportRows } from "./table-export.ts";
import { FIRST_ROW, type Place, placeOf, returnTo } from "./table-focus.ts";
import { addressOf, currentView, toggle, type View, withColumn, withDefaults } from "./view.ts";

const FAILURE =
  '<p class="notice">The data for this list could not be loaded. Reload the page, or <button type="button" data-action="retry">try again</button></p>';

class FindingsTable extends HTMLElement {
  readonly #settings: ListSettings = JSON.parse(this.dataset.list ?? "");
  readonly #scope = this.#settings.scope;
  readonly #loadTable = tableLoader(this, this.#scope);
  /** The data that was loaded last. */
  #table?: TableData;
  /** Where the focus goes once the rows are drawn. */
  #place?: Place;

  connectedCallback(): void {
    addControls(this, this.#settings.facets);
    showView(this, withDefaults(this.#view, this.#scope));
    this.addEventListener("input", (event) => this.#onInput(event.target as HTMLInputElement));
    this.addEventListener("toggle", () => this.#drawMenu(), true);
    document.addEventListener("click", (event) => this.#onClick(event));
    document.addEventListener("keydown", (event) => this.#onKey(event));
    window.addEventListener("popstate", () => this.#draw(history.state?.place));
    if (location.search) this.#draw(history.state?.place);
    else if (history.state?.place) returnTo(this, history.state.place);
  }

  /** In the catalogue's spelling, once that is known. */
  get #view(): View {
    return this.#table ? prepareQuery(this.#table, currentView()).filter : currentView();
  }

  #change(parts: View, how: "pushState" | "replaceState" = "pushState"): void {
    history[how](null, "", addressOf({ ...this.#view, page: 1, ...parts }));
    this.#draw();
  }

  #onInput({ name, value, checked }: HTMLInputElement): void {
    const view = this.#view;
    const ungrouped = !value && Boolean(defaultsOf(this.#scope).group);
    // One step back undoes a whole phrase, not a letter.
    if (name === "q") this.#change({ text: value }, view.text && value ? "replaceState" : "pushState");
    else if (name === "sort") this.#change({ sort: isSortKey(value) ? value : undefined, descending: false });
    else if (name === "group") this.#change({ group: isFacet(value) ? value : undefined, ungrouped });
    else if (name === "columns" && this.#table)
      this.#change(withColumn(view, value, checked, columnsOf(this.#table, this.#scope)));
    else this.#change(isFacet(name) ? toggle(view, "include", name, value) : { [name]: checked });
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key === "Escape") this.#closeMenu()?.focus();
    const leavesText = (event.key === "ArrowDown" || event.key === "Enter") && !event.isComposing;
    if (!leavesText || !around(event, ".filters [name=q]")) return;
    event.preventDefault();
    if (this.ariaBusy) this.#place = FIRST_ROW;
    else this.querySelector<HTMLElement>(FIRST_ROW.selector)?.focus();
  }

  #onClick(event: MouseEvent): void {
    if (!around(event, "details")) this.#closeMenu();
    const link = around<HTMLAnchorElement>(event, "main a");
    const button = around<HTMLButtonElement>(event, "findings-table button");
    if (link) this.#onLink(event, link);
    else if (button) this.#onButton(button);
  }

  #onLink(event: MouseEvent, link: HTMLAnchorElement): void {
    history.replaceState({ place: placeOf(this, link) }, "");
    const isAnotherView = link.origin === location.origin && link.pathname === addressOf({}) && !link.hash;
    if (!isAnotherView || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const isPaging = Boolean(link.closest(".pager"));
    if (isPaging) this.scrollIntoView();
    history.pushState(null, "", link.href);
    this.#draw(isPaging ? FIRST_ROW : undefined);
  }

  async #onButton(button: HTMLButtonElement): Promise<void> {
    const { sort, action } = button.dataset;
    if (sort) this.#sortBy(sort as SortKey);
    else if (button.name)
      this.#change(toggle(this.#view, "exclude", button.name.slice("not-".length) as Facet, button.value));
    else if (action === "retry") this.#draw();
    else if (action === "more") {
      const isUnfolded = button.ariaExpanded !== "true";
      Object.assign(button, { ariaExpanded: String(isUnfolded), textContent: isUnfolded ? "Less" : "More" });
    } else if (action) {
      const table = await this.#load();
      if (table) exportRows(action, table, this.#layoutOf(table), this.#view);
    }
  }

  /** Ascending, descending, and then the list's own order again. */
  #sortBy(sort: SortKey): void {
    const view = withDefaults(this.#view, this.#scope);
    if (view.sort === sort && view.descending) this.#change({ sort: undefined, descending: false });
    else this.#change({ sort, descending: view.sort === sort });
  }

  /** Returns the summary of the menu that was open. */
  #closeMenu(): HTMLElement | null {
    const summary = this.querySelector<HTMLElement>("details[open] > summary");
    summary?.parentElement?.removeAttribute("open");
    return summary;
  }

  #layoutOf(table: TableData): Layout {
    return layoutOf(table, this.#scope, at, currentView().columns);
  }

  /** Loads again if the address has changed meanwhile. If the data can't be fetched, the page says so. */
  async #load(): Promise<TableData | undefined> {
    const { search } = location;
    const table = await this.#loadTable(currentView()).catch(() => undefined);
    if (search !== location.search) return this.#load();
    this.#table = table ?? this.#table;
    this.querySelector(".problems p:has([data-action=retry])")?.remove();
    if (table) return table;
    find(".problems", this).innerHTML = FAILURE;
    this.#closeMenu();
    return undefined;
  }

  async #draw(place?: Place): Promise<void> {
    this.#place = place ?? placeOf(this, document.activeElement);
    this.ariaBusy = "true";
    const table = await this.#load();
    // Several draws can wait for one request.
    if (!this.ariaBusy) return;
    // Before `scrollY` is read, or that would restyle every old row as hidden.
    this.ariaBusy = null;
    // Further down, a page that was short for a moment would lose the reader's place.
    if (table && pageCount(table.rows.length) > 1 && scrollY < 200 && !place) this.#deferBelowFold();
    else this.#drawMenu();
    if (table) drawView(this, table, this.#layoutOf(table), currentView());
    else drawNothing(this);
    showView(this, withDefaults(this.#view, this.#scope));
    if (this.#place) returnTo(this, this.#place);
  }

  /** The rows below the first screen, and the menu's counts, wait until that screen has been painted. */
  async #deferBelowFold(): Promise<void> {
    this.classList.add("first-screen-only");
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    this.classList.remove("first-screen-only");
    this.#drawMenu();
  }

  /** Only the open menu is drawn. */
  async #drawMenu(): Promise<void> {
    const details = this.querySelector<HTMLElement>("details[open]");
    const list = details && (await this.#load());
    if (!details || !list) return;
    const { table, filter } = prepareQuery(list, currentView());
    drawMenu(details, table, filter, this.#layoutOf(list).columns);
  }
}

customElements.define("findings-table", FindingsTable);
