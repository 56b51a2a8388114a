/**
 * A catalogue that a server keeps loaded. Each reading asks the file system what changed, because a watcher's news may
 * come after the question, or never.
 */

import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { AtCache } from "../at/cache.ts";
import { createCache } from "../cache/cache.ts";
import { type Loaded, loadFiles } from "../catalogue/load/load.ts";
import { type CatalogueFiles, readCatalogueFiles, readText } from "../catalogue/load/read-files.ts";

export interface LiveCatalogue {
  /**
   * What `loadCatalogue` would give at this moment, and the same object for as long as nothing changes. `unsaved` holds
   * an editor's texts, by their path in the catalogue, which stand in for the files on disk.
   */
  read(unsaved?: ReadonlyMap<string, string>): Loaded;
  /** For `findingsAt` and `followAhead`, which notice a commit and a branch switch. */
  atCache: AtCache;
}

export function liveCatalogue(folder: string): LiveCatalogue {
  const readChanged = rememberingReader();
  const cache = createCache();
  let last: { found: CatalogueFiles; loaded: Loaded } | undefined;

  return {
    atCache: {},
    read(unsaved) {
      const found = readCatalogueFiles(folder, readChanged);
      for (const file of found.files) file.text = unsaved?.get(file.path) ?? file.text;
      if (!last || !isSame(found, last.found)) last = { found, loaded: loadFiles(found, cache) };
      return last.loaded;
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

/** Some file systems keep times in steps of two seconds, so a younger file can change again and keep its time. */
const SETTLED_MS = 2000;

function rememberingReader(): typeof readText {
  const known = new Map<string, { stamp: string; reading: ReturnType<typeof readText> }>();
  return (target, file) => {
    const { ino, size, mtimeMs, ctimeMs } = statSync(target);
    const stamp = `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
    const earlier = known.get(target);
    if (earlier?.stamp === stamp) return earlier.reading;
    const isSettled = Date.now() - Math.max(mtimeMs, ctimeMs) > SETTLED_MS;
    const reading = readText(target, file);
    if (isSettled) known.set(target, { stamp, reading });
    return reading;
  };
}
