import type { Site } from "./site.ts";

/** In `dev`, Vite gives the pages their own copy of each module, so a module's variable would not reach them. */
const KEY = Symbol.for("findings.site");
const shared = globalThis as { [KEY]?: Site };

export function setCurrentSite(site: Site): void {
  shared[KEY] = site;
}

/** The site that is being rendered. */
export function currentSite(): Site {
  const site = shared[KEY];
  if (!site) throw new Error("A page was rendered without the findings integration.");
  return site;
}
