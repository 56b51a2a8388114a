import { rmdirSync } from "node:fs";
import { dirname } from "node:path";

/** Undoes a recursive `mkdir` of `folder` that began at `top`, as far as the folders are still empty. */
export function removeEmptyFolders(folder: string, top: string): void {
  try {
    for (let each = folder; each.startsWith(top); each = dirname(each)) rmdirSync(each);
  } catch {
    // It holds something by now, and so do the folders above it.
  }
}
