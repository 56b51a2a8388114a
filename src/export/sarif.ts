/** SARIF 2.1.0, for code-scanning views. Each finding is a rule of its own, with one result. */
import type { Config } from "../../schema/config.ts";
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

export function findingsSarif({ config }: Catalogue, findings: readonly Finding[]): Record<string, unknown> {
  const rules = findings.map(({ id, title, body, tags }) => ({
    id,
    shortDescription: { text: title },
    help: { text: cleanBody(body) || title, markdown: cleanBody(body) || undefined },
    helpUri: config.site && `${config.site.replace(/\/$/, "")}/${id}/`,
    properties: { tags: [...new Set(tags)] },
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
          ...resultOf(config, finding),
        })),
      },
    ],
  };
}

function resultOf(config: Config, finding: Finding) {
  const { id, title, severity, status, verification, runtimes, resolution } = finding;
  const justification = resolution ? `${status}: ${resolution}` : status;
  return {
    level: levelOf(config, severity),
    // In a message, square brackets would make a link.
    message: { text: title.replace(/\[(?=[^[\]]*\]\()|\](?=\()/g, "\\$&") },
    locations: locationsOf(config, finding),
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
    .filter(
      ({ item, citation }) => repositoryOf(config, item) === repository && !isShortName(repository, citation.path),
    )
    .map(({ citation: { path, start, end } }) => ({
      physicalLocation: {
        artifactLocation: { uri: encodePath(toRepositoryPath(repository, path)), uriBaseId: "%SRCROOT%" },
        region: start === undefined ? undefined : { startLine: start, endLine: end },
      },
    }));
}
