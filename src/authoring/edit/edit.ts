/** A change to a record as `set`, `new` and `apply` ask for it, and what comes of it. */

import type { FieldName } from "../../../schema/fields.ts";
import type { Value } from "../../../schema/meeting.ts";
import { spellOut, UsageError, type Wording } from "../../base/text/errors.ts";
import { isSameData } from "../../base/yaml/diff.ts";
import { valueAt } from "../../base/yaml/edit.ts";
import type { FileChange } from "../../catalogue/write/write.ts";

/** A record's frontmatter, while it is being edited. */
export type Fields = Record<string, unknown>;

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
  /** Null for an absent field. */
  from: unknown;
  to: unknown;
}

export interface SetPlan {
  changes: FieldChange[];
  files: FileChange[];
}

/** Where two plans write one file, the later one holds. */
export function joinPlans(plans: readonly SetPlan[]): SetPlan {
  const files = new Map(plans.flatMap((plan) => plan.files).map((file) => [file.path, file]));
  return { changes: plans.flatMap(({ changes }) => changes), files: [...files.values()] };
}

/** A change to a mapping, as one for each key that differs. */
export function itemise({ id, field, ...values }: FieldChange): FieldChange[] {
  return Object.keys({ ...(values.to as object), ...(values.from as object) }).flatMap((key) => {
    const [from, to] = [values.from, values.to].map((mapping) => valueAt(mapping, [key]) ?? null);
    return isSameData(from, to) ? [] : { id, field: field ? `${field}.${key}` : key, from, to };
  });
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
