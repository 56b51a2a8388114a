/** Commits with their parents and messages, read once so that questions of ancestry start no process. */
import { git } from "./run.ts";

export interface GraphCommit {
  hash: string;
  parents: string[];
  /** The day that it was committed. */
  day: string;
  message: string;
  /** Higher than that of each of its ancestors. */
  rank: number;
}

/** By hash, parents first. */
export type CommitGraph = Map<string, GraphCommit>;

/** The ancestors of `tips`, without `since` and its own. All are full hashes. */
export function readGraph(cwd: string, tips: Iterable<string>, since?: string): CommitGraph {
  const revisions = [...tips, ...(since ? [`^${since}`] : []), ""].join("\n");
  const log = git(cwd, ["log", "-z", "--topo-order", "--reverse", "--format=%H %P%n%cs%n%B", "--stdin"], revisions);
  const graph: CommitGraph = new Map();
  for (const entry of log.toString().split("\0").filter(Boolean)) {
    const [hashes = "", day = "", ...lines] = entry.split("\n");
    const [hash = "", ...parents] = hashes.trim().split(" ");
    graph.set(hash, { hash, parents, day, message: lines.join("\n"), rank: graph.size });
  }
  return graph;
}

/** A commit counts as its own ancestor. */
export function isAncestor(graph: CommitGraph, ancestor: GraphCommit, descendant: string): boolean {
  const reached = new Set([descendant]);
  for (const hash of reached) {
    if (hash === ancestor.hash) return true;
    const commit = graph.get(hash);
    if (commit && commit.rank > ancestor.rank) for (const parent of commit.parents) reached.add(parent);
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
export function findMerge(graph: CommitGraph, commit: GraphCommit, head: string): GraphCommit | undefined {
  const sides = new Set([commit.hash]);
  for (const each of graph.values()) {
    const [first = "", ...others] = each.parents;
    if (!sides.has(first) && others.some((parent) => sides.has(parent)) && isAncestor(graph, each, head)) return each;
    if (each.parents.some((parent) => sides.has(parent))) sides.add(each.hash);
  }
  return undefined;
}
