import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { commitCatalogue } from "./generate.js";
import { findings, withScratch } from "./measure.js";

/** Commits a generated catalogue, serves it with `dev` or `preview`, and hands `use` its address and its folder. */
export function withServer(total, command, use) {
  return withScratch(async (cwd) => {
    commitCatalogue(cwd, total);
    const env = { ...process.env, FINDINGS_CACHE: "cache" };
    if (command === "preview")
      execFileSync(process.execPath, findings("build").slice(1), { cwd, env, stdio: "inherit" });

    await serving(findings(command, "--port", "0"), { cwd, env }, (url) => use({ url, dir: join(cwd, "findings") }));
  });
}

/** Runs a command that prints its address, for as long as `use` takes. */
export async function serving([node, ...args], options, use) {
  const server = spawn(node, args, { ...options, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [url] = /http\S+/.exec(await once(server.stdout, "data"));
    return await use(url);
  } finally {
    server.kill();
  }
}
