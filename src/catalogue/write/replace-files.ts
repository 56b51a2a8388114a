/** Puts files on the disk so that a kill leaves none half-written, and a failure leaves all as they were. */

import {
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import fastGlob from "fast-glob";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import { removeAbandoned } from "./abandoned.ts";
import { removeEmptyFolders } from "./folders.ts";

/** With neither `text` nor `bytes`, it deletes the file. */
export interface FileChange {
  /** Relative to the catalogue's folder, with forward slashes. */
  path: string;
  text?: string;
  /** For a file that the loader doesn't read, such as an image. */
  bytes?: Uint8Array;
  /** The path that a moved file had, whose permissions it keeps. */
  movedFrom?: string;
}

/** A file as it is, or as it should be. Without `content`, there is no file. */
interface FileState {
  path: string;
  target: string;
  content?: string | Uint8Array;
  mode?: number;
}

/** Hidden from the loader, and named for the process that writes it. */
const STAGED = /^\..+\.(\d+)\.staged$/;

/**
 * Every file is staged before the first is replaced. They are then replaced in order, and deletions come last.
 * `guard` throws for a file that must not be replaced after all. It is asked about all of them once they are staged,
 * and about each again at the last moment.
 */
export function replaceFiles(dir: string, changes: readonly FileChange[], guard?: (path: string) => void): void {
  const wanted = changes.map((change) => wantedState(dir, change));
  const writes = wanted.filter(({ content }) => content !== undefined);
  const deletions = wanted.filter(({ content }) => content === undefined);
  for (const folder of new Set(wanted.map(({ target }) => dirname(target))))
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) removeAbandoned(folder, STAGED);

  const newFolders: { folder: string; top?: string }[] = [];
  const replaced: { before: FileState; after: FileState }[] = [];
  let file: FileState | undefined;
  try {
    for (file of writes) {
      const folder = dirname(file.target);
      newFolders.push({ folder, top: mkdirSync(folder, { recursive: true }) });
      stage(file);
    }
    for (file of wanted) guard?.(file.path);
    for (file of [...writes, ...deletions]) {
      const before = presentState(file);
      guard?.(file.path);
      commit(file, before);
      replaced.push({ before, after: file });
    }
  } catch (error) {
    for (const { target } of writes) if (existsSync(stagedPath(target))) rmSync(stagedPath(target));
    const stuck = replaced.toReversed().filter(({ before, after }) => !restore(before, after));
    for (const { folder, top } of newFolders.toReversed()) if (top) removeEmptyFolders(folder, top);

    if (error instanceof CatalogueError && stuck.length === 0) throw error;
    const [cause] = (error as Error).message.split(",");
    const reason = `${nameOf(file as FileState)} could not be ${file?.content === undefined ? "removed" : "saved"} (${cause})`;
    if (stuck.length === 0) throw new UsageError(`Nothing was written, because ${reason}.`);
    const names = stuck.map(({ before }) => nameOf(before));
    throw new UsageError(`${reason}, and these changes could not be undone: ${names.join(", ")}.`);
  }
}

/** For the holder of the lock, to whom any staged file is a killed run's. That run may have written to other folders. */
export function removeStagedFiles(dir: string): void {
  const files = fastGlob.sync("**/.*.staged", { cwd: dir, dot: true, absolute: true, followSymbolicLinks: false });
  for (const file of files) if (STAGED.test(basename(file))) rmSync(file, { force: true });
}

function wantedState(dir: string, { path, text, bytes, movedFrom = path }: FileChange): FileState {
  const file = join(dir, path);
  const content = text ?? bytes;
  // A rename onto a link, such as a shared catalogue.yaml, would replace the link with a copy.
  const target = content !== undefined && existsSync(file) ? realpathSync(file) : file;
  return { path, target, content, mode: modeOf(join(dir, movedFrom)) };
}

function presentState({ path, target }: FileState): FileState {
  return { path, target, content: existsSync(target) ? readFileSync(target) : undefined, mode: modeOf(target) };
}

function modeOf(file: string): number | undefined {
  return existsSync(file) ? statSync(file).mode : undefined;
}

function nameOf({ target }: FileState): string {
  return relative(".", target);
}

function stagedPath(target: string): string {
  return join(dirname(target), `.${basename(target)}.${process.pid}.staged`);
}

function stage({ target, content, mode }: FileState): void {
  if (content === undefined) return;
  writeFileSync(stagedPath(target), content, { flag: "wx", mode });
  // The umask has narrowed the mode.
  if (mode !== undefined) chmodSync(stagedPath(target), mode);
}

function commit({ target, content }: FileState, before: FileState): void {
  if (content === undefined) rmSync(target, { force: true });
  else if (before.content === undefined) create(target);
  else renameSync(stagedPath(target), target);
}

/** Unlike a rename, this fails if someone else has just made the file. */
function create(target: string): void {
  try {
    linkSync(stagedPath(target), target);
  } catch {
    // Some file systems have no hard links.
    copyFileSync(stagedPath(target), target, constants.COPYFILE_EXCL);
  }
  rmSync(stagedPath(target));
}

/** Whether the file is back as it was. One that someone has saved since it was replaced is theirs, and stays. */
function restore(before: FileState, after: FileState): boolean {
  try {
    const now = presentState(after);
    if (!isDeepStrictEqual(now.content, after.content === undefined ? undefined : Buffer.from(after.content)))
      return false;
    stage(before);
    commit(before, now);
    return true;
  } catch {
    return false;
  }
}
