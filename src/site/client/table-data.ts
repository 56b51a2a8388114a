/** The rows of a page's table, and the parts of them that are fetched only for a filter that reads them. */
import type { Filter } from "../../catalogue/query/filter.ts";
import { type RowSites, type Scope, scopedTable, type TableData } from "../table/list.ts";
import { fetchData, find } from "./dom.ts";

type Part = "table" | "words" | "files";

const DECISION_FILES: Partial<Record<Part, string>> = { table: "decisions", words: "decision-words" };

export class TableSource {
  readonly #scope: Scope;
  readonly #sites: Map<string, RowSites>;
  readonly #requests = new Map<Part, Promise<void>>();
  readonly #loaded = new Set<Part>();
  #whole?: TableData;
  #scoped?: TableData;

  constructor(element: HTMLElement, scope: Scope) {
    this.#scope = scope;
    this.#sites = sitesIn(element);
    const inline = element.querySelector("script")?.textContent;
    if (!inline) return;
    this.#whole = JSON.parse(inline);
    this.#loaded.add("table");
  }

  /** Undefined until `load` has fetched what this filter needs. */
  tableFor(filter: Filter): TableData | undefined {
    if (!this.#whole || !this.#partsFor(filter).every((part) => this.#loaded.has(part))) return undefined;
    this.#scoped ??= scopedTable(this.#whole, this.#scope, this.#sites);
    return this.#scoped;
  }

  /** A request that failed is made again by the next call. */
  async load(filter: Filter = {}): Promise<void> {
    const missing = this.#partsFor(filter).filter((part) => !this.#loaded.has(part));
    for (const part of missing)
      if (!this.#requests.has(part))
        this.#requests.set(
          part,
          this.#fetch(part).finally(() => this.#requests.delete(part)),
        );
    await Promise.all(missing.map((part) => this.#requests.get(part)));
  }

  #partsFor({ text, path }: Filter): Part[] {
    const parts: Part[] = ["table"];
    if (text) parts.push("words");
    if (path && this.#scope.of !== "decisions") parts.push("files");
    return parts;
  }

  async #fetch(part: Part): Promise<void> {
    const name = (this.#scope.of === "decisions" && DECISION_FILES[part]) || part;
    if (part === "table") this.#whole = await fetchData<TableData>(name);
    else {
      const [details] = await Promise.all([fetchData<unknown[]>(name), this.load()]);
      const rows = this.#whole?.rows ?? [];
      // They are matched by position, which holds only within one build of the site.
      if (details.length !== rows.length) throw new Error("The site has changed since this page was loaded.");
      for (const [index, row] of rows.entries()) Object.assign(row, { [part]: details[index] });
    }
    this.#scoped = undefined;
    this.#loaded.add(part);
  }
}

/** A file's page has its lines only in its own rows, since repeating them as data would double thousands of pages. */
function sitesIn(element: HTMLElement): Map<string, RowSites> {
  const sites = new Map<string, RowSites>();
  for (const cell of element.querySelectorAll("td.c-lines")) {
    const row = cell.parentElement as HTMLElement;
    sites.set(row.dataset.id ?? "", {
      lines: [...cell.querySelectorAll("a")].map(({ textContent, href }) => ({ label: textContent ?? "", href })),
      anchor: find<HTMLAnchorElement>(".c-title a", row).hash.slice(1),
      isPartial: Boolean(cell.querySelector("small")),
    });
  }
  return sites;
}
