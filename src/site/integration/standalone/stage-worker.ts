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

/** Bytes to write, or the checksum of a file to take from the last site. It is answered with a checksum if it was done. */
export type Job = { path: string } & ({ bytes: Uint8Array | string } | { checksum: string });

const { staged, out } = workerData as Folders;
const made = new Set<string>();

parentPort?.on("message", (jobs: Job[]) => parentPort?.postMessage(jobs.map(put)));

function put(job: Job): string | undefined {
  const file = join(staged, job.path);
  const folder = dirname(file);
  if (!made.has(folder)) mkdirSync(folder, { recursive: true });
  made.add(folder);
  if ("checksum" in job) return link(join(out, job.path), file, job.checksum);
  return writeNew(file, typeof job.bytes === "string" ? Buffer.from(job.bytes) : job.bytes);
}

/** The bytes are checked once they are ours, since another build may replace the last site at any moment. */
function link(from: string, to: string, checksum: string): string | undefined {
  try {
    linkSync(from, to);
  } catch {
    // It is gone, or the file system has no hard links.
    return undefined;
  }
  if (holds(to, checksum)) return checksum;
  rmSync(to);
  return undefined;
}

/** On a file system that ignores case, a page is already where its redirect from lower case would go, and stays. */
function writeNew(file: string, bytes: Uint8Array): string | undefined {
  try {
    writeFileSync(file, bytes, { flag: "wx" });
    return checksumOf(bytes);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return undefined;
    throw error;
  }
}
