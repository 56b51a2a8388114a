/** A folder that holds a site. A file in it is believed only while the file system says that nobody has touched it. */
import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { digest } from "../../base/cache/cache.ts";

export interface Written {
  /** Of its bytes. */
  checksum: string;
  stamp: string;
}

/** By path. */
export type Tree<File = Written> = Map<string, File>;

/** Neither follows a symbolic link nor waits on a pipe. */
const PLAIN_FILE = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

export function checksumOf(bytes: Uint8Array | string): string {
  return digest(bytes).slice(0, 22);
}

/** Every write sets the time of change, which no program can set back. Moving the folder leaves it. */
function stampOf({ ino, size, ctimeMs }: Stats): string {
  return `${ino} ${size} ${ctimeMs}`;
}

export function isUntouched(file: string, { stamp }: Written): boolean {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  return stats !== undefined && stampOf(stats) === stamp;
}

/** The file's bytes, if they have that checksum. Another build may replace the folder at any moment. */
export function readIfIntact(file: string, checksum: string): Buffer | undefined {
  try {
    const bytes = readFileSync(file, { flag: PLAIN_FILE as never });
    return checksumOf(bytes) === checksum ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** Writes files below a folder, and gives each one's stamp. */
export function fileWriter(): (file: string, bytes: Uint8Array | string) => string {
  const folders = new Set<string>();
  return (file, bytes) => {
    if (!folders.has(dirname(file))) mkdirSync(dirname(file), { recursive: true });
    folders.add(dirname(file));
    const descriptor = openSync(file, "w");
    try {
      writeFileSync(descriptor, bytes);
      return stampOf(fstatSync(descriptor));
    } finally {
      closeSync(descriptor);
    }
  };
}

/** What lies in the folder beside the files of `tree`: other files, anything that is no file, and empty folders. */
export function* strays(root: string, tree: Tree<unknown>, folder = ""): Generator<string> {
  const entries = readdirSync(`${root}/${folder}`, { withFileTypes: true });
  if (folder && entries.length === 0) yield folder.slice(0, -1);
  for (const entry of entries) {
    const path = folder + entry.name;
    if (entry.isDirectory() && !tree.has(path)) yield* strays(root, tree, `${path}/`);
    else if (!entry.isFile() || !tree.has(path)) yield path;
  }
}

/** With the folders that this leaves empty. */
export function removePaths(root: string, paths: Iterable<string>): void {
  for (const path of paths) {
    rmSync(`${root}/${path}`, { recursive: true, force: true });
    try {
      for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) rmdirSync(`${root}/${folder}`);
    } catch {
      // It holds more.
    }
  }
}

/** Whether the folder holds these files as they were written, and nothing else. */
export function isIntact(root: string, tree: Tree): boolean {
  try {
    return (
      strays(root, tree).next().done === true && [...tree].every(([path, file]) => isUntouched(`${root}/${path}`, file))
    );
  } catch {
    return false;
  }
}
