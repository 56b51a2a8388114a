/**
 * A catalogue that a server keeps loaded. Each reading asks the file system what changed, because a watcher's news may
 * come after the question, or never.
 */

import { type Stats, statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { createCache } from "../../base/cache/cache.ts";
import { type Loaded, loadFiles } from "./load.ts";
import { type CatalogueFiles, readCatalogueFiles, readText, withTexts } from "./read-files.ts";

export interface LiveCatalogue {
  /** What `loadCatalogue` would give at this moment, and the same object for as long as nothing changes. */
  read(): Loaded;
  /** The last reading, with an editor's text in place of the file at that path in the catalogue. */
  edit(unsaved: { path: string; text: string }): Loaded;
}

export function liveCatalogue(folder: string, cache = createCache()): LiveCatalogue {
  const readChanged = rememberingReader();
  // An editor asks with and without unsaved text by turns.
  const last: Partial<Record<"saved" | "edited", { found: CatalogueFiles; loaded: Loaded }>> = {};
  const load = (kind: keyof typeof last, found: CatalogueFiles): Loaded => {
    if (!last[kind] || !isSame(found, last[kind].found))
      last[kind] = { found, loaded: loadFiles(found, cache, last.saved?.loaded.catalogue) };
    return last[kind].loaded;
  };

  return {
    read: () => load("saved", readCatalogueFiles(folder, readChanged)),
    edit(unsaved) {
      const saved = last.saved?.found ?? readCatalogueFiles(folder, readChanged);
      const found = { ...saved, files: withTexts(saved, [unsaved]) };
      return load(isSame(found, saved) ? "saved" : "edited", found);
    },
  };
}

function isSame(a: CatalogueFiles, b: CatalogueFiles): boolean {
  return (
    a.files.length === b.files.length &&
    a.files.every(({ path, text }, index) => path === b.files[index]?.path && text === b.files[index].text) &&
    isDeepStrictEqual(a.refusals, b.refusals)
  );
}

function isUntouched(a: Stats, b: Stats): boolean {
  return a.ctimeMs === b.ctimeMs && a.mtimeMs === b.mtimeMs && a.size === b.size && a.ino === b.ino;
}

/** Some file systems keep times in steps of two seconds, so a younger file can change again and keep its time. */
const SETTLED_MS = 2000;

function rememberingReader(): typeof readText {
  const known = new Map<string, { stats: Stats; reading: ReturnType<typeof readText> }>();
  return (target, file) => {
    const stats = statSync(target);
    const earlier = known.get(target);
    if (earlier && isUntouched(earlier.stats, stats)) return earlier.reading;
    const isSettled = Date.now() - Math.max(stats.mtimeMs, stats.ctimeMs) > SETTLED_MS;
    const reading = readText(target, file);
    if (isSettled) known.set(target, { stats, reading });
    return reading;
  };
}
