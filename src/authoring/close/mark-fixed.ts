/** Marks a finding as fixed, with the commits and the tests that show it. */
import type { Config } from "../../../schema/config.ts";
import type { FindingFields } from "../../../schema/record.ts";
import { UsageError } from "../../base/text/errors.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { effectiveFields, isOpen } from "../../catalogue/model/status.ts";
import { findLeaningRuntimes } from "../../catalogue/write/drop-reason.ts";
import { allFixedIn, type FixCommit, isNamedIn, listParts, referencesTo } from "../../code/fixes/fix-commit.ts";
import type { Site } from "../../code/fixes/signs.ts";
import type { JudgedTest } from "../../proof/verdicts.ts";
import { isProof, namesOf } from "../../proof/witnesses.ts";
import type { SetPlan } from "../edit/edit.ts";
import { rewriteFields } from "../edit/rewrite-fields.ts";
import { isFixedInParts } from "./fix-state.ts";

export interface Closing {
  finding: Finding;
  /** By default, all on which it is open. */
  runtimes?: readonly string[];
  commits: readonly FixCommit[];
  /** What its witnesses did, on every runtime where it is open. */
  witnesses: readonly JudgedTest[];
  /** The defect sites on the runtimes that stay open. */
  remaining: readonly Site[];
}

type Overrides = FindingFields["byRuntime"][string];

const union = (...lists: (readonly string[])[]): string[] => [...new Set(lists.flat())];

export function planClosing(catalogue: Catalogue, closing: Closing): SetPlan {
  const { finding, runtimes, witnesses } = closing;
  const closed = witnesses.filter(({ runtime }) => !runtimes || (runtime !== undefined && runtimes.includes(runtime)));
  const stillNeeded = namesOf(witnesses.filter((witness) => !closed.includes(witness) || !isProof(witness)));
  const retired = namesOf(closed).filter((test) => !stillNeeded.includes(test));
  const withoutRetired = (tests: string[]): string[] => tests.filter((test) => !retired.includes(test));

  return rewriteFields(finding, {
    witnessedBy: withoutRetired(finding.witnessedBy),
    expectedToFail: withoutRetired(finding.expectedToFail),
    ...(runtimes ? closeOnRuntimes(catalogue.config, closing, runtimes) : closeEverywhere(catalogue, closing, retired)),
  });
}

function closeEverywhere(
  catalogue: Catalogue,
  { finding, commits }: Closing,
  proofs: string[],
): Partial<FindingFields> {
  const { config } = catalogue;
  const ofParts = isFixedInParts(catalogue, finding)
    ? [finding, ...listParts(catalogue, finding)].flatMap(allFixedIn)
    : [];
  const fixedIn = referencesTo(commits);
  const leaning = findLeaningRuntimes({ config }, finding);
  const byRuntime = Object.entries(finding.byRuntime).flatMap(([name, overrides]): [string, Overrides][] => {
    if (!isOpen(config, effectiveFields(finding, name).status))
      return [[name, leaning.includes(name) ? { ...overrides, resolution: finding.resolution } : overrides]];
    const { status: _status, resolution: _resolution, inProgress: _inProgress, ...kept } = overrides;
    if (kept.fixedIn) kept.fixedIn = union(kept.fixedIn, fixedIn);
    if (kept.provenBy) kept.provenBy = union(kept.provenBy, proofs);
    if (kept.expectedToFail) kept.expectedToFail = kept.expectedToFail.filter((test) => !proofs.includes(test));
    return Object.keys(kept).length > 0 ? [[name, kept]] : [];
  });
  return {
    ...(isOpen(config, finding.status) && { status: fixedStatus(config), resolution: undefined }),
    fixedIn: union(finding.fixedIn, ofParts, fixedIn),
    provenBy: union(finding.provenBy, proofs),
    inProgress: [],
    maybeFixedIn: [],
    byRuntime: Object.fromEntries(byRuntime),
  };
}

function closeOnRuntimes(config: Config, closing: Closing, runtimes: readonly string[]): Partial<FindingFields> {
  const { finding, commits, witnesses, remaining } = closing;
  const pending = stillPending(finding, commits, remaining);
  const byRuntime = { ...finding.byRuntime };
  for (const name of runtimes) {
    const inForce = effectiveFields(finding, name);
    const proofs = namesOf(witnesses.filter((witness) => witness.runtime === name && isProof(witness)));
    const { resolution: _resolution, inProgress: _inProgress, ...kept } = byRuntime[name] ?? {};
    const marked = inForce.expectedToFail.filter((test) => !proofs.includes(test));
    byRuntime[name] = {
      ...kept,
      status: fixedStatus(config),
      ...(commits.length > 0 && { fixedIn: union(inForce.fixedIn, referencesTo(commits)) }),
      ...(proofs.length > 0 && { provenBy: union(inForce.provenBy, proofs) }),
      ...(kept.expectedToFail && { expectedToFail: marked }),
      ...(pending.inProgress.length > 0 && { inProgress: [] }),
    };
  }
  return { ...pending, byRuntime };
}

/** What is left of the work in progress and the proposals, once these commits have fixed a part of the finding. */
export function stillPending(
  { inProgress, maybeFixedIn }: Finding,
  commits: readonly FixCommit[],
  remaining: readonly Site[] = [],
): Pick<FindingFields, "inProgress" | "maybeFixedIn"> {
  const elsewhere = new Set(remaining.flatMap(({ edits }) => edits.map(({ hash }) => hash)));
  const spent = commits.filter(({ hash }) => !elsewhere.has(hash));
  return {
    inProgress: inProgress.filter((request) => !commits.some((commit) => isNamedIn([request], commit))),
    maybeFixedIn: maybeFixedIn.filter((hash) => !spent.some((commit) => isNamedIn([hash], commit))),
  };
}

function fixedStatus({ statuses }: Config): string {
  const status = statuses.find(({ fixed }) => fixed)?.name;
  if (status) return status;
  throw new UsageError("catalogue.yaml has no status that means fixed. Add `fixed: true` to one of `statuses`.");
}
