/** The files that the routes make, as `astro build` would name and fill them. */
import type { GetStaticPathsItem } from "astro";
import { digest } from "../../../cache/cache.ts";
import { PREBUILT } from "../assets.ts";
import type { PageData } from "../channel.ts";
import type { BuiltFile } from "./stage.ts";

type Renderer = typeof import("./renderer.ts");

export function loadRenderer(): Promise<Renderer> {
  return import(new URL("renderer.js", PREBUILT).href);
}

/**
 * A self-contained page has a key: the digest of the very text that it is then rendered from. It is shown nothing else
 * of the site, so no input can be missing from the key.
 */
export function* pagesOf({ routes, pathsOf, render }: Renderer, site: PageData): Generator<BuiltFile> {
  const { at, origin, source, frame, assets } = site;
  const shared = { at, origin, source, frame, assets };
  const sharedKey = digest(JSON.stringify(shared));
  const onlyShared = new Proxy(shared as PageData, {
    get(_, name) {
      if (name in shared) return shared[name as keyof typeof shared];
      throw new Error(`A self-contained page read the site's ${String(name)}. Pass it in the page's props.`);
    },
  });

  for (const [file, route] of Object.entries(routes)) {
    for (const page of pathsOf(route, site)) {
      const { address, path } = placeOf(file, page);
      const url = `http://localhost${at.base}${address}`;
      if (!route.selfContained) yield { path, make: () => render(route, page, url, site) };
      else {
        const text = JSON.stringify(page);
        yield { path, key: digest(sharedKey + text), make: () => render(route, JSON.parse(text), url, onlyShared) };
      }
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
