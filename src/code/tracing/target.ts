/** The commit that citations are followed to, and how the files of other commits differ from its own. */

import { posix } from "node:path";
import { inMemory, remember } from "../../base/cache/cache.ts";
import { compareTrees, listFiles, type TreeChange } from "../../base/git/trees.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { isShortName, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import type { Checkout } from "./checkout.ts";

export interface Target {
  checkout: Checkout;
  commit: string;
  /** Blobs by path. */
  files: Map<string, string>;
  /** Paths by their last segment. */
  pathsByName: Map<string, string[]>;
  /** From a pin to here, for the pins that `compareWith` was given. */
  changes: Map<string, TreeChange[]>;
}

export function openTarget(checkout: Checkout, commit: string): Target {
  const files = remember(inMemory(checkout.cache), "tree", commit, () => listFiles(checkout.top, commit));
  return targetOf(checkout, commit, files);
}

export function targetOf(checkout: Checkout, commit: string, files: Map<string, string>): Target {
  const pathsByName = groupBy(files.keys(), (path) => posix.basename(path));
  return { checkout, commit, files, pathsByName, changes: new Map([[commit, []]]) };
}

/** Comparing trees is the costly step, and most citations never need it. */
export function compareWith(target: Target, pins: Iterable<string>): void {
  const unseen = [...new Set(pins)].filter((pin) => !target.changes.has(pin));
  for (const [pin, changes] of compareTrees(target.checkout.top, unseen, target.commit))
    target.changes.set(pin, changes);
}

/** The files of a compared commit that a cited path may mean: the one that it names, or else all that end in it. */
export function filesMeant(target: Target, commit: string, cited: string): { path: string; blob: string }[] {
  const { repository } = target.checkout;
  const fits = (path: string): boolean => path === cited || path.endsWith(`/${cited}`);
  const paths = target.pathsByName.get(posix.basename(cited))?.filter(fits) ?? [];
  const files = new Map(paths.map((path) => [path, target.files.get(path) ?? ""]));

  const changes = target.changes.get(commit) ?? [];
  for (const { after } of changes) if (after) files.delete(after.path);
  for (const { before } of changes) if (before && fits(before.path)) files.set(before.path, before.blob);

  const all = Array.from(files, ([path, blob]) => ({ path, blob }));
  const named = all.filter(({ path }) => path === toRepositoryPath(repository, cited));
  return named.length > 0 && !isShortName(repository, cited) ? named : all;
}
