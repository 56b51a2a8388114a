import { once } from "node:events";
import { closeSync, existsSync, fstatSync, openSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { Worker } from "node:worker_threads";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";

const LOCK = ".findings.lock";
const TWO_MINUTES = 120_000;

/** Another command is writing, or was killed while it did. */
export function isLocked(folder: string): boolean {
  return existsSync(join(folder, LOCK));
}

/**
 * Runs `work` while no other caller, in this process or another, holds the folder's lock. It is not re-entrant.
 * The holder renews the lock every second, and one that goes five seconds without is taken over, as after a kill.
 * A holder that was only suspended must not write then, so `work` calls `assertHeld` just before it does.
 * Renewing has a thread of its own, because loading and checking a large catalogue block this one for longer.
 */
export async function withLock<Result>(
  folder: string,
  work: (assertHeld: () => void) => Result | Promise<Result>,
  patience = TWO_MINUTES,
): Promise<Result> {
  const holder = new Worker(new URL("lock-holder.cjs", import.meta.url), {
    workerData: { folder, name: LOCK, patience },
    execArgv: [],
  });
  const ended = new Promise((resolve) => holder.once("exit", resolve));
  const name = relative(".", folder) || ".";
  let lock: number | undefined;
  // While the lock is open, no later one can get its inode.
  const isLost = (): boolean =>
    lock !== undefined && fstatSync(lock).ino !== statSync(join(folder, LOCK), { throwIfNoEntry: false })?.ino;
  try {
    const [isHeld] = await once(holder, "message").catch((error: Error) => {
      const [cause] = error.message.split(",");
      throw new UsageError(`Nothing was written, because ${name} could not be locked (${cause}).`);
    });
    if (!isHeld) throw new UsageError(`Nothing was written, because another command is still changing ${name}.`);
    lock = openSync(join(folder, LOCK), "r");
    return await work(() => {
      if (isLost())
        throw new CatalogueError(
          `Nothing was written: this command was held up, and another has taken its turn in ${name}. Run it again.`,
        );
    });
  } finally {
    // Releasing a lost lock would remove its new holder's.
    if (isLost()) holder.terminate();
    else holder.postMessage("release");
    if (lock !== undefined) closeSync(lock);
    await ended;
  }
}
