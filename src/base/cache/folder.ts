/** The cache's folder on disk. Whatever goes wrong in it only makes an entry missing. */
import { hash, randomUUID } from "node:crypto";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";

export interface CacheFolder {
  path: string;
  /** Tells one catalogue's entries from another's. */
  owner: string;
  /** Tells the entries of this build of the product from those of any other. */
  build: string;
}

export const CACHE_LIMITS = {
  /** Of one kind, for one catalogue. */
  filesOfAKind: 4,
  files: 400,
  bytes: 500e6,
  subfolders: 6,
};

/** Backup tools skip a folder that has this file: https://bford.info/cachedir/ */
const TAG = "CACHEDIR.TAG";
const TAG_TEXT = "Signature: 8a477f597d28d172789f06886806bc55\n# The cache of `findings`. It is safe to delete.\n";

/** Nothing with another name is ever deleted. The first group is the same for all entries of one kind and owner. */
const ENTRY = /^([a-z0-9-]+\.[0-9a-f]{16})\.[0-9a-f]{32}(\.[0-9a-f-]{36})?$/;

/** After this long, a file that is still being written is one that a killed run left. */
const LONGEST_WRITE_MS = 600_000;

const CHECKSUM_BYTES = 20;

const hex = (text: string, length: number): string => hash("sha256", text).slice(0, length);

function entryPath({ path, owner, build }: CacheFolder, name: string, inputs: string): string {
  return join(path, `${name}.${hex(owner, 16)}.${hex(build + inputs, 32)}`);
}

/** Runs a step that the file system may refuse. */
function attempt<Result>(step: () => Result): Result | undefined {
  try {
    return step();
  } catch (error) {
    if (error instanceof Error && "code" in error) return undefined;
    throw error;
  }
}

/** Whether the folder holds only what a cache does. A folder of someone's own must not get our .gitignore. */
export function isFreeForCache(path: string): boolean {
  const names = attempt(() => readdirSync(path));
  if (!names) return false;
  return names.includes(TAG) || names.every((name) => name === ".gitignore" || ENTRY.test(name));
}

/** Node's own recursion never ends where the system calls a new folder missing, as under /proc. */
function makeFolder(path: string): void {
  if (existsSync(path) || dirname(path) === path) return;
  makeFolder(dirname(path));
  attempt(() => mkdirSync(path, 0o700));
}

function prepare(path: string): void {
  makeFolder(path);
  for (const [name, text] of Object.entries({ ".gitignore": "*\n", [TAG]: TAG_TEXT })) {
    const file = join(path, name);
    if (!existsSync(file) || lstatSync(file).size === 0) writeFileSync(file, text);
  }
}

function markUsed(path: string): void {
  attempt(() => utimesSync(path, new Date(), new Date()));
}

/** It covers the file's name too, so that a sound file under another's name counts as damaged. */
function checksum(path: string, content: Uint8Array): Buffer {
  return hash("sha1", basename(path) + hash("sha1", content), "buffer");
}

export function readEntry(folder: CacheFolder, name: string, inputs: string): Buffer | undefined {
  const path = entryPath(folder, name, inputs);
  const bytes = attempt(() => readFileSync(path));
  if (!bytes?.subarray(0, CHECKSUM_BYTES).equals(checksum(path, bytes.subarray(CHECKSUM_BYTES)))) return undefined;
  markUsed(path);
  return bytes.subarray(CHECKSUM_BYTES);
}

/**
 * An entry is replaced in one step, so that parallel runs and killed ones never leave half of one. It holds the text of
 * records, so only its owner may read it, whoever made the folder.
 */
export function writeEntry(folder: CacheFolder, name: string, inputs: string, content: Uint8Array): void {
  const path = entryPath(folder, name, inputs);
  const draft = `${path}.${randomUUID()}`;
  attempt(() => {
    prepare(folder.path);
    try {
      writeFileSync(draft, Buffer.concat([checksum(path, content), content]), { mode: 0o600 });
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
    trim(folder.path);
  });
}

/**
 * A folder for files that another program reads and writes, or undefined if there can be none. Its user must check what
 * it finds there and keep it from growing. Another run may be using it too, or may delete it.
 */
export function subfolder(folder: CacheFolder | undefined, name: string, inputs = ""): string | undefined {
  if (!folder) return undefined;
  const path = entryPath(folder, name, inputs);
  markUsed(path);
  return attempt(() => {
    if (existsSync(path)) return path;
    prepare(folder.path);
    makeFolder(path);
    trim(folder.path);
    return path;
  });
}

/** Deletes the least recently used entries that lie beyond a limit. */
function trim(path: string): void {
  const entries = readdirSync(path).flatMap((name) => {
    const [, kind, draft] = ENTRY.exec(name) ?? [];
    const stats = kind && lstatSync(join(path, name), { throwIfNoEntry: false });
    return kind && stats ? [{ name, kind, draft, stats }] : [];
  });

  const ofKind = new Map<string, number>();
  const kept = { files: 0, bytes: 0, subfolders: 0 };
  const isWithinLimits = ({ kind, draft, stats }: (typeof entries)[number]): boolean => {
    if (draft) return Math.abs(Date.now() - stats.mtimeMs) < LONGEST_WRITE_MS;
    const earlier = ofKind.get(kind) ?? 0;
    ofKind.set(kind, earlier + 1);
    // A subfolder can be large, and an older one of its kind is mostly another build's.
    if (stats.isDirectory()) return earlier < 2 && ++kept.subfolders <= CACHE_LIMITS.subfolders;
    if (earlier >= CACHE_LIMITS.filesOfAKind) return false;
    kept.bytes += stats.size;
    return ++kept.files <= CACHE_LIMITS.files && kept.bytes <= CACHE_LIMITS.bytes;
  };
  for (const entry of entries.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs))
    if (!isWithinLimits(entry)) attempt(() => rmSync(join(path, entry.name), { recursive: true, force: true }));
}
