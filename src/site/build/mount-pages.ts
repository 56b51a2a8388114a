import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import fastGlob from "fast-glob";

const SOURCE = fileURLToPath(new URL("../../", import.meta.url));
const COMPILED_BY_ASTRO = ["pages", "components"];

/**
 * Gives a scratch root its `src`. Astro can't find the scripts of a component that shares no top folder with the root,
 * as when we are installed under /home and build into /tmp, so its own files are copied in. The modules that they
 * import are linked, and so still find their dependencies.
 */
export function mountPages(root: string): void {
  // Astro would take a declaration file for a route.
  for (const path of fastGlob.sync(`{${COMPILED_BY_ASTRO}}/**`, { cwd: SOURCE, ignore: ["**/*.d.ts"] })) {
    const copy = join(root, "src", path);
    mkdirSync(dirname(copy), { recursive: true });
    // A real copy would keep the modes of a read-only install.
    writeFileSync(copy, readFileSync(join(SOURCE, path)));
  }
  for (const entry of readdirSync(SOURCE, { withFileTypes: true })) {
    if (entry.isDirectory() && !COMPILED_BY_ASTRO.includes(entry.name))
      symlinkSync(join(SOURCE, entry.name), join(root, "src", entry.name), "junction");
  }
  symlinkSync(join(SOURCE, "../schema"), join(root, "schema"), "junction");
}
