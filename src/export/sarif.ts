/** SARIF 2.1.0, for code-scanning views. Each finding is a rule of its own, with one result. */
import { basename } from "node:path";
import type { Config } from "../../schema/config.ts";
import { findRepository } from "../base/git/repository.ts";
import { defectSites } from "../catalogue/model/evidence.ts";
import type { Catalogue, Finding } from "../catalogue/model/model.ts";
import {
  defaultRepository,
  encodePath,
  isShortName,
  repositoryOf,
  toRepositoryPath,
} from "../catalogue/model/repositories.ts";
import { isOpenAnywhere, severityRank } from "../catalogue/model/status.ts";
import { cleanBody } from "../catalogue/write/edit-record.ts";

/** Code scanning refuses a file that goes past these. */
const MOST_TAGS = 20;
const MOST_LOCATIONS = 1000;

export function findingsSarif({ config, dir }: Catalogue, findings: readonly Finding[]): Record<string, unknown> {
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
          ...resultOf(config, finding, folder),
        })),
      },
    ],
  };
}

function resultOf(config: Config, finding: Finding, folder: string) {
  const { id, title, severity, status, verification, runtimes, resolution } = finding;
  const sites = locationsOf(config, finding);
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

/** The defect sites in the default repository, from its top. */
function locationsOf(config: Config, finding: Finding) {
  const repository = defaultRepository(config);
  return defectSites(finding)
    .filter(({ item }) => repositoryOf(config, item) === repository)
    .filter(({ citation: { path, external } }) => !external && !path.endsWith("/") && !isShortName(repository, path))
    .slice(0, MOST_LOCATIONS)
    .map(({ citation: { path, start, end } }) => location(toRepositoryPath(repository, path), start, end));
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
