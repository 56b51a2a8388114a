import { Readable, Writable } from "node:stream";
import { run } from "../../src/cli/run.ts";
import { ENV } from "./shell.js";

let previous = Promise.resolve();

/** Runs the command line as a shell in `cwd` would. The folder and environment are the process's, so runs take turns. */
export function runInProcess(argv, options) {
  const result = previous.then(() => runNow(argv, options));
  previous = result.catch(() => {});
  return result;
}

async function runNow(argv, { cwd, env, input = "", terminal }) {
  const printed = { stdout: "", stderr: "" };
  const stream = (name) =>
    Object.assign(
      new Writable({
        write(chunk, _encoding, done) {
          printed[name] += chunk;
          done();
        },
      }),
      terminal && { isTTY: true, hasColors: () => true, ...terminal },
    );
  const outer = { cwd: process.cwd(), env: { ...process.env } };
  enter({ cwd, env: { ...ENV, ...env } });
  try {
    const stdin = Readable.from([Buffer.from(input)]);
    const status = await run(argv, { stdin, stdout: stream("stdout"), stderr: stream("stderr") });
    return { status, ...printed };
  } finally {
    enter(outer);
  }
}

function enter({ cwd, env }) {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (process.env[name] !== value) process.env[name] = value;
}
