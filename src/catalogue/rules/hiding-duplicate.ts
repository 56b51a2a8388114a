import { defectSites } from "../model/evidence.ts";
import { type Catalogue, duplicateChain, type Finding, findRecord } from "../model/model.ts";
import { testsOf } from "../model/placement.ts";
import { runtimeNames } from "../model/runtimes.ts";
import { isOpenAnywhere, severityRank } from "../model/status.ts";
import type { Rule } from "./rule.ts";

const duplicate = { status: "withdrawn", duplicateOf: "QU-1", severity: "S1" };

export const hidingDuplicate: Rule = {
  name: "hiding-duplicate",
  level: "warning",
  reason:
    "A duplicate leaves every count, and with it any higher severity, runtime, test or defect site that only it has.",
  bad: { "QU-1.md": { severity: "S3" }, "QU-2.md": duplicate },
  good: { "QU-1.md": { severity: "S1" }, "QU-2.md": duplicate },
  needs: ["severity", "runtimes"],
  checkFinding(finding, catalogue) {
    const survivor = duplicateChain(catalogue, finding).at(-1);
    // Other rules report a chain that is broken or runs in a cycle.
    if (!survivor || survivor.duplicateOf || survivor.invalid.length > 0) return [];
    const hidden = hiddenBy(catalogue, finding, survivor);
    const message = `${survivor.id} lacks what its duplicate ${finding.id} has: ${hidden.join("; ")}. Run \`findings merge ${finding.id} --into ${survivor.id}\`.`;
    return hidden.length > 0 ? [{ field: ["duplicateOf"], message }] : [];
  },
};

function hiddenBy(catalogue: Catalogue, duplicate: Finding, survivor: Finding): string[] {
  const { config, runtimes } = catalogue;
  // What was split off the survivor is still tracked.
  const parts = survivor.relations.flatMap(({ type, id }) => (type === "splitInto" ? [findRecord(catalogue, id)] : []));
  const trackers = [survivor, ...parts.filter((part) => part?.type === "finding")];
  const missing = (noun: string, valuesOf: (finding: Finding) => string[]): string[] => {
    const tracked = new Set(trackers.flatMap(valuesOf));
    const values = [...new Set(valuesOf(duplicate))].filter((value) => !tracked.has(value));
    return values.length > 0 ? [`${noun} ${values.join(", ")}`] : [];
  };

  const isShared = survivor.fields.runtimes?.length === 0;
  const hiddenRuntimes = isShared ? [] : missing("the runtime", (finding) => runtimeNames(finding, runtimes));
  // Once it is closed, only a runtime that the fix never reached still matters.
  if (!isOpenAnywhere(config, survivor)) return hiddenRuntimes;

  const isWorse = severityRank(config, duplicate.severity) < severityRank(config, survivor.severity);
  return [
    ...(isWorse ? [`the severity ${duplicate.severity}`] : []),
    ...hiddenRuntimes,
    ...missing("the test", testsOf),
    // Files are compared and not lines, since `drift --fix` re-points only the survivor's.
    ...missing("evidence in", (finding) => defectSites(finding).map(({ citation }) => citation.path)),
  ];
}
