/** What git says about whether findings are fixed: the commits that edited their defect sites, or claim the fix. */
import { isDefectSite } from "../../catalogue/model/evidence.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { findCommits } from "../drift/commits.ts";
import type { Checkout } from "../tracing/checkout.ts";
import { type Drift, isBroken, isLive } from "../tracing/drift.ts";
import { allFixedIn, type FixCommit, isNamedIn, listParts } from "./fix-commit.ts";
import { type RecentHistory, readRecentHistory } from "./recent-history.ts";
import { type EditKind, findEditsBeside, type RawEdit } from "./site-edits.ts";
import { findStandingClaims } from "./standing-claims.ts";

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
  /** It names only commits that the history has lost, as in a squash. */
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
  const signs: SignsByFinding = new Map();
  for (const finding of findings)
    signs.set(finding, { sites: [], claims: [], kept: [], isKeptLost: finding.maybeFixedIn.length > 0 });
  for (const drift of drifts) {
    if (isDefectSite(drift.item) && isLive(catalogue, drift))
      signs.get(drift.record as Finding)?.sites.push({ drift, edits: [] });
  }

  for (const checkout of findings.length > 0 ? checkouts : []) {
    const isHere = ({ drift }: Site): boolean => drift.repository === checkout.repository;
    const pinsOf = (finding: Finding): string[] =>
      signs
        .get(finding)
        ?.sites.filter(isHere)
        .flatMap(({ drift }) => drift.pin?.commit ?? []) ?? [];
    const kept = findings.flatMap(({ maybeFixedIn }) => maybeFixedIn);
    const hasUnpinned = findings.some((finding) => pinsOf(finding).length === 0);
    const history = readRecentHistory(checkout, findings.flatMap(pinsOf), kept, hasUnpinned);
    addKept(history, signs);
    addClaims(catalogue, checkout, history, signs, pinsOf);
    addEdits(
      catalogue,
      checkout,
      history,
      [...signs.values()].flatMap(({ sites }) => sites.filter(isHere)),
    );
  }
  dropExplainedEdits(catalogue, [...signs.values()]);
  return signs;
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

function addKept({ commits, reverted, describe }: RecentHistory, signs: SignsByFinding): void {
  for (const [{ maybeFixedIn }, own] of signs) {
    if (maybeFixedIn.length === 0) continue;
    own.kept.push(...[...commits.values()].filter((commit) => isNamedIn(maybeFixedIn, commit)).map(describe));
    if (own.kept.length > 0 || reverted.some((hash) => isNamedIn(maybeFixedIn, { hash }))) own.isKeptLost = false;
  }
}

function addClaims(
  catalogue: Catalogue,
  checkout: Checkout,
  history: RecentHistory,
  signs: SignsByFinding,
  pinsOf: (finding: Finding) => string[],
): void {
  for (const { commit, finding } of findStandingClaims(catalogue, checkout, history.commits, (each) =>
    signs.has(each),
  )) {
    const [claim, pins] = [history.describe(commit), pinsOf(finding)];
    const isJudged =
      pins.length > 0 ? pins.every((pin) => history.isBehind(commit, pin)) : commit.day <= (finding.verifiedOn ?? "");
    const isSpent = isNamedIn([...allFixedIn(finding), ...spentFixes(catalogue, finding)], claim);
    if (!isSpent && (!isJudged || isNamedIn(finding.maybeFixedIn, claim))) signs.get(finding)?.claims.push(claim);
  }
}

function addEdits(catalogue: Catalogue, checkout: Checkout, history: RecentHistory, sites: readonly Site[]): void {
  const drifts = sites.map(({ drift }) => drift);
  findCommits(drifts);
  const keptOf = ({ record }: Drift): string[] => (record as Finding).maybeFixedIn;
  const suspects = drifts.filter((drift) => drift.to && (hasEditBeside(drift) || keptOf(drift).length > 0));
  const beside = findEditsBeside(checkout, history.range, suspects, (drift, hash) => {
    const commit = history.commits.get(hash);
    if (!commit) return false;
    return history.isBehind(commit, drift.pin?.commit ?? "") ? isNamedIn(keptOf(drift), commit) : hasEditBeside(drift);
  });

  for (const { drift, edits } of sites) {
    const ofLines = drift.commits?.map(({ commit }): RawEdit => ({ hash: commit, kind: "lines" }));
    for (const { hash, kind } of (isBroken(drift) ? ofLines : beside.get(drift)) ?? []) {
      const commit = history.commits.get(hash);
      if (!commit || history.restores(commit, drift.pin?.commit ?? "", keptOf(drift))) continue;
      const edit = { ...history.describe(commit), kind };
      if (!isNamedIn(spentFixes(catalogue, drift.record as Finding), edit)) edits.push(edit);
    }
  }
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

/** The fixes that the finding names, as when it was reopened after them, and those of the parts that were split off. */
function spentFixes(catalogue: Catalogue, finding: Finding): string[] {
  return [...finding.fixedIn, ...listParts(catalogue, finding).flatMap(allFixedIn)];
}

function hasEditBeside({ from, to, nearby }: Drift): boolean {
  return nearby !== undefined || (!to?.start && to?.blob !== from?.blob);
}
