import { findDuplicates, type Search } from "../authoring/similarity/duplicates.ts";
import { digest, remember } from "../base/cache/cache.ts";
import type { Queue } from "../catalogue/history/queue.ts";
import type { Catalogue, Finding } from "../catalogue/model/model.ts";

/** The likeliest pairs come first. */
export function duplicatesQueue(catalogue: Catalogue, search: Search<Finding>): Queue {
  const { cache, config, records } = catalogue;
  const { of, among, drifts, least } = search;
  // How rare a word is depends on every finding, so one edit can change any score.
  const inputs = cache && [
    config,
    records.map(({ source }) => [source.path, digest(source.text)]),
    [of, among].map((findings) => findings?.map(({ source }) => source.path)),
    drifts?.map(({ record, to, near, pin }) => [record.id, to ?? near, pin?.commit]),
    least,
  ];
  const entries = remember(cache, "duplicates", inputs, () => listPairs(catalogue, search));
  return { name: "duplicates", title: "Likely duplicates", entries };
}

function listPairs(catalogue: Catalogue, search: Search<Finding>): Queue["entries"] {
  return [...findDuplicates(catalogue, search)]
    .sort(([, ours], [, theirs]) => (theirs[0]?.score ?? 0) - (ours[0]?.score ?? 0))
    .map(([{ id }, matches]) => ({
      id,
      reason: `Like ${matches.map(({ finding, reason }) => `${finding.id} (${reason})`).join(", ")}`,
      other: matches[0]?.finding.id,
    }));
}
