import { existsSync, readdirSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import fastGlob from "fast-glob";
import { CONFIG_FILE } from "./parse-config.ts";
import { isFolder, isRecordPath } from "./read-files.ts";

export const DEFAULT_FOLDER = "findings";

/**
 * The catalogue that is meant by someone who works in `start`, as a path from the working folder. The search goes up
 * to the top of the git repository. If it finds nothing, the answer is where a catalogue would be started.
 */
export function findFolder(start = "."): string {
  const nearest = join(start, DEFAULT_FOLDER);
  // An empty folder is a catalogue that is being started.
  if (isFolder(nearest) && readdirSync(nearest).every((name) => name.startsWith("."))) return nearest;
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    const below = join(folder, DEFAULT_FOLDER);
    if (holdsCatalogue(below)) return relative(".", below) || ".";
    // A catalogue of another name is known by its settings, from inside.
    if (existsSync(join(folder, CONFIG_FILE))) return relative(".", folder) || ".";
    if (existsSync(join(folder, ".git")) || folder === dirname(folder)) return nearest;
  }
}

/** A folder of source code may be named "findings" too. */
function holdsCatalogue(folder: string): boolean {
  if (!isFolder(folder)) return false;
  if (existsSync(join(folder, CONFIG_FILE))) return true;
  const options = { cwd: folder, followSymbolicLinks: false, suppressErrors: true, ignore: ["**/node_modules"] };
  return fastGlob.sync("**/*[0-9]*.md", options).some(isRecordPath);
}
