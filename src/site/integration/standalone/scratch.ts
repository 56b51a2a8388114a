import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { removeAbandoned } from "../../../catalogue/write/abandoned.ts";

/**
 * A project root for Astro, which writes into its root, so that can be neither our install folder nor the user's
 * repository. It is removed when the process ends, or after a kill, by the next run.
 */
export function makeScratch(parent: string): string {
  removeAbandoned(parent, /^\.findings-(\d+)-\w{6}$/);
  const root = realpathSync(mkdtempSync(join(parent, `.findings-${process.pid}-`)));
  process.once("exit", () => rmSync(root, { recursive: true, force: true }));
  writeFileSync(join(root, ".gitignore"), "*\n");
  writeFileSync(join(root, "package.json"), '{ "type": "module" }\n');
  writeFileSync(join(root, "tsconfig.json"), "{}\n");
  mkdirSync(join(root, "node_modules"));
  symlinkSync(
    dirname(createRequire(import.meta.url).resolve("astro/package.json")),
    join(root, "node_modules/astro"),
    "junction",
  );
  return root;
}
