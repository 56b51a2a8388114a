import { existsSync, mkdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { AstroConfig } from "astro";
import fastGlob from "fast-glob";

const ROUTES = fileURLToPath(new URL("../routes/", import.meta.url));

export interface Route {
  pattern: string;
  entrypoint: string;
}

/** A route for each file in routes/, named as in Astro's own `src/pages`. */
export function routesFor(prefix: string, { srcDir }: AstroConfig): Route[] {
  // A site has one 404 page, which is ours only if the top of the site is too.
  const hostHas404 = prefix || ["astro", "md", "mdx"].some((type) => existsSync(new URL(`pages/404.${type}`, srcDir)));
  const files = fastGlob.sync("**", { cwd: ROUTES, ignore: ["**/*.d.ts", ...(hostHas404 ? ["404.astro"] : [])] });
  return files.sort().map((file) => ({
    pattern: `${prefix}/${file}`.replace(/(?:\/index)?\.\w+$/, "") || "/",
    entrypoint: join(ROUTES, file),
  }));
}

/**
 * Where a host's `build.format` made `QU-1.html`, makes it `QU-1/index.html`. Our addresses are in merge requests and
 * feeds, so they must not depend on that setting. `written` is the files that Astro wrote for each pattern.
 */
export function movePagesIntoFolders(routes: Route[], written: Map<string, URL[]>): void {
  const pages = routes.filter(
    ({ entrypoint }) => entrypoint.endsWith(".astro") && basename(entrypoint) !== "404.astro",
  );
  for (const url of pages.flatMap(({ pattern }) => written.get(pattern) ?? [])) {
    if (url.pathname.endsWith("/index.html")) continue;
    const folder = fileURLToPath(url).replace(/\.html$/, "");
    mkdirSync(folder, { recursive: true });
    renameSync(url, join(folder, "index.html"));
  }
}
