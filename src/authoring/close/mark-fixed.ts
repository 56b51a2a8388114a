/** Marks a finding as fixed, with the commits and the tests that show it. */
import type { Config } from "../../../schema/config.ts";
import type { FindingFields } from "../../../schema/record.ts";
import { UsageError } from "../../base/text/errors.ts";
import { isSameData } from "../../base/yaml/diff.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { effectiveFields, isOpen } from "../../catalogue/model/status.ts";
import { withoutResolution } from "../../catalogue/write/drop-reason.ts";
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
  const parts = isFixedInParts(catalogue, finding) ? [finding, ...listParts(catalogue, finding)] : [];
  const whole: Partial<Finding> = isOpen(config, finding.status)
    ? { ...withoutResolution(catalogue, finding), status: fixedStatus(config) }
    : {};
  const entries = Object.entries(whole.byRuntime ?? finding.byRuntime).flatMap(([name, own]) => {
    if (!isOpen(config, effectiveFields(finding, name).status)) return [[name, own]];
    const rest = withFix(own, commits, proofs);
    return isSameData(rest, {}) ? [] : [[name, rest]];
  });
  return {
    ...whole,
    fixedIn: union(finding.fixedIn, parts.flatMap(allFixedIn), referencesTo(commits)),
    provenBy: union(finding.provenBy, proofs),
    inProgress: [],
    maybeFixedIn: [],
    byRuntime: Object.fromEntries(entries),
  };
}

function closeOnRuntimes(config: Config, closing: Closing, runtimes: readonly string[]): Partial<FindingFields> {
  const { finding, commits, witnesses, remaining } = closing;
  const pending = stillPending(finding, commits, remaining);
  const entries = runtimes.map((name) => {
    const proofs = namesOf(witnesses.filter((witness) => witness.runtime === name && isProof(witness)));
    const inherited = {
      fixedIn: commits.length > 0 ? finding.fixedIn : undefined,
      provenBy: proofs.length > 0 ? finding.provenBy : undefined,
    };
    const own = withFix({ ...inherited, ...finding.byRuntime[name] }, commits, proofs);
    return [name, { status: fixedStatus(config), ...own, inProgress: pending.inProgress.length > 0 ? [] : undefined }];
  });
  return { ...pending, byRuntime: { ...finding.byRuntime, ...Object.fromEntries(entries) } };
}

/** A runtime's entry without its old status, and with the fix in each list that it has. */
function withFix(own: Overrides, commits: readonly FixCommit[], proofs: string[]): Overrides {
  const { status: _status, resolution: _resolution, inProgress: _inProgress, ...kept } = own;
  return {
    ...kept,
    fixedIn: kept.fixedIn && union(kept.fixedIn, referencesTo(commits)),
    provenBy: kept.provenBy && union(kept.provenBy, proofs),
    expectedToFail: kept.expectedToFail?.filter((test) => !proofs.includes(test)),
  };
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
