/** The findings table. The address is its only state: a control changes the address, and the table is drawn from it. */
import { FACETS, type Facet, type SortKey } from "../../catalogue/query/filter.ts";
import { queryRows } from "../../catalogue/query/query.ts";
import { prepareQuery } from "../../catalogue/query/spelling.ts";
import { pageCount, type TableData } from "../table-html.ts";
import { around, at, fetchData, find, toast } from "./dom.ts";
import { copyMarkdown, downloadCsv } from "./table-export.ts";
import { addressOf, bodiesHtml, chipsHtml, emptyHtml, menuHtml, pagerHtml } from "./table-parts.ts";
import { groupNamed, parseView, toggle, type View } from "./view.ts";

/** The first number that a page formats loads the locale, which should not fall on a click. */
const NUMBER = new Intl.NumberFormat("en");

class FindingsTable extends HTMLElement {
  /** In the page when the catalogue is small, and otherwise fetched when someone reaches for a control. */
  #table?: TableData;
  #loading?: Promise<TableData>;
  #words?: Promise<void>;
  #hasWords = false;

  connectedCallback(): void {
    const inline = this.querySelector("script")?.textContent;
    this.#table = inline ? JSON.parse(inline) : undefined;

    this.addEventListener("input", (event) => this.#onInput(event.target as HTMLInputElement));
    this.addEventListener("toggle", () => this.#draw({ menuOnly: true }), true);
    document.addEventListener("click", (event) => this.#onClick(event));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#closeMenu()?.focus());
    window.addEventListener("popstate", () => this.#draw());
    for (const type of ["pointerenter", "focusin"])
      find(".filters", this).addEventListener(type, () => this.#load(), { once: true });
    find("[name=q]", this).addEventListener("focus", () => this.#loadWords(), { once: true });
    if (location.search) this.#draw();
  }

  get #view(): View {
    const view = parseView(location.search);
    return this.#table ? prepareQuery(this.#table, view).filter : view;
  }

  async #load(): Promise<TableData> {
    this.#loading ??= this.#table ? Promise.resolve(this.#table) : fetchData<TableData>("table");
    this.#table = await this.#loading;
    return this.#table;
  }

  #loadWords(): Promise<void> {
    this.#words ??= Promise.all([this.#load(), fetchData<string[]>("words")]).then(([table, words]) => {
      for (const [index, row] of table.rows.entries()) row.words = words[index];
      this.#hasWords = true;
    });
    return this.#words;
  }

  #go(view: View, { replace = false } = {}): void {
    history[replace ? "replaceState" : "pushState"](null, "", addressOf(view));
    this.#draw();
  }

  /** The rows below the first screen, and the menu's counts, wait until that screen has been painted. */
  #hurry(): void {
    this.classList.add("hurried");
    requestAnimationFrame(() =>
      setTimeout(() => {
        this.classList.remove("hurried");
        this.#draw({ menuOnly: true });
      }),
    );
  }

  #onInput({ name, value, checked }: HTMLInputElement): void {
    const view = { ...this.#view, page: 1 };
    const facet = FACETS.find((each) => each === name);
    // One step back undoes a whole phrase, not a letter.
    if (name === "q") this.#go({ ...view, text: value }, { replace: Boolean(view.text && value) });
    else if (name === "group") this.#go({ ...view, group: groupNamed(value) });
    else this.#go(facet ? toggle(view, "include", facet, value) : { ...view, [name]: checked });
  }

  async #onClick(event: MouseEvent): Promise<void> {
    if (!around(event, "details")) this.#closeMenu();
    const view = { ...this.#view, page: 1 };

    const link = around<HTMLAnchorElement>(event, "main a");
    if (link?.pathname === at.home && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      if (link.closest(".pager")) this.scrollIntoView();
      return this.#go(parseView(link.search));
    }

    const button = around<HTMLButtonElement>(event, "findings-table button");
    const { sort, action } = button?.dataset ?? {};
    if (sort)
      this.#go({ ...view, sort: sort as SortKey, descending: (view.sort ?? "id") === sort && !view.descending });
    else if (action) {
      const table = await this.#load();
      (action === "csv" ? downloadCsv : copyMarkdown)(table, queryRows(table, view), view);
    } else if (button) this.#go(toggle(view, "exclude", button.name.slice("not-".length) as Facet, button.value));
  }

  /** Returns the summary of the menu that was open. */
  #closeMenu(): HTMLElement | undefined {
    const open = this.querySelector<HTMLDetailsElement>("details[open]");
    if (open) open.open = false;
    return open?.querySelector("summary") ?? undefined;
  }

  #draw({ menuOnly = false } = {}): void {
    const [table, view] = [this.#table, this.#view];
    if (!table || (view.text && !this.#hasWords)) {
      if (!menuOnly) this.ariaBusy = "true";
      (view.text ? this.#loadWords() : this.#load()).then(
        () => this.#draw({ menuOnly }),
        () => toast("The findings could not be loaded. Reload the page to try again."),
      );
      return;
    }
    // Further down, a page that was short for a moment would lose the reader's place.
    if (!menuOnly && pageCount(table.rows.length) > 1 && scrollY < 200) this.#hurry();
    else this.#drawMenu(table, view);
    if (menuOnly) return;
    this.#drawRows(table, view);
    this.#drawControls(table, view);
    this.ariaBusy = null;
  }

  #drawRows(table: TableData, view: View): void {
    const rows = queryRows(table, view);
    const { html, page, pages } = bodiesHtml(table, view, rows);
    const element = find<HTMLTableElement>("table", this);
    for (const body of [...element.tBodies]) body.remove();
    element.insertAdjacentHTML("beforeend", html);
    element.hidden = rows.length === 0;

    const [shown, total] = [rows, table.rows].map(({ length }) => NUMBER.format(length));
    find("output", this).textContent = `${shown === total ? "" : `${shown} of `}${total} findings`;
    Object.assign(find(".empty", this), {
      hidden: rows.length > 0,
      innerHTML: rows.length > 0 ? "" : emptyHtml(table, view),
    });
    Object.assign(find(".pager", this), {
      hidden: pages === 1,
      innerHTML: pages === 1 ? "" : pagerHtml(view, page, pages),
    });
  }

  #drawControls(table: TableData, view: View): void {
    const text = find<HTMLInputElement>("[name=q]", this);
    if (text.value !== view.text) text.value = view.text ?? "";
    find<HTMLSelectElement>("[name=group]", this).value = view.group ?? "";
    find(".chips", this).innerHTML = chipsHtml(table, view);
    for (const menu of this.querySelectorAll("details")) {
      const facet = menu.dataset.facet as Facet;
      menu.classList.toggle("active", Boolean(view.include?.[facet]?.length || view.exclude?.[facet]?.length));
    }
    const direction = view.descending ? "descending" : "ascending";
    for (const button of this.querySelectorAll<HTMLElement>("[data-sort]")) {
      (button.parentElement as HTMLElement).ariaSort = button.dataset.sort === view.sort ? direction : null;
    }
  }

  /** Only the open menu is drawn, and its focused control keeps the focus. */
  #drawMenu(table: TableData, view: View): void {
    const details = this.querySelector<HTMLElement>("details[open]");
    if (!details) return;
    const controls = (): Element[] => [...details.querySelectorAll("input, button")];
    const focused = controls().indexOf(document.activeElement as Element);
    find(".menu", details).innerHTML = menuHtml(table, view, details.dataset.facet as Facet);
    (controls()[focused] as HTMLElement | undefined)?.focus();
  }
}

customElements.define("findings-table", FindingsTable);
