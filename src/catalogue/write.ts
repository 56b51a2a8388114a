/** The one way that a catalogue's files change: validate the result, then replace each file atomically. */
import { randomBytes } from "node:crypto";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, normalize, sep } from "node:path";
import { type Diagnostic, isError } from "./diagnostic.ts";
import { CatalogueError, UsageError } from "./errors.ts";
import { refuseLargeFile } from "./limits.ts";
import { assembleCatalogue, catalogueFile, type Loaded, type ParseCache } from "./load.ts";
import type { Catalogue } from "./model.ts";

export interface FileChange {
  /** Relative to the catalogue's folder, with forward slashes. */
  path: string;
  /** Absent to delete the file. */
  text?: string;
}

export interface WriteOptions {
  /** Finds the problems of a catalogue. A change may leave those that it met, and may add no error. */
  check: (loaded: Loaded) => Diagnostic[];
  dryRun?: boolean;
}

/** Applies all the changes or none, and returns the catalogue as it then is. */
export function writeChanges(
  catalogue: Catalogue,
  changes: readonly FileChange[],
  { check, dryRun }: WriteOptions,
): Catalogue {
  const { dir } = catalogue;
  const files = new Map(catalogue.files.map((file) => [file.path, file]));
  const real = changes.filter(({ path, text }) => files.get(path)?.text !== text);
  if (real.length === 0) return catalogue;

  const tooLarge: Diagnostic[] = [];
  for (const { path, text } of real) {
    assertUntouched(dir, path, files.get(path)?.text);
    if (text === undefined) files.delete(path);
    else {
      const file = catalogueFile(dir, path, text);
      tooLarge.push(...refuseLargeFile(file.file, Buffer.byteLength(text)));
      files.set(path, file);
    }
  }
  if (tooLarge.length > 0)
    throw new CatalogueError("Nothing was written, because a file would be too large.", tooLarge);

  const cache: ParseCache = {};
  const after = assembleCatalogue(dir, [...files.values()], cache);
  const errors = check(after).filter(isError);
  if (errors.length > 0) {
    // Compared without the file's name, since a record that moves takes its old problems along.
    const describe = ({ rule, message }: Diagnostic): string => `${rule} ${message}`;
    const known = check(assembleCatalogue(dir, catalogue.files, cache)).map(describe);
    const isChanged = ({ file }: Diagnostic): boolean => real.some(({ path }) => files.get(path)?.file === file);
    const added = errors
      .sort((a, b) => Number(isChanged(a)) - Number(isChanged(b)))
      .filter((error) => {
        const index = known.indexOf(describe(error));
        if (index >= 0) known.splice(index, 1);
        return index < 0;
      });
    if (added.length > 0)
      throw new CatalogueError("Nothing was written, because the result would have these errors.", added);
  }

  if (!dryRun) replaceFiles(dir, real);
  return after.catalogue;
}

/** Guards against a path that leaves the folder, and against losing bytes that the catalogue in hand never saw. */
function assertUntouched(dir: string, path: string, loaded: string | undefined): void {
  if (isAbsolute(path) || normalize(path).split(sep).includes(".."))
    throw new UsageError(`${path} lies outside the catalogue.`);
  const target = join(dir, path);
  const onDisk = existsSync(target) ? readFileSync(target) : undefined;
  if (onDisk === undefined ? loaded === undefined : loaded !== undefined && onDisk.equals(Buffer.from(loaded))) return;
  const cause =
    onDisk?.toString() === loaded
      ? "is not UTF-8, and would lose characters. Save it as UTF-8"
      : "has changed since it was read, or could not be read. Run the command again";
  throw new CatalogueError(`Nothing was written: ${catalogueFile(dir, path, "").file} ${cause}.`);
}

const STAGED = /^\..+\.[0-9a-f]{8}\.staged$/;

/** Every file is staged before the first is replaced, so a full disk changes nothing. Deletions come last. */
function replaceFiles(dir: string, changes: readonly FileChange[]): void {
  const writes = changes.flatMap(({ path, text }) => {
    const target = join(dir, path);
    const staged = join(dirname(target), `.${basename(target)}.${randomBytes(4).toString("hex")}.staged`);
    return text === undefined ? [] : [{ target, staged, text }];
  });
  try {
    for (const folder of new Set(writes.map(({ target }) => dirname(target)))) {
      mkdirSync(folder, { recursive: true });
      // Left by a run that was killed.
      for (const name of readdirSync(folder)) if (STAGED.test(name)) rmSync(join(folder, name), { force: true });
    }
    for (const { target, staged, text } of writes) {
      writeFileSync(staged, text, { flag: "wx" });
      if (existsSync(target)) chmodSync(staged, statSync(target).mode);
    }
    for (const { target, staged } of writes) renameSync(staged, target);
  } catch (error) {
    for (const { staged } of writes) if (existsSync(staged)) rmSync(staged);
    throw error;
  }
  for (const { path, text } of changes) if (text === undefined) rmSync(join(dir, path));
}
