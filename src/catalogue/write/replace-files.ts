/** Puts files on the disk so that neither a kill nor a full disk leaves one half-written. */
import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { UsageError } from "../../text/errors.ts";
import { removeAbandoned } from "./abandoned.ts";

export interface FileChange {
  /** Relative to the catalogue's folder, with forward slashes. */
  path: string;
  /** Absent to delete the file. */
  text?: string;
}

/** Hidden from the loader, and named for the process that writes it. */
const STAGED = /^\..+\.(\d+)\.staged$/;

/** Every file is staged before the first is replaced. They are then replaced in order, and deletions come last. */
export function replaceFiles(dir: string, changes: readonly FileChange[]): void {
  const writes = changes.flatMap(({ path, text }) => {
    const target = join(dir, path);
    const staged = join(dirname(target), `.${basename(target)}.${process.pid}.staged`);
    return text === undefined ? [] : [{ target, staged, text }];
  });
  const folders = new Set(changes.map(({ path }) => dirname(join(dir, path))));
  for (const folder of folders)
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) removeAbandoned(folder, STAGED);

  try {
    for (const write of writes) stage(write);
    for (const { target, staged } of writes) renameSync(staged, target);
  } finally {
    for (const { staged } of writes) if (existsSync(staged)) rmSync(staged);
  }
  for (const { path, text } of changes) if (text === undefined) rmSync(join(dir, path));
}

function stage({ target, staged, text }: Record<"target" | "staged" | "text", string>): void {
  try {
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(staged, text, { flag: "wx" });
    if (existsSync(target)) chmodSync(staged, statSync(target).mode);
  } catch (error) {
    const [cause] = (error as Error).message.split(",");
    throw new UsageError(`Nothing was written, because ${relative(".", target)} could not be saved (${cause}).`);
  }
}
