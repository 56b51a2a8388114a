/** Writes what `astro build` would with the integration, but from the routes that were compiled with the package. */
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Assets } from "../integration/assets.ts";
import { pageData } from "../integration/channel.ts";
import { filesOf } from "../integration/files.ts";
import { startSearchIndex } from "../integration/search-index.ts";
import { siteFrom } from "../site.ts";
import type { Sources } from "../sources.ts";
import { fileKeys } from "./file-keys.ts";
import type { Contents, LastBuild } from "./last-build.ts";
import { markerFile, publish } from "./output.ts";
import { loadRenderer, pagesOf } from "./pages.ts";
import { makeScratch } from "./scratch.ts";
import { openStage } from "./stage.ts";

export async function writeSite(sources: Sources, assets: Assets, out: string, last?: LastBuild): Promise<Contents> {
  const searchIndex = startSearchIndex(sources.catalogue);
  const site = pageData(siteFrom(sources), { assets: assets.paths });
  const keys = sources.catalogue.cache ? fileKeys(site) : new Map();

  mkdirSync(dirname(out), { recursive: true });
  const scratch = makeScratch(dirname(out));
  const staged = join(scratch.root, "site");
  const stage = openStage({ staged, out }, keys, last);
  try {
    await stage.add(pagesOf(await loadRenderer(), site));
    await stage.add([...filesOf({ site, assets }), markerFile(site.at.base)]);
    await stage.add(await searchIndex);
    publish(staged, out);
    return stage.contents;
  } finally {
    await stage.close();
    await scratch.remove();
  }
}
