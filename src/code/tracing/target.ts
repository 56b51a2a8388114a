/** The commit that citations are followed to, and how the files of other commits differ from its own. */

import { posix } from "node:path";
import { inMemory, remember } from "../../base/cache/cache.ts";
import { compareTrees, readTree, type Tree, type TreeChange } from "../../base/git/trees.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { isShortName, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import type { Checkout } from "./checkout.ts";

export interface Target extends Tree {
  checkout: Checkout;
  commit: string;
  /** Paths by their last segment, with its accents composed. */
  pathsByName: Map<string, string[]>;
  /** From a pin to here, for the pins that `compareWith` was given. */
  changes: Map<string, TreeChange[]>;
}

export function openTarget(checkout: Checkout, commit: string): Target {
  const tree = remember(inMemory(checkout.cache), "tree", commit, () => readTree(checkout.top, commit));
  return targetOf(checkout, commit, tree);
}

export function targetOf(checkout: Checkout, commit: string, tree: Tree): Target {
  const pathsByName = groupBy(tree.files.keys(), fileName);
  return { checkout, commit, ...tree, pathsByName, changes: new Map([[commit, []]]) };
}

/** Comparing trees is the costly step, and most citations never need it. */
export function compareWith(target: Target, pins: Iterable<string>): void {
  const unseen = [...new Set(pins)].filter((pin) => !target.changes.has(pin));
  const changes = compareTrees(target.checkout.top, unseen, target.commit);
  for (const [index, pin] of unseen.entries()) target.changes.set(pin, changes[index] ?? []);
}

/** The files of a compared commit that a cited path may mean: the one that it names, or else all that end in it. */
export function filesMeant(target: Target, commit: string, cited: string): { path: string; blob: string }[] {
  const { repository } = target.checkout;
  const fits = (path: string): boolean => endsInPath(path, cited);
  const paths = target.pathsByName.get(fileName(cited))?.filter(fits) ?? [];
  const files = new Map(paths.map((path) => [path, target.files.get(path) ?? ""]));

  const changes = target.changes.get(commit) ?? [];
  for (const { after } of changes) if (after) files.delete(after.path);
  for (const { before } of changes) if (before && fits(before.path)) files.set(before.path, before.blob);

  const all = Array.from(files, ([path, blob]) => ({ path, blob }));
  const named = all.filter(({ path }) => path.normalize() === toRepositoryPath(repository, cited).normalize());
  return named.length > 0 && !isShortName(repository, cited) ? named : all;
}

/** A Mac writes an accent as a letter and a mark where git may have one character, so paths are compared composed. */
export function fileName(path: string): string {
  return posix.basename(path).normalize();
}

export function endsInPath(path: string, end: string): boolean {
  return `/${path}`.normalize().endsWith(`/${end}`.normalize());
}

/** The submodule that a path lies in. */
export function submoduleOf({ submodules }: Tree, path: string): string | undefined {
  return submodules.find((folder) => path.startsWith(`${folder}/`) && path !== `${folder}/`);
}
