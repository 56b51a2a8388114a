/** Drift for triage and the site, which also work without the code. */

import { count } from "../../../schema/wording.ts";
import { hasEverHeld } from "../../base/git/file-log.ts";
import { resolveCommit } from "../../base/git/repository.ts";
import { isSetAside, type Queue } from "../../catalogue/history/queue.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { addTo } from "../../catalogue/model/group.ts";
import type { Catalogue, CatalogueRecord, Finding } from "../../catalogue/model/model.ts";
import { toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { severityRank } from "../../catalogue/model/status.ts";
import { type Checkout, findCheckouts } from "../tracing/checkout.ts";
import { citationsOf, type Drift, findDrift, isBroken, isLive } from "../tracing/drift.ts";

const NAMED_IN_A_REASON = 3;

/** The clones that have held some of the code which these records cite. */
export function checkoutsAtHand(
  catalogue: Catalogue,
  records: readonly CatalogueRecord[],
  repos?: string[],
): Checkout[] {
  const citations = citationsOf(catalogue, records);
  const holdsTheCode = ({ top, repository }: Checkout): boolean => {
    const head = resolveCommit(top, "HEAD");
    const topFolders = citations
      .filter((cited) => cited.repository === repository)
      .flatMap(({ citation }) => /^[^/\n]+/.exec(toRepositoryPath(repository, citation.path)) ?? []);
    return head !== undefined && hasEverHeld(top, head, [...new Set(topFolders)]);
  };
  return findCheckouts(catalogue, repos).filter(holdsTheCode);
}

/** None when no clone has the cited code, as with a catalogue in a repository of its own. */
export function driftAtHand(catalogue: Catalogue, records: readonly CatalogueRecord[], repos?: string[]): Drift[] {
  const checkouts = checkoutsAtHand(catalogue, records, repos);
  return checkouts.length > 0 ? findDrift(catalogue, records, checkouts) : [];
}

/** The open findings whose evidence is changed or gone. No queue at all where nothing could be followed. */
export function driftQueues(catalogue: Catalogue, drifts: readonly Drift[], today: string): Queue[] {
  if (drifts.every(({ state }) => state === "unknown")) return [];
  const { config } = catalogue;
  const broken = new Map<Finding, string[]>();
  for (const { record, citation, state } of drifts.filter((drift) => isBroken(drift) && isLive(catalogue, drift))) {
    if (record.type !== "finding" || isSetAside(config, record, today)) continue;
    const phrase = `\`${formatCitation(citation)}\` ${state === "gone" ? "is gone" : "has changed"}`;
    addTo(broken, record, phrase);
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
