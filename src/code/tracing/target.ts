/** The commit that citations are followed to, and how the files of other commits differ from its own. */
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { inMemory, remember } from "../../base/cache/cache.ts";
import { lookUpObjects } from "../../base/git/objects.ts";
import { findRepository, resolveCommit } from "../../base/git/repository.ts";
import { tryGit } from "../../base/git/run.ts";
import { compareTrees, type FileVersion, readTree, type Tree, type TreeChange } from "../../base/git/trees.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { isShortName, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { type Checkout, isInCatalogue } from "./checkout.ts";
import type { Place } from "./source-text.ts";

export interface Target extends Tree {
  checkout: Checkout;
  commit: string;
  /** Paths by their last segment, with its accents composed. */
  pathsByName: Map<string, string[]>;
  /** From a pin to here, for the pins that `changesSince` was asked about. */
  changes: Map<string, TreeChange[]>;
}

/** Lines of a file in git, with the path from the top of the repository. No numbers: the whole file or folder. */
export type CodeRange = FileVersion & Place;

/** A range that exists at a pin, which is a full hash. */
export interface Origin {
  pin: string;
  from: CodeRange;
}

/** `tree` gives the files of something that is no commit, such as the working tree. */
export function openTarget(checkout: Checkout, commit: string, tree?: Tree): Target {
  const index = (read = readTree(checkout.top, commit)) => ({
    ...read,
    pathsByName: groupBy(read.files.keys(), fileName),
  });
  const indexed = tree ? index(tree) : remember(inMemory(checkout.cache), "tree", [commit, checkout.overrides], index);
  return { checkout, commit, ...indexed, changes: new Map([[commit, []]]) };
}

/** Without git, and before the first commit, it has no files and an empty `commit`. */
export function openHead(checkout: Checkout): Target {
  return checkout.head
    ? openTarget(checkout, checkout.head)
    : openTarget(checkout, "", { files: new Map(), submodules: [] });
}

/**
 * The changes since each of these pins. Comparing trees is the costly step, and most citations never need it. The
 * catalogue is left out: every record that was filed later would be listed again for each pin.
 */
export function changesSince({ checkout, commit, changes }: Target, pinned: readonly { pin: string }[]): TreeChange[] {
  const pins = [...new Set(pinned.map(({ pin }) => pin))];
  const unseen = pins.filter((pin) => !changes.has(pin));
  const compared = compareTrees(checkout.top, unseen, commit, { without: checkout.cataloguePrefix });
  for (const [index, found] of compared.entries()) changes.set(unseen[index] as string, found);
  const lists = pins.map((pin) => changes.get(pin) ?? []);
  return lists.length === 1 ? (lists[0] as TreeChange[]) : [...new Set(lists.flat())];
}

export function addedIn(changes: readonly TreeChange[]): FileVersion[] {
  return changes.filter(({ before }) => !before).map(({ after }) => after as FileVersion);
}

export function deletedIn(changes: readonly TreeChange[]): FileVersion[] {
  return changes.filter(({ after }) => !after).map(({ before }) => before as FileVersion);
}

/** The files of a commit that a cited path may mean: the one that it names, or else all that end in it. */
export function filesMeant(target: Target, pin: string, cited: string): FileVersion[] {
  const { repository, top } = target.checkout;
  const fits = (path: string): boolean => endsInPath(path, cited);
  const paths = target.pathsByName.get(fileName(cited))?.filter(fits) ?? [];
  const files = new Map(paths.map((path) => [path, target.files.get(path) ?? ""]));
  for (const { before, after } of changesSince(target, [{ pin }])) {
    if (after) files.delete(after.path);
    if (before && fits(before.path)) files.set(before.path, before.blob);
  }
  // The changes don't tell of the catalogue's files.
  for (const path of pin === target.commit ? [] : paths.filter((each) => isInCatalogue(target.checkout, each))) {
    const [blob] = lookUpObjects(top, [`${pin}:${path}`]).values();
    if (blob) files.set(path, blob.hash);
    else files.delete(path);
  }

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

/** The submodule at `folder`, with the commit that the outer `commit` has there. Undefined unless that is at hand. */
export function openSubmodule(
  outer: Checkout,
  folder: string,
  commit: string,
): Pick<Target, "checkout" | "commit"> | undefined {
  const top = join(outer.top, folder);
  const named = existsSync(join(top, ".git")) && tryGit(outer.top, ["rev-parse", "--verify", `${commit}:${folder}`]);
  const clone = named && resolveCommit(top, named) && findRepository(top);
  const repository = { ...outer.repository, root: undefined, topLevel: [] };
  return clone ? { checkout: { ...clone, repository, cache: outer.cache }, commit: named } : undefined;
}
