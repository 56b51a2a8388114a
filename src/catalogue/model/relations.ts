import { type FIELDS, fieldsWith } from "../../../schema/fields.ts";
import type { RecordFields } from "../../../schema/record.ts";

/** `related` says the least, so it comes last. */
const RELATION_FIELDS = fieldsWith("inverse").sort((a, b) => Number(a === "related") - Number(b === "related"));

/** A field that states a relation. The other side is derived from it. */
export type RelationField = (typeof RELATION_FIELDS)[number];
export type RelationType = RelationField | (typeof FIELDS)[RelationField]["inverse"];

export interface Relation<Type extends RelationType = RelationType> {
  type: Type;
  id: string;
}

export const RELATION_LABELS: Record<RelationType, string> = {
  duplicateOf: "Duplicate of",
  duplicatedBy: "Duplicated by",
  supersededBy: "Superseded by",
  supersedes: "Supersedes",
  amendedBy: "Amended by",
  amends: "Amends",
  blockedBy: "Blocked by",
  blocks: "Blocks",
  causedBy: "Caused by",
  causes: "Causes",
  splitFrom: "Split from",
  splitInto: "Split into",
  related: "Related",
};

/** The ids that a record writes in one field, as typed. */
export function statedIds(fields: RecordFields, type: RelationField): string[] {
  const stated = (fields as Partial<Record<RelationField, string | string[]>>)[type] || [];
  return typeof stated === "string" ? [stated] : stated;
}

export function statedRelations(fields: RecordFields): Relation<RelationField>[] {
  const relations: Relation<RelationField>[] = [];
  for (const type of RELATION_FIELDS) for (const id of statedIds(fields, type)) relations.push({ type, id });
  return relations;
}
