/** Fills the folder that will replace the last site. A file that the last site has is linked, and not written again. */
import { on } from "node:events";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { PREBUILT } from "../integration/assets.ts";
import type { Contents, LastBuild } from "./last-build.ts";
import type { Folders, Job } from "./stage-worker.ts";

/** A path under the site's base, and a function that makes the bytes. */
export type BuiltFile = [path: string, make: () => Uint8Array | string | Promise<Uint8Array>];

export interface Stage {
  contents: Contents;
  /** Ends when all of them are in place. */
  add(files: Iterable<BuiltFile>): Promise<void>;
  close(): Promise<unknown>;
}

const WORKER = new URL("../src/site/build/stage-worker.js", PREBUILT);

/** Rendering waits when it is this far ahead of writing, which bounds the memory. */
const [BATCH, MOST_BATCHES_AHEAD] = [50, 16];

/** A file whose key is that of the last build is not even made. */
export function openStage(folders: Folders, keys: Map<string, string>, last?: LastBuild): Stage {
  const worker = new Worker(WORKER, {
    workerData: folders,
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  });
  const answers = on(worker, "message");
  const contents: Contents = new Map();
  const unanswered: [BuiltFile, Job][][] = [];

  const send = (batch: [BuiltFile, Job][]): void => {
    unanswered.push(batch);
    worker.postMessage(batch.map(([, job]) => job));
  };
  const writing = async ([path, make]: BuiltFile): Promise<Job> => {
    return { path, bytes: await make(), last: last?.contents.get(path)?.checksum };
  };
  const linking = ([path]: BuiltFile): Job | undefined => {
    const before = last?.contents.get(path);
    return before?.key && before.key === keys.get(path) ? { path, last: before.checksum } : undefined;
  };
  const settleDownTo = async (most: number): Promise<void> => {
    while (unanswered.length > most) {
      const [checksums] = (await answers.next()).value;
      for (const [index, [file, job]] of (unanswered.shift() ?? []).entries()) {
        if (checksums[index]) contents.set(job.path, { key: keys.get(job.path), checksum: checksums[index] });
        else if (job.bytes === undefined) send([[file, await writing(file)]]);
      }
    }
  };
  const close = (): Promise<unknown> => {
    process.off("exit", close);
    return worker.terminate();
  };
  // It must stop writing before its folder is removed.
  process.prependListener("exit", close);

  return {
    contents,
    close,
    async add(files) {
      const batch: [BuiltFile, Job][] = [];
      for (const file of files) {
        batch.push([file, linking(file) ?? (await writing(file))]);
        // Lets Pagefind's pipes flow, and a signal be heard.
        await setImmediate();
        if (batch.length < BATCH) continue;
        send(batch.splice(0));
        await settleDownTo(MOST_BATCHES_AHEAD);
      }
      send(batch);
      await settleDownTo(0);
    },
  };
}
