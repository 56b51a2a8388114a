/** How each citation of the catalogue stands against the code. */
import type { Config, Repository } from "../../../schema/config.ts";
import { isDefectSite } from "../../catalogue/model/evidence.ts";
import type { Catalogue, CatalogueRecord, Finding } from "../../catalogue/model/model.ts";
import { repositoryOf, toCitedPath } from "../../catalogue/model/repositories.ts";
import { runtimesOfCitation } from "../../catalogue/model/runtimes.ts";
import { effectiveFields, isFixed, isOpen, isOpenAnywhere } from "../../catalogue/model/status.ts";
import { type Checkout, requireCommit } from "./checkout.ts";
import { type Cited, type Pinning, pinCitations, statedPin } from "./pins.ts";
import type { Place } from "./source-text.ts";
import { openTarget, type Target } from "./target.ts";
import type { Trace } from "./trace.ts";
import { traceCitations } from "./trace-citations.ts";

export type CommitSummary = Record<"commit" | "author" | "date" | "subject", string>;

export interface Drift extends Cited, Trace, Pick<Pinning, "pin" | "place"> {
  repository: Repository;
  /** Absent when no clone of its repository is at hand. */
  target?: Target;
  closedOn?: string[];
  /** Those that edited or deleted the lines, oldest first, once `findCommits` has looked. */
  commits?: CommitSummary[];
}

/** A closed finding's citations tell of code that is meant to be gone. */
export function isClosedFinding({ config }: Catalogue, record: CatalogueRecord): boolean {
  return record.type === "finding" && !isOpenAnywhere(config, record);
}

/**
 * The runtimes whose code a citation lies in, if the finding is closed on all of them. That code is meant to have
 * changed, whatever is left to do on other runtimes.
 */
export function closedOn({ config, runtimes }: Catalogue, { record, item, citation }: Cited): string[] | undefined {
  if (record.type !== "finding") return undefined;
  const names = runtimesOfCitation(config, runtimes, item, citation).map(({ name }) => name);
  const isClosed = names.length > 0 && names.every((name) => !isOpen(config, effectiveFields(record, name).status));
  return isClosed ? names : undefined;
}

/** Whether a citation tells of code as it should still be. A finding's note tells of the day that it was written. */
export function isLive(catalogue: Catalogue, cited: Cited): boolean {
  if (cited.record.type === "finding" && cited.item.kind === "note") return false;
  return !isClosedFinding(catalogue, cited.record) && !closedOn(catalogue, cited);
}

/** Open, or fixed where an edit could undo the fix. A withdrawn finding says nothing about the code. */
function isOpenOrFixed(config: Config, finding: Finding): boolean {
  const statuses = [undefined, ...Object.keys(finding.byRuntime)].map((name) => effectiveFields(finding, name).status);
  return isOpenAnywhere(config, finding) || statuses.some((status) => isFixed(config, status));
}

/** The citations that lie in a repository that the catalogue knows, with that repository. */
export function citationsOf(
  { config }: Catalogue,
  records: readonly CatalogueRecord[],
): (Cited & { repository: Repository })[] {
  return records.flatMap((record) =>
    record.evidence.flatMap((item) => {
      const repository = repositoryOf(config, item);
      const own = item.citations.filter(({ external }) => !external);
      return repository ? own.map((citation) => ({ record, item, citation, repository })) : [];
    }),
  );
}

/** What someone who edits a repository should hear of: findings' defect sites, and all that decisions cite. */
export function citationsThatMatter(catalogue: Catalogue, repository: Repository): Cited[] {
  const records = catalogue.records.filter(
    (record) => record.type === "decision" || isOpenOrFixed(catalogue.config, record),
  );
  return citationsOf(catalogue, records).filter(
    (cited) => cited.repository === repository && (cited.record.type === "decision" || isDefectSite(cited.item)),
  );
}

/** Follows the records' citations, in order. `to` is a revision of the first checkout; the others go to their HEAD. */
export function findDrift(
  catalogue: Catalogue,
  records: readonly CatalogueRecord[],
  checkouts: readonly Checkout[],
  to = "HEAD",
): Drift[] {
  const drifts = citationsOf(catalogue, records).map(
    (cited): Drift => ({ ...cited, state: "unknown", reason: "", closedOn: closedOn(catalogue, cited) }),
  );
  for (const [index, checkout] of checkouts.entries()) {
    const target = openTarget(checkout, requireCommit(checkout, index === 0 ? to : "HEAD"));
    const own = drifts.filter(({ repository }) => repository === checkout.repository);
    for (const [at, pinning] of pinCitations(checkout, own).entries())
      Object.assign(own[at] as Drift, pinning, { target });
    const pinned = own.filter(({ pin }) => pin);
    for (const [at, trace] of traceCitations(target, pinned).entries()) Object.assign(pinned[at] as Drift, trace);
  }
  for (const drift of drifts.filter(({ target }) => !target)) {
    const name = Object.entries(catalogue.config.repositories).find(([, each]) => each === drift.repository)?.[0];
    drift.reason = `Its code is not at hand. Name its clone, as in \`findings drift --repo ${name ? `${name}=` : ""}DIR\`.`;
    if (statedPin(drift)) drift.lacks = "clone";
  }
  return drifts;
}

/** A range as a record would cite it. */
export function asCited(repository: Repository, { path, start, end }: Place): Place {
  return { path: toCitedPath(repository, path), start, end };
}
