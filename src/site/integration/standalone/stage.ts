/** Fills the folder that will replace the last site. A page that the last site has is linked, and not made again. */
import { linkSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Contents, checksumOf, holds, type LastBuild } from "./last-build.ts";

export interface BuiltFile {
  /** Under the site's base. */
  path: string;
  /** The digest of all that its bytes depend on, if that is known before they are made. */
  key?: string;
  make(): Uint8Array | string | Promise<Uint8Array>;
}

export interface Stage {
  contents: Contents;
  add(file: BuiltFile): Promise<void>;
}

export function openStage(folder: string, out: string, last?: LastBuild): Stage {
  const contents: Contents = new Map();
  const folders = new Set<string>();
  return {
    contents,
    async add({ path, key, make }) {
      const file = join(folder, path);
      const parent = dirname(file);
      if (!folders.has(parent)) mkdirSync(parent, { recursive: true });
      folders.add(parent);

      const before = last?.contents.get(path);
      if (key && before?.key === key && link(join(out, path), file, before.checksum)) contents.set(path, before);
      else {
        const made = await make();
        const bytes = typeof made === "string" ? Buffer.from(made) : made;
        if (writeNew(file, bytes)) contents.set(path, { key, checksum: checksumOf(bytes) });
      }
    },
  };
}

/** The bytes are checked once they are ours, since another build may replace the last site at any moment. */
function link(from: string, to: string, expected: string): boolean {
  try {
    linkSync(from, to);
  } catch {
    // It is gone, or the file system has no hard links.
    return false;
  }
  if (holds(to, expected)) return true;
  rmSync(to);
  return false;
}

/** On a file system that ignores case, a page is already where its redirect from lower case would go, and stays. */
function writeNew(file: string, bytes: Uint8Array): boolean {
  try {
    writeFileSync(file, bytes, { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}
