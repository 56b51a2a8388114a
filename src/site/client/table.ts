/** A table of records. The address is its only state: a control changes the address, and the table is drawn from it. */
import { type Facet, isFacet, isSortKey, type SortKey } from "../../catalogue/query/filter.ts";
import { prepareQuery } from "../../catalogue/query/spelling.ts";
import { columnsOf } from "../table/columns.ts";
import { defaultsOf, type ListSettings, type TableData } from "../table/list.ts";
import { pageCount } from "../table/paging.ts";
import { type Layout, layoutOf, sectionsOf } from "../table/rows-html.ts";
import { around, at } from "./dom.ts";
import { addControls, drawMenu, showView } from "./table-controls.ts";
import { TableSource } from "./table-data.ts";
import { drawFailure, drawHead, drawView } from "./table-draw.ts";
import { copyMarkdown, downloadCsv } from "./table-export.ts";
import { FIRST_ROW, type Place, placeOf, returnTo } from "./table-focus.ts";
import { formatView, parseView, toggle, type View, withColumn, withDefaults } from "./view.ts";

class FindingsTable extends HTMLElement {
  readonly #settings: ListSettings = JSON.parse(this.dataset.list ?? "");
  readonly #source = new TableSource(this, this.#settings.scope);
  /** The later pages of the first page's table have addresses of their own, for readers without a script. */
  readonly #path = this.dataset.page ? at.home : location.pathname;
  /** By the address's `columns`. Working one out reads every row. */
  readonly #layouts = new Map<string, Layout>();
  /** The `columns` that the head was drawn for. Drawing it again would take the focus from its buttons. */
  #headFor = "";
  /** Where the focus goes once the rows are drawn. */
  #place?: Place;

  connectedCallback(): void {
    addControls(this, this.#settings.facets);
    showView(this, withDefaults(this.#view, this.#settings.scope));

    this.addEventListener("input", (event) => this.#onInput(event.target as HTMLInputElement));
    this.addEventListener("toggle", () => this.#drawMenu(), true);
    document.addEventListener("click", (event) => this.#onClick(event));
    document.addEventListener("keydown", (event) => this.#onKey(event));
    window.addEventListener("popstate", () => this.#draw(history.state?.place));

    if (location.search) this.#draw(history.state?.place);
    else if (history.state?.place) returnTo(this, history.state.place);
  }

  /** As the address spells it. */
  get #view(): View {
    const view = parseView(location.search);
    return location.pathname === this.#path ? view : { ...view, page: view.page ?? Number(this.dataset.page) };
  }

  /** The view that a control starts from: its first page, and in the catalogue's spelling once that is known. */
  get #start(): View {
    const view = { ...this.#view, page: 1 };
    const table = this.#source.tableFor({});
    return table ? prepareQuery(table, view).filter : view;
  }

  readonly #addressOf = (view: View): string => `${this.#path}?${formatView(view)}`.replace(/\?$/, "");

  #go(view: View, { replace = false } = {}): void {
    history[replace ? "replaceState" : "pushState"](null, "", this.#addressOf(view));
    this.#draw();
  }

  #onInput({ name, value, checked }: HTMLInputElement): void {
    const view = this.#start;
    // One step back undoes a whole phrase, not a letter.
    if (name === "q") this.#go({ ...view, text: value }, { replace: Boolean(view.text && value) });
    else if (name === "sort") this.#go({ ...view, sort: isSortKey(value) ? value : undefined, descending: false });
    else if (name === "columns")
      this.#withTable({ keepRows: true }, (table) =>
        this.#go(withColumn(this.#view, value, checked, columnsOf(table, this.#settings.scope))),
      );
    else if (name === "group") {
      const ungrouped = !value && Boolean(defaultsOf(this.#settings.scope).group);
      this.#go({ ...view, group: isFacet(value) ? value : undefined, ungrouped });
    } else this.#go(isFacet(name) ? toggle(view, "include", name, value) : { ...view, [name]: checked });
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
    const isAnotherView = link.origin === location.origin && link.pathname === this.#path && !link.hash;
    if (!isAnotherView || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const isPaging = Boolean(link.closest(".pager"));
    if (isPaging) this.scrollIntoView();
    history.pushState(null, "", link.href);
    this.#draw(isPaging ? FIRST_ROW : undefined);
  }

  #onButton(button: HTMLButtonElement): void {
    const { sort, action } = button.dataset;
    if (sort) this.#sortBy(sort as SortKey);
    else if (action === "more") {
      const isUnfolded = button.ariaExpanded !== "true";
      Object.assign(button, { ariaExpanded: String(isUnfolded), textContent: isUnfolded ? "Less" : "More" });
    } else if (action === "retry") this.#draw();
    else if (action) this.#export(action === "csv" ? downloadCsv : copyMarkdown);
    else if (button.name)
      this.#go(toggle(this.#start, "exclude", button.name.slice("not-".length) as Facet, button.value));
  }

  /** Ascending, descending, and then the list's own order again. */
  #sortBy(sort: SortKey): void {
    const view = this.#start;
    const isCurrent = withDefaults(view, this.#settings.scope).sort === sort;
    this.#go(
      isCurrent && view.descending
        ? { ...view, sort: undefined, descending: false }
        : { ...view, sort, descending: isCurrent },
    );
  }

  #export(write: typeof downloadCsv): void {
    this.#withTable({ keepRows: true }, (list, layout) => {
      const { table, filter } = prepareQuery(list, this.#view);
      write(table, layout, sectionsOf(table, withDefaults(filter, layout.scope)).sections);
    });
  }

  /** Returns the summary of the menu that was open. */
  #closeMenu(): HTMLElement | undefined {
    const open = this.querySelector<HTMLDetailsElement>("details[open]");
    if (open) open.open = false;
    return open?.querySelector("summary") ?? undefined;
  }

  #layoutOf(table: TableData): Layout {
    const { columns = [] } = this.#view;
    const layout = this.#layouts.get(columns.join()) ?? layoutOf(table, this.#settings.scope, at, columns);
    this.#layouts.set(columns.join(), layout);
    return layout;
  }

  /** Does the work at once if the data for the current address is here, and otherwise when it has come. */
  #withTable(onFailure: { keepRows: boolean }, work: (table: TableData, layout: Layout) => void): void {
    const table = this.#source.tableFor(this.#view);
    if (table) {
      this.querySelector(".problems p:has([data-action=retry])")?.remove();
      work(table, this.#layoutOf(table));
      return;
    }
    this.#source.load(this.#view).then(
      () => this.#withTable(onFailure, work),
      () => {
        // The reader may have gone on to a view that needs less.
        if (this.#source.tableFor(this.#view)) return;
        drawFailure(this, withDefaults(this.#view, this.#settings.scope), onFailure);
        this.#closeMenu();
        this.#settle();
      },
    );
  }

  #draw(place?: Place): void {
    this.#place = place ?? placeOf(this, document.activeElement);
    this.ariaBusy = "true";
    this.#withTable({ keepRows: false }, (table, layout) => {
      // Several draws can wait for one request.
      if (!this.ariaBusy) return;
      // Before `scrollY` is read, or that would restyle every old row as hidden.
      this.ariaBusy = null;
      // Further down, a page that was short for a moment would lose the reader's place.
      const mayDefer = pageCount(table.rows.length) > 1 && scrollY < 200 && !place;
      if (mayDefer) this.#deferBelowFold();
      else this.#drawMenu();
      const columns = this.#view.columns?.join() ?? "";
      if (columns !== this.#headFor) drawHead(this, layout);
      this.#headFor = columns;
      drawView(this, table, layout, this.#view, this.#addressOf);
      this.#settle();
    });
  }

  #settle(): void {
    this.ariaBusy = null;
    if (this.#place) returnTo(this, this.#place);
    this.#place = undefined;
  }

  /** The rows below the first screen, and the menu's counts, wait until that screen has been painted. */
  #deferBelowFold(): void {
    this.classList.add("first-screen-only");
    requestAnimationFrame(() =>
      setTimeout(() => {
        this.classList.remove("first-screen-only");
        this.#drawMenu();
      }),
    );
  }

  /** Only the open menu is drawn. */
  #drawMenu(): void {
    if (!this.querySelector("details[open]")) return;
    this.#withTable({ keepRows: true }, (list, { columns }) => {
      const details = this.querySelector<HTMLElement>("details[open]");
      const { table, filter } = prepareQuery(list, this.#view);
      if (details) drawMenu(details, table, filter, columns);
    });
  }
}

customElements.define("findings-table", FindingsTable);
