import type { Catalogue, Finding } from "../catalogue/model/model.ts";
import { findDuplicates, type Search } from "../duplicates/duplicates.ts";
import type { Queue } from "../history/queue.ts";

/** The likeliest pairs come first. */
export function duplicatesQueue(catalogue: Catalogue, search: Search<Finding>): Queue {
  const entries = [...findDuplicates(catalogue, search)]
    .sort(([, ours], [, theirs]) => (theirs[0]?.score ?? 0) - (ours[0]?.score ?? 0))
    .map(([{ id }, matches]) => ({
      id,
      reason: `Like ${matches.map(({ finding, reason }) => `${finding.id} (${reason})`).join(", ")}`,
      other: matches[0]?.finding.id,
    }));
  return { name: "duplicates", title: "Likely duplicates", entries };
}
