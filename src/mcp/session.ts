/** The catalogues that a server keeps loaded between calls. */
import { existsSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { UsageError } from "../base/text/errors.ts";
import { type LiveCatalogue, liveCatalogue } from "../catalogue/load/live-catalogue.ts";
import type { Loaded } from "../catalogue/load/load.ts";
import { CONFIG_FILE } from "../catalogue/load/parse-config.ts";
import type { Target } from "./work-trees.ts";

/** Work trees come and go, and each has a catalogue of its own. */
const MOST_KEPT = 3;

/** Returns a function that gives a target's catalogue as it is at that moment. */
export function openSession(): (target: Target) => Loaded {
  let kept: { dir: string; live: LiveCatalogue }[] = [];
  return ({ dir, home }) => {
    for (const path of [dir, join(dir, CONFIG_FILE)]) refuseLinkOutOf(home, path);
    const own = kept.find((each) => each.dir === dir) ?? { dir, live: liveCatalogue(dir) };
    kept = [own, ...kept.filter((each) => each !== own)].slice(0, MOST_KEPT);
    return own.live.read();
  };
}

/** These two are the only links that the loader follows. */
function refuseLinkOutOf(top: string, path: string): void {
  if (!existsSync(path) || (realpathSync(path) + sep).startsWith(join(top, sep))) return;
  throw new UsageError(`${path} is a symbolic link that leads out of ${top}. Replace it with the real thing.`);
}
