import { planSplit, type SplitPlan, type SplitRequest } from "../authoring/split.ts";
import { takingIds } from "../authoring/taking-ids.ts";
import { type Applied, type WriteRequest, writePlan } from "../catalogue/change-catalogue.ts";

/** Moves one runtime, with its status, evidence and tests, to a new finding. */
export function splitFinding(options: SplitRequest & WriteRequest): Promise<Applied<SplitPlan>> {
  return takingIds(options, () => writePlan(options, (loaded) => planSplit(loaded, options)));
}
