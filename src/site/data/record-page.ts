import type { EvidenceKind } from "../../../schema/evidence.ts";
import { type CatalogueRecord, type Evidence, findRecord } from "../../catalogue/model/model.ts";
import { RELATION_LABELS, type RelationType } from "../../catalogue/model/relations.ts";
import type { Site } from "../site.ts";

/** In reading order: where it is, what shows it, what is only reasoned, and what is right. */
export const EVIDENCE_GROUPS: Record<EvidenceKind, { title: string; meaning: string }> = {
  source: { title: "Defect sites", meaning: "where the code is wrong" },
  conformance: { title: "Conformance", meaning: "what the test suite shows" },
  live: { title: "Observed live", meaning: "seen on a running system" },
  consumer: { title: "In a consumer", meaning: "code outside this repository" },
  inferred: { title: "Inferred", meaning: "reasoned, not observed" },
  contrast: { title: "Contrast", meaning: "code that is right" },
  severity: { title: "Severity", meaning: "why it is rated so" },
  related: { title: "Related", meaning: "what else bears on it" },
  note: { title: "Notes", meaning: "further context" },
};

export interface EvidenceGroup {
  kind: EvidenceKind;
  title: string;
  meaning: string;
  items: Evidence[];
}

export function groupEvidence({ evidence, type }: CatalogueRecord): EvidenceGroup[] {
  return (Object.keys(EVIDENCE_GROUPS) as EvidenceKind[])
    .map((kind) => ({
      kind,
      ...(type === "decision" && kind === "source"
        ? { title: "Code", meaning: "where it applies" }
        : EVIDENCE_GROUPS[kind]),
      items: evidence.filter((item) => item.kind === kind),
    }))
    .filter(({ items }) => items.length > 0);
}

/** Keeps a page small when thousands of records name one. */
const MOST_LISTED = 50;

export interface LinkGroup {
  title: string;
  records: CatalogueRecord[];
  more: number;
}

/** Relations by type, then the records that only prose connects. Each record is listed once on each side. */
export function groupLinks({ catalogue }: Site, record: CatalogueRecord): LinkGroup[] {
  const related = new Set(record.relations.map(({ id }) => id));
  const groups: [string, string[]][] = [
    ...Object.entries(RELATION_LABELS).map(([type, title]): [string, string[]] => [
      title,
      relatedBy(record, type as RelationType),
    ]),
    ["Mentions", record.links.filter((id) => !related.has(id))],
    ["Mentioned by", record.backlinks.filter((id) => !related.has(id))],
  ];
  return groups
    .filter(([, ids]) => ids.length > 0)
    .map(([title, ids]) => ({
      title,
      records: ids.slice(0, MOST_LISTED).flatMap((id) => findRecord(catalogue, id) ?? []),
      more: Math.max(0, ids.length - MOST_LISTED),
    }));
}

function relatedBy({ relations }: CatalogueRecord, type: RelationType): string[] {
  return relations.filter((relation) => relation.type === type).map(({ id }) => id);
}

export interface Onward {
  heading: string;
  records: CatalogueRecord[];
}

/** What a reader must know before the rest: this record is no longer in force, and which one is. */
export function onwardFrom({ catalogue }: Site, record: CatalogueRecord): Onward | undefined {
  for (const type of ["duplicateOf", "supersededBy"] as const) {
    const records = relatedBy(record, type).flatMap((id) => findRecord(catalogue, id) ?? []);
    if (records.length > 0) return { heading: RELATION_LABELS[type], records };
  }
  const isRetired = ["withdrawn", "superseded", "deprecated", "rejected"].includes(record.status);
  return isRetired ? { heading: `This ${record.type} is ${record.status}.`, records: [] } : undefined;
}
