/** What waits on what: causes and their symptoms, and blockers. */
import { addTo } from "./group.ts";
import { type Catalogue, type CatalogueRecord, duplicateChain, type Finding, findRecord } from "./model.ts";
import { isOpenAnywhere, severityRank } from "./status.ts";

/** The records that a finding names in a field. One that was merged away stands for its survivor. */
function follow(catalogue: Catalogue, finding: Finding, field: "causedBy" | "blockedBy"): CatalogueRecord[] {
  const records = finding[field].flatMap((id) => {
    const named = findRecord(catalogue, id);
    return (named?.type === "finding" && duplicateChain(catalogue, named).at(-1)) || named || [];
  });
  return [...new Set(records)].filter(({ id }) => id !== finding.id);
}

export function findCauses(catalogue: Catalogue, finding: Finding): Finding[] {
  return follow(catalogue, finding, "causedBy").filter((record) => record.type === "finding");
}

/** The open findings and proposed decisions that an open finding waits for. */
function findBlockers(catalogue: Catalogue, finding: Finding): CatalogueRecord[] {
  if (finding.blockedBy.length === 0 || !isOpenAnywhere(catalogue.config, finding)) return [];
  return follow(catalogue, finding, "blockedBy").filter((record) =>
    record.type === "finding" ? isOpenAnywhere(catalogue.config, record) : record.status.toLowerCase() === "proposed",
  );
}

/** Undefined for a finding that nothing blocks. */
export function blockerIds(catalogue: Catalogue, finding: Finding): string[] | undefined {
  const ids = findBlockers(catalogue, finding).map(({ id }) => id);
  return ids.length > 0 ? ids : undefined;
}

/** The other open findings that a fix would reach, through any chain. */
export interface Consequences {
  /** Its symptoms, and theirs. */
  settles: Finding[];
  unblocks: Finding[];
}

export function createConsequenceFinder(catalogue: Catalogue): (finding: Finding) => Consequences {
  const [symptoms, blocked] = [new Map<CatalogueRecord, Finding[]>(), new Map<CatalogueRecord, Finding[]>()];
  for (const finding of catalogue.findings) {
    if (finding.causedBy.length + finding.blockedBy.length === 0 || !isOpenAnywhere(catalogue.config, finding))
      continue;
    for (const cause of findCauses(catalogue, finding)) addTo(symptoms, cause, finding);
    for (const blocker of findBlockers(catalogue, finding)) addTo(blocked, blocker, finding);
  }
  return (finding) => {
    const reached = new Set([finding]);
    for (const each of reached) for (const symptom of symptoms.get(each) ?? []) reached.add(symptom);
    const settled = reached.size;
    for (const each of reached)
      for (const edges of [symptoms, blocked]) for (const next of edges.get(each) ?? []) reached.add(next);
    const all = [...reached];
    return { settles: all.slice(1, settled), unblocks: all.slice(settled) };
  };
}

/** How many of the findings have each severity, the worst first. */
export function countBySeverity({ config }: Catalogue, findings: readonly Finding[]): number[] {
  const counts = Array.from({ length: config.severities.length + 1 }, () => 0);
  for (const { severity } of findings) (counts[severityRank(config, severity)] as number)++;
  return counts;
}

/** `settles 4, unblocks an S1`. Empty if a fix would reach no other finding. */
export function describeConsequences({ config }: Catalogue, { settles, unblocks }: Consequences): string {
  const parts = settles.length > 0 ? [`settles ${settles.length}`] : [];
  if (unblocks.length === 0) return parts.join();
  const rank = ({ severity }: Finding): number => severityRank(config, severity);
  const { severity } = unblocks.reduce((worst, each) => (rank(each) < rank(worst) ? each : worst));
  // These letters are spoken with a vowel first.
  const worst = `${/^(?:[aeiouAEIOU]|[FHLMNRSX](?![a-z]))/.test(severity) ? "an" : "a"} ${severity}`;
  return [...parts, `unblocks ${unblocks.length > 1 ? `${unblocks.length} (the worst ${worst})` : worst}`].join(", ");
}
