/** A meeting's choice as a list of single changes, to compare and to put in words. */
import { fieldPhrase, isPerRuntime } from "../../../schema/fields.ts";
import type { Choice, RecordedChange, Value } from "../../../schema/meeting.ts";

/** A finding, as a whole or on one runtime. */
export type Subject = Pick<Choice, "id" | "runtime">;

/** These stand where a field's name does, in the minutes and in the result of `apply`. */
export const ACTIONS = ["split", "verify", "merge"];

/** What is true of a finding on one runtime is true of the finding. */
const TRUE_ON_ALL = ["verify", "verifiedOn", "verification", "reviewed", "related", "causedBy"];

/** Whether a finding has it only once, as its severity, so that one runtime gets its own only by a split. */
export function needsSplit(field: string): boolean {
  return field !== "split" && !isPerRuntime(field) && !TRUE_ON_ALL.includes(field);
}

export function listChanges({ set = {}, split, verify, merge }: Choice): RecordedChange[] {
  const changes: RecordedChange[] = Object.entries(set).map(([field, { from, to }]) => ({ field, from, to }));
  if (split) changes.unshift({ field: "split", to: split.title });
  if (verify) changes.push({ field: "verify" });
  if (merge) changes.push({ field: "merge", to: merge.into });
  return changes;
}

export function hasContent(choice: Choice): boolean {
  return Boolean(choice.note) || listChanges(choice).length > 0;
}

export function isSameSubject(a: Subject, b: Subject): boolean {
  return a.id === b.id && a.runtime === b.runtime;
}

/** Null, empty text or an empty list. */
export function isAbsent(value: unknown): boolean {
  return [value ?? []].flat().every((item) => item === "");
}

export function withoutAbsent<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isAbsent(value))) as Fields;
}

/** All absent values are the same, one item equals a list of it, and a list has no order. */
export function isSameValue(a: unknown, b: unknown): boolean {
  const itemsOf = (value: unknown): string[] => [value ?? []].flat().map(String).filter(Boolean).sort();
  return JSON.stringify(itemsOf(a)) === JSON.stringify(itemsOf(b));
}

export function showValue(value: Value | undefined): string {
  return isAbsent(value) ? "none" : [value].flat().join(", ");
}

/** `severity: S1 → S3`, `merge into QU-03`. The values in it are users' text. */
export function describeChosen({ field, from, to, created }: RecordedChange): string {
  const chosen = showValue(to);
  if (field === "split") return created ? `split off as ${created}: ${chosen}` : `split off: ${chosen}`;
  if (field === "verify") return "verified, still there";
  if (field === "merge") return `merge into ${chosen}`;

  const label = fieldPhrase(field);
  if (isSameValue(from, to)) return `${label} stays ${chosen}`;
  if (isAbsent(to)) return field === "deferUntil" ? "no longer deferred" : `${label} removed`;
  if (field === "reviewed") return "reviewed";
  if (field === "deferUntil") return `deferred until ${chosen}`;
  if (isAbsent(from) || field === "resolution") return `${label}: ${chosen}`;
  const added = Array.isArray(to) && Array.isArray(from) ? to.filter((item) => !from.includes(item)) : [];
  const isOnlyAdding = isSameValue([from, added].flat(), to);
  return isOnlyAdding ? `${label}: ${showValue(added)} added` : `${label}: ${showValue(from)} → ${chosen}`;
}

/** The same with what came of it. */
export function describeRecorded(change: RecordedChange): string {
  const words = describeChosen(change);
  if (change.notApplied) return `Not applied: ${words}. ${change.notApplied}`;
  if (change.alreadySo) return `${words} (already so)`;
  return change.effects ? `${words} (${change.effects.join("; ")})` : words;
}

/** The same for a change that `apply` lists among its conflicts, or as withheld. */
export function describeRefused(change: { field: string; expected: Value; to: Value; reason: string }): string {
  return describeRecorded({ ...change, from: change.expected, notApplied: change.reason });
}

/** `QU-07`, or `QU-07 on temporal`. */
export function describeSubject({ id, runtime }: Subject): string {
  return runtime ? `${id} on ${runtime}` : id;
}
