/** The one way in which a front changes a catalogue. */

import { existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { createCache } from "../base/cache/cache.ts";
import { openCache } from "../base/cache/open.ts";
import type { Diagnostic } from "../base/text/diagnostic.ts";
import { assembleCatalogue, type Loaded, loadCatalogue } from "./load/load.ts";
import { requireFolder } from "./load/read-files.ts";
import type { Catalogue } from "./model/model.ts";
import { requireUsable, type Tolerance } from "./query/find.ts";
import { addedProblems } from "./rules/added-problems.ts";
import { removeEmptyFolders } from "./write/folders.ts";
import { isLocked, withLock } from "./write/lock.ts";
import { type FileChange, removeStagedFiles } from "./write/replace-files.ts";
import { writeChanges } from "./write/write.ts";

export interface WriteRequest {
  dir: string;
  /** Plans and checks, and neither locks nor writes. */
  dryRun?: boolean;
  /** For a server: the catalogue that it keeps, as it is at that moment. */
  reload?(): Loaded;
}

export interface ChangeOptions extends Tolerance, Omit<WriteRequest, "dir"> {
  /** A folder that doesn't exist counts as an empty catalogue. */
  create?: boolean;
}

/** Writes all the files or none, refuses a change that adds an error, and returns the catalogue as it then is. */
export type SaveFiles = (files: readonly FileChange[]) => Catalogue;

/** Loads the catalogue and calls `change`, holding the lock throughout, so that no other writer comes between. */
export async function changeCatalogue<Result>(
  dir: string,
  { dryRun, create, reload, ...tolerance }: ChangeOptions,
  change: (loaded: Loaded, save: SaveFiles) => Result | Promise<Result>,
): Promise<Result> {
  const folder = resolve(dir);
  const read = reload ?? (() => loadCatalogue(dir, openCache(dir) ?? createCache()));
  const loadAndChange = (assertHeld?: () => void): Result | Promise<Result> => {
    const loaded = create && !existsSync(folder) ? assembleCatalogue(folder, [], createCache()) : read();
    let { catalogue } = requireUsable(loaded, tolerance);
    return change(loaded, (files) => {
      catalogue = writeChanges(catalogue, files, { dryRun, assertHeld });
      return catalogue;
    });
  };
  if (dryRun) return loadAndChange();

  const created = create ? mkdirSync(folder, { recursive: true }) : undefined;
  requireFolder(dir);
  const wasLocked = isLocked(folder);
  try {
    return await withLock(folder, (assertHeld) => {
      if (wasLocked) removeStagedFiles(folder);
      return loadAndChange(assertHeld);
    });
  } finally {
    if (created) removeEmptyFolders(folder, created);
  }
}

/** A plan that has been carried out, with the warnings that it brought. */
export type Applied<Plan> = Plan & { warnings: Diagnostic[] };

/** `changeCatalogue` for an author's change that is planned in one step. */
export function writePlan<Plan extends { files: FileChange[] }>(
  { dir, dryRun, reload }: WriteRequest,
  makePlan: (loaded: Loaded) => Plan,
): Promise<Applied<Plan>> {
  return changeCatalogue(dir, { dryRun, reload, allowInvalidRecords: true }, (loaded, save) => {
    const plan = makePlan(loaded);
    return { ...plan, warnings: addedWarnings(loaded.catalogue, save(plan.files)) };
  });
}

/** The problems that a change brought, for its author to see. */
export function addedWarnings(before: Catalogue, after: Catalogue): Diagnostic[] {
  return before === after ? [] : addedProblems(before, { catalogue: after, diagnostics: [] });
}
