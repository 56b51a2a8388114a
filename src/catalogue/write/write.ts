/** The one way that a catalogue's files change: validate the result, then replace each file atomically. */

import { existsSync, lstatSync, readFileSync } from "node:fs";
import { isAbsolute, join, normalize, posix, sep } from "node:path";
import { inMemory } from "../../base/cache/cache.ts";
import { isError } from "../../base/text/diagnostic.ts";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import { refuseLargeFile } from "../../base/text/limits.ts";
import { type Loaded, loadFiles } from "../load/load.ts";
import { CONFIG_FILE } from "../load/parse-config.ts";
import { catalogueFile, isLoadedPath, withTexts } from "../load/read-files.ts";
import type { Catalogue } from "../model/model.ts";
import { addedProblems } from "../rules/added-problems.ts";
import { type FileChange, replaceFiles } from "./replace-files.ts";

export type { FileChange };

export interface WriteOptions {
  dryRun?: boolean;
  /** Throws if the lock has been lost. */
  assertHeld?: () => void;
}

/** Applies all the changes or none, and returns the catalogue as it then is. */
export function writeChanges(
  catalogue: Catalogue,
  changes: readonly FileChange[],
  { dryRun, assertHeld }: WriteOptions = {},
): Catalogue {
  const { dir } = catalogue;
  const loadedTexts = new Map(catalogue.files.map(({ path, text }) => [path, text]));
  const lastByPath = new Map(changes.map((change) => [change.path, change]));
  const real = [...lastByPath.values()].filter(
    ({ path, text }) => text === undefined || text !== loadedTexts.get(path),
  );
  if (real.length === 0) return catalogue;
  for (const change of real) assertFindable(dir, change);

  const written = real.flatMap(({ path, text }) => (text === undefined ? [] : [catalogueFile(dir, path, text)]));
  const tooLarge = written.flatMap(({ file, text }) => refuseLargeFile(file, Buffer.byteLength(text)));
  if (tooLarge.length > 0)
    throw new CatalogueError("Nothing was written, because a file would be too large.", tooLarge);

  // What is written will be read next, so its parse is worth keeping.
  const after = withChanges(catalogue, real, dryRun ? undefined : catalogue.cache);
  refuseAddedErrors(catalogue, after);

  const guard = (path: string): void => {
    assertHeld?.();
    if (isLoadedPath(path)) assertUntouched(dir, path, loadedTexts.get(path));
  };
  if (dryRun) for (const { path } of real) guard(path);
  else replaceFiles(dir, real, guard);
  return after.catalogue;
}

/** The catalogue as it would be after the changes, for a next step to plan on. Nothing is checked or written. */
export function withChanges(
  catalogue: Catalogue,
  changes: readonly FileChange[],
  cache = inMemory(catalogue.cache),
): Loaded {
  return loadFiles({ dir: catalogue.dir, files: withTexts(catalogue, changes), refusals: [] }, cache, catalogue);
}

/** A change may leave the errors that it met, and may add none. */
export function refuseAddedErrors(before: Catalogue, after: Loaded): void {
  const added = addedProblems(before, after, () => withChanges(before, []).diagnostics).filter(isError);
  if (added.length > 0)
    throw new CatalogueError("Nothing was written, because the result would have these errors.", added);
}

/** Text goes only where the loader will find it, and bytes, which nothing checks, only where it won't. */
function assertFindable(dir: string, { path, text, bytes }: FileChange): void {
  if (isAbsolute(path) || normalize(path).split(sep).includes(".."))
    throw new UsageError(`${path} lies outside the catalogue.`);
  if (text !== undefined && !isLoadedPath(path))
    refuse(dir, path, "would never be read. A record's name ends in .md, and no part of its path starts with a dot");
  if (bytes && isLoadedPath(path)) refuse(dir, path, "would be read as a record, so it can't be an attachment");

  const isLink = (each: string): boolean =>
    existsSync(join(dir, posix.dirname(each), "/")) &&
    Boolean(lstatSync(join(dir, each), { throwIfNoEntry: false })?.isSymbolicLink());
  for (let each = posix.normalize(path); each !== "." && each !== CONFIG_FILE; each = posix.dirname(each))
    if (isLink(each))
      refuse(dir, each, "is a symbolic link, and what lies behind one is not read. Replace it with the real thing");
}

/** Guards against losing bytes that the catalogue in hand never saw, as when an editor has just saved the file. */
function assertUntouched(dir: string, path: string, loaded: string | undefined): void {
  const target = join(dir, path);
  const onDisk = existsSync(target) ? readFileSync(target) : undefined;
  if (loaded === undefined) {
    if (onDisk) refuse(dir, path, "is in the way. Move it, or run the command again if it is new");
  } else if (onDisk?.toString() !== loaded) refuse(dir, path, "has changed since it was read. Run the command again");
  else if (!onDisk.equals(Buffer.from(loaded)))
    refuse(dir, path, "is not UTF-8, and would lose characters. Save it as UTF-8");
}

function refuse(dir: string, path: string, cause: string): never {
  throw new CatalogueError(`Nothing was written: ${catalogueFile(dir, path, "").file} ${cause}.`);
}
