import { adviceOn } from "../authoring/advice.ts";
import { type FieldChange, planSet } from "../authoring/set.ts";
import type { Diagnostic } from "../text/diagnostic.ts";
import { addedWarnings, changeCatalogue } from "./change-catalogue.ts";

export interface SetOptions {
  dir: string;
  ids: readonly string[];
  /** `KEY=VALUE`, `KEY=`, `KEY+=ITEM` or `KEY-=ITEM`. */
  assignments: readonly string[];
  /** Makes the assignments on each of these runtimes, and not on the finding as a whole. */
  runtimes?: readonly string[];
  /** Clones of the cited code, in which a revision such as HEAD is looked up: `FOLDER` or `NAME=FOLDER`. */
  repos?: readonly string[];
  dryRun?: boolean;
}

export interface SetResult {
  changes: FieldChange[];
  warnings: Diagnostic[];
  /** What the changes leave to do. */
  advice: string[];
}

/** Changes all the records, or none. */
export function setFields({ dir, ids, assignments, runtimes, repos, dryRun }: SetOptions): Promise<SetResult> {
  return changeCatalogue(dir, { dryRun, allowInvalidRecords: true }, (loaded, save) => {
    const { changes, files } = planSet(loaded, ids, assignments, runtimes, repos);
    const after = save(files);
    const advice = new Set(changes.flatMap((change) => adviceOn(after, change)));
    return { changes, warnings: addedWarnings(loaded.catalogue, after), advice: [...advice] };
  });
}
