import { count } from "../../../schema/wording.ts";
import { isSetAside, type Queue } from "../../catalogue/history/queue.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { isDefectSite } from "../../catalogue/model/evidence.ts";
import { addTo } from "../../catalogue/model/group.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { severityRank } from "../../catalogue/model/status.ts";
import { type Drift, isLive } from "../tracing/drift.ts";
import { isBroken } from "../tracing/trace.ts";

const NAMED_IN_A_REASON = 3;

/** The open findings whose defect sites are changed or gone. No queue at all where nothing could be followed. */
export function driftQueues(catalogue: Catalogue, drifts: readonly Drift[], today: string): Queue[] {
  if (drifts.every(({ state }) => state === "unknown")) return [];
  const { config } = catalogue;
  const sites = drifts.filter((drift) => isBroken(drift) && isDefectSite(drift.item) && isLive(catalogue, drift));
  const broken = new Map<Finding, string[]>();
  for (const { record, citation, state } of sites) {
    if (record.type === "finding" && !isSetAside(config, record, today))
      addTo(broken, record, `\`${formatCitation(citation)}\` ${state === "gone" ? "is gone" : "has changed"}`);
  }

  const entries = [...broken]
    .sort(([a], [b]) => severityRank(config, a.severity) - severityRank(config, b.severity))
    .map(([{ id }, phrases]) => {
      const more = phrases.length - NAMED_IN_A_REASON;
      const rest = more > 0 ? `, and ${count(more, "more citation")}` : "";
      return { id, reason: phrases.slice(0, NAMED_IN_A_REASON).join(", ") + rest };
    });
  return [{ name: "drifted", title: "Evidence changed or gone", entries }];
}
