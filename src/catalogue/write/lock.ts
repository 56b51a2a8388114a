/** A lock is an empty folder, since making one is atomic on every file system, and git never shows it. */
import { closeSync, existsSync, fstatSync, mkdirSync, openSync, rmdirSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";

const LOCK = ".findings.lock";
const TURN = ".findings.turn";
const STALE_MS = 5000;
const TWO_MINUTES = 120_000;

/** This runs in a thread of its own, because loading and checking a large catalogue block the holder's for longer. */
const RENEW_EVERY_SECOND = `setInterval(() => {
  const now = new Date();
  require("node:fs").utimes(require("node:worker_threads").workerData, now, now, () => {});
}, 1000)`;

/** Another command is writing, or was killed while it did. */
export function isLocked(folder: string): boolean {
  return existsSync(join(folder, LOCK));
}

/**
 * Runs `work` while no other caller, in this process or another, holds the folder's lock. It is not re-entrant.
 * A lock that goes five seconds without renewal is taken over, as after a kill. A holder that was only suspended must
 * not write then, so `work` calls `assertHeld` just before it does.
 */
export async function withLock<Result>(
  folder: string,
  work: (assertHeld: () => void) => Result | Promise<Result>,
  patience = TWO_MINUTES,
): Promise<Result> {
  const [path, name] = [join(folder, LOCK), relative(".", folder) || "."];
  const deadline = Date.now() + patience;
  while (!tryLock(folder, name)) {
    if (Date.now() >= deadline)
      throw new UsageError(`Nothing was written, because another command is still changing ${name}.`);
    await sleep(20 + Math.random() * 60);
  }

  // While the lock is open, no later one can get its inode.
  const lock = openSync(path, "r");
  const isHeld = (): boolean => fstatSync(lock).ino === statSync(path, { throwIfNoEntry: false })?.ino;
  const renewer = new Worker(RENEW_EVERY_SECOND, { eval: true, workerData: path, execArgv: [] });
  try {
    return await work(() => {
      if (isHeld()) return;
      throw new CatalogueError(
        `Nothing was written: this command was held up, and another has taken its turn in ${name}. Run it again.`,
      );
    });
  } finally {
    // Releasing a lost lock would remove its new holder's.
    if (isHeld()) rmdirSync(path);
    closeSync(lock);
    renewer.terminate();
  }
}

function tryLock(folder: string, name: string): boolean {
  try {
    mkdirSync(folder, { recursive: true });
    // Two callers that both find a stale lock could both take it over, so only one may try at a time.
    if (!claim(join(folder, TURN))) return false;
    try {
      return claim(join(folder, LOCK));
    } finally {
      rmdirSync(join(folder, TURN));
    }
  } catch (error) {
    const [cause] = (error as Error).message.split(",");
    throw new UsageError(`Nothing was written, because ${name} could not be locked (${cause}).`);
  }
}

function claim(path: string): boolean {
  try {
    if (existsSync(path) && Date.now() - statSync(path).mtimeMs > STALE_MS) rmdirSync(path);
    mkdirSync(path);
    return true;
  } catch (error) {
    // Another caller holds it, or has let go of it just now.
    if (["EEXIST", "ENOENT"].includes(String((error as NodeJS.ErrnoException).code))) return false;
    throw error;
  }
}
