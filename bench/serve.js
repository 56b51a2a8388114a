import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { commitCatalogue } from "./generate.js";
import { findings, withScratch } from "./measure.js";

/** Commits a generated catalogue, serves it with `dev` or `preview`, and hands `use` its address and its folder. */
export function withServer(total, command, use, bin = findings) {
  return withScratch(async (cwd) => {
    commitCatalogue(cwd, total);
    const env = { ...process.env, FINDINGS_CACHE: "cache" };
    if (command === "preview") execFileSync(process.execPath, bin("build").slice(1), { cwd, env, stdio: "inherit" });

    const [node, ...args] = bin(command, "--port", "0");
    const server = spawn(node, args, { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
    try {
      const [url] = /http\S+/.exec(await once(server.stdout, "data"));
      await use({ url, dir: join(cwd, "findings") });
    } finally {
      server.kill();
    }
  });
}
