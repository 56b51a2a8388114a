import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { removeAbandoned } from "../../catalogue/write/abandoned.ts";

export interface Scratch {
  root: string;
  remove(): Promise<void>;
}

/** A folder that is removed when the process ends, if not before, or after a kill, by the next run. */
export function makeScratch(parent: string): Scratch {
  removeAbandoned(parent, /^\.findings-(\d+)-\w{6}$/);
  const root = realpathSync(mkdtempSync(join(parent, `.findings-${process.pid}-`)));
  const removeAtOnce = (): void => rmSync(root, { recursive: true, force: true });
  process.on("exit", removeAtOnce);
  writeFileSync(join(root, ".gitignore"), "*\n");
  return {
    root,
    // Several files at a time, since deleting mostly waits for the disk.
    async remove() {
      await rm(root, { recursive: true, force: true });
      process.off("exit", removeAtOnce);
    },
  };
}

/** A root for Astro, which writes into its root, so that can be neither our install folder nor the user's repository. */
export function makeProject(parent: string): string {
  const { root } = makeScratch(parent);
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
