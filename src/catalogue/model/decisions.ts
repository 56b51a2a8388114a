/** Which decisions replace which, and which are in force. */
import { type Catalogue, type CatalogueRecord, type Decision, findRecord } from "./model.ts";

type Decisions = Pick<Catalogue, "config" | "index">;

const hasStatus = (decision: Decision, ...names: string[]): boolean => names.includes(decision.status.toLowerCase());

/** The catalogue's spelling of one of the usual statuses. A team with its own words may lack it. */
export function decisionStatusNamed({ config }: Decisions, name: "accepted" | "superseded"): string | undefined {
  return config.decisionStatuses.find((term) => term.name.toLowerCase() === name)?.name;
}

/** The decisions at the other end of a record's relations of one type, whatever their status. */
export function relatedDecisions(
  catalogue: Decisions,
  record: CatalogueRecord,
  type: "supersedes" | "supersededBy",
): Decision[] {
  return record.relations
    .filter((relation) => relation.type === type)
    .map(({ id }) => findRecord(catalogue, id))
    .filter((other): other is Decision => other?.type === "decision");
}

/** The decisions that really replace this one. A proposal doesn't until it is accepted, and a rejected one never does. */
export function supersededBy(catalogue: Decisions, decision: Decision): Decision[] {
  return relatedDecisions(catalogue, decision, "supersededBy").filter((newer) => {
    if (hasStatus(newer, "proposed", "rejected")) return false;
    return hasStatus(decision, "superseded") || wasAccepted(catalogue, newer);
  });
}

/** Whether it is accepted, or was until an accepted decision replaced it. */
function wasAccepted(catalogue: Decisions, decision: Decision): boolean {
  if (!decisionStatusNamed(catalogue, "accepted")) return true;
  const line = new Set([decision]);
  for (const each of line) {
    if (hasStatus(each, "accepted")) return true;
    if (hasStatus(each, "superseded"))
      for (const newer of relatedDecisions(catalogue, each, "supersededBy")) line.add(newer);
  }
  return false;
}

/** Its own status, unless that still says `accepted` of a decision that has been replaced. */
export function decisionStatus(catalogue: Decisions, decision: Decision): string {
  if (!hasStatus(decision, "accepted") || supersededBy(catalogue, decision).length === 0) return decision.status;
  return decisionStatusNamed(catalogue, "superseded") ?? "superseded";
}

/** Undefined in a catalogue that has no status `accepted`, where nothing says which of its own words means that. */
export function isInForce(catalogue: Decisions, decision: Decision): boolean | undefined {
  if (!decisionStatusNamed(catalogue, "accepted")) return undefined;
  return hasStatus(decision, "accepted") && supersededBy(catalogue, decision).length === 0;
}
