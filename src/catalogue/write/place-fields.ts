/**
 * Where a field that a record lacks is written. To git, edits of neighbouring lines conflict, and a host's merge button
 * runs no merge driver. So fields that different people set go to different places, and not all to the end.
 */
import { fieldNames, findField } from "../../../schema/fields.ts";
import { isMapping } from "../../../schema/values.ts";
import { fold } from "../../../schema/wording.ts";
import type { Arrange } from "../../base/yaml/edit.ts";

type Mapping = Record<string, unknown>;

export const placeNewFields: Arrange = (edited, old) => {
  if (!isMapping(edited) || !isMapping(old) || edited.type === "meeting") return edited;
  const names: string[] = fieldNames(fold(String(edited.type)) === "decision" ? "decision" : "finding");
  // After the field that the table names, or else after the nearest one above it that the record has.
  const fields = insertNewKeys(edited, old, (name, keys) => {
    const anchor = findField(name)?.after ?? name;
    const above = names.slice(0, names.indexOf(anchor) + 1).filter((each) => !findField(each)?.after);
    const neighbour = above.findLast((each) => keys.includes(each));
    if (!neighbour) return keys.length;
    const next = keys.findIndex((each, index) => index > keys.indexOf(neighbour) && Object.hasOwn(old, each));
    return next < 0 ? keys.length : next;
  });
  for (const name of ["byRuntime", "extra"]) {
    const [next, before] = [edited[name], old[name]];
    if (isMapping(next) && isMapping(before)) fields[name] = insertNewKeys(next, before, alphabeticalPlace);
  }
  return fields;
};

/** Before the first that comes later in the alphabet. */
export function alphabeticalPlace(name: unknown, others: readonly unknown[]): number {
  const later = others.findIndex((other) => String(other) > String(name));
  return later < 0 ? others.length : later;
}

function insertNewKeys(edited: Mapping, old: Mapping, placeOf: (key: string, keys: string[]) => number): Mapping {
  const keys = Object.keys(old).filter((key) => Object.hasOwn(edited, key));
  for (const key of Object.keys(edited)) if (!Object.hasOwn(old, key)) keys.splice(placeOf(key, keys), 0, key);
  return Object.fromEntries(keys.map((key) => [key, edited[key]]));
}
