/** The commits of one clone that could be a fix. */
import { type CommitGraph, type GraphCommit, isAncestor, readGraph } from "../../base/git/graph.ts";
import { commonAncestor, lookUpObjects } from "../../base/git/trees.ts";
import { type Checkout, requireCommit } from "../tracing/checkout.ts";
import { type FixCommit, isHash, toFixCommit } from "./fix-commit.ts";

export interface RecentHistory {
  range: { until: string; since?: string };
  /** HEAD's ancestors in that range, oldest first, less each commit that was reverted and its revert. */
  commits: CommitGraph;
  reverted: string[];
  isBehind(commit: GraphCommit, pin: string): boolean;
  describe(commit: GraphCommit): FixCommit;
}

/** It goes back to the oldest of `pins` and past all of `kept`, or with `whole`, to the first commit. */
export function readRecentHistory(checkout: Checkout, pins: string[], kept: string[], whole: boolean): RecentHistory {
  const { top } = checkout;
  const until = requireCommit(checkout, "HEAD");
  const tips = [...new Set([until, ...pins])];
  const parents = lookUpObjects(
    top,
    kept.filter(isHash).map((hash) => `${hash}^`),
  );
  const since = whole ? undefined : commonAncestor(top, [...tips, ...Array.from(parents.values(), ({ hash }) => hash)]);
  const graph = readGraph(top, tips, since);

  const reachable = new Set([until]);
  const reverted: string[] = [];
  const commits: [string, GraphCommit][] = [];
  for (const commit of [...graph.values()].reverse()) {
    if (!reachable.has(commit.hash)) continue;
    for (const parent of commit.parents) reachable.add(parent);
    if (reverted.includes(commit.hash)) continue;
    const [, undone = ""] = /^This reverts commit ([0-9a-f]+)/m.exec(commit.message) ?? [];
    if (graph.has(undone)) reverted.push(undone);
    else commits.push([commit.hash, commit]);
  }
  return {
    range: { until, since },
    commits: new Map(commits.reverse()),
    reverted,
    isBehind: (commit, pin) => isAncestor(graph, commit, pin),
    describe: (commit) => toFixCommit(graph, commit, until),
  };
}
