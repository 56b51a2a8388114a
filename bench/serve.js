import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeCatalogue } from "./generate.js";
import { findings } from "./measure.js";

/** Commits a generated catalogue, serves it with `dev` or `preview`, and hands `use` its address and its folder. */
export async function withServer(total, command, use) {
  const cwd = mkdtempSync(join(tmpdir(), "findings-bench-"));
  const run = (program, ...args) => execFileSync(program, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });
  const dir = join(cwd, "findings");
  writeCatalogue(dir, total);
  run("git", "init", "--quiet");
  run("git", "add", ".");
  run(
    "git",
    "-c",
    "user.name=Benchmark",
    "-c",
    "user.email=bench@example.test",
    "-c",
    "gc.auto=0",
    "commit",
    "--quiet",
    "--message",
    "Start",
  );
  if (command === "preview") run(...findings("build"));

  const [node, ...args] = findings(command, "--port", "0");
  const server = spawn(node, args, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [url] = /http\S+/.exec(await once(server.stdout, "data"));
    await use({ url, dir });
  } finally {
    server.kill();
    rmSync(cwd, { recursive: true, force: true });
  }
}
