/** Where the cache lies, and whether it can be believed. */
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { mayHoldTrackedFiles } from "../git/repository.ts";
import { describeBuild } from "./build.ts";
import { type Cache, createCache } from "./cache.ts";
import { type CacheFolder, isFreeForCache } from "./folder.ts";

/** The cache on disk for the catalogue at `dir`, or undefined when it is turned off or can't be used. */
export function openCache(dir: string, warn?: (message: string) => void): Cache | undefined {
  const folder = findCacheFolder(dir, warn);
  return folder && createCache(folder);
}

/** `owner` is the folder that the entries will be about. */
export function findCacheFolder(owner: string, warn?: (message: string) => void): CacheFolder | undefined {
  const setting = process.env.FINDINGS_CACHE?.trim();
  if (/^(?:off|false|no|none|0)$/i.test(setting ?? "")) return undefined;
  // A variable in a CI file has met no shell, which would have expanded the tilde.
  const path = setting ? resolve(setting.replace(/^~(?=[/\\]|$)/, homedir)) : usualFolder();
  if (!path) return undefined;

  const reason = whyUnusable(path);
  // The owner is named from the cache, so that both may be somewhere else in the next CI job.
  if (!reason) return { path, owner: relative(path, resolve(owner)), build: describeBuild() };
  warn?.(`The cache is off, because ${path} ${reason}. Set FINDINGS_CACHE to a folder of its own, or to "off".`);
  return undefined;
}

/** Outside any repository, where each system keeps its user's caches. */
function usualFolder(): string | undefined {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const inHome = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  const caches = [XDG_CACHE_HOME, LOCALAPPDATA, inHome].find((each) => each && isAbsolute(each));
  return caches && join(caches, "findings");
}

function whyUnusable(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  if (!isFreeForCache(path)) return "is in use for something else";
  // A merge request could bring entries of its own making, and so decide the gate that judges it.
  const real = realpathSync.native(path);
  return isInWorkTree(real) && mayHoldTrackedFiles(real) ? "may hold committed files" : undefined;
}

/** Asked without git, so that the usual folder costs no process. */
function isInWorkTree(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInWorkTree(dirname(folder)));
}
