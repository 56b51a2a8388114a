import { planRenumber, type Renumbering } from "../authoring/renumber.ts";
import { takingIds } from "../authoring/taking-ids.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { requireRecord } from "../catalogue/query/find.ts";

export interface RenumberOptions {
  dir: string;
  /** An id, or the path of a record's file. */
  old: string;
  /** An id or an area. The default is the next free id of the record's own area. */
  wanted?: string;
  /** Whether the old id stays as an alias. By default it does, unless another branch has taken it. */
  alias?: boolean;
  dryRun?: boolean;
}

/** What was done, or else the id that the record has been given already. */
export function renumberRecord({
  dir,
  old,
  wanted,
  alias,
  dryRun,
}: RenumberOptions): Promise<Renumbering | { already: string }> {
  return takingIds({ dir, dryRun }, () =>
    changeCatalogue(dir, { dryRun, allowInvalidRecords: true, allowDuplicateIds: true }, (loaded, save) => {
      const plan = planRenumber(loaded, old, wanted, alias);
      if (!plan) return { already: requireRecord(loaded, old).id };
      save(plan.files);
      return plan;
    }),
  );
}
