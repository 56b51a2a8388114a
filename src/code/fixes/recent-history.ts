/** The commits of one clone that could be a fix. */
import { type CommitGraph, collectAncestors, type GraphCommit, isAncestor, readGraph } from "../../base/git/graph.ts";
import { lookUpObjects } from "../../base/git/objects.ts";
import { commonAncestor } from "../../base/git/repository.ts";
import { type Checkout, requireCommit } from "../tracing/checkout.ts";
import { type FixCommit, isHash, isNamedIn, toFixCommit } from "./fix-commit.ts";

export interface RecentHistory {
  range: { until: string; since?: string };
  /** HEAD's ancestors in that range, oldest first, less each commit that was reverted. */
  commits: CommitGraph;
  reverted: string[];
  isBehind(commit: GraphCommit, pin: string): boolean;
  /** Whether it reverts a commit since `pin`, or one of `kept`. Reverting any other may well be the fix. */
  restores(commit: GraphCommit, pin: string, kept: readonly string[]): boolean;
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

  const reachable = collectAncestors(graph, [until]);
  const commits = new Map([...graph].filter(([hash]) => reachable.has(hash)));
  const undoes = findReverts(commits);
  const reverted = [...undoes.values()].flatMap((commit) => listBrought(graph, commit));
  for (const hash of reverted) commits.delete(hash);

  const isBehind = (commit: GraphCommit, pin: string): boolean => isAncestor(graph, commit, pin);
  const restores = (commit: GraphCommit, pin: string, own: readonly string[]): boolean => {
    const undone = undoes.get(commit);
    return undone !== undefined && (!isBehind(undone, pin) || isNamedIn(own, undone)) && !restores(undone, pin, own);
  };
  const describe = (commit: GraphCommit): FixCommit => toFixCommit(graph, commit, until);
  return { range: { until, since }, commits, reverted, isBehind, restores, describe };
}

/** Each revert, with the commit that it undoes. */
function findReverts(commits: CommitGraph): Map<GraphCommit, GraphCommit> {
  const undoes = new Map<GraphCommit, GraphCommit>();
  for (const commit of commits.values()) {
    const [, named] = /^This reverts commit ([0-9a-f]{7,})/m.exec(commit.message) ?? [];
    const undone = named && (commits.get(named) ?? [...commits.values()].find(({ hash }) => hash.startsWith(named)));
    if (undone) undoes.set(commit, undone);
  }
  return undoes;
}

/** The commit, and for a merge, those of its branch. */
function listBrought(graph: CommitGraph, { hash, parents }: GraphCommit): string[] {
  if (parents.length < 2) return [hash];
  const before = collectAncestors(graph, parents.slice(0, 1));
  return [...collectAncestors(graph, [hash])].filter((each) => !before.has(each));
}
