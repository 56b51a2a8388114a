/** A finding is fixed in the release that holds its fix, whenever its record was closed. */
import { type CommitGraph, type GraphCommit, isAncestor, readGraph } from "../../base/git/graph.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { effectiveFields, isFixed, isOpen, openStatuses } from "../../catalogue/model/status.ts";
import { findRequest, isHash } from "../../code/fixes/fix-commit.ts";
import { matchRenamed } from "./match-renamed.ts";

/** Whether a release holds all that `fixedIn` names. Undefined if none of that is in the code's history. */
export type Holds = (release: string, fixedIn: readonly string[]) => boolean | undefined;

export function locateFixes(top: string, head: string, releases: readonly string[]): Holds {
  const graph = readGraph(top, [head, ...releases]);
  const byPrefix = groupBy(graph.values(), ({ hash }) => hash.slice(0, 7));
  const byRequest = groupBy(graph.values(), ({ message }) => findRequest(message));
  const find = (reference: string): GraphCommit[] =>
    isHash(reference)
      ? (byPrefix.get(reference.slice(0, 7).toLowerCase()) ?? []).filter(({ hash }) =>
          hash.startsWith(reference.toLowerCase()),
        )
      : (byRequest.get(reference) ?? []);

  return (release, fixedIn) => {
    const fixes = fixedIn.map(find).filter((commits) => commits.length > 0);
    if (fixes.length === 0) return undefined;
    if (fixes.every((commits) => commits.some((commit) => isAncestor(graph, commit, release)))) return true;
    // A release branch may hold the fix as a cherry-pick, under another hash.
    return isOnMainLine(graph, release, head) ? false : undefined;
  };
}

function isOnMainLine(graph: CommitGraph, release: string, head: string): boolean {
  const commit = graph.get(release);
  return commit !== undefined && isAncestor(graph, commit, head);
}

/** The catalogue of a release, corrected by where the fixes lie. `today` tells of those that were recorded later. */
export function correctByFixes(
  then: Catalogue,
  today: Catalogue,
  holds: (fixedIn: readonly string[]) => boolean | undefined,
): Catalogue {
  const fixed = then.config.statuses.find((status) => status.fixed)?.name;
  const [open] = openStatuses(then.config);
  const earlier = matchRenamed(then, today);
  const later = new Map(Array.from(earlier, ([now, before]) => [before, now]));

  const correct = (finding: Finding, now?: Finding): Finding => {
    const fieldsOn = (runtime?: string): Pick<Finding, "status" | "fixedIn"> => {
      const { status, fixedIn } = effectiveFields(finding, runtime);
      if (isFixed(then.config, status) && open && holds(fixedIn) === false) return { status: open, fixedIn };
      const current = now && effectiveFields(now, runtime);
      if (!current || !fixed || !isOpen(then.config, status) || !isFixed(today.config, current.status))
        return { status, fixedIn };
      // A fix that the open record already named had been undone.
      const added = current.fixedIn.filter((reference) => !fixedIn.includes(reference));
      return holds(added) ? { status: fixed, fixedIn: current.fixedIn } : { status, fixedIn };
    };
    const names = Object.keys({ ...finding.byRuntime, ...now?.byRuntime });
    const overrides = names.flatMap((name) => {
      const own = finding.byRuntime[name];
      return own || fieldsOn(name).status !== fieldsOn().status ? [[name, { ...own, ...fieldsOn(name) }]] : [];
    });
    return { ...finding, ...fieldsOn(), byRuntime: Object.fromEntries(overrides) };
  };

  const filedLate = today.findings.filter(
    (finding) => !earlier.has(finding) && fixed && isFixed(today.config, finding.status) && holds(finding.fixedIn),
  );
  const findings = [
    ...then.findings.map((finding) => correct(finding, later.get(finding))),
    ...filedLate.map((finding) => ({
      ...finding,
      status: fixed as string,
      byRuntime: {},
      relations: [],
      splitFrom: undefined,
    })),
  ];
  const index = new Map(then.index);
  for (const finding of findings)
    for (const name of [finding.id, ...finding.aliases]) index.set(name.toLowerCase(), finding);
  return { ...then, findings, index };
}
