/** Writes what `astro build` would with the integration, but from the routes that were compiled with the package. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Assets } from "../integration/assets.ts";
import { pageData } from "../integration/channel.ts";
import { filesOf } from "../integration/files.ts";
import { startSearchIndex } from "../integration/search-index.ts";
import { siteFrom } from "../site.ts";
import type { Sources } from "../sources.ts";
import { checksumOf } from "./checksum.ts";
import type { Contents } from "./last-build.ts";
import { markerFile, publish } from "./output.ts";
import { type BuiltFile, loadRenderer, pagesOf } from "./pages.ts";
import { makeScratch } from "./scratch.ts";

export async function writeSite(sources: Sources, assets: Assets, out: string): Promise<Contents> {
  const searchIndex = startSearchIndex(sources.catalogue);
  const site = pageData(siteFrom(sources), { assets: assets.paths });

  mkdirSync(dirname(out), { recursive: true });
  const scratch = makeScratch(dirname(out));
  const staged = join(scratch.root, "site");
  const contents: Contents = new Map();
  const write = async (files: Iterable<BuiltFile>): Promise<void> => {
    for (const [path, make] of files) {
      const bytes = Buffer.from(await make());
      if (writeNew(join(staged, path), bytes)) contents.set(path, checksumOf(bytes));
      // Lets Pagefind's pipes flow, and a signal be heard.
      await setImmediate();
    }
  };
  try {
    await write(pagesOf(await loadRenderer(), site));
    await write([...filesOf({ site, assets }), markerFile(site.at.base)]);
    await write(await searchIndex);
    publish(staged, out);
    return contents;
  } finally {
    await scratch.remove();
  }
}

/** On a file system that ignores case, a page is already where its redirect from lower case would go, and stays. */
function writeNew(file: string, bytes: Uint8Array): boolean {
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(file, bytes, { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}
