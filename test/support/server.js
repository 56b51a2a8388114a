import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll } from "vitest";
import { BIN, ENV } from "./project.js";

const running = new Set();
afterAll(() => Promise.all([...running].map(stop)));

async function stop(child) {
  if (!running.delete(child)) return;
  child.kill();
  await once(child, "exit");
}

/** Starts `findings dev` or `findings preview` in a project on a free port. It stops when the test file ends. */
export function serve(project, ...args) {
  const child = spawn(process.execPath, [BIN, ...args, "--port", "0"], { cwd: project.dir, env: ENV });
  running.add(child);
  let output = "";
  return new Promise((resolve, reject) => {
    const listen = (chunk) => {
      output += chunk;
      const url = /^Serving .* at (\S+)\n/m.exec(output)?.[1];
      if (url) resolve({ url, output: () => output, stop: () => stop(child) });
    };
    child.stdout.on("data", listen);
    child.stderr.on("data", listen);
    child.on("exit", () => {
      running.delete(child);
      reject(new Error(`findings ${args.join(" ")} ended:\n${output}`));
    });
  });
}

/** Builds a project's site under /group/project/, serves it, and returns its address. */
export async function publish(project, ...buildArgs) {
  const { status, stderr } = project.bin("build", "--base", "/group/project/", ...buildArgs);
  if (status !== 0) throw new Error(`findings build failed:\n${stderr}`);
  return (await serve(project, "preview")).url;
}
