/** Where a catalogue and its cited code lie, seen from any work tree of their repositories. */
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { type Cache, rememberEach } from "../base/cache/cache.ts";
import { findRepository } from "../base/git/repository.ts";
import { findFolder } from "../catalogue/load/find-folder.ts";
import { isFolder } from "../catalogue/load/read-files.ts";
import { withoutLinks } from "../code/at/place.ts";
import { splitClone } from "../code/tracing/checkout.ts";

export interface Settings {
  /** The catalogue's folder, if the server was given one. A relative one starts at a project's folder. */
  dir?: string;
  /** Clones of the cited code, each as `DIR` or `NAME=DIR`. A call can reach only these, and their work trees. */
  repos?: readonly string[];
  cache: Cache;
}

export interface Target {
  dir: string;
  repos?: readonly string[];
  /** The top of the checkout that holds the catalogue. */
  home: string;
  /** The checkout as an agent would name it: the same, or a work tree of the cited code. */
  top: string;
}

/** The catalogue of someone who works in this folder. */
export function findProject({ dir, repos }: Settings, folder: string): Target | undefined {
  const above = foldersAbove(folder);
  const inRepository = above.slice(0, above.indexOf(topOf(folder)) + 1);
  const found = dir ? inRepository.map((each) => resolve(each, dir)).find(isFolder) : resolve(findFolder(above[0]));
  if (!found || !isFolder(found)) return undefined;
  // The folder itself may be a link, which the session judges.
  const real = join(withoutLinks(dirname(found)), relative(dirname(found), found));
  const home = withoutLinks(real) === real && isTop(real) ? real : topOf(dirname(real));
  return { dir: real, home, top: home, repos };
}

/** The project as it is in the work tree that holds this path, which may be one of its code's. */
export function inWorkTree(settings: Settings, project: Target, path: string): Target | undefined {
  const clones = (settings.repos ?? []).map((typed) => ({ typed, ...splitClone(typed) }));
  for (const top of foldersAbove(path).filter((each) => each === project.home || isTop(each))) {
    const isSame = (other: string): boolean => gitFolderOf(settings, other) === gitFolderOf(settings, top);
    const moved = clones.filter(({ folder }) => topOf(folder) !== top && isSame(topOf(folder)));
    const repos = settings.repos?.map((typed) => {
      const clone = moved.find((each) => each.typed === typed);
      return clone ? `${clone.name ? `${clone.name}=` : ""}${top}` : typed;
    });
    if (isSame(project.home)) return { dir: join(top, relative(project.home, project.dir)), home: top, top, repos };
    if (moved.length > 0) return { ...project, top, repos };
    if (clones.some(({ folder }) => topOf(folder) === top)) return { ...project, top: project.home, repos };
    // A submodule belongs to the checkout around it, and a clone that merely lies there doesn't.
    if (isFolder(join(top, ".git"))) return undefined;
  }
  return undefined;
}

export function hasWorkTrees(settings: Settings, { top }: Target): boolean {
  const tops = [top, ...(settings.repos ?? []).map((typed) => topOf(splitClone(typed).folder))];
  return tops.some((each) => isTop(each) && existsSync(join(gitFolderOf(settings, each), "worktrees")));
}

/** The top of the work tree, or without git the folder itself. */
export function topOf(folder: string): string {
  const above = foldersAbove(folder);
  return above.find(isTop) ?? (above[0] as string);
}

/** The same for all the work trees of one repository. */
function gitFolderOf({ cache }: Settings, top: string): string {
  if (!isTop(top)) return top;
  const compute = (tops: string[]): string[] =>
    tops.map((each) => withoutLinks(findRepository(each)?.sharedFolder ?? each));
  return rememberEach(cache, [top], { name: "git-folders", inputs: [], keyOf: String, compute })[0] as string;
}

function isTop(folder: string): boolean {
  return existsSync(join(folder, ".git"));
}

/** The path itself first. */
function foldersAbove(path: string): string[] {
  const folders = [withoutLinks(resolve(path))];
  for (const folder of folders) if (dirname(folder) !== folder) folders.push(dirname(folder));
  return folders;
}
