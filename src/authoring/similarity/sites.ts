/** Findings' defect sites, placed so that those of different ages can be compared. */
import type { Config, Repository } from "../../../schema/config.ts";
import type { Citation } from "../../catalogue/model/cite.ts";
import { defectSites } from "../../catalogue/model/evidence.ts";
import type { Finding } from "../../catalogue/model/model.ts";
import { repositoryOf, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { asCited, type Drift } from "../../code/tracing/drift.ts";

export interface PlacedSite extends Pick<Citation, "path" | "start" | "end"> {
  /** The same for every spelling of one file. */
  file: string;
  /** The commit that the lines count in. Undefined is today's code. */
  pin?: string;
}

/** A citation that was followed stands where it is today. Any other stays at its pin. */
export function sitePlacer(
  config: Config,
  drifts: readonly Drift[],
): (finding: Pick<Finding, "evidence" | "commit">) => PlacedSite[] {
  const traces = new Map(drifts.map((drift) => [drift.citation, drift]));
  const repositories = Object.values(config.repositories);
  const fileOf = (repository: Repository, path: string): string =>
    `${repositories.indexOf(repository)} ${toRepositoryPath(repository, path)}`;

  return (finding) =>
    defectSites(finding).flatMap(({ item, citation }) => {
      const repository = repositoryOf(config, item);
      if (!repository) return [];
      const trace = traces.get(citation);
      const today = trace?.to ?? trace?.near;
      const { path, start, end } = today ? asCited(repository, today) : citation;
      const pin = today ? undefined : (trace?.pin?.commit ?? item.commit ?? finding.commit);
      return [{ file: fileOf(repository, path), path, start, end, pin }];
    });
}

/** For each of `ours` that shares lines with one of `theirs`, those lines. */
export function sharedLines(ours: readonly PlacedSite[], theirs: readonly PlacedSite[]): PlacedSite[] {
  return ours.flatMap((site) => {
    for (const other of theirs) {
      if (site.file !== other.file || site.pin !== other.pin || !site.start || !other.start) continue;
      const start = Math.max(site.start, other.start);
      const end = Math.min(site.end ?? site.start, other.end ?? other.start);
      if (start <= end) return [{ ...site, start, end }];
    }
    return [];
  });
}
