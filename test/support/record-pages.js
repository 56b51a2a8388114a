import { select, selectAll } from "hast-util-select";
import { htmlToHast } from "satteri";
import { render, routes } from "../../src/site/build/renderer.ts";
import { gatherSite } from "../../src/site/site.ts";
import { textOf } from "../../src/site/text/raw-html.ts";

const ASSETS = { scripts: { page: "page.js" }, style: "style.css" };

/** A node of a parsed page, to query with CSS selectors. */
function queryable(node) {
  const all = (selector) => selectAll(selector, node).map(queryable);
  return {
    ...node.properties,
    text: textOf(node).replace(/\s+/g, " ").trim(),
    all,
    one: (selector) => select(selector, node) && all(selector)[0],
    texts: (selector) => all(selector).map(({ text }) => text),
  };
}

/** Each record's page by id, rendered in process. */
export async function recordPages(project, options = {}) {
  const site = await gatherSite({ dir: project.path("findings"), ...options }, { refuseErrors: false });
  site.assets = ASSETS;
  const pages = {};
  for (const { id } of site.catalogue.records) {
    const bytes = await render(routes["./[id]/index.astro"], { props: { id, neighbours: {} } }, "http://site/", site);
    pages[id] = queryable(htmlToHast(Buffer.from(bytes).toString()));
  }
  return pages;
}
