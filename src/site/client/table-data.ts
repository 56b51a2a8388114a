/** The rows of a page's table, and the parts of them that are fetched only for a filter that reads them. */
import type { Filter } from "../../catalogue/query/filter.ts";
import { type RowSites, type Scope, scopedTable, type TableData } from "../table/list.ts";
import { fetchData, find, memoize } from "./dom.ts";

export function tableLoader(element: HTMLElement, scope: Scope): (filter: Filter) => Promise<TableData> {
  const isLog = scope.of === "decisions";
  const [sites, inline] = [sitesIn(element), element.querySelector("script")?.textContent];
  const loadWhole = memoize<TableData>(async () =>
    inline ? JSON.parse(inline) : fetchData(isLog ? "decisions" : "table"),
  );

  const addPart = memoize(async (part: string) => {
    const [{ rows }, details] = await Promise.all([
      loadWhole(),
      fetchData<unknown[]>(isLog ? `decision-${part}` : part),
    ]);
    // They are matched by position, which holds only within one build of the site.
    if (details.length !== rows.length) throw new Error("The site has changed since this page was loaded.");
    for (const [index, row] of rows.entries()) Object.assign(row, { [part]: details[index] });
  });
  // `scopedTable` copies the rows, so each set of loaded parts needs its own copy.
  const loadScoped = memoize(async (_parts: string) => scopedTable(await loadWhole(), scope, sites));

  return async ({ text, path }) => {
    const parts = [...(text ? ["words"] : []), ...(path && !isLog ? ["files"] : [])];
    await Promise.all(parts.map(addPart));
    return loadScoped(parts.join());
  };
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
