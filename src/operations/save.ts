import type { Catalogue } from "../catalogue/model/model.ts";
import { type FileChange, writeChanges } from "../catalogue/write/write.ts";
import { checkCatalogue } from "../rules/check.ts";

/** Writes the changes unless they add an error, and returns the catalogue as it then is. */
export function saveChanges(catalogue: Catalogue, changes: readonly FileChange[], dryRun = false): Catalogue {
  return writeChanges(catalogue, changes, { check: checkCatalogue, dryRun });
}
