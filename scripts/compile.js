// Compiles the package into dist/. Node won't strip types under node_modules, and Astro compiles its own files.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import fastGlob from "fast-glob";

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const flags = process.argv.includes("--quick") ? ["--declaration", "false", "--noResolve"] : [];

rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, [tsc, "--noCheck", ...flags], { stdio: "inherit" });
cpSync("src", "dist/src", { recursive: true, filter: (file) => !file.endsWith(".ts") });
chmodSync("dist/src/cli/bin.js", 0o755);

// The cache keeps what one build of the code computed from any other.
const code = createHash("sha256");
for (const path of fastGlob.sync("{src,schema}/**").sort()) code.update(`${path}\0`).update(readFileSync(path));
writeFileSync("dist/src/cache/code-digest.txt", code.digest("hex"));
