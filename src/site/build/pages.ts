/** The files that are made from the site's data: those of the routes, named as by `astro build`, and each record's. */
import type { GetStaticPathsItem } from "astro";
import { PREBUILT } from "../integration/assets.ts";
import type { PageData } from "../integration/channel.ts";
import { recordFiles } from "../integration/record-files.ts";

export interface Page {
  /** Under the site's base. */
  path: string;
  /** All that it is made from, beside what it reads of the site. */
  props: unknown;
  render(site: PageData): Uint8Array | string | Promise<Uint8Array>;
}

/** Lists the pages of one route. That alone can be much work, such as filling the triage queues. */
export type Section = () => Page[];

export async function listSections(site: PageData, { ignoresCase }: { ignoresCase: boolean }): Promise<Section[]> {
  const renderer: typeof import("./renderer.ts") = await import(new URL("renderer.js", PREBUILT).href);
  const routes = Object.entries(renderer.routes).map(([file, route]): Section => {
    const toPage = (item: GetStaticPathsItem): Page => {
      const { address, path } = placeOf(file, item);
      const url = `http://localhost${site.at.base}${address}`;
      return { path, props: [url, item], render: (view) => renderer.render(route, item, url, view) };
    };
    return () => renderer.pathsOf(route, site).map(toPage);
  });
  const small: Section = () =>
    [...recordFiles(site.catalogue)]
      // There, the page itself is already where its redirect from lower case would go.
      .filter(({ isLowerCased }) => !(ignoresCase && isLowerCased))
      .map(({ path, record, make }) => ({ path, props: record, render: (view) => make(view, record) }));
  return [small, ...routes];
}

/** `./runtimes/[name]/index.astro` is at `runtimes/dbos/`, in the file `runtimes/dbos/index.html`. */
function placeOf(file: string, { params }: GetStaticPathsItem): { address: string; path: string } {
  const pattern = file.slice("./".length).replace(/\.js$|(?:(?:^|\/)index)?\.astro$/, "");
  const name = pattern.replace(/\[(?:\.{3})?(\w+)\]/g, (_, param) => String(params[param] ?? ""));
  if (!file.endsWith(".astro")) return { address: name, path: name };
  const address = name.replace(/(?<=[^/])$/, "/");
  return { address, path: name === "404" ? "404.html" : `${address}index.html` };
}
