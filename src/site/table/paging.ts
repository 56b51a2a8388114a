import { escapeHtml } from "../text/html.ts";

const MOST_UNPAGED = 500;
const PAGE_SIZE = 100;

export function pageCount(rows: number): number {
  return rows <= MOST_UNPAGED ? 1 : Math.ceil(rows / PAGE_SIZE);
}

/** `to` is exclusive. */
export type Range = [from: number, to: number];

/** Pages count from 1. */
export function rangeOfPage(rows: number, page: number): Range {
  return pageCount(rows) === 1 ? [0, rows] : [(page - 1) * PAGE_SIZE, page * PAGE_SIZE];
}

export function pageNumbers(pages: number): number[] {
  return Array.from({ length: pages }, (_, index) => index + 1);
}

/** The later pages lie in the first one's folder, by their numbers. */
export function pagePath(first: string, page: number): string {
  return page === 1 ? first : `${first}${page}/`;
}

/** Nothing for a single page. */
export function pagerHtml(pages: number, current: number, hrefOf: (page: number) => string): string {
  const linkTo = (page: number): string =>
    `<a href="${escapeHtml(hrefOf(page))}"${page === current ? ' aria-current="page"' : ""}>${page}</a>`;
  return pages === 1 ? "" : pageNumbers(pages).map(linkTo).join("");
}

/** A list that is not a table, in pages. An empty one still has a page, and the first has no `slug`. */
export function paginate<Item>(all: Item[], size: number) {
  const pages = Math.max(1, Math.ceil(all.length / size));
  return pageNumbers(pages).map((page) => {
    const items = all.slice((page - 1) * size, page * size);
    return { items, total: all.length, page, pages, slug: page === 1 ? undefined : String(page) };
  });
}
