/** Whether the signs of a fix are enough to close a finding, or only to propose that. */

import { count } from "../../../schema/wording.ts";
import { describeSite, type Part } from "../../authoring/close/close.ts";
import { type FixState, isFixedInParts, sitesOn } from "../../authoring/close/fix-state.ts";
import { parseCell } from "../../catalogue/model/cells.ts";
import type { Catalogue, Evidence } from "../../catalogue/model/model.ts";
import { describeCommit, type FixCommit } from "../../code/fixes/fix-commit.ts";
import { chooseEdit, isUntouched, type Site, type SiteEdit } from "../../code/fixes/signs.ts";
import type { JudgedTest } from "../../proof/verdicts.ts";
import { allPass, refutesFix, witnessesOn } from "../../proof/witnesses.ts";

export interface Proposal extends Part {
  /** `verify` where a commit suggests a fix, and a witness says that the defect is still there. */
  action: "close" | "verify";
  reason: string;
  commits: FixCommit[];
}

/** The signs on one runtime, or on a finding that has none. */
interface Scope {
  runtime?: string;
  sites: Site[];
  witnesses: JudgedTest[];
}

const EDITS = {
  lines: "changed",
  adjacent: "edited code right beside",
  function: "edited the function around",
  file: "edited",
};

/** Any commit may edit a file that is cited whole, so that alone suggests nothing. */
const isEdited = ({ edits }: Site): boolean => edits.some(({ kind }) => kind !== "file");
const hasChangedLines = ({ edits }: Site): boolean => edits.some(({ kind }) => kind === "lines");
/** An edit further off in the function is worth a look, but too faint a sign to close on. */
const isTouched = ({ edits }: Site): boolean => edits.some(({ kind }) => kind !== "function");

function scopesOf(catalogue: Catalogue, { finding, openOn, sites, witnesses }: FixState): Scope[] {
  if (openOn.length === 0) return [{ sites, witnesses }];
  // A site in the code of a runtime that the finding doesn't list is still one of its sites.
  const placed = sitesOn(catalogue, sites, openOn);
  const others = sites.filter((site) => !placed.includes(site));
  // A test with a plain name that began to pass with one runtime's fix says nothing about another's.
  const spent = Object.values(finding.byRuntime).flatMap(({ provenBy = [] }) =>
    provenBy.filter((test) => !parseCell(test)),
  );
  const unspent = witnesses.filter(({ test, outcome }) => outcome !== "passed" || !spent.includes(test));
  return openOn.map((runtime) => ({
    runtime,
    sites: [...sitesOn(catalogue, sites, [runtime]), ...others],
    witnesses: witnessesOn(unspent, runtime),
  }));
}

function toPart(chosen: readonly Scope[], all: readonly Scope[]): Part {
  return chosen.length < all.length ? { runtimes: chosen.flatMap(({ runtime }) => runtime ?? []) } : {};
}

/** The part on which there are two independent signs: the witnesses pass, and git shows the fix. */
export function findProvenPart(catalogue: Catalogue, state: FixState): Part | undefined {
  const scopes = scopesOf(catalogue, state);
  const proven = scopes.filter(({ sites, witnesses }) => {
    // A test that is still marked as an expected failure can't guard the fix.
    if (!allPass(witnesses) || witnesses.some(({ isExpectedToFail }) => isExpectedToFail)) return false;
    if (sites.length > 0 && sites.every(isTouched)) return true;
    if (state.sites.some(({ drift }) => drift.lacks)) return false;
    // A fix may lie anywhere. But one that mends some sites and leaves others is likely to be partial, whatever it claims.
    return state.claims.length > 0 && !(state.sites.some(isEdited) && sites.some(isUntouched));
  });
  return proven.length > 0 ? toPart(proven, scopes) : undefined;
}

/** Where only the tests speak, `head` stands for the fix, as the commit at which they were first seen to pass. */
export function propose(catalogue: Catalogue, state: FixState, head: FixCommit): Proposal | undefined {
  const { finding, claims, kept, isKeptLost } = state;
  if (isFixedInParts(catalogue, finding))
    return { action: "close", reason: "Each of its parts is fixed.", commits: [] };
  const scopes = scopesOf(catalogue, state);
  const possible = scopes.filter(({ witnesses }) => witnesses.length === 0 || !witnesses.every(refutesFix));
  const signed = possible.filter(({ sites, witnesses }) => sites.some(isEdited) || allPass(witnesses));
  const chosen = signed.length > 0 || (claims.length + kept.length === 0 && !isKeptLost) ? signed : possible;
  const mended = chosen.length === 0 || chosen.length === scopes.length ? findMendedItems(state, scopes) : undefined;

  const relevant = mended ? scopes : chosen;
  const sites = state.sites.filter((site) => relevant.some((scope) => scope.sites.includes(site)));
  const witnesses = relevant.flatMap((scope) => scope.witnesses);
  if (!mended && (chosen.length === 0 || witnesses.some(refutesFix))) return proposeVerifying(state);

  const found = [...claims, ...sites.flatMap(({ edits }) => edits)];
  const isJudged = !isKeptLost && sites.some(({ drift }) => drift.pin?.commit === head.hash);
  // The fix may lie in the history that this clone lacks.
  const isBlind = sites.some(({ drift }) => drift.lacks);
  const commits = [found, kept].find((each) => each.length > 0) ?? (isJudged || isBlind ? [] : [head]);
  const reason = [
    ...(found.length > 0
      ? describeCommits(claims, sites)
      : commits.map((each) => `${describeCommit(each)} may have fixed it.`)),
    ...(sites.some(isEdited) ? sites.filter(isUntouched) : []).map((site) => `\`${describeSite(site)}\` is untouched.`),
    ...describeWitnesses(witnesses),
  ].join(" ");
  const part = mended ? { evidence: mended.map((item) => finding.evidence.indexOf(item) + 1) } : toPart(chosen, scopes);
  return { ...part, action: "close", reason, commits };
}

/** The evidence that was edited, if other sites were left, and those can account for each witness that still fails. */
function findMendedItems({ sites, witnesses }: FixState, scopes: readonly Scope[]): Evidence[] | undefined {
  const isMended = witnesses.some(refutesFix) ? hasChangedLines : isEdited;
  const items = [...new Set(sites.filter(isMended).map(({ drift }) => drift.item))];
  const isLeft = ({ drift }: Site): boolean => drift.to !== undefined && !items.includes(drift.item);
  const isExplained = scopes.every((scope) => !scope.witnesses.some(refutesFix) || scope.sites.some(isLeft));
  return items.length > 0 && sites.some(isLeft) && isExplained ? items : undefined;
}

/** A failing witness settles an edit beside the lines. Changed lines still need a new place, and a claim an answer. */
function proposeVerifying({ claims, kept, sites, witnesses }: FixState): Proposal | undefined {
  const isOpenQuestion = ({ kind, hash }: SiteEdit): boolean =>
    kind === "lines" || kept.some((each) => each.hash === hash);
  const changed = sites.filter(({ edits }) => edits.some(isOpenQuestion));
  const failing = witnesses.filter(refutesFix);
  if (failing.length === 0 || claims.length + changed.length + kept.length === 0) return undefined;
  const reason = [...describeCommits(claims, changed), ...describeWitnesses(failing)].join(" ");
  return { action: "verify", reason, commits: [...claims, ...changed.flatMap(({ edits }) => edits)] };
}

function describeCommits(claims: readonly FixCommit[], sites: readonly Site[]): string[] {
  const edits = sites.flatMap((site) => {
    const edit = chooseEdit(site);
    return edit ? `${describeCommit(edit)} ${EDITS[edit.kind]} \`${describeSite(site)}\`.` : [];
  });
  return [...claims.map((claim) => `${describeCommit(claim)} claims the fix.`), ...edits];
}

function describeWitnesses(witnesses: readonly JudgedTest[]): string[] {
  const [failing] = witnesses.filter(refutesFix);
  const passing = new Set(witnesses.filter(({ outcome }) => outcome === "passed").map(({ test }) => test));
  const marked = witnesses.find(({ isExpectedToFail, outcome }) => isExpectedToFail && outcome === "passed");
  const notRun = witnesses.find(({ verdict }) => verdict === "not-run");
  return [
    ...(passing.size > 0 ? [`${count(passing.size, "witness", "witnesses")} passed.`] : []),
    ...(marked ? [`\`${marked.test}\` is still marked as an expected failure.`] : []),
    ...(failing ? [`Its witness \`${failing.test}\` still fails.`] : []),
    ...(notRun ? [`Its witness \`${notRun.test}\` is ${notRun.outcome}.`] : []),
  ];
}
