/** Drift for triage and the site, which also work without the code. */

import { posix } from "node:path";
import { count } from "../../../schema/wording.ts";
import { hasEverHeld } from "../../base/git/log.ts";
import { lookUpObjects } from "../../base/git/objects.ts";
import { findOrigin } from "../../base/git/origin.ts";
import { resolveCommit } from "../../base/git/repository.ts";
import { isSetAside, type Queue } from "../../catalogue/history/queue.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { isDefectSite } from "../../catalogue/model/evidence.ts";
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
  const holdsTheCode = (checkout: Checkout): boolean => {
    const { top, repository } = checkout;
    const head = resolveCommit(top, "HEAD");
    const paths = citations
      .filter((cited) => cited.repository === repository)
      .map(({ citation }) => toRepositoryPath(repository, citation.path));
    const topFolders = new Set(paths.map(topFolderOf).filter(Boolean));
    return head !== undefined && isCloneOfRepository(checkout, paths) && hasEverHeld(top, head, [...topFolders]);
  };
  return findCheckouts(catalogue, repos).filter(holdsTheCode);
}

/**
 * A catalogue may lie in another repository than the one that it names, such as a handbook. A fork or a mirror has another
 * `origin` too, but also most of the cited files. Where no `origin` speaks against it, most of their folders will do.
 */
function isCloneOfRepository({ top, repository: { url }, isNamed }: Checkout, cited: string[]): boolean {
  if (isNamed || !url) return true;
  const origin = findOrigin(top)?.url;
  const projectOf = (address: string): string => address.toLowerCase().replace(/^\w+:\/\/[^/]*|(?:\.git)?\/?$/g, "");
  if (origin && projectOf(origin) === projectOf(url)) return true;
  const names = cited.map((path) => `HEAD:${posix.normalize(origin ? path : topFolderOf(path))}`);
  const held = lookUpObjects(
    top,
    names.filter((name) => !/^HEAD:\.\.?(?:\/|$)/.test(name)),
  );
  return names.filter((name) => held.has(name)).length > names.length / 2;
}

function topFolderOf(path: string): string {
  return /^[^/\n]*/.exec(path)?.[0] ?? "";
}

/** None when no clone has the cited code, as with a catalogue in a repository of its own. */
export function driftAtHand(catalogue: Catalogue, records: readonly CatalogueRecord[], repos?: string[]): Drift[] {
  const checkouts = checkoutsAtHand(catalogue, records, repos);
  return checkouts.length > 0 ? findDrift(catalogue, records, checkouts) : [];
}

/** The open findings whose defect sites are changed or gone. No queue at all where nothing could be followed. */
export function driftQueues(catalogue: Catalogue, drifts: readonly Drift[], today: string): Queue[] {
  if (drifts.every(({ state }) => state === "unknown")) return [];
  const { config } = catalogue;
  const broken = new Map<Finding, string[]>();
  for (const { record, item, citation, state } of drifts.filter(
    (drift) => isBroken(drift) && isLive(catalogue, drift),
  )) {
    if (record.type !== "finding" || !isDefectSite(item) || isSetAside(config, record, today)) continue;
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
