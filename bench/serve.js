import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { commitCatalogue } from "./generate.js";
import { findings } from "./measure.js";

/** Commits a generated catalogue, serves it with `dev` or `preview`, and hands `use` its address and its folder. */
export async function withServer(total, command, use) {
  const cwd = mkdtempSync(join(tmpdir(), "findings-bench-"));
  commitCatalogue(cwd, total);
  if (command === "preview") execFileSync(process.execPath, findings("build").slice(1), { cwd, stdio: "inherit" });

  const [node, ...args] = findings(command, "--port", "0");
  const server = spawn(node, args, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [url] = /http\S+/.exec(await once(server.stdout, "data"));
    await use({ url, dir: join(cwd, "findings") });
  } finally {
    server.kill();
    rmSync(cwd, { recursive: true, force: true });
  }
}
