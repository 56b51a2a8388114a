/** A change to a record as `set`, `new` and `apply` ask for it, and what comes of it. */

import type { FieldName } from "../../../schema/fields.ts";
import type { Value } from "../../../schema/meeting.ts";
import { spellOut, UsageError, type Wording } from "../../base/text/errors.ts";
import type { FileChange } from "../../catalogue/write/write.ts";

export type EditableField = FieldName | "body";

export interface Edit {
  field: EditableField;
  /** One evidence item, by its number or its anchor. */
  item?: string;
  /** A name within `extra`, or a field of the evidence item. */
  key?: string;
  /** `add` and `remove` take a list's items, and `add` also a paragraph for the body. */
  operator: "set" | "add" | "remove";
  /** In any form that a file may hold. Setting no value removes the field. */
  value?: NonNullable<Value>;
  /** How its author spelt it, for messages. */
  typed?: string;
}

export interface FieldChange {
  id: string;
  field: string;
  runtime?: string;
  /** As the file has them. Null for an absent field. */
  from: unknown;
  to: unknown;
}

export interface SetPlan {
  changes: FieldChange[];
  files: FileChange[];
}

export const SIGNS = { set: "=", add: "+=", remove: "-=" } as const;

/** The edits that set these fields. An undefined one is left as it is. */
export function editsSetting(values: Partial<Record<EditableField, Edit["value"]>>): Edit[] {
  return Object.entries(values).flatMap(([field, value]) =>
    value === undefined ? [] : [{ field: field as EditableField, operator: "set", value }],
  );
}

function formatEdit({ field, item, key, operator, value = "", typed }: Edit): string {
  return typed ?? `${[field, item, key].filter(Boolean).join(".")}${SIGNS[operator]}${value}`;
}

export function editError(edit: Edit, problem: Wording): UsageError {
  return new UsageError((spell) => `${formatEdit(edit)}: ${spellOut(problem, spell)}`);
}

export function bothGiven(first: Edit, second: Edit): UsageError {
  return new UsageError(
    `Both ${formatEdit(first)} and ${formatEdit(second)} were given, and only one can hold. Leave one out.`,
  );
}
