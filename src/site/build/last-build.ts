/** What the cache keeps of the builds into one folder. */
import { deserialize, serialize } from "node:v8";
import type { Cache } from "../../base/cache/cache.ts";
import { readEntry, writeEntry } from "../../base/cache/folder.ts";
import type { PageKey } from "./page-keys.ts";
import type { Tree, Written } from "./tree.ts";

export interface Built extends Written {
  key?: PageKey;
}

export interface LastBuild {
  /** The digest of all that the site was made from. */
  key?: string;
  published: Tree<Built>;
  /** The site before that, which the next build brings up to date and publishes. */
  spare: Tree;
}

export function readLastBuild(cache: Cache | undefined, out: string): LastBuild {
  const kept = cache?.folder && readEntry(cache.folder, "site", out);
  return kept ? deserialize(kept) : { published: new Map(), spare: new Map() };
}

export function saveLastBuild(cache: Cache | undefined, out: string, build: LastBuild): void {
  if (cache?.folder) writeEntry(cache.folder, "site", out, serialize(build));
}
