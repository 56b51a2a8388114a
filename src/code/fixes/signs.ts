/** What git says about whether findings are fixed: the commits that edited their defect sites, or claim the fix. */
import { isAncestor } from "../../base/git/graph.ts";
import { isDefectSite } from "../../catalogue/model/evidence.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { findCommits } from "../drift/commits.ts";
import type { Checkout } from "../tracing/checkout.ts";
import { type Drift, isLive } from "../tracing/drift.ts";
import { findClaims, keepStanding } from "./claims.ts";
import { allFixedIn, type FixCommit, isNamedIn, listParts, toFixCommit } from "./fix-commit.ts";
import { type RecentHistory, readRecentHistory, restores } from "./recent-history.ts";
import { type Edit, findEditsBeside } from "./site-edits.ts";

export type SiteEdit = FixCommit & Edit;

/** A defect site where the finding is open. */
export interface Site {
  drift: Drift;
  /** Oldest first, as are the other lists. */
  edits: SiteEdit[];
}

/** The commits that nobody has judged yet. One that is older than the pin counts as judged, unless `maybeFixedIn` names it. */
export interface FixSigns {
  sites: Site[];
  claims: FixCommit[];
  /** The commits that `maybeFixedIn` names. */
  kept: FixCommit[];
  /** `maybeFixedIn` names only commits that the history has lost, as in a squash. */
  isKeptLost: boolean;
}

type SignsByFinding = Map<Finding, FixSigns>;

/** `drifts` are those of `findings`, followed to HEAD. */
export function findFixSigns(
  catalogue: Catalogue,
  findings: readonly Finding[],
  drifts: readonly Drift[],
  checkouts: readonly Checkout[],
): SignsByFinding {
  const live = drifts.filter((drift) => isDefectSite(drift.item) && isLive(catalogue, drift));
  const byRecord = groupBy(live, ({ record }) => record);
  const signs: SignsByFinding = new Map();
  for (const finding of findings) {
    const sites = (byRecord.get(finding) ?? []).map((drift) => ({ drift, edits: [] }));
    signs.set(finding, { sites, claims: [], kept: [], isKeptLost: finding.maybeFixedIn.length > 0 });
  }

  for (const checkout of findings.length > 0 ? checkouts : []) {
    const pins = [...signs.values()].map((own) => pinsIn(checkout, own));
    const kept = findings.flatMap(({ maybeFixedIn }) => maybeFixedIn);
    const hasUnpinned = pins.some((own) => own.length === 0);
    const history = readRecentHistory(checkout, pins.flat(), kept, hasUnpinned);
    addKept(history, signs);
    addClaims(catalogue, history, signs);
    addEdits(catalogue, history, signs);
  }
  dropExplainedEdits(catalogue, [...signs.values()]);
  return signs;
}

function sitesIn({ repository }: Checkout, { sites }: FixSigns): Site[] {
  return sites.filter(({ drift }) => drift.repository === repository);
}

function pinsIn(checkout: Checkout, signs: FixSigns): string[] {
  return sitesIn(checkout, signs).flatMap(({ drift }) => drift.pin?.commit ?? []);
}

/** Its lines can be followed, and no commit has come near them. */
export function isUntouched({ drift, edits }: Site): boolean {
  return drift.to !== undefined && edits.length === 0;
}

/** The last of the closest edits. */
export function chooseEdit({ edits }: Site): SiteEdit | undefined {
  return edits.findLast(({ kind }) => kind !== "function") ?? edits.at(-1);
}

/**
 * The commits that fix `chosen`, which are some or all of the sites. A claim speaks for the sites that it edits, or
 * for all if it edits none. Each other site has its own edit.
 */
export function chooseFixes({ claims, sites }: FixSigns, chosen: readonly Site[]): FixCommit[] {
  const speaksFor = (claim: FixCommit, site: Site): boolean => {
    const edited = sites.filter(({ edits }) => edits.some(({ hash }) => hash === claim.hash));
    return edited.length === 0 || edited.includes(site);
  };
  const found = chosen.flatMap((site): FixCommit | FixCommit[] => {
    const own = claims.filter((claim) => speaksFor(claim, site));
    return own.length > 0 ? own : (chooseEdit(site) ?? []);
  });
  const commits = found.length > 0 ? found : claims;
  return [...new Map(commits.map((commit) => [commit.hash, commit])).values()];
}

function addKept({ graph, head, commits, reverted }: RecentHistory, signs: SignsByFinding): void {
  for (const [{ maybeFixedIn }, own] of signs) {
    if (maybeFixedIn.length === 0) continue;
    const named = [...commits.values()].filter((commit) => isNamedIn(maybeFixedIn, commit));
    own.kept.push(...named.map((commit) => toFixCommit(graph, commit, head)));
    if (named.length > 0 || reverted.some((hash) => isNamedIn(maybeFixedIn, { hash }))) own.isKeptLost = false;
  }
}

function addClaims(
  catalogue: Catalogue,
  { checkout, graph, head, commits }: RecentHistory,
  signs: SignsByFinding,
): void {
  const claims = findClaims(catalogue, commits.values(), (finding) => signs.has(finding));
  for (const { commit, finding } of keepStanding(catalogue, checkout, claims)) {
    const own = signs.get(finding) as FixSigns;
    const [claim, pins] = [toFixCommit(graph, commit, head), pinsIn(checkout, own)];
    const isJudged =
      pins.length > 0 ? pins.every((pin) => isAncestor(graph, commit, pin)) : commit.day <= (finding.verifiedOn ?? "");
    const isSpent = isNamedIn([...allFixedIn(finding), ...spentFixes(catalogue, finding)], claim);
    if (!isSpent && (!isJudged || isNamedIn(finding.maybeFixedIn, claim))) own.claims.push(claim);
  }
}

function addEdits(catalogue: Catalogue, history: RecentHistory, signs: SignsByFinding): void {
  const { checkout, graph, head, since, commits } = history;
  const sites = [...signs.values()].flatMap((own) => sitesIn(checkout, own));
  const drifts = sites.map(({ drift }) => drift);
  findCommits(drifts);
  const keptOf = ({ record }: Drift): string[] => (record as Finding).maybeFixedIn;
  const suspects = drifts.filter((drift) => drift.to && (hasEditBeside(drift) || keptOf(drift).length > 0));
  const beside = findEditsBeside(checkout, { tips: [head], since }, suspects, (drift, hash) => {
    const commit = commits.get(hash);
    if (!commit) return false;
    return isAncestor(graph, commit, drift.pin?.commit ?? "") ? isNamedIn(keptOf(drift), commit) : hasEditBeside(drift);
  });

  for (const { drift, edits } of sites) {
    const ofLines = drift.commits?.map(({ commit }): Edit => ({ hash: commit, kind: "lines" }));
    for (const { hash, kind } of ofLines ?? beside.get(drift) ?? []) {
      const commit = commits.get(hash);
      if (!commit || restores(history, commit, drift.pin?.commit ?? "", keptOf(drift))) continue;
      const edit = { ...toFixCommit(graph, commit, head), kind };
      if (!isNamedIn(spentFixes(catalogue, drift.record as Finding), edit)) edits.push(edit);
    }
  }
}

/** An edit somewhere in a site's function is a weak sign, and none if that commit is plainly about another defect. */
function dropExplainedEdits({ findings }: Catalogue, signs: readonly FixSigns[]): void {
  const isStrong = ({ kind }: SiteEdit): boolean => kind === "lines" || kind === "adjacent";
  const strongSignsOf = ({ claims, sites }: FixSigns): string[] =>
    [...claims, ...sites.flatMap(({ edits }) => edits.filter(isStrong))].map(({ hash }) => hash);
  const explained = [...new Set([...findings.flatMap(allFixedIn), ...signs.flatMap(strongSignsOf)])];
  for (const own of signs) {
    const concerned = [...strongSignsOf(own), ...own.kept.map(({ hash }) => hash)];
    for (const site of own.sites)
      site.edits = site.edits.filter(
        (edit) => edit.kind !== "function" || concerned.includes(edit.hash) || !isNamedIn(explained, edit),
      );
  }
}

/** The fixes that the finding names, as when it was reopened after them, and those of the parts that were split off. */
function spentFixes(catalogue: Catalogue, finding: Finding): string[] {
  return [...finding.fixedIn, ...listParts(catalogue, finding).flatMap(allFixedIn)];
}

function hasEditBeside({ from, to, nearby }: Drift): boolean {
  return nearby !== undefined || (!to?.start && to?.blob !== from?.blob);
}
