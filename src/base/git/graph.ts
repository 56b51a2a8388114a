/** Commits with their parents and messages, read once so that questions of ancestry start no process. */
import { type LoggedCommit, readLog } from "./log.ts";

/** By hash, parents first. */
export type CommitGraph = Map<string, LoggedCommit>;

/** The ancestors of `tips`, without `since` and its own. */
export function readGraph(cwd: string, tips: readonly string[], since?: string): CommitGraph {
  return new Map(readLog(cwd, ["--topo-order", "--reverse"], { tips, since }).map((commit) => [commit.hash, commit]));
}

/** A commit counts as its own ancestor. */
export function isAncestor(graph: CommitGraph, ancestor: LoggedCommit, descendant: string): boolean {
  const reached = new Set([descendant]);
  for (const hash of reached) {
    if (hash === ancestor.hash) return true;
    const commit = graph.get(hash);
    if (commit && commit.index > ancestor.index) for (const parent of commit.parents) reached.add(parent);
  }
  return false;
}

/** These commits and all that lie behind them. */
export function collectAncestors(graph: CommitGraph, tips: readonly string[]): Set<string> {
  const reached = new Set(tips);
  for (const hash of reached) for (const parent of graph.get(hash)?.parents ?? []) reached.add(parent);
  return reached;
}

/** The first merge that brought a commit from its branch into the history of `head`. */
export function findMerge(graph: CommitGraph, commit: LoggedCommit, head: string): LoggedCommit | undefined {
  const sides = new Set([commit.hash]);
  for (const each of graph.values()) {
    const [first = "", ...others] = each.parents;
    if (!sides.has(first) && others.some((parent) => sides.has(parent)) && isAncestor(graph, each, head)) return each;
    if (each.parents.some((parent) => sides.has(parent))) sides.add(each.hash);
  }
  return undefined;
}
