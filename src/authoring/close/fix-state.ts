/** All that git and a test run say about the fix of each open finding. `close` and `sync` both decide from it. */

import { isDefectSite } from "../../catalogue/model/evidence.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { ownRuntimes, stateOn } from "../../catalogue/model/on-runtime.ts";
import { embeddedIn, runtimesOfCitation } from "../../catalogue/model/runtimes.ts";
import { effectiveFields, isFixed, isOpen, isOpenAnywhere } from "../../catalogue/model/status.ts";
import { isFixedEverywhere } from "../../catalogue/rules/fixed-everywhere.ts";
import { listParts } from "../../code/fixes/fix-commit.ts";
import { type FixSigns, findFixSigns, type Site } from "../../code/fixes/signs.ts";
import type { Checkout } from "../../code/tracing/checkout.ts";
import { type Drift, findDrift } from "../../code/tracing/drift.ts";
import type { TestResult } from "../../proof/results.ts";
import { type JudgedTest, judgeFindings } from "../../proof/verdicts.ts";
import { witnessesByFinding } from "../../proof/witnesses.ts";

export interface FixState extends FixSigns {
  finding: Finding;
  witnesses: JudgedTest[];
  /** The runtimes on which it needs a fix of its own. None where the catalogue or the finding has no runtimes. */
  openOn: string[];
}

export function needsClosing(catalogue: Catalogue, finding: Finding): boolean {
  return isOpenAnywhere(catalogue.config, finding) || isFixedEverywhere(catalogue, finding);
}

/** Two branches may each close a runtime, or split off a fixed site, and so leave nothing to fix. */
export function isFixedInParts(catalogue: Catalogue, finding: Finding): boolean {
  const parts = listParts(catalogue, finding);
  const areAllFixed = parts.every(({ status }) => isFixed(catalogue.config, status));
  const isEmptied = !finding.evidence.some(isDefectSite) && finding.witnessedBy.length === 0;
  return isFixedEverywhere(catalogue, finding) || (parts.length > 1 && areAllFixed && isEmptied);
}

export function readFixStates(
  catalogue: Catalogue,
  findings: readonly Finding[],
  checkouts: readonly Checkout[],
  results?: readonly TestResult[],
): { states: FixState[]; drifts: Drift[] } {
  const drifts = findDrift(catalogue, findings, checkouts);
  const witnesses = witnessesByFinding(results && judgeFindings(catalogue, results));
  const states = Array.from(findFixSigns(catalogue, findings, drifts, checkouts), ([finding, signs]) => ({
    ...signs,
    finding,
    witnesses: witnesses.get(finding) ?? [],
    openOn: openRuntimes(catalogue, finding),
  }));
  return { states, drifts };
}

function openRuntimes(catalogue: Catalogue, finding: Finding): string[] {
  const { config, runtimes } = catalogue;
  const own = ownRuntimes(finding, runtimes);
  const needsOwnFix = (name: string): boolean =>
    finding.inSharedCode || own.includes(name) || name in finding.byRuntime;
  const statusOn = (name: string): string =>
    (stateOn(catalogue, finding, name)?.fields ?? effectiveFields(finding)).status;
  return runtimes.map(({ name }) => name).filter((name) => needsOwnFix(name) && isOpen(config, statusOn(name)));
}

/** The sites in code that any of these runtimes runs: its own, what it embeds, or shared code. */
export function sitesOn({ config, runtimes }: Catalogue, sites: readonly Site[], names: readonly string[]): Site[] {
  const run = names.flatMap((name) => [name, ...embeddedIn(runtimes, name)]);
  return sites.filter(({ drift: { item, citation } }) => {
    const owners = runtimesOfCitation(config, runtimes, item, citation);
    return owners.length === 0 || owners.some(({ name }) => run.includes(name));
  });
}
