/** `close`: a person says that a finding is fixed, or a part of it, and git and the tests supply the rest. */

import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { stateOn } from "../../catalogue/model/on-runtime.ts";
import { isOpen } from "../../catalogue/model/status.ts";
import { requireRecord, requireRuntime } from "../../catalogue/query/find.ts";
import { withChanges } from "../../catalogue/write/write.ts";
import { describeUnchecked } from "../../code/drift/gate.ts";
import type { FixCommit } from "../../code/fixes/fix-commit.ts";
import { chooseFixes, isUntouched, type Site } from "../../code/fixes/signs.ts";
import { asCited } from "../../code/tracing/drift.ts";
import { isProof, namesOf, refutesFix, witnessesOn } from "../../proof/witnesses.ts";
import { joinPlans, type SetPlan } from "../edit/edit.ts";
import { rewriteFields } from "../edit/rewrite-fields.ts";
import { chooseItems, planSplit } from "../split/split.ts";
import { type FixState, isFixedInParts, sitesOn } from "./fix-state.ts";
import { type Closing, planClosing, stillPending } from "./mark-fixed.ts";

/** The part of a finding that is fixed. By default, all of it. */
export interface Part {
  runtimes?: readonly string[];
  /** Items, by their number from 1. */
  evidence?: readonly number[];
}

export interface CloseRequest extends Part {
  by?: FixCommit;
  /** For the finding that takes the fixed evidence. */
  title?: string;
}

export interface Closed extends SetPlan {
  /** Where evidence was split off, the new finding's. */
  id: string;
  splitFrom?: string;
  runtimes?: readonly string[];
  commits: readonly FixCommit[];
  proofs: string[];
  /** The witnesses that no run showed to pass. */
  unproven: string[];
  /** Defect sites, at today's lines. */
  untouched: string[];
  /** What the split leaves for a person to look at. */
  advice?: string[];
}

export function planClose(catalogue: Catalogue, state: FixState, request: CloseRequest): Closed {
  const { finding } = state;
  const runtimes = request.runtimes && !isWhole(state, request.runtimes) ? request.runtimes : undefined;
  const items = request.evidence && chooseItems(finding, request.evidence);
  const chosen = state.sites.filter(({ drift }) => items?.includes(drift.item) ?? true);
  const sites = runtimes ? sitesOn(catalogue, chosen, runtimes) : chosen;
  if (items && sites.length === 0 && state.sites.length > 0)
    throw new UsageError(`That evidence of ${finding.id} holds no open defect site, so it has nothing to fix.`);
  const isSplit = items && (state.sites.length === 0 || sites.length < state.sites.length);

  const elsewhere = state.openOn.filter((name) => runtimes && !runtimes.includes(name));
  const remaining = sitesOn(catalogue, state.sites, elsewhere);
  const found = chooseFixes(state, sites);
  const commits = request.by ? [request.by] : found.length > 0 ? found : state.kept;
  const unchecked = describeUnchecked(sites.map(({ drift }) => drift).filter(({ lacks }) => lacks));
  if (unchecked && commits.length === 0) throw new UsageError(unchecked);
  const closing = { finding, runtimes, commits, witnesses: state.witnesses, remaining };
  const untouched = sites.filter(isUntouched).map(describeSite);
  return { ...(isSplit ? closePart(catalogue, closing, request) : close(catalogue, closing)), untouched };
}

/** Of the runtimes that were typed, those on which the finding is open. */
export function chooseOpenRuntimes(catalogue: Catalogue, finding: Finding, typed: readonly string[]): string[] {
  return [...new Set(typed.map((each) => requireRuntime(catalogue, each).name))].filter((name) => {
    const state = stateOn(catalogue, finding, name);
    if (!state) throw new UsageError(`${finding.id} is not on ${name}.`);
    return isOpen(catalogue.config, state.fields.status);
  });
}

/** A derived list may be incomplete, so there the last runtime doesn't close the finding. */
function isWhole({ finding, openOn }: FixState, runtimes: readonly string[]): boolean {
  return (finding.inSharedCode || !finding.runtimesDerived) && openOn.every((name) => runtimes.includes(name));
}

function close(catalogue: Catalogue, closing: Closing): Omit<Closed, "untouched"> {
  const { finding, runtimes, commits } = closing;
  const witnesses = runtimes?.flatMap((name) => witnessesOn(closing.witnesses, name)) ?? closing.witnesses;
  const failing = witnesses.find(refutesFix);
  if (failing) throw new CatalogueError(`${finding.id} stays open, because its witness ${failing.test} still fails.`);

  const proofs = namesOf(witnesses.filter(isProof));
  if (commits.length + proofs.length === 0 && !isFixedInParts(catalogue, finding)) {
    throw new UsageError(
      (name) =>
        `No commit has changed the defect sites of ${finding.id} or claims the fix. Commit the fix first, or name it with ${name("by")}.`,
    );
  }
  const unproven = runtimes ? namesOf(witnesses) : [...finding.witnessedBy, ...finding.expectedToFail];
  const rest = unproven.filter((test) => !proofs.includes(test));
  return { ...planClosing(catalogue, closing), id: finding.id, runtimes, commits, proofs, unproven: rest };
}

/** The items go to a finding of their own, with the witnesses that pass, and that finding is closed. */
function closePart(catalogue: Catalogue, closing: Closing, request: CloseRequest): Omit<Closed, "untouched"> {
  const { finding, commits, witnesses } = closing;
  const failing = namesOf(witnesses.filter(({ outcome }) => outcome !== "passed"));
  const tests = namesOf(witnesses).filter((test) => !failing.includes(test));
  const { title, evidence } = request;
  const split = planSplit({ catalogue, diagnostics: [] }, { id: finding.id, title, evidence, tests });
  const after = withChanges(catalogue, split.files);
  const [original, part] = [finding.id, split.id].map((id) => requireRecord(after, id)) as [Finding, Finding];

  const moved = witnesses.filter(({ test }) => [...part.witnessedBy, ...part.expectedToFail].includes(test));
  const closed = close(after.catalogue, { ...closing, finding: part, witnesses: moved });
  const rest = rewriteFields(original, stillPending(original, commits));
  return { ...closed, ...joinPlans([split, closed, rest]), splitFrom: finding.id, advice: split.advice };
}

export function describeSite({ drift: { repository, citation, to } }: Site): string {
  return formatCitation(to ? asCited(repository, to) : citation);
}
