/** Fills the folder that will replace the published site. It may start as an older site, so only what differs is written. */
import { rmSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import type { PageData } from "../integration/channel.ts";
import type { Fingerprint } from "./fingerprint.ts";
import type { Built, LastBuild } from "./last-build.ts";
import { pageKeys } from "./page-keys.ts";
import { listSections, type Page } from "./pages.ts";
import { checksumOf, fileWriter, isUntouched, readIfIntact, type Tree, type Written } from "./tree.ts";

/** All that the threads of one build share. */
export interface Job {
  staged: string;
  out: string;
  ignoresCase: boolean;
  /** In shared memory: for each section, how many pages have been taken, or `FINISHED`. */
  taken: Int32Array;
}

export interface Stage {
  put(path: string, bytes: Uint8Array | string): Written;
  /** Takes pages until none is left. A second thread starts from the other end, so that few sections are listed twice. */
  putPages(site: PageData, fingerprint: Fingerprint, from: "start" | "end"): Promise<Tree<Built>>;
}

const FINISHED = 2 ** 30;
const MOST_SECTIONS = 1024;
/** This often, a thread lets Pagefind's pipes flow, and a signal be heard. */
const PAUSE_EVERY_MS = 5;

export function sharedCounters(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(MOST_SECTIONS * Int32Array.BYTES_PER_ELEMENT));
}

export function openStage({ staged, out, ignoresCase, taken }: Job, { published, spare }: LastBuild): Stage {
  const writeFile = fileWriter();

  /** Only a file that is also published stays, so that no file's time goes back for a browser that has the later one. */
  const findStaged = (path: string, checksum: string): Written | undefined => {
    const file = spare.get(path);
    const isSame = file?.checksum === checksum && published.get(path)?.checksum === checksum;
    return isSame && isUntouched(`${staged}/${path}`, file) ? file : undefined;
  };
  const write = (path: string, bytes: Uint8Array | string, checksum: string): Written => {
    // Someone may have linked to the old file, or made it read-only.
    if (spare.has(path)) rmSync(`${staged}/${path}`, { force: true });
    return { checksum, stamp: writeFile(`${staged}/${path}`, bytes) };
  };
  const put = (path: string, bytes: Uint8Array | string): Written => {
    const checksum = checksumOf(bytes);
    return findStaged(path, checksum) ?? write(path, bytes, checksum);
  };
  const copyPublished = (path: string, checksum: string): Written | undefined => {
    const bytes = readIfIntact(`${out}/${path}`, checksum);
    return bytes && write(path, bytes, checksum);
  };

  return {
    put,
    async putPages(site, fingerprint, from) {
      const keys = site.catalogue.cache && pageKeys(site, fingerprint);
      const keep = (page: Page): Built | undefined => {
        const { key, checksum = "" } = published.get(page.path) ?? {};
        const file =
          key && keys?.holds(page, key) && (findStaged(page.path, checksum) ?? copyPublished(page.path, checksum));
        return file ? { ...file, key } : undefined;
      };
      const render = async (page: Page): Promise<Built> => {
        const [bytes, key] = keys ? await keys.render(page) : [await page.render(site)];
        return { ...put(page.path, bytes), key };
      };

      const sections = [...(await listSections(site, { ignoresCase })).entries()];
      const files: Tree<Built> = new Map();
      let pausedAt = 0;
      for (const [index, list] of from === "start" ? sections : sections.reverse()) {
        const pages = Atomics.load(taken, index) < FINISHED ? list() : [];
        const take = (): Page | undefined => pages[Atomics.add(taken, index, 1)];
        for (let page = take(); page; page = take()) {
          files.set(page.path, keep(page) ?? (await render(page)));
          if (performance.now() - pausedAt < PAUSE_EVERY_MS) continue;
          await setImmediate();
          pausedAt = performance.now();
        }
        Atomics.store(taken, index, FINISHED);
      }
      return files;
    },
  };
}
