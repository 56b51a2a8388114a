import { type MergePlan, type MergeRequest, planMerge } from "../authoring/merge.ts";
import { type Applied, type WriteRequest, writePlan } from "../catalogue/change-catalogue.ts";

/** Closes the duplicates, and gives the survivor their highest severity and all their runtimes, tests and evidence. */
export function mergeFindings(options: MergeRequest & WriteRequest): Promise<Applied<MergePlan>> {
  return writePlan(options, (loaded) => planMerge(loaded, options));
}
