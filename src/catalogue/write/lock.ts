import { once } from "node:events";
import { relative } from "node:path";
import { Worker } from "node:worker_threads";
import { UsageError } from "../../base/text/errors.ts";

const TWO_MINUTES = 120_000;

/**
 * Runs `work` while no other caller, in this process or another, holds the folder's lock. It is not re-entrant.
 * The holder renews the lock every second, and one that goes five seconds without is taken over, as after a kill.
 * Renewing has a thread of its own, because loading and checking a large catalogue block this one for longer.
 */
export async function withLock<Result>(
  folder: string,
  work: () => Result | Promise<Result>,
  patience = TWO_MINUTES,
): Promise<Result> {
  const holder = new Worker(new URL("lock-holder.cjs", import.meta.url), {
    workerData: { folder, patience },
    execArgv: [],
  });
  const ended = new Promise((resolve) => holder.once("exit", resolve));
  const name = relative(".", folder) || ".";
  try {
    const [isHeld] = await once(holder, "message").catch((error: Error) => {
      const [cause] = error.message.split(",");
      throw new UsageError(`Nothing was written, because ${name} could not be locked (${cause}).`);
    });
    if (!isHeld) throw new UsageError(`Nothing was written, because another command is still changing ${name}.`);
    return await work();
  } finally {
    holder.postMessage("release");
    await ended;
  }
}
