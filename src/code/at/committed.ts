/** Where citations are at HEAD. They are followed when first needed, and remembered until a commit touches them. */
import { posix } from "node:path";
import type { Repository } from "../../../schema/config.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { isDefectSite } from "../../catalogue/model/evidence.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { toRepositoryPath } from "../../catalogue/model/repositories.ts";
import type { Checkout } from "../tracing/checkout.ts";
import { citationsOf, isOpenOrFixed } from "../tracing/drift.ts";
import { type Cited, pinCitations } from "../tracing/pins.ts";
import { openTarget, type Target } from "../tracing/target.ts";
import { type CodeRange, type Trace, traceCitations } from "../tracing/trace.ts";

export interface Entry extends Cited {
  /** The cited path, from the top of the repository. */
  path: string;
  /** Its last segment. */
  name: string;
  /** All that its place depends on, so that a record can be read anew without being followed anew. */
  key: string;
}

export interface Position extends Pick<Trace, "state" | "reason"> {
  /** Absent when it could not be followed, which leaves only its own path and numbers. */
  range?: CodeRange;
  /** Its file is deleted, and `range` has the path that it had. */
  isDeleted?: boolean;
}

/** What is known about one checkout at one HEAD. */
export interface Committed {
  target: Target;
  /** By `Entry.key`, with the files whose change makes it stale. */
  positions: Map<string, Position & { files: string[] }>;
  /** The results of `findOrigins`. */
  origins: Map<string, Set<string>>;
}

/** The citations in one repository that `at` tells of: findings' defect sites, and all those of decisions. */
export function listEntries(catalogue: Catalogue, repositoryIndex: number): Entry[] {
  const { config } = catalogue;
  const repositories = Object.values(config.repositories);
  const records = catalogue.records.filter((record) => record.type === "decision" || isOpenOrFixed(config, record));
  return citationsOf(catalogue, records).flatMap((cited) => {
    if (repositories.indexOf(cited.repository) !== repositoryIndex) return [];
    return cited.record.type === "finding" && !isDefectSite(cited.item) ? [] : entryOf(cited, cited.repository);
  });
}

export function entryOf({ record, item, citation }: Cited, repository: Repository): Entry {
  const key = `${record.source.path} ${record.imported} ${item.commit ?? record.commit} ${formatCitation(citation)}`;
  const path = toRepositoryPath(repository, citation.path);
  return { record, item, citation, key, path, name: path.slice(path.lastIndexOf("/") + 1) };
}

/** Keeps what an earlier HEAD taught about files that are still the same. A pin that was missing may have come since. */
export function moveTo(checkout: Checkout, head: string, earlier?: Committed): Committed {
  if (earlier?.target.commit === head) return earlier;
  const target = openTarget({ ...checkout, texts: new Map() }, head);
  const isSame = (path: string): boolean => earlier?.target.files.get(path) === target.files.get(path);
  const kept = [...(earlier?.positions ?? [])].filter(
    ([, { state, files }]) => state !== "unknown" && files.every(isSame),
  );
  return { target, positions: new Map(kept), origins: new Map() };
}

export function followToHead({ target, positions }: Committed, entries: readonly Entry[]): void {
  const { checkout, commit: head } = target;
  const pinnings = pinCitations(checkout, entries);
  const requests = entries.map(({ citation }, index) => ({ citation, pin: pinnings[index]?.pin?.commit ?? head }));

  for (const [index, { state, reason, from, to, near }] of traceCitations(target, requests).entries()) {
    const [entry, pinning] = [entries[index] as Entry, pinnings[index]];
    const isDeleted = state === "gone" && !near;
    const range = isDeleted && from ? { path: from.path, blob: from.blob } : (to ?? near);
    const recordFile = (checkout.cataloguePrefix ?? "") + entry.record.source.path;
    const files = [recordFile, entry.path, from?.path ?? "", range?.path ?? ""];
    if (pinning?.pin) positions.set(entry.key, { state, reason, range, isDeleted, files });
    else {
      // With no pin, the numbers are taken as HEAD's. Those of a citation that is not committed are the disk's.
      const assumed = pinning?.isUncommitted ? undefined : range;
      positions.set(entry.key, { state: "unknown", reason: pinning?.reason ?? reason, range: assumed, files });
    }
  }
}

/** Which of these files a citation may mean: the one that it names, or else those whose path ends in it. */
export function matchAmong(paths: Iterable<string>): (entry: Entry) => string[] {
  const byName = groupBy(paths, (path) => posix.basename(path));
  return ({ path, name, citation }) => {
    const candidates = byName.get(name);
    if (!candidates) return [];
    return candidates.includes(path) ? [path] : candidates.filter((each) => `/${each}`.endsWith(`/${citation.path}`));
  };
}
