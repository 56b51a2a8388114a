// Compiles the package into dist/. Node won't strip types under node_modules, and Astro compiles its own files.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const flags = process.argv.includes("--quick") ? ["--declaration", "false", "--noResolve"] : [];

rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, [tsc, "--noCheck", ...flags], { stdio: "inherit" });
cpSync("src", "dist/src", { recursive: true, filter: (file) => !file.endsWith(".ts") });
chmodSync("dist/src/cli/bin.js", 0o755);
