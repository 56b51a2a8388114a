/** Puts files on the disk so that a kill leaves none half-written, and a failure leaves all as they were. */
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { UsageError } from "../../base/text/errors.ts";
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
  target: string;
  content?: string | Uint8Array;
  mode?: number;
}

/** Hidden from the loader, and named for the process that writes it. */
const STAGED = /^\..+\.(\d+)\.staged$/;

/** Every file is staged before the first is replaced. They are then replaced in order, and deletions come last. */
export function replaceFiles(dir: string, changes: readonly FileChange[]): void {
  const wanted = changes.map((change) => wantedState(dir, change));
  const writes = wanted.filter(({ content }) => content !== undefined);
  const deletions = wanted.filter(({ content }) => content === undefined);
  for (const folder of new Set(wanted.map(({ target }) => dirname(target))))
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) removeAbandoned(folder, STAGED);

  const newFolders: { folder: string; top?: string }[] = [];
  const replaced: FileState[] = [];
  let file: FileState | undefined;
  try {
    for (file of writes) {
      const folder = dirname(file.target);
      newFolders.push({ folder, top: mkdirSync(folder, { recursive: true }) });
      stage(file);
    }
    for (file of [...writes, ...deletions]) {
      const before = presentState(file.target);
      commit(file);
      replaced.push(before);
    }
  } catch (error) {
    for (const { target } of writes) if (existsSync(stagedPath(target))) rmSync(stagedPath(target));
    const stuck = replaced.toReversed().filter((before) => !restore(before));
    for (const { folder, top } of newFolders.toReversed()) if (top) removeEmptyFolders(folder, top);

    const [cause] = (error as Error).message.split(",");
    const reason = `${nameOf(file as FileState)} could not be ${file?.content === undefined ? "removed" : "saved"} (${cause})`;
    if (stuck.length === 0) throw new UsageError(`Nothing was written, because ${reason}.`);
    throw new UsageError(`${reason}, and these changes could not be undone: ${stuck.map(nameOf).join(", ")}.`);
  }
}

function wantedState(dir: string, { path, text, bytes, movedFrom = path }: FileChange): FileState {
  const file = join(dir, path);
  const content = text ?? bytes;
  // A rename onto a link, such as a shared catalogue.yaml, would replace the link with a copy.
  const target = content !== undefined && existsSync(file) ? realpathSync(file) : file;
  return { target, content, mode: modeOf(join(dir, movedFrom)) };
}

function presentState(target: string): FileState {
  return { target, content: existsSync(target) ? readFileSync(target) : undefined, mode: modeOf(target) };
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

function commit({ target, content }: FileState): void {
  if (content === undefined) rmSync(target, { force: true });
  else renameSync(stagedPath(target), target);
}

/** Whether the file is back as it was. */
function restore(before: FileState): boolean {
  try {
    stage(before);
    commit(before);
    return true;
  } catch {
    return false;
  }
}
