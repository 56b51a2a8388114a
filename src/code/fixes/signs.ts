/** What git says about whether findings are fixed: the commits that edited their defect sites, or claim the fix. */
import { type CommitGraph, type GraphCommit, isAncestor, readGraph } from "../../base/git/graph.ts";
import { commonAncestor, lookUpObjects } from "../../base/git/trees.ts";
import { isDefectSite } from "../../catalogue/model/evidence.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Catalogue, type Finding, findRecord } from "../../catalogue/model/model.ts";
import { findCommits } from "../drift/commits.ts";
import { type Checkout, requireCommit } from "../tracing/checkout.ts";
import { type Drift, isBroken, isLive } from "../tracing/drift.ts";
import { claimedIn } from "./claims.ts";
import { allFixedIn, type FixCommit, isHash, isNamedIn, toFixCommit } from "./fix-commit.ts";
import { type EditKind, findEditsBeside, type RawEdit } from "./site-edits.ts";

export interface SiteEdit extends FixCommit {
  kind: EditKind;
}

/** A defect site where the finding is open. */
export interface Site {
  drift: Drift;
  /** Oldest first, as are the other lists. */
  edits: SiteEdit[];
}

/** The commits that nobody has judged yet. Those behind a pin were, unless `maybeFixedIn` keeps them. */
export interface FixSigns {
  sites: Site[];
  claims: FixCommit[];
  /** All that `maybeFixedIn` names. */
  kept: FixCommit[];
}

/** `drifts` are those of `findings`, followed to HEAD. */
export function findFixSigns(
  catalogue: Catalogue,
  findings: readonly Finding[],
  drifts: readonly Drift[],
  checkouts: readonly Checkout[],
): Map<Finding, FixSigns> {
  const signs = new Map(findings.map((finding): [Finding, FixSigns] => [finding, { sites: [], claims: [], kept: [] }]));
  for (const drift of drifts) {
    if (isDefectSite(drift.item) && isLive(catalogue, drift))
      signs.get(drift.record as Finding)?.sites.push({ drift, edits: [] });
  }
  if (findings.length > 0) for (const checkout of checkouts) addSignsFrom(catalogue, checkout, signs);
  dropExplainedEdits(catalogue, [...signs.values()]);
  return signs;
}

/** An edit somewhere in a site's function is a faint sign, and none if that commit is plainly about another defect. */
function dropExplainedEdits({ findings }: Catalogue, signs: readonly FixSigns[]): void {
  const isFaint = ({ kind }: SiteEdit): boolean => kind === "function";
  const plainOf = ({ claims, sites }: FixSigns): string[] =>
    [...claims, ...sites.flatMap(({ edits }) => edits.filter((edit) => !isFaint(edit) && edit.kind !== "file"))].map(
      ({ hash }) => hash,
    );
  const explained = [...new Set([...findings.flatMap(allFixedIn), ...signs.flatMap(plainOf)])];
  for (const own of signs) {
    const concerned = [...plainOf(own), ...own.kept.map(({ hash }) => hash)];
    for (const site of own.sites)
      site.edits = site.edits.filter(
        (edit) => !isFaint(edit) || concerned.includes(edit.hash) || !isNamedIn(explained, edit),
      );
  }
}

/** Its lines can be followed, and no commit has come near them. */
export function isUntouched({ drift, edits }: Site): boolean {
  return drift.to !== undefined && edits.length === 0;
}

/** The commits that make the fix: those that claim it, or else the last and closest edit of each site. */
export function chooseFixes(claims: readonly FixCommit[], sites: readonly Site[]): FixCommit[] {
  const closest = ({ edits }: Site): SiteEdit | undefined => edits.findLast(({ kind }) => kind !== "function");
  const commits = claims.length > 0 ? claims : sites.flatMap((site) => closest(site) ?? site.edits.at(-1) ?? []);
  return [...new Map(commits.map((commit) => [commit.hash, commit])).values()];
}

function addSignsFrom(catalogue: Catalogue, checkout: Checkout, signs: Map<Finding, FixSigns>): void {
  const sitesHere = (finding: Finding): Site[] =>
    signs.get(finding)?.sites.filter(({ drift }) => drift.repository === checkout.repository) ?? [];
  const pins = new Map(
    Array.from(signs.keys(), (finding) => [
      finding,
      sitesHere(finding).flatMap(({ drift }) => drift.pin?.commit ?? []),
    ]),
  );
  const head = requireCommit(checkout, "HEAD");
  const since = oldestNeeded(checkout, head, pins);
  const graph = readGraph(checkout.top, new Set([head, ...[...pins.values()].flat()]), since);
  const standing = standingCommits(graph, head);
  const describe = (commit: GraphCommit): FixCommit => toFixCommit(graph, commit, head);

  const isNewClaim = (finding: Finding, commit: GraphCommit): boolean => {
    const own = pins.get(finding) ?? [];
    if (isNamedIn(finding.maybeFixedIn, commit)) return true;
    return own.length > 0
      ? own.some((pin) => !isAncestor(graph, commit, pin))
      : commit.day > (finding.verifiedOn ?? "");
  };
  const keptBy = groupBy(
    [...signs.keys()].flatMap((finding) => finding.maybeFixedIn.map((hash) => ({ finding, hash }))),
    ({ hash }) => hash.slice(0, 7),
  );
  for (const commit of standing.values()) {
    for (const finding of new Set(claimedIn(catalogue, commit.message))) {
      if (
        isNewClaim(finding, commit) &&
        !isNamedIn([...allFixedIn(finding), ...spentFixes(catalogue, finding)], describe(commit))
      )
        signs.get(finding)?.claims.push(describe(commit));
    }
    for (const { finding, hash } of keptBy.get(commit.hash.slice(0, 7)) ?? [])
      if (commit.hash.startsWith(hash)) signs.get(finding)?.kept.push(describe(commit));
  }

  const sites = [...signs.keys()].flatMap(sitesHere);
  const drifts = sites.map(({ drift }) => drift);
  findCommits(drifts);
  const keptOf = ({ record }: Drift): string[] => (record as Finding).maybeFixedIn;
  const suspects = drifts.filter((drift) => drift.to && (hasEditBeside(drift) || keptOf(drift).length > 0));
  const beside = findEditsBeside(checkout, { until: head, since }, suspects, (drift, hash) => {
    const commit = standing.get(hash);
    if (!commit) return false;
    return isAncestor(graph, commit, drift.pin?.commit ?? "") ? isNamedIn(keptOf(drift), commit) : hasEditBeside(drift);
  });
  for (const { drift, edits } of sites) {
    const ofLines = drift.commits?.map(({ commit }): RawEdit => ({ hash: commit, kind: "lines" }));
    for (const { hash, kind } of (isBroken(drift) ? ofLines : beside.get(drift)) ?? []) {
      const commit = standing.get(hash);
      const edit = commit && { ...describe(commit), kind };
      if (edit && !isNamedIn(spentFixes(catalogue, drift.record as Finding), edit)) edits.push(edit);
    }
  }
}

/** The commit up to which history has been judged for all these findings. One with no pin needs the whole of it. */
function oldestNeeded({ top }: Checkout, head: string, pins: Map<Finding, string[]>): string | undefined {
  if ([...pins.values()].some((own) => own.length === 0)) return undefined;
  const kept = [...pins.keys()].flatMap(({ maybeFixedIn }) => maybeFixedIn.filter(isHash).map((hash) => `${hash}^`));
  const parents = Array.from(lookUpObjects(top, kept).values(), ({ hash }) => hash);
  return commonAncestor(top, [...new Set([head, ...[...pins.values()].flat(), ...parents])]);
}

/** The fixes that the finding names, as when it was reopened after them, and those of the parts that were split off. */
function spentFixes(catalogue: Catalogue, finding: Finding): string[] {
  const parts = finding.relations.flatMap(({ type, id }) =>
    type === "splitInto" ? (findRecord(catalogue, id) ?? []) : [],
  );
  return [...finding.fixedIn, ...parts.flatMap((part) => (part.type === "finding" ? allFixedIn(part) : []))];
}

function hasEditBeside({ from, to, nearby }: Drift): boolean {
  return nearby !== undefined || (!to?.start && to?.blob !== from?.blob);
}

/** The ancestors of `head`, less each commit that was reverted and its revert. */
function standingCommits(graph: CommitGraph, head: string): CommitGraph {
  const reachable = new Set([head]);
  const reverted = new Set<string>();
  const standing: [string, GraphCommit][] = [];
  for (const commit of [...graph.values()].reverse()) {
    if (!reachable.has(commit.hash)) continue;
    for (const parent of commit.parents) reachable.add(parent);
    if (reverted.has(commit.hash)) continue;
    const [, undone = ""] = /^This reverts commit ([0-9a-f]+)/m.exec(commit.message) ?? [];
    if (graph.has(undone)) reverted.add(undone);
    else standing.push([commit.hash, commit]);
  }
  return new Map(standing.reverse());
}
