/** Writes what `astro build` would with the integration, but from the routes that were compiled with the package. */
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type Site, siteFrom } from "../../site.ts";
import type { Sources } from "../../sources.ts";
import type { Assets } from "../assets.ts";
import { pageData } from "../channel.ts";
import { filesOf } from "../files.ts";
import { startSearchIndex } from "../search-index.ts";
import type { Contents, LastBuild } from "./last-build.ts";
import { markerFile, publish } from "./output.ts";
import { loadRenderer, pagesOf } from "./pages.ts";
import { makeScratch } from "./scratch.ts";
import { type BuiltFile, openStage } from "./stage.ts";

export async function writeSite(sources: Sources, assets: Assets, out: string, last?: LastBuild): Promise<Contents> {
  mkdirSync(dirname(out), { recursive: true });
  const scratch = makeScratch(dirname(out));
  try {
    const staged = join(scratch.root, "site");
    const stage = openStage(staged, out, last);
    for await (const file of everyFile(siteFrom(sources), assets)) await stage.add(file);
    publish(staged, out);
    return stage.contents;
  } finally {
    scratch.remove();
  }
}

async function* everyFile(site: Site, assets: Assets): AsyncGenerator<BuiltFile> {
  const searchIndex = startSearchIndex(site.catalogue);
  for (const page of pagesOf(await loadRenderer(), pageData(site, { assets: assets.paths }))) {
    yield page;
    // Lets Pagefind's pipes flow, and a signal be heard.
    await setImmediate();
  }
  for (const [path, make] of [...filesOf({ site, assets }), markerFile(site.at.base)]) yield { path, make };
  for (const [path, make] of await searchIndex) yield { path, make };
}
