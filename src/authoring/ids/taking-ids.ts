import { accessSync, constants } from "node:fs";
import { findRepository, otherWorkTrees } from "../../base/git/repository.ts";
import type { WriteRequest } from "../../catalogue/change-catalogue.ts";
import { withLock } from "../../catalogue/write/lock.ts";

/** Each work tree has a catalogue and a lock of its own, so a change that gives out ids also takes one that all share. */
export async function takingIds<Result>({ dir, dryRun }: WriteRequest, change: () => Promise<Result>): Promise<Result> {
  const repository = dryRun ? undefined : findRepository(dir);
  const shared = repository && otherWorkTrees(repository).length > 0 && repository.sharedFolder;
  return shared && isWritable(shared) ? withLock(shared, change) : change();
}

/** A sandbox may keep git's folder read-only. The change then goes ahead, and still sees the ids on the disk. */
function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
