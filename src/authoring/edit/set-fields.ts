import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { addedWarnings, changeCatalogue, type WriteRequest } from "../../catalogue/change-catalogue.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { openCode } from "../evidence/code.ts";
import { findMissingPlaces } from "../evidence/missing-places.ts";
import { newEvidence } from "../evidence/new-evidence.ts";
import { adviceOn } from "./advice.ts";
import type { Edit, FieldChange } from "./edit.ts";
import { planSet } from "./set.ts";

export interface SetOptions extends WriteRequest {
  ids: readonly string[];
  edits: readonly Edit[];
  /** Makes the edits on each of these runtimes, and not on the finding as a whole. */
  runtimes?: readonly string[];
  /** Clones of the cited code, in which a revision such as HEAD is looked up: `FOLDER` or `NAME=FOLDER`. */
  repos?: readonly string[];
}

export interface SetResult {
  changes: FieldChange[];
  warnings: Diagnostic[];
  /** What the changes leave to do. */
  advice: string[];
}

/** Changes all the records, or none. */
export function setFields({ dir, ids, edits, runtimes, repos, dryRun, reload }: SetOptions): Promise<SetResult> {
  return changeCatalogue(dir, { dryRun, reload, allowInvalidRecords: true }, (loaded, save) => {
    const evidence = newEvidence(loaded.catalogue, { repos });
    const { changes, files } = planSet(loaded, ids, edits, runtimes, { ...evidence, repos });
    const after = save(files);
    const advice = new Set([...evidence.advice, ...changes.flatMap((change) => adviceOn(after, change))]);
    const warnings = [
      ...addedWarnings(loaded.catalogue, after),
      ...missingPlaces(loaded.catalogue, after, changes, repos),
    ];
    return { changes, warnings, advice: [...advice] };
  });
}

/** Looks up the evidence items that are new. */
function missingPlaces(
  before: Catalogue,
  after: Catalogue,
  changes: FieldChange[],
  repos?: readonly string[],
): Diagnostic[] {
  const ids = new Set(changes.filter(({ field }) => field.startsWith("evidence")).map(({ id }) => id));
  const codes = ids.size > 0 ? openCode(after, { repos }) : [];
  return [...ids].flatMap((id) => {
    const old = new Set(findRecord(before, id)?.evidence.map(({ text }) => text));
    const record = findRecord(after, id);
    const added = record?.evidence.filter(({ text }) => !old.has(text));
    return record ? findMissingPlaces(after, codes, record, added).warnings : [];
  });
}
