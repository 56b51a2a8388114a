/** The catalogue as a commit had it, read by that commit's own catalogue.yaml. */

import { join } from "node:path";
import type { Cache } from "../../base/cache/cache.ts";
import { folderLog, formerFolder } from "../../base/git/log.ts";
import { readBlobs } from "../../base/git/objects.ts";
import type { Folder } from "../../base/git/repository.ts";
import { listBlobs } from "../../base/git/trees.ts";
import { assembleCatalogue, type Loaded } from "../load/load.ts";
import { CONFIG_FILE } from "../load/parse-config.ts";
import { catalogueFile, isRecordPath } from "../load/read-files.ts";

const isCatalogueFile = (path: string): boolean => path === CONFIG_FILE || isRecordPath(path);

/** Where the catalogue lay at `commit`, given that it lies in `folder` at `later`. Undefined if it didn't exist yet. */
export function folderAt(folder: Folder, later: string, commit: string): Folder | undefined {
  if ([...listBlobs(folder, commit).keys()].some(isCatalogueFile)) return folder;
  const [first] = folderLog(folder, later);
  const former = first && formerFolder(folder, first);
  return former && first.parent ? folderAt(former, first.parent, commit) : undefined;
}

export function catalogueAt(folder: Folder, commit: string, cache?: Cache): Loaded {
  const dir = join(folder.top, folder.prefix);
  const blobs = new Map([...listBlobs(folder, commit)].filter(([path]) => isCatalogueFile(path)));
  const texts = readBlobs(folder.top, blobs.values());
  const files = Array.from(blobs, ([path, blob]) => catalogueFile(dir, path, texts.get(blob) ?? ""));
  return assembleCatalogue(dir, files, cache);
}
