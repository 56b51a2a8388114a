// The thread that `withLock` starts. It is plain JavaScript, since a worker's file gets no compiling in tests.
const { mkdirSync } = require("node:fs");
const { join } = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { parentPort, workerData } = require("node:worker_threads");
const lockfile = require("proper-lockfile");

const { folder, name: lockName, patience } = workerData;

/** Resolves to the function that releases it, or to undefined if it is held. */
async function tryLock(name) {
  const path = join(folder, name);
  // A holder that was suspended can lose its lock. `withLock` looks for that itself, at the last moment.
  const options = { lockfilePath: path, realpath: false, stale: 5000, update: 1000, onCompromised() {} };
  try {
    return await lockfile.lock(path, options);
  } catch (error) {
    if (error.code !== "ELOCKED") throw error;
  }
}

/** Two callers that both find a stale lock could both take it over, so only one may try at a time. */
async function tryInTurn() {
  mkdirSync(folder, { recursive: true });
  const endTurn = await tryLock(".findings.turn");
  if (!endTurn) return undefined;
  try {
    return await tryLock(lockName);
  } finally {
    await endTurn();
  }
}

async function hold() {
  const deadline = Date.now() + patience;
  let release = await tryInTurn();
  while (!release && Date.now() < deadline) {
    await sleep(20 + Math.random() * 60);
    release = await tryInTurn();
  }
  if (release) parentPort.once("message", () => release().catch(() => {}));
  parentPort.postMessage(Boolean(release));
}

hold();
