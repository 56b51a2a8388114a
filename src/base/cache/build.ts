import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";

/** All the code that may have computed a cached value: ours, that of the packages that we name, and Node's. */
export function describeBuild(): string {
  const require = createRequire(import.meta.url);
  const { version, dependencies } = require("findings-catalogue/package.json");
  // Two builds of one version may differ. Where `tsc` alone made this one, its time tells it from the next.
  const digest = new URL("code-digest.txt", import.meta.url);
  const code = existsSync(digest) ? readFileSync(digest, "utf8") : statSync(new URL(import.meta.url)).mtimeMs;
  // Many packages don't export their package.json, so `require` can't find it.
  const folders = require.resolve.paths("any")?.filter(existsSync) ?? [];
  const installed = Object.keys(dependencies).map((name) => {
    const manifest = folders.map((folder) => `${folder}/${name}/package.json`).find(existsSync);
    return manifest && readFileSync(manifest, "utf8").match(/"version":\s*"[^"]*"/g);
  });
  return JSON.stringify([version, code, installed, process.version]);
}
