// The median time and peak memory of a command. Memory comes from GNU time, which must be on the PATH.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../dist/src/cli/bin.js", import.meta.url));

/** The command line that runs our own compiled bin. */
export function findings(...args) {
  return [process.execPath, BIN, ...args];
}

export async function withScratch(use) {
  const folder = mkdtempSync(join(tmpdir(), "findings-bench-"));
  try {
    await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Each job's samples, by its name. The jobs take turns, so that a slow spell of the machine falls on all alike. */
export async function inTurns(runs, jobs) {
  const samples = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let turn = 1; turn <= runs; turn++) for (const name in jobs) samples[name].push(await jobs[name](turn));
  return samples;
}

/** A sample of work that starts no process. */
export async function timed(work) {
  const started = performance.now();
  await work();
  return { seconds: (performance.now() - started) / 1000 };
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** One run. `megabytes` is the peak resident size of the largest process that it started. */
export function measureOnce(command, { cwd, env, status = 0 } = {}) {
  const started = performance.now();
  const result = spawnSync("time", ["--format", "\n%M", ...command], {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - started) / 1000;
  if (result.error) throw new Error(`GNU time could not be run: ${result.error.message}`);
  if (result.status !== status)
    throw new Error(`${command.join(" ")} exited with ${result.status}, not ${status}:\n${result.stderr.slice(-2000)}`);
  const kibibytes = Number(result.stderr.trimEnd().split("\n").at(-1));
  return { seconds, megabytes: (kibibytes * 1024) / 1e6, stdout: result.stdout };
}

/**
 * The median time and the highest peak of `runs` runs, with what the last one printed.
 * `before` prepares each run outside the timing, and `status` is the exit code to expect.
 */
export function measure(command, { runs = 5, before, ...options } = {}) {
  const results = Array.from({ length: runs }, () => {
    before?.();
    return measureOnce(command, options);
  });
  return {
    seconds: median(results.map(({ seconds }) => seconds)),
    megabytes: Math.max(...results.map(({ megabytes }) => megabytes)),
    stdout: results.at(-1).stdout,
  };
}

/** `1.24 s, 180 MB`. */
export function describe({ seconds, megabytes }) {
  return `${seconds.toFixed(2)} s, ${Math.round(megabytes)} MB`;
}
