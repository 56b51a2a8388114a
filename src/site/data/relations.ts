/** A record's relations, named for the effect that they really have. */
import { supersededBy } from "../../catalogue/model/decisions.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Catalogue, type CatalogueRecord, type Decision, findRecord } from "../../catalogue/model/model.ts";
import { RELATION_LABELS, type RelationType } from "../../catalogue/model/relations.ts";

/** Why a decision doesn't change the one that it names: it may yet be accepted, or it won't be. */
type Unadopted = "proposed" | "dropped";

const LABELS_WITHOUT_EFFECT: Partial<Record<RelationType, Record<Unadopted, string>>> = {
  supersededBy: { proposed: "Proposed replacement", dropped: "Replacement not adopted" },
  supersedes: { proposed: "Would supersede", dropped: "Would have superseded" },
  amendedBy: { proposed: "Proposed amendment", dropped: "Amendment not adopted" },
  amends: { proposed: "Would amend", dropped: "Would have amended" },
};

interface LabelledRelation {
  type: RelationType;
  other: CatalogueRecord;
  unadopted?: Unadopted;
  label: string;
}

/** In the order of their types. */
export function relationsOf(catalogue: Catalogue, record: CatalogueRecord): LabelledRelation[] {
  const byType = groupBy(record.relations, ({ type }) => type);
  return (Object.keys(RELATION_LABELS) as RelationType[])
    .flatMap((type) => byType.get(type) ?? [])
    .flatMap(({ type, id }) => {
      const other = findRecord(catalogue, id);
      if (!other) return [];
      const unadopted = whyUnadopted(catalogue, record, type, other);
      const label = (unadopted && LABELS_WITHOUT_EFFECT[type]?.[unadopted]) ?? RELATION_LABELS[type];
      return { type, other, unadopted, label };
    });
}

function whyUnadopted(
  catalogue: Catalogue,
  record: CatalogueRecord,
  type: RelationType,
  other: CatalogueRecord,
): Unadopted | undefined {
  if (!LABELS_WITHOUT_EFFECT[type] || record.type !== "decision" || other.type !== "decision") return undefined;
  const [older, newer] = type === "supersedes" || type === "amends" ? [other, record] : [record, other];
  const status = newer.status.toLowerCase();
  if (status === "proposed") return "proposed";
  const isAmendment = type === "amends" || type === "amendedBy";
  const hasEffect = isAmendment ? status !== "rejected" : supersededBy(catalogue, older).includes(newer);
  return hasEffect ? undefined : "dropped";
}

/** The decisions one step away, then those two steps away, and so on. */
export function chainFrom(start: Decision, next: (decision: Decision) => Decision[]): Decision[][] {
  const seen = new Set([start]);
  const steps = [[start]];
  for (const step of steps) {
    const further = [...new Set(step.flatMap(next))].filter((each) => !seen.has(each));
    for (const each of further) seen.add(each);
    if (further.length > 0) steps.push(further);
  }
  return steps.slice(1);
}
