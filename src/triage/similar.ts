/** The two queues of findings that are alike: those to merge, and those that may share a cause. */
import { type Comparison, createComparer, type Search } from "../authoring/similarity/compare.ts";
import { isWorthMerging, type Match, rankMatches } from "../authoring/similarity/duplicates.ts";
import { isAlike, suggestGroups } from "../authoring/similarity/groups.ts";
import { remember } from "../base/cache/cache.ts";
import type { Queue } from "../catalogue/history/queue.ts";
import { groupBy } from "../catalogue/model/group.ts";
import type { Catalogue, Finding } from "../catalogue/model/model.ts";

/** In both, the likeliest come first. */
export function similarityQueues(catalogue: Catalogue, search: Search): Queue[] {
  const { cache, config, records } = catalogue;
  const { of, among, drifts } = search;
  // How rare a word is depends on every finding, so one edit can change any score. Only who fixes it, and when, can't.
  const unplanned = { owner: undefined, milestone: undefined, inProgress: undefined };
  const inputs = cache && [
    config,
    records.map(({ source, fields, body }) => [source.path, { ...fields, ...unplanned }, body]),
    [of, among].map((findings) => findings?.map(({ source }) => source.path)),
    drifts?.map(({ record, to, near, pin }) => [record.id, to ?? near, pin?.commit]),
  ];
  return remember(cache, "duplicates", inputs, () => compareAll(catalogue, search));
}

function compareAll(catalogue: Catalogue, search: Search): Queue[] {
  const compare = createComparer(catalogue, search);
  const pairs: { id: string; matches: Match[] }[] = [];
  const alike = new Map<Finding, Comparison[]>();
  for (const finding of search.of) {
    const byWorth = groupBy(compare(finding).filter(isAlike), (each) => isWorthMerging(finding, each));
    const matches = rankMatches(byWorth.get(true) ?? []);
    if (matches.length > 0) pairs.push({ id: finding.id, matches });
    alike.set(finding, byWorth.get(false) ?? []);
  }

  const groups = suggestGroups(alike).map(({ cause, symptoms }) => {
    const names = symptoms.map(({ id, reason }) => `${id} (${reason})`);
    return { id: cause, reason: `May share a cause with ${names.join(", ")}`, symptoms };
  });
  pairs.sort((a, b) => (b.matches[0]?.score ?? 0) - (a.matches[0]?.score ?? 0));
  const duplicates = pairs.map(({ id, matches }) => {
    const names = matches.map(({ finding, reason }) => `${finding.id} (${reason})`);
    return { id, reason: `Like ${names.join(", ")}`, other: matches[0]?.finding.id };
  });
  return [
    { name: "groups", title: "May share a cause", entries: groups },
    { name: "duplicates", title: "Likely duplicates", entries: duplicates },
  ];
}
