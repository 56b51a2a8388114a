/** SARIF 2.1.0, for code-scanning views. Each finding is a rule of its own, with one result. */
import { basename } from "node:path";
import type { Config } from "../../schema/config.ts";
import { findRepository } from "../base/git/repository.ts";
import { UsageError } from "../base/text/errors.ts";
import { isDefectSite } from "../catalogue/model/evidence.ts";
import { groupBy } from "../catalogue/model/group.ts";
import type { Catalogue, Finding } from "../catalogue/model/model.ts";
import { defaultRepository, encodePath, isShortName, toRepositoryPath } from "../catalogue/model/repositories.ts";
import { isOpenAnywhere, severityRank } from "../catalogue/model/status.ts";
import { cleanBody } from "../catalogue/write/edit-record.ts";
import { checkoutsAtHand } from "../code/drift/at-hand.ts";
import { describeShallow } from "../code/drift/gate.ts";
import { type Drift, findDrift, isLive } from "../code/tracing/drift.ts";

/** Code scanning refuses a file that goes past these. */
const MOST_TAGS = 20;
const MOST_LOCATIONS = 1000;

export function findingsSarif(
  catalogue: Catalogue,
  findings: readonly Finding[],
  repos?: string[],
): Record<string, unknown> {
  const { config, dir } = catalogue;
  const sites = groupBy(followSites(catalogue, findings, repos), ({ record }) => record);
  const folder = findRepository(dir)?.prefix ?? `${basename(dir)}/`;
  const rules = findings.map(({ id, title, body, tags }) => ({
    id,
    shortDescription: { text: title },
    fullDescription: { text: title },
    help: { text: cleanBody(body) || title, markdown: cleanBody(body) || undefined },
    helpUri: config.site && `${config.site.replace(/\/$/, "")}/${id}/`,
    properties: { tags: [...new Set(tags)].slice(0, MOST_TAGS) },
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "findings", rules } },
        results: findings.map((finding, ruleIndex) => ({
          ruleId: finding.id,
          ruleIndex,
          ...resultOf(config, finding, sites.get(finding) ?? [], folder),
        })),
      },
    ],
  };
}

function resultOf(config: Config, finding: Finding, drifts: Drift[], folder: string) {
  const { id, title, severity, status, verification, runtimes, resolution } = finding;
  const sites = drifts.flatMap(siteLocations).slice(0, MOST_LOCATIONS);
  const justification = resolution ? `${status}: ${resolution}` : status;
  return {
    level: levelOf(config, severity),
    // In a message, square brackets would make a link, and single braces a placeholder.
    message: { text: title.replace(/\[(?=[^[\]]*\]\()|\](?=\()/g, "\\$&").replace(/[{}]/g, "$&$&") },
    // Code scanning rejects a result with no location, so the record's own file stands in.
    locations: sites.length > 0 ? sites : [location(folder + finding.source.path)],
    partialFingerprints: { "findingId/v1": id },
    suppressions: isOpenAnywhere(config, finding)
      ? undefined
      : [{ kind: "external", status: "accepted", justification }],
    properties: { severity, status, verification, runtimes },
  };
}

/** The top third of the scale is an error and the bottom third a note. What is unrated gets SARIF's default. */
function levelOf(config: Config, severity: string): string {
  const levels = ["error", "warning", "note"];
  if (levels.includes(severity)) return severity;
  const steps = config.severities.length;
  const rank = severityRank(config, severity);
  if (rank === steps) return "warning";
  return levels[Math.floor((3 * rank) / steps)] ?? "warning";
}

/** Code scanning marks the lines of the commit that it is given, so the defect sites are followed to HEAD. */
function followSites(catalogue: Catalogue, findings: readonly Finding[], repos?: string[]): Drift[] {
  const repository = defaultRepository(catalogue.config);
  const checkouts = checkoutsAtHand(catalogue, findings, repos).filter((each) => each.repository === repository);
  const sites = findDrift(catalogue, findings, checkouts).filter(
    (drift) => drift.repository === repository && isDefectSite(drift.item),
  );
  const blindSpot = describeShallow(sites.filter((site) => site.citation.start && isLive(catalogue, site)));
  if (blindSpot) throw new UsageError(`The export needs today's lines. ${blindSpot}`);
  return sites;
}

/** From the top of the repository. A citation that can't be followed keeps its own numbers. */
function siteLocations({ state, to, near, repository, citation }: Drift) {
  if (citation.path.endsWith("/") || (state === "unknown" && isShortName(repository, citation.path))) return [];
  const place = state === "unknown" ? { ...citation, path: toRepositoryPath(repository, citation.path) } : (to ?? near);
  return place ? [location(place.path, place.start, place.end)] : [];
}

/** Code scanning wants a line, counted from 1, even for a whole file. */
function location(path: string, start = 1, end = start) {
  const startLine = Math.max(1, start);
  return {
    physicalLocation: {
      artifactLocation: { uri: encodePath(path), uriBaseId: "%SRCROOT%" },
      region: { startLine, endLine: Math.max(startLine, end) },
    },
  };
}
