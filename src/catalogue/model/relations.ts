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

/** The relations that a record writes itself, with the ids as typed. */
export function statedRelations(fields: RecordFields): Relation<RelationField>[] {
  const stated: Partial<Record<RelationField, string | string[]>> = fields;
  const types = RELATION_FIELDS.filter((type) => stated[type]?.length);
  return types.flatMap((type) => [stated[type] ?? []].flat().map((id) => ({ type, id })));
}
