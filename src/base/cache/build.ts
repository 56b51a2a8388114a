import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** All the code that may have computed a cached value: ours, that of the packages that we name, and Node's. */
export function describeBuild(): string {
  const require = createRequire(import.meta.url);
  const { version, dependencies } = require("findings-catalogue/package.json");
  // Two builds of one version may differ. Where `tsc` alone made this one, its time tells it from the next.
  const digest = new URL("code-digest.txt", import.meta.url);
  const code = existsSync(digest) ? readFileSync(digest, "utf8") : statSync(new URL(import.meta.url)).mtimeMs;
  const installed = Object.keys(dependencies).map((name) => {
    // Many packages don't export their package.json, so `require` can't find it.
    const manifest = require.resolve
      .paths(name)
      ?.map((folder) => join(folder, name, "package.json"))
      .find(existsSync);
    return manifest && JSON.parse(readFileSync(manifest, "utf8")).version;
  });
  return JSON.stringify([version, code, installed, process.version]);
}
