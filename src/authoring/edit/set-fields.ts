import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { addedWarnings, changeCatalogue, type WriteRequest } from "../../catalogue/change-catalogue.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { type CodeOptions, openCode } from "../evidence/code.ts";
import { findMissingPlaces } from "../evidence/missing-places.ts";
import { adviceOn, onNewEvidence } from "./advice.ts";
import type { Edit, FieldChange } from "./edit.ts";
import { planSet } from "./set.ts";

export interface SetOptions extends WriteRequest, CodeOptions {
  ids: readonly string[];
  edits: readonly Edit[];
  /** Makes the edits on each of these runtimes, and not on the finding as a whole. */
  runtimes?: readonly string[];
}

export interface SetResult {
  changes: FieldChange[];
  warnings: Diagnostic[];
  /** What the changes leave to do. */
  advice: string[];
}

/** Changes all the records, or none. */
export function setFields({ dir, ids, edits, runtimes, dryRun, reload, ...options }: SetOptions): Promise<SetResult> {
  return changeCatalogue(dir, { dryRun, reload, allowInvalidRecords: true }, (loaded, save) => {
    const before = loaded.catalogue;
    const code = openCode(before, options);
    const { changes, files, advice } = planSet(loaded, ids, edits, runtimes, code);
    const after = save(files);

    const warnings = addedWarnings(before, after);
    for (const [id, own] of groupBy(changes, (change) => change.id)) {
      const old = new Set(findRecord(before, id)?.evidence.map(({ text }) => text));
      const record = findRecord(after, id) as CatalogueRecord;
      const added = record.evidence.filter(({ text }) => !old.has(text));
      warnings.push(...findMissingPlaces(code, record, added).warnings);
      advice.push(...own.flatMap((change) => adviceOn(after, record, change)));
      if (own.some(({ field }) => field === "evidence")) advice.push(...onNewEvidence(record, added));
    }
    return { changes, warnings, advice: [...new Set(advice)] };
  });
}
