import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../src/catalogue/model/group.ts";

/** Every link of a built site that shows a number, and leads to a list. */
export function countsIn(folder, url) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith("index.html"));
  const pages = new Map(
    paths.map((path) => [url + path.replace(/index\.html$/, ""), readFileSync(join(folder, path), "utf8")]),
  );
  const counts = [];
  for (const [address, html] of pages) {
    const withoutPager = html.replace(/<nav class="pager.*?<\/nav>/gs, "");
    for (const [, href, inner] of withoutPager.matchAll(/<a [^>]*?href="([^"]*)"[^>]*>(.*?)<\/a>/gs)) {
      const text = /<span class="count">(.*?)</.exec(inner)?.[1] ?? inner.replace(/<[^>]*>/g, "").trim();
      const { origin, pathname, search } = new URL(href.replace(/&#38;|&amp;/g, "&"), address);
      if (/^[\d,]+$/.test(text) && pages.get(origin + pathname)?.includes("<findings-table"))
        counts.push({ on: address, list: origin + pathname, search, count: Number(text.replaceAll(",", "")) });
    }
  }
  return counts;
}

/** The counts whose links show another number of records. Each list is opened once, and taken through its queries. */
export async function wrongCounts(page, counts) {
  const wrong = [];
  for (const [list, own] of groupBy(counts, (each) => each.list)) {
    await page.goto(list);
    const shown = await page.evaluate(
      async (searches) => {
        const table = document.querySelector("findings-table");
        const numbers = {};
        for (const search of searches) {
          history.replaceState(null, "", location.pathname + search);
          dispatchEvent(new PopStateEvent("popstate"));
          while (table.ariaBusy) await new Promise((resolve) => setTimeout(resolve, 5));
          numbers[search] = new Set([...table.querySelectorAll("tr[data-id]")].map((row) => row.dataset.id)).size;
        }
        return numbers;
      },
      [...new Set(own.map(({ search }) => search))],
    );
    wrong.push(
      ...own.map((each) => ({ ...each, shown: shown[each.search] })).filter((each) => each.shown !== each.count),
    );
  }
  return wrong;
}
