/** Holds edits of whole fields against a catalogue's schema. */
import type { z } from "zod";
import type { Config } from "../../../schema/config.ts";
import { fieldNames, findField, isList, type RecordType } from "../../../schema/fields.ts";
import { recordSchema } from "../../../schema/record.ts";
import { didYouMean, fold, oneOf } from "../../../schema/wording.ts";
import type { Wording } from "../../base/text/errors.ts";
import { isSameData } from "../../base/yaml/diff.ts";
import { today } from "../../catalogue/history/today.ts";
import { explainIssues } from "../../catalogue/load/issues.ts";
import { type Code, resolveRevision } from "../evidence/code.ts";
import { bothGiven, type Edit, editError, SIGNS } from "./edit.ts";

export interface ValidEdit extends Pick<Edit, "operator"> {
  path: [field: string] | [field: "extra", name: string];
  /** In the clean form, and always a list for `add` and `remove`. Undefined removes the field. */
  value: unknown;
  /** Reads what a file holds for this field into the clean form, or gives undefined if that is not valid. */
  read: (typed: unknown) => unknown;
}

/** The fields that are not edited whole, and what to do instead. */
const INSTEAD: Record<string, Wording> = {
  id: "An id changes with `findings renumber`, which also follows its mentions.",
  byRuntime: (spell) =>
    `Name the runtime with ${spell("runtime")}, as in \`${spell("runtime", "temporal")} status=fixed\`.`,
  extra: "Name one of your own fields, as in extra.ticket=OPS-12.",
};

export function settableFields(type: RecordType): ReturnType<typeof fieldNames> {
  return fieldNames(type).filter((name) => !INSTEAD[name]);
}

export function notAField(name: string, type: RecordType): string {
  const known = settableFields(type);
  return `"${name}" is not a field of a ${type}.${didYouMean(name, known) || ` Use ${oneOf([...known, "extra.NAME"])}.`}`;
}

/** `commit=HEAD` as `commit=HASH`. Any other edit stays as it is. */
export function withCommitResolved(code: Code, edit: Edit): Edit {
  const { field, operator, value } = edit;
  const setsCommit = field === "commit" && operator === "set" && value;
  return setsCommit ? { ...edit, value: resolveRevision(code, String(value)) } : edit;
}

/** With `asOverrides`, any field may be removed, since the record's own then holds. */
export function validateEdits(
  config: Config,
  type: RecordType,
  edits: readonly Edit[],
  asOverrides = false,
): ValidEdit[] {
  const schemas: Record<string, z.ZodType> = recordSchema(type, config).out.shape;
  const earlier = new Map<string, { edit: Edit; value: unknown }>();
  return edits.map((edit) => {
    const valid = validateEdit(edit, type, schemas[edit.field], asOverrides);
    const { path, operator, value } = valid;
    // In `owner=a owner=b` or `tags+=a tags=b`, the first would be lost without a word.
    const lost = operator === "set" && earlier.get(path.join("."));
    if (lost && !isSameData(lost.value, value)) throw bothGiven(lost.edit, edit);
    if (operator !== "remove" && value !== undefined) earlier.set(path.join("."), { edit, value });
    return valid;
  });
}

function validateEdit(edit: Edit, type: RecordType, schema: z.ZodType | undefined, asOverride: boolean): ValidEdit {
  const { field, item, key, operator } = edit;
  const value = edit.value === "" ? undefined : edit.value;
  const refuse = (problem: Wording): never => {
    throw editError(edit, problem);
  };
  if (operator !== "set" && value === undefined) refuse(`Name the item after ${SIGNS[operator]}.`);
  if (field === "extra" && key)
    return { path: [field, key], operator, value: operator === "set" ? value : [value].flat(), read: (typed) => typed };
  if (item) refuse("One item is changed with `set`, as in evidence.2=TEXT or evidence.2.commit=HEAD.");
  if (!schema) return refuse(notAField(field, type));
  if (INSTEAD[field]) refuse(INSTEAD[field]);
  if (operator !== "set" && !isList(field)) refuse(`"${field}" is not a list. Use ${field}=VALUE.`);

  const read = (typed: unknown): unknown => schema.safeParse(typed).data;
  const { kind, required } = findField(field) ?? {};
  if (value === undefined) {
    if (required && !asOverride) refuse(`Every ${type} has a ${field}, so it can't be removed.`);
    return { path: [field], operator, value, read };
  }
  const isToday = kind === "date" && fold(String(value)) === "today";
  const { data, error } = schema.safeParse(isToday ? today() : value, { reportInput: true });
  if (error) refuse(explainIssues(error.issues)[0]?.message ?? "This value is not valid.");
  if (operator !== "set" && !Array.isArray(data)) refuse(`Use ${field}=${value}.`);
  return { path: [field], operator, value: data, read };
}
