/** The one way that a catalogue's files change: validate the result, then replace each file atomically. */
import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join, normalize, sep } from "node:path";
import { type Diagnostic, isError } from "../../text/diagnostic.ts";
import { CatalogueError, UsageError } from "../../text/errors.ts";
import { refuseLargeFile } from "../../text/limits.ts";
import { assembleCatalogue, catalogueFile, type Loaded, type ParseCache } from "../load/load.ts";
import { CONFIG_FILE } from "../load/parse-config.ts";
import type { Catalogue } from "../model/model.ts";
import { type FileChange, replaceFiles } from "./replace-files.ts";

export type { FileChange };

/** `writeChanges` with the rules in place, for a feature that writes. */
export type Save = (catalogue: Catalogue, changes: readonly FileChange[], dryRun?: boolean) => Catalogue;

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
  const lastByPath = new Map(changes.map((change) => [change.path, change]));
  const real = [...lastByPath.values()].filter(({ path, text }) => files.get(path)?.text !== text);
  if (real.length === 0) return catalogue;

  const before = new Map(files);
  for (const { path, text } of real) {
    if (text === undefined) files.delete(path);
    else files.set(path, catalogueFile(dir, path, text));
  }
  const written = real.flatMap(({ path }) => files.get(path) ?? []);
  const tooLarge = written.flatMap(({ file, text }) => refuseLargeFile(file, Buffer.byteLength(text)));
  if (tooLarge.length > 0)
    throw new CatalogueError("Nothing was written, because a file would be too large.", tooLarge);

  const cache = cacheOf(catalogue, real);
  const after = assembleCatalogue(dir, [...files.values()], cache);
  const errors = check(after).filter(isError);
  if (errors.length > 0) {
    const known = check(assembleCatalogue(dir, catalogue.files, cache));
    const added = addedErrors(known, errors, new Set(written.map(({ file }) => file)));
    if (added.length > 0)
      throw new CatalogueError("Nothing was written, because the result would have these errors.", added);
  }

  for (const { path } of real) assertUntouched(dir, path, before.get(path)?.text);
  if (!dryRun) replaceFiles(dir, real);
  return after.catalogue;
}

/** Spares the untouched records a second parse. Their own problems are the same before and after, so are left out. */
function cacheOf({ files, records }: Catalogue, changes: readonly FileChange[]): ParseCache {
  const readings: ParseCache["readings"] = new Map();
  for (const { source, frontmatter, fields, body, mentions, invalid } of records) {
    const record = { source, frontmatter, fields, body, mentions, invalid };
    readings.set(source.path, { text: source.text, reading: { record, diagnostics: [] } });
  }
  for (const { path } of changes) readings.delete(path);
  return { configText: files.find(({ path }) => path === CONFIG_FILE)?.text, readings };
}

/** Errors are matched without their file, since a record that moves takes its old problems along. */
function addedErrors(known: Diagnostic[], errors: Diagnostic[], changedFiles: Set<string>): Diagnostic[] {
  const identity = ({ rule, message }: Diagnostic): string => `${rule} ${message}`;
  const unmatched = new Map<string, number>();
  for (const key of known.map(identity)) unmatched.set(key, (unmatched.get(key) ?? 0) + 1);

  // Untouched files claim the known errors first, so that the blame falls on a changed one.
  return errors
    .toSorted((a, b) => Number(changedFiles.has(a.file)) - Number(changedFiles.has(b.file)))
    .filter((error) => {
      const left = unmatched.get(identity(error)) ?? 0;
      unmatched.set(identity(error), left - 1);
      return left <= 0;
    });
}

/** Guards against a path that leaves the folder, and against losing bytes that the catalogue in hand never saw. */
function assertUntouched(dir: string, path: string, loaded: string | undefined): void {
  if (isAbsolute(path) || normalize(path).split(sep).includes(".."))
    throw new UsageError(`${path} lies outside the catalogue.`);
  const refuse = (cause: string): never => {
    throw new CatalogueError(`Nothing was written: ${catalogueFile(dir, path, "").file} ${cause}.`);
  };
  const target = join(dir, path);
  const onDisk = existsSync(target) ? readFileSync(target) : undefined;
  if (loaded === undefined) {
    if (onDisk) refuse("is in the way. Move it, or run the command again if it is new");
  } else if (onDisk?.toString() !== loaded) refuse("has changed since it was read. Run the command again");
  else if (!onDisk.equals(Buffer.from(loaded))) refuse("is not UTF-8, and would lose characters. Save it as UTF-8");
}
