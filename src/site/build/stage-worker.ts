/** The thread that puts files in the new site's folder, since that takes about as long as making them. */
import { linkSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { checksumOf, holds } from "./checksum.ts";

export interface Folders {
  staged: string;
  /** Where the last site is. */
  out: string;
}

/** It is answered with the file's checksum if it was done. */
export interface Job {
  path: string;
  /** Without them, the file is taken from the last site. */
  bytes?: Uint8Array | string;
  /** The file's checksum in the last site. */
  last?: string;
}

const { staged, out } = workerData as Folders;
const folders = new Set<string>();

parentPort?.on("message", (jobs: Job[]) => parentPort?.postMessage(jobs.map(put)));

function put({ path, bytes: made, last }: Job): string | undefined {
  const file = join(staged, path);
  const folder = dirname(file);
  if (!folders.has(folder)) mkdirSync(folder, { recursive: true });
  folders.add(folder);
  if (made === undefined) return link(path, (held) => checksumOf(held) === last) ? last : undefined;

  const bytes = typeof made === "string" ? Buffer.from(made) : made;
  const checksum = checksumOf(bytes);
  // A link takes no new blocks, and frees none when the last site is deleted, which on some disks is the slowest step.
  const isLinked = checksum === last && link(path, (held) => held.equals(bytes));
  return isLinked || writeNew(file, bytes) ? checksum : undefined;
}

/** The bytes are checked once they are ours, since another build may replace the last site at any moment. */
function link(path: string, isRight: (held: Buffer) => boolean): boolean {
  const file = join(staged, path);
  try {
    linkSync(join(out, path), file);
  } catch {
    // It is gone, or the file system has no hard links.
    return false;
  }
  if (holds(file, isRight)) return true;
  rmSync(file);
  return false;
}

/** On a file system that ignores case, a page is already where its redirect from lower case would go, and stays. */
function writeNew(file: string, bytes: Uint8Array): boolean {
  try {
    writeFileSync(file, bytes, { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}
