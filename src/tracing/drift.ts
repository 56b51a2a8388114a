/** How each citation of the catalogue stands against the code. */
import type { Repository } from "../../schema/config.ts";
import type { Citation } from "../catalogue/model/cite.ts";
import type { Catalogue, CatalogueRecord } from "../catalogue/model/model.ts";
import { repositoryOf, toCitedPath } from "../catalogue/model/repositories.ts";
import { isOpenAnywhere } from "../catalogue/model/status.ts";
import type { CommitSummary } from "../git/file-log.ts";
import { type Checkout, requireCommit } from "./checkout.ts";
import { type Cited, type Pin, pinCitations } from "./pins.ts";
import { openTarget, type Target } from "./target.ts";
import { type CodeRange, type Trace, traceCitations } from "./trace.ts";

export interface Drift extends Cited, Trace {
  repository: Repository;
  /** Absent when no clone of its repository is at hand. */
  target?: Target;
  pin?: Pin;
  /** Those that edited or deleted the lines, oldest first, once `findCommits` has looked. */
  commits?: CommitSummary[];
}

/** A closed finding's citations tell of code that is meant to be gone. */
export function isHistory({ config }: Catalogue, record: CatalogueRecord): boolean {
  return record.type === "finding" && !isOpenAnywhere(config, record);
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

/** Follows the records' citations, in order. `to` is a revision of the first checkout; the others go to their HEAD. */
export function findDrift(
  catalogue: Catalogue,
  records: readonly CatalogueRecord[],
  checkouts: readonly Checkout[],
  to = "HEAD",
): Drift[] {
  const drifts = citationsOf(catalogue, records).map((cited): Drift => {
    const name = Object.entries(catalogue.config.repositories).find(([, each]) => each === cited.repository)?.[0];
    return { ...cited, state: "unknown", reason: `Its code is not at hand. Add --repo ${name ? `${name}=` : ""}DIR.` };
  });

  for (const [index, checkout] of checkouts.entries()) {
    const target = openTarget(checkout, requireCommit(checkout, index === 0 ? to : "HEAD"));
    const own = drifts.filter(({ repository }) => repository === checkout.repository);
    const pinnings = pinCitations(checkout, own);
    for (const [at, drift] of own.entries()) Object.assign(drift, pinnings[at], { target });

    const pinned = own.flatMap((drift) =>
      drift.pin ? [{ drift, citation: drift.citation, pin: drift.pin.commit }] : [],
    );
    const traces = traceCitations(target, pinned);
    for (const [at, { drift }] of pinned.entries()) Object.assign(drift, traces[at]);
  }
  return drifts;
}

/** Changed or gone: someone has to read the code again. */
export function isBroken({ state }: Pick<Trace, "state">): boolean {
  return state === "changed" || state === "gone";
}

/** A range as a record would cite it. */
export function asCited(
  repository: Repository,
  { path, start, end }: CodeRange,
): Pick<Citation, "path" | "start" | "end"> {
  return { path: toCitedPath(repository, path), start, end };
}
