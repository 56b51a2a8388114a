import { isSetAside, type Queue } from "../../catalogue/history/queue.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { isDefectSite } from "../../catalogue/model/evidence.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { isOpenAnywhere, severityRank } from "../../catalogue/model/status.ts";
import { type Drift, isLive } from "../../code/tracing/drift.ts";

/** The open findings that a commit may have fixed: those that `sync` has noted, and those with an edit beside a site. */
export function proposalQueues(catalogue: Catalogue, drifts: readonly Drift[], today: string): Queue[] {
  const { config } = catalogue;
  const beside = groupBy(
    drifts.filter((drift) => drift.nearby?.kind === "adjacent" && isDefectSite(drift.item) && isLive(catalogue, drift)),
    ({ record }) => record,
  );
  const describe = (finding: Finding): string[] => [
    ...(finding.maybeFixedIn.length > 0 ? [`It may be fixed in ${finding.maybeFixedIn.join(", ")}`] : []),
    // Beside a reopened finding, the edit may be its earlier fix. `sync` can tell.
    ...(finding.fixedIn.length > 0 ? [] : (beside.get(finding)?.slice(0, 1) ?? [])).map(
      ({ citation }) => `Code was edited right beside \`${formatCitation(citation)}\``,
    ),
  ];
  const entries = catalogue.findings
    .filter((finding) => describe(finding).length > 0)
    .filter((finding) => isOpenAnywhere(config, finding) && !isSetAside(config, finding, today))
    .sort((a, b) => severityRank(config, a.severity) - severityRank(config, b.severity))
    .map((finding) => ({ id: finding.id, reason: describe(finding).join(". ") }));
  return entries.length > 0 ? [{ name: "proposed", title: "A commit may have fixed it", entries }] : [];
}
