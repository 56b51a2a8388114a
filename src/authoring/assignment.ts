/** `KEY=VALUE`, `KEY+=VALUE` and `KEY-=VALUE`, as `set` and `new` take them. */
import type { z } from "zod";
import type { Config } from "../../schema/config.ts";
import { decisionSchema, findingSchema } from "../../schema/record.ts";
import { didYouMean, fold, oneOf } from "../../schema/wording.ts";
import { UsageError } from "../base/text/errors.ts";
import { isSameData } from "../base/yaml/diff.ts";
import { today } from "../catalogue/history/today.ts";
import { explainIssues } from "../catalogue/load/issues.ts";
import type { CatalogueRecord } from "../catalogue/model/model.ts";

export interface Assignment {
  /** The field as the schema spells it, and for `extra`, the name within it. */
  path: [field: string] | [field: "extra", name: string];
  operator: "=" | "+=" | "-=";
  /** In the clean form, and always a list after `+=` or `-=`. Undefined removes the field. */
  value: unknown;
  /** Reads what a file holds for this field into the clean form, or gives undefined if that is not valid. */
  read: (typed: unknown) => unknown;
}

const ASSIGNMENT = /^([^=]*?)\s*([+-]?=)(.*)$/s;
const DATES = ["opened", "reviewed", "verifiedOn", "deferUntil", "date"];
const FIXED_FIELDS: Record<string, string> = {
  id: "An id changes with `findings renumber`, which also follows its mentions.",
  type: "A finding can't become a decision, nor the reverse. Start another record with `findings new`.",
  byRuntime: "Name the runtime with --runtime, as in `--runtime temporal status=fixed`.",
};

export function isAssignment(argument: string): boolean {
  return argument.includes("=");
}

/** With `asOverrides`, any field may be removed, since the record's own then holds. */
export function readAssignments(
  config: Config,
  type: CatalogueRecord["type"],
  typed: readonly string[],
  asOverrides = false,
): Assignment[] {
  const fields: Record<string, z.ZodType> = (type === "finding" ? findingSchema : decisionSchema)(config).out.shape;
  const assignments = typed.map((argument): Assignment => {
    const [, key = "", sign, text = ""] = ASSIGNMENT.exec(argument) ?? [];
    if (!key) throw new UsageError(`"${argument}" is not KEY=VALUE. Put a value with spaces in quotes.`);
    const operator = sign as Assignment["operator"];
    const refuse = (problem: string): never => {
      throw new UsageError(`${key}${operator}${text}: ${problem}`);
    };
    if (operator !== "=" && !text.trim()) refuse(`Name the item after ${operator}.`);

    const [, name] = /^extra\.(.+)/is.exec(key) ?? [];
    if (name) return extraAssignment(name, operator, text.trim());

    const field = fieldNamed(Object.keys(fields), key, type, refuse);
    const schema = fields[field] as z.ZodType;
    const read = (value: unknown): unknown => schema.safeParse(value).data;
    if (operator !== "=" && !Array.isArray(read([]))) refuse(`"${field}" is not a list. Use ${field}=VALUE.`);
    if (!text.trim()) {
      if (!asOverrides && !schema.safeParse(undefined).success)
        refuse(`Every ${type} has a ${field}, so it can't be removed.`);
      return { path: [field], operator, value: undefined, read };
    }

    const result = schema.safeParse(readValue(field, text.trim(), read), { reportInput: true });
    if (result.error) refuse(explainIssues(result.error.issues)[0]?.message ?? "This value is not valid.");
    if (operator !== "=" && !Array.isArray(result.data)) refuse(`Use ${field}=${text}.`);
    return { path: [field], operator, value: result.data, read };
  });
  refuseOverwrites(assignments, typed);
  return assignments;
}

/** In `owner=a owner=b` or `tags+=a tags=b`, the first would be lost without a word. */
function refuseOverwrites(assignments: readonly Assignment[], typed: readonly string[]): void {
  const latest = new Map<string, number>();
  for (const [index, { path, operator, value }] of assignments.entries()) {
    const earlier = latest.get(path.join(".")) ?? -1;
    if (operator === "=" && earlier >= 0 && !isSameData(assignments[earlier]?.value, value))
      throw bothGiven(typed[earlier], typed[index]);
    if (operator !== "-=" && value !== undefined) latest.set(path.join("."), index);
  }
}

export function bothGiven(first?: string, second?: string): UsageError {
  return new UsageError(`Both ${first} and ${second} were given, and only one can hold. Leave one out.`);
}

function fieldNamed(known: string[], key: string, type: string, refuse: (problem: string) => never): string {
  const [first = ""] = key.split(".");
  const field = known.find((each) => fold(each) === fold(first));
  if (field && FIXED_FIELDS[field]) refuse(FIXED_FIELDS[field]);
  if (field === "extra") refuse("Name one of your own fields, as in extra.ticket=OPS-12.");
  if (field === "evidence" && first !== key)
    refuse("One item is changed with `set`, as in evidence.2=TEXT or evidence.2.commit=HEAD.");
  if (field && first === key) return field;

  const settable = known.filter((each) => !FIXED_FIELDS[each] && each !== "extra");
  const advice = didYouMean(key, settable) || ` Use ${oneOf([...settable, "extra.NAME"])}.`;
  return refuse(`"${key}" is not a field of a ${type}.${advice}`);
}

/** A value is text, never YAML, so that `!257` and `a: b` need no second layer of quotes. */
function readValue(field: string, text: string, read: Assignment["read"]): unknown {
  if (DATES.includes(field) && fold(text) === "today") return today();
  if (field === "imported" && /^(?:true|false)$/i.test(text)) return fold(text) === "true";
  if (text === "[]" && Array.isArray(read([]))) return [];

  // A list of words may be typed as a file shows it. A test's name may well start with a bracket.
  const inner = /^\[(.*)\]$/s.exec(text)?.[1];
  const isWordList =
    Array.isArray(read([])) && !["evidence", "witnessedBy", "expectedToFail", "provenBy"].includes(field);
  return inner !== undefined && isWordList ? inner : text;
}

function extraAssignment(name: string, operator: Assignment["operator"], text: string): Assignment {
  const value = operator === "=" ? text || undefined : [text];
  return { path: ["extra", name], operator, value, read: (typed) => typed };
}
