import { planSplit, type SplitPlan, type SplitRequest } from "../authoring/split.ts";
import { type Applied, type WriteRequest, writePlan } from "./change-catalogue.ts";
import { takingIds } from "./taking-ids.ts";

/** Moves one runtime, with its status, evidence and tests, to a new finding. */
export function splitFinding(options: SplitRequest & WriteRequest): Promise<Applied<SplitPlan>> {
  return takingIds(options, () => writePlan(options, (loaded) => planSplit(loaded, options)));
}
