/**
 * Which checkout a call is about. A client may start the server in any folder, name its project as a root, and later
 * move into a work tree or send several agents into theirs.
 */
import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { oneOf } from "../../schema/wording.ts";
import { sharedFolder } from "../base/git/work-trees.ts";
import { UsageError } from "../base/text/errors.ts";
import { findFolder } from "../catalogue/load/find-folder.ts";
import { isFolder } from "../catalogue/load/read-files.ts";
import { withoutLinks } from "../code/at/place.ts";
import { splitClone } from "../code/tracing/checkout.ts";

export interface TargetOptions {
  /** The catalogue's folder, if the server was given one. A relative one starts at a project's folder. */
  dir?: string;
  /** Clones of the cited code, each as `DIR` or `NAME=DIR`. A call can reach only these, and their work trees. */
  repos?: readonly string[];
}

export interface Target extends TargetOptions {
  dir: string;
  /** The top of the checkout that holds the catalogue. */
  home: string;
  /** The checkout as an agent would name it: the same, or a work tree of the cited code. */
  top: string;
}

export interface Hints {
  /** The folders that the client has open. */
  roots: readonly string[];
  /** The folder that the call says it is about. */
  checkout?: string;
  /** The call's texts that may hold paths. */
  texts?: readonly string[];
  /** A change never goes to a checkout that is only the likeliest. */
  writes?: boolean;
}

export interface Choice extends Target {
  /** Whether an agent could have meant another checkout. */
  hasOthers: boolean;
  /** Whether the call itself said which. */
  isNamed: boolean;
  /** The call's relative paths that start in another checkout, each with its absolute form. */
  absolute: Map<string, string>;
}

export function createChooser({ dir, repos }: TargetOptions): (hints: Hints) => Choice {
  const gitFolders = new Map<string, string>();
  let earlier: { roots: string; named: Target[] } = { roots: "", named: [] };

  /** The same for all the work trees of one repository. */
  function repositoryOf(top: string): string {
    if (!existsSync(join(top, ".git"))) return top;
    if (!gitFolders.has(top)) gitFolders.set(top, withoutLinks(sharedFolder(top)));
    return gitFolders.get(top) as string;
  }

  /** The catalogue of someone who works in this folder. */
  function projectAt(folder: string): Target | undefined {
    const above = foldersAbove(folder);
    const inRepository = above.slice(0, above.indexOf(topOf(folder)) + 1);
    const found = dir ? inRepository.map((each) => resolve(each, dir)).find(isFolder) : resolve(findFolder(folder));
    if (!found || !isFolder(found)) return undefined;
    // The folder itself may be a link, which the session judges.
    const real = join(withoutLinks(dirname(found)), relative(dirname(found), found));
    const home = withoutLinks(real) === real && existsSync(join(real, ".git")) ? real : topOf(dirname(real));
    return { dir: real, home, top: home, repos };
  }

  /** The project as it is in the work tree that holds this path, which may be one of its code's. */
  function inWorkTree(project: Target, path: string): Target | undefined {
    for (const top of foldersAbove(path).filter((each) => each === project.home || existsSync(join(each, ".git")))) {
      const isSame = (other: string): boolean => repositoryOf(other) === repositoryOf(top);
      const moved = repos?.map((typed) => {
        const { name, folder } = splitClone(typed);
        const own = topOf(folder);
        return own !== top && isSame(own) ? `${name ? `${name}=` : ""}${top}` : typed;
      });
      if (isSame(project.home))
        return { dir: join(top, relative(project.home, project.dir)), home: top, top, repos: moved };
      if (repos?.some((typed) => topOf(splitClone(typed).folder) === top))
        return { ...project, top: project.home, repos };
      if (moved?.some((each, index) => each !== repos?.[index])) return { ...project, top, repos: moved };
    }
    return undefined;
  }

  /** What is meant when a call gives no hint. The project that the server was started for has the first claim. */
  function findDefaults(roots: readonly string[]): Target[] {
    const started = projectAt(".");
    const own = started ? roots.flatMap((root) => inWorkTree(started, root) ?? []) : [];
    const open = own.length > 0 || (started && dir) ? own : roots.flatMap((root) => projectAt(root) ?? []);
    return distinct(open.length > 0 ? open : started ? [started] : []);
  }

  return ({ roots, checkout, texts = [], writes }) => {
    if (earlier.roots !== roots.join()) earlier = { roots: roots.join(), named: [] };
    const defaults = findDefaults(roots);
    const known = distinct([...earlier.named.filter(({ top }) => isFolder(top)), ...defaults]);
    const projects = [...known, ...roots.flatMap((root) => (dir && isAbsolute(dir) ? [] : (projectAt(root) ?? [])))];
    const targetAt = (path: string): Target | undefined =>
      projects.map((project) => inWorkTree(project, path)).find(Boolean) ??
      (defaults.length === 0 ? projectAt(path) : undefined);

    const given = checkout === undefined ? undefined : isAbsolute(checkout) && isFolder(checkout) && targetAt(checkout);
    if (checkout !== undefined && !given)
      throw new UsageError(`checkout: "${checkout}" is not the absolute path of a work tree of this project.`);
    const absolute = new Map<string, string>();
    const cited = texts.flatMap(pathsIn).flatMap((path) => {
      if (isAbsolute(path)) return targetAt(path) ?? [];
      // A relative path says something only where it leads into another work tree.
      const from = known.find(({ top }) => (targetAt(resolve(top, path))?.top ?? top) !== top);
      if (from) absolute.set(path, resolve(from.top, path));
      return (from && targetAt(resolve(from.top, path))) ?? [];
    });

    const named = distinct([...(given ? [given] : []), ...cited]);
    if (named.length > 1) throw new UsageError(`This names ${topsOf(named)}. Give the paths of one checkout.`);
    earlier.named = distinct([...named, ...earlier.named]);
    if (named.length === 0 && known.length > 1 && (writes || earlier.named.length === 0))
      throw new UsageError(`It is unclear which checkout you mean. Call again with checkout set to ${topsOf(known)}.`);

    const target = named[0] ?? known[0] ?? { dir: dir ?? findFolder(), home: topOf("."), top: topOf("."), repos };
    const tops = [target.top, ...(repos ?? []).map((typed) => topOf(splitClone(typed).folder))];
    const hasOthers = known.length > 1 || tops.some((top) => existsSync(join(repositoryOf(top), "worktrees")));
    return { ...target, hasOthers, isNamed: named.length > 0, absolute };
  };
}

/** From each word with a slash to where its path must have ended. A folder's name may hold spaces. */
function pathsIn(text: string): string[] {
  const starts = text.replaceAll("file://", "").matchAll(/(?<![^\s=("'`])(?=[^\s=("'`]*[/\\])(?=((?:\w:)?[^:\n=]+))/g);
  return Array.from(starts, ([, path = ""]) => path);
}

/** The path itself first. */
function foldersAbove(path: string): string[] {
  const folders = [withoutLinks(resolve(path))];
  for (const folder of folders) if (dirname(folder) !== folder) folders.push(dirname(folder));
  return folders;
}

/** The top of the work tree, or without git the folder itself. */
function topOf(folder: string): string {
  const above = foldersAbove(folder);
  return above.find((each) => existsSync(join(each, ".git"))) ?? (above[0] as string);
}

function distinct(targets: Target[]): Target[] {
  return targets.filter(
    (target, index) => targets.findIndex(({ top, dir }) => top === target.top && dir === target.dir) === index,
  );
}

function topsOf(targets: Target[]): string {
  return oneOf(targets.map(({ top }) => `"${top}"`));
}
