import { planSplit, type SplitPlan, type SplitRequest } from "../authoring/split.ts";
import { type Applied, type WriteRequest, writePlan } from "./change-catalogue.ts";

/** Moves one runtime, with its status, evidence and tests, to a new finding. */
export function splitFinding(options: SplitRequest & WriteRequest): Promise<Applied<SplitPlan>> {
  return writePlan(options, (loaded) => planSplit(loaded, options));
}
