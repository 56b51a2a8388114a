/** The commits of one clone that could be a fix. */
import { type CommitGraph, collectAncestors, isAncestor, readGraph } from "../../base/git/graph.ts";
import type { LoggedCommit } from "../../base/git/log.ts";
import { lookUpObjects } from "../../base/git/objects.ts";
import { commonAncestor } from "../../base/git/repository.ts";
import { type Checkout, requireCommit } from "../tracing/checkout.ts";
import { isHash, isNamedIn } from "./fix-commit.ts";

export interface RecentHistory {
  checkout: Checkout;
  head: string;
  since?: string;
  /** All that lies after `since`, on the way to HEAD or to a pin. */
  graph: CommitGraph;
  /** HEAD's ancestors among those, oldest first, less each commit that was reverted. */
  commits: CommitGraph;
  reverted: string[];
  /** Each revert, with the commit that it undoes. */
  undoes: Map<LoggedCommit, LoggedCommit>;
}

/** It goes back to the oldest of `pins` and past all of `kept`, or with `whole`, to the first commit. */
export function readRecentHistory(checkout: Checkout, pins: string[], kept: string[], whole: boolean): RecentHistory {
  const head = requireCommit(checkout, "HEAD");
  const tips = [...new Set([head, ...pins])];
  const names = kept.filter(isHash).map((hash) => `${hash}^`);
  const parents = Array.from(lookUpObjects(checkout.top, names).values(), ({ hash }) => hash);
  const since = whole ? undefined : commonAncestor(checkout.top, [...tips, ...parents]);
  const graph = readGraph(checkout.top, tips, since);

  const reachable = collectAncestors(graph, [head]);
  const commits = new Map([...graph].filter(([hash]) => reachable.has(hash)));
  const undoes = new Map<LoggedCommit, LoggedCommit>();
  for (const commit of commits.values()) {
    const [, named] = /^This reverts commit ([0-9a-f]{7,})/m.exec(commit.message) ?? [];
    const undone = named && (commits.get(named) ?? [...commits.values()].find(({ hash }) => hash.startsWith(named)));
    if (undone) undoes.set(commit, undone);
  }
  const reverted = [...undoes.values()].flatMap((commit) => withMergedCommits(graph, commit));
  for (const hash of reverted) commits.delete(hash);
  return { checkout, head, since, graph, commits, reverted, undoes };
}

/** The commit, and for a merge, those of its branch. */
function withMergedCommits(graph: CommitGraph, { hash, parents }: LoggedCommit): string[] {
  if (parents.length < 2) return [hash];
  const before = collectAncestors(graph, parents.slice(0, 1));
  return [...collectAncestors(graph, [hash])].filter((each) => !before.has(each));
}

/** Whether it reverts a commit since `pin`, or one of `kept`. Reverting any other may well be the fix. */
export function restores(history: RecentHistory, commit: LoggedCommit, pin: string, kept: readonly string[]): boolean {
  const undone = history.undoes.get(commit);
  if (!undone || restores(history, undone, pin, kept)) return false;
  return !isAncestor(history.graph, undone, pin) || isNamedIn(kept, undone);
}
