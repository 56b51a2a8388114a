// Compiles the package into dist/, since Node won't strip types under node_modules. `--quick` leaves out declarations.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import fastGlob from "fast-glob";
import { transformWithOxc } from "vite";
import { bundleBin } from "./bundle-bin.js";
import { bundleClient, bundleRoutes } from "./prebuild.js";

const sources = fastGlob.sync("{src,schema}/**").sort();

rmSync("dist", { recursive: true, force: true });
cpSync("src", "dist/src", { recursive: true, filter: (file) => !file.endsWith(".ts") });
for (const path of sources.filter((each) => /(?<!\.d)\.ts$/.test(each))) {
  const options = { sourcemap: false, typescript: { rewriteImportExtensions: "rewrite" } };
  const { code } = await transformWithOxc(readFileSync(path, "utf8"), path, options);
  mkdirSync(dirname(`dist/${path}`), { recursive: true });
  writeFileSync(`dist/${path.replace(/ts$/, "js")}`, code);
}
chmodSync("dist/src/cli/bin.js", 0o755);

if (!process.argv.includes("--quick")) {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "--noCheck", "--emitDeclarationOnly"], { stdio: "inherit" });
}

const { SCRIPTS } = await import("../dist/src/site/integration/assets.js");
const { isOwnModule } = await import("../dist/src/site/integration/vite-plugins.js");
await bundleClient(SCRIPTS);
await bundleRoutes(isOwnModule);
await bundleBin();

// The cache keeps what one build of the code computed from any other.
const code = createHash("sha256");
for (const path of [...sources, ...fastGlob.sync("dist/prebuilt/**").sort()])
  code.update(`${path}\0`).update(readFileSync(path));
writeFileSync("dist/src/base/cache/code-digest.txt", code.digest("hex"));
