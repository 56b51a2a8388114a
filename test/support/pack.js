import { cpSync, existsSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT, run } from "./shell.js";

/** Vitest runs this once. It commits and packs a copy of the checkout, edits included, and leaves dist/ undisturbed. */
export function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), "findings-test-"));
  const clone = join(folder, "clone");
  const files = run(ROOT, ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file));
  run(clone, ["git", "init", "--quiet"]);
  run(clone, ["git", "add", "--all"]);
  run(clone, ["git", "commit", "--quiet", "--message", "Take a snapshot"]);

  symlinkSync(join(ROOT, "node_modules"), join(clone, "node_modules"));
  const name = run(clone, ["npm", "pack", "--silent", "--pack-destination", folder]).trim();
  provide("packed", { tarball: join(folder, name), clone });
  return () => rmSync(folder, { recursive: true });
}
