/** A commit as `fixedIn` names it. */
import { type CommitGraph, findMerge, readGraph } from "../../base/git/graph.ts";
import type { LoggedCommit } from "../../base/git/log.ts";
import { resolveCommit } from "../../base/git/repository.ts";
import { type Catalogue, type Finding, findRecord } from "../../catalogue/model/model.ts";
import { type Checkout, requireCommit, shortHash } from "../tracing/checkout.ts";

export interface FixCommit {
  hash: string;
  /** The first line of its message, where git's own subject is the whole first paragraph. */
  subject: string;
  /** The merge request that brought it in: `!12` or `#12`. */
  request?: string;
}

/** What the hosts write when they merge or squash. `Fixes #12` names an issue, and fits none of these. */
const REQUESTS = [/^See merge request \S*(!\d+)$/m, /^Merge pull request (#\d+)/, /^.*\(([#!]\d+)\)(?=\n|$)/];

export function findRequest(message: string): string | undefined {
  return REQUESTS.map((pattern) => pattern.exec(message)?.[1]).find(Boolean);
}

export function toFixCommit(graph: CommitGraph, commit: LoggedCommit, head: string): FixCommit {
  const request = findRequest(commit.message) ?? findRequest(findMerge(graph, commit, head)?.message ?? "");
  return { hash: commit.hash, subject: commit.message.split("\n")[0] ?? "", request };
}

/** The commit that a revision names in the first clone that has it. */
export function readFixCommit(checkouts: readonly Checkout[], revision: string): FixCommit {
  const holder = checkouts.length > 1 && checkouts.find(({ top }) => resolveCommit(top, revision));
  const checkout = holder || (checkouts[0] as Checkout);
  const [hash, head] = [requireCommit(checkout, revision), requireCommit(checkout, "HEAD")];
  const graph = readGraph(checkout.top, [hash, head], `${hash}^@`);
  return toFixCommit(graph, graph.get(hash) as LoggedCommit, head);
}

export function isHash(reference: string): boolean {
  return /^[0-9a-f]{7,64}$/i.test(reference);
}

/** Whether a list such as `fixedIn` names the commit. */
export function isNamedIn(references: readonly string[], { hash, request }: Omit<FixCommit, "subject">): boolean {
  return references.some((each) => each === request || (isHash(each) && hash.startsWith(each.toLowerCase())));
}

export function allFixedIn({ fixedIn, byRuntime }: Finding): string[] {
  return [...fixedIn, ...Object.values(byRuntime).flatMap((own) => own.fixedIn ?? [])];
}

/** The findings that were split off. */
export function listParts(catalogue: Catalogue, { relations }: Finding): Finding[] {
  const parts = relations.flatMap(({ type, id }) => (type === "splitInto" ? (findRecord(catalogue, id) ?? []) : []));
  return parts.filter((part) => part.type === "finding");
}

export function referencesTo(commits: readonly FixCommit[]): string[] {
  return [...new Set(commits.flatMap(({ hash, request }) => [request ?? [], shortHash(hash)].flat()))];
}

export function describeCommit({ hash, subject }: FixCommit): string {
  return `${shortHash(hash)} ("${subject}")`;
}
