/** What the cache knows of the last build into a folder. No file there is believed until its bytes have been checked. */
import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { Cache } from "../../base/cache/cache.ts";
import { readEntry, writeEntry } from "../../base/cache/folder.ts";
import { checksumOf, holds } from "./checksum.ts";

/** Each file's checksum, by its path. */
export type Contents = Map<string, string>;

export interface LastBuild {
  /** The digest of all that the site was made from. */
  key: string;
  contents: Contents;
}

export function readLastBuild(cache: Cache | undefined, out: string): LastBuild | undefined {
  const kept = cache?.folder && readEntry(cache.folder, "site", out);
  return kept && deserialize(kept);
}

export function saveLastBuild(cache: Cache | undefined, out: string, build: LastBuild): void {
  if (cache?.folder) writeEntry(cache.folder, "site", out, serialize(build));
}

/** Whether the folder holds these files, and nothing else. */
export function isIntact(out: string, contents: Contents): boolean {
  let found = 0;
  const isSound = (folder: string): boolean => {
    const entries = readdirSync(join(out, folder), { withFileTypes: true });
    return entries.length > 0 && entries.every((entry) => isAsBuilt(folder + entry.name, entry));
  };
  const isAsBuilt = (path: string, entry: Dirent): boolean => {
    if (entry.isDirectory()) return isSound(`${path}/`);
    found++;
    return entry.isFile() && holds(`${out}/${path}`, (held) => checksumOf(held) === contents.get(path));
  };
  try {
    return isSound("") && found === contents.size;
  } catch {
    return false;
  }
}
