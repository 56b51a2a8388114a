import type { RecordFields } from "../../../schema/record.ts";

/** Each field that states a relation, and the name of the side that is derived from it. */
export const INVERSES = {
  duplicateOf: "duplicatedBy",
  supersedes: "supersededBy",
  amends: "amendedBy",
  blockedBy: "blocks",
  splitFrom: "splitInto",
  related: "related",
} as const;

export type RelationField = keyof typeof INVERSES;
export type RelationType = RelationField | (typeof INVERSES)[RelationField];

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
  splitFrom: "Split from",
  splitInto: "Split into",
  related: "Related",
};

/** The relations that a record writes itself, with the ids as typed. */
export function statedRelations(fields: RecordFields): Relation<RelationField>[] {
  const stated: Partial<Record<RelationField, string | string[]>> = fields;
  return (Object.keys(INVERSES) as RelationField[])
    .filter((type) => stated[type]?.length)
    .flatMap((type) => [stated[type] ?? []].flat().map((id) => ({ type, id })));
}
