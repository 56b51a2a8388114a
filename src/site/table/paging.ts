import { escapeHtml } from "../text/html.ts";

const MOST_UNPAGED = 500;
const PAGE_SIZE = 100;

export function pageCount(rows: number): number {
  return rows <= MOST_UNPAGED ? 1 : Math.ceil(rows / PAGE_SIZE);
}

/** Pages count from 1, and `to` is exclusive. */
export function rangeOfPage(rows: number, page: number): [from: number, to: number] {
  return pageCount(rows) === 1 ? [0, rows] : [(page - 1) * PAGE_SIZE, page * PAGE_SIZE];
}

/** Nothing for a single page. */
export function pagerHtml(pages: number, current: number, hrefOf: (page: number) => string): string {
  const linkTo = (page: number): string =>
    `<a href="${escapeHtml(hrefOf(page))}"${page === current ? ' aria-current="page"' : ""}>${page}</a>`;
  return pages === 1 ? "" : Array.from({ length: pages }, (_, index) => linkTo(index + 1)).join("");
}

/** A list that is not a table, in pages. An empty one still has a page, and the first has no `slug`. */
export function paginate<Item>(all: Item[], size: number) {
  const pages = Math.max(1, Math.ceil(all.length / size));
  return Array.from({ length: pages }, (_, index) => ({
    items: all.slice(index * size, (index + 1) * size),
    total: all.length,
    page: index + 1,
    pages,
    slug: index === 0 ? undefined : String(index + 1),
  }));
}
