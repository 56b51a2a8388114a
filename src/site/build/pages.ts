/** The files that the routes make, as `astro build` would name and fill them. */
import type { GetStaticPathsItem } from "astro";
import { PREBUILT } from "../integration/assets.ts";
import type { PageData } from "../integration/channel.ts";

/** A path under the site's base, and a function that makes the bytes. */
export type BuiltFile = [path: string, make: () => Uint8Array | string | Promise<Uint8Array>];

type Renderer = typeof import("./renderer.ts");

export function loadRenderer(): Promise<Renderer> {
  return import(new URL("renderer.js", PREBUILT).href);
}

export function* pagesOf({ routes, pathsOf, render }: Renderer, site: PageData): Generator<BuiltFile> {
  for (const [file, route] of Object.entries(routes)) {
    for (const page of pathsOf(route, site)) {
      const { address, path } = placeOf(file, page);
      yield [path, () => render(route, page, `http://localhost${site.at.base}${address}`, site)];
    }
  }
}

/** `./runtimes/[name]/index.astro` is at `runtimes/dbos/`, in the file `runtimes/dbos/index.html`. */
function placeOf(file: string, { params }: GetStaticPathsItem): { address: string; path: string } {
  const pattern = file.slice("./".length).replace(/\.js$|(?:(?:^|\/)index)?\.astro$/, "");
  const name = pattern.replace(/\[(?:\.{3})?(\w+)\]/g, (_, param) => String(params[param] ?? ""));
  if (!file.endsWith(".astro")) return { address: name, path: name };
  const address = name.replace(/(?<=[^/])$/, "/");
  return { address, path: name === "404" ? "404.html" : `${address}index.html` };
}
