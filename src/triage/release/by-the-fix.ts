/** A finding is fixed in the release that holds its fix, whenever its record was closed. */
import { collectAncestors, readGraph } from "../../base/git/graph.ts";
import type { LoggedCommit } from "../../base/git/log.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { effectiveFields, isFixed, isOpen, openStatuses } from "../../catalogue/model/status.ts";
import { findRequest, isNamedIn } from "../../code/fixes/fix-commit.ts";
import { matchRenamed } from "./match-renamed.ts";

/** Whether a release holds all that `fixedIn` names. Undefined if the code's history can't tell. */
export type Holds = (fixedIn: readonly string[]) => boolean | undefined;

export function locateFixes(top: string, head: string, releases: readonly string[]): Holds[] {
  const graph = readGraph(top, [head, ...releases]);
  const byPrefix = groupBy(graph.values(), ({ hash }) => hash.slice(0, 7));
  const byRequest = groupBy(graph.values(), ({ message }) => findRequest(message));
  const find = (reference: string): LoggedCommit[] =>
    byRequest.get(reference) ??
    (byPrefix.get(reference.slice(0, 7).toLowerCase()) ?? []).filter((commit) => isNamedIn([reference], commit));
  const mainLine = collectAncestors(graph, [head]);

  return releases.map((release) => {
    const held = collectAncestors(graph, [release]);
    return (fixedIn) => {
      const fixes = fixedIn.map(find).filter((commits) => commits.length > 0);
      if (fixes.length === 0) return undefined;
      if (fixes.every((commits) => commits.some(({ hash }) => held.has(hash)))) return true;
      // A release branch may hold the fix as a cherry-pick, under another hash.
      return mainLine.has(release) ? false : undefined;
    };
  });
}

/** The catalogue of a release, corrected by where the fixes lie. `today` tells of those that were recorded later. */
export function correctByFixes(then: Catalogue, today: Catalogue, holds: Holds): Catalogue {
  const [open] = openStatuses(then.config);
  const fixed = then.config.statuses.find((status) => status.fixed)?.name;
  if (!open || !fixed) return then;

  const correct = (finding: Finding, now?: Finding): Finding => {
    const fieldsOn = (runtime?: string): Pick<Finding, "status" | "fixedIn"> => {
      const { status, fixedIn } = effectiveFields(finding, runtime);
      if (isFixed(then.config, status) && holds(fixedIn) === false) return { status: open, fixedIn };
      const current = now && effectiveFields(now, runtime);
      if (!current || !isOpen(then.config, status) || !isFixed(today.config, current.status))
        return { status, fixedIn };
      // A fix that the open record already named had been undone.
      const added = current.fixedIn.filter((reference) => !fixedIn.includes(reference));
      return holds(added) ? { status: fixed, fixedIn: current.fixedIn } : { status, fixedIn };
    };
    const [whole, byRuntime] = [fieldsOn(), { ...finding.byRuntime }];
    for (const name of Object.keys({ ...byRuntime, ...now?.byRuntime }))
      if (byRuntime[name] || fieldsOn(name).status !== whole.status)
        byRuntime[name] = { ...byRuntime[name], ...fieldsOn(name) };
    return { ...finding, ...whole, byRuntime };
  };

  const earlier = matchRenamed(then, today);
  const later = new Map(Array.from(earlier, ([now, before]) => [before, now]));
  const findings = then.findings.map((finding) => correct(finding, later.get(finding)));
  for (const now of today.findings.filter((each) => !earlier.has(each))) {
    const places = [undefined, ...Object.keys(now.byRuntime)].map((name) => effectiveFields(now, name));
    if (!places.some(({ status, fixedIn }) => isFixed(today.config, status) && holds(fixedIn))) continue;
    // It was filed after a fix of it was released, and counts as if it had been open wherever it is now fixed.
    const unfixed = Object.entries(now.byRuntime).filter(([, { status = "" }]) => !isFixed(today.config, status));
    const asOpen = { status: open, fixedIn: [], byRuntime: Object.fromEntries(unfixed) };
    findings.push(correct({ ...now, ...asOpen, relations: [], splitFrom: undefined }, now));
  }

  const index = new Map(then.index);
  for (const finding of findings)
    for (const name of [finding.id, ...finding.aliases]) index.set(name.toLowerCase(), finding);
  return { ...then, findings, index };
}
