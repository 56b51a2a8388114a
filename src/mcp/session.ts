/** What a server keeps between calls. */
import { existsSync, lstatSync, realpathSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { findRepository } from "../base/git/repository.ts";
import { UsageError } from "../base/text/errors.ts";
import { liveCatalogue } from "../catalogue/load/live-catalogue.ts";
import type { Loaded } from "../catalogue/load/load.ts";
import { CONFIG_FILE } from "../catalogue/load/parse-config.ts";

export interface SessionOptions {
  dir: string;
  /** Clones of the cited code, each as `DIR` or `NAME=DIR`. No call can name another. */
  repos?: readonly string[];
}

export interface Session extends SessionOptions {
  /** The catalogue as it is at this moment. */
  read(): Loaded;
}

export function openSession({ dir, repos }: SessionOptions): Session {
  const live = liveCatalogue(dir);
  const parent = dirname(resolve(dir));
  const isLink = lstatSync(resolve(dir), { throwIfNoEntry: false })?.isSymbolicLink();
  const top = findRepository(isLink || !existsSync(dir) ? parent : dir)?.top;
  return {
    dir,
    repos,
    read() {
      for (const path of [dir, join(dir, CONFIG_FILE)]) refuseLinkOutOf(top ?? parent, path);
      return live.read();
    },
  };
}

/** These two are the only links that the loader follows. */
function refuseLinkOutOf(top: string, path: string): void {
  if (!existsSync(path) || (realpathSync(path) + sep).startsWith(join(realpathSync(top), sep))) return;
  throw new UsageError(`${path} is a symbolic link that leads out of ${top}. Replace it with the real thing.`);
}
