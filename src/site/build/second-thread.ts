/**
 * Renders a large site on a second core. The thread reads the sources for itself while the first one does, which is
 * quicker than passing them over. It takes part only if it has read the same.
 */
import { once } from "node:events";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import type { CacheFolder } from "../../base/cache/folder.ts";
import { countFiles } from "../../catalogue/load/read-files.ts";
import type { AssetPaths } from "../integration/assets.ts";
import type { SiteOptions } from "../sources.ts";
import type { Built } from "./last-build.ts";
import type { Job } from "./stage.ts";
import type { Tree } from "./tree.ts";

export interface ThreadOptions extends Omit<SiteOptions, "warn" | "cache"> {
  cacheFolder?: CacheFolder;
}

export interface ThreadJob extends Job {
  /** The fingerprint of the first thread's sources. */
  sources: string;
  assets: AssetPaths;
}

export interface SecondThread {
  /** Gives the files that it put in place. */
  run(job: ThreadJob): Promise<Tree<Built>>;
  stop(): Promise<unknown>;
}

/** With fewer files, starting the thread costs more than it saves. */
const FEWEST_FILES = 2500;
/** Each thread holds the whole catalogue, which a small container has no room for twice. */
const BYTES_FOR_A_FILE = 250_000;

export function isWorthTwoThreads(dir: string): boolean {
  const files = availableParallelism() > 1 ? countFiles(dir) : 0;
  return files >= FEWEST_FILES && process.availableMemory() > files * BYTES_FOR_A_FILE;
}

export function startSecondThread({ warn: _, cache, ...options }: SiteOptions): SecondThread {
  const root = dirname(createRequire(import.meta.url).resolve("findings-catalogue/package.json"));
  const workerData: ThreadOptions = { ...options, cacheFolder: cache?.folder };
  const worker = new Worker(join(root, "dist/src/site/build/second-thread-main.js"), { workerData, execArgv: [] });
  const answer = once(worker, "message").then(([files]) => files);
  // A failure is met where the answer is awaited, if it ever is.
  answer.catch(() => {});

  const stop = (): Promise<unknown> => {
    process.off("exit", stop);
    return worker.terminate();
  };
  // It must stop writing before its folder is removed.
  process.prependListener("exit", stop);
  return {
    stop,
    run(job) {
      worker.postMessage(job);
      return answer;
    },
  };
}
