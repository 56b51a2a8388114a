import { fieldPhrase } from "../../../schema/fields.ts";
import { count, withExceptions } from "../../../schema/wording.ts";
import { type FieldChange, isRepointing, type RecordEdit } from "./changes.ts";
import type { Version } from "./versions.ts";

/** A change in a few plain words, such as `status on temporal: open → fixed`. The values in it are users' text. */
export function describeChange(change: FieldChange): string {
  const { field, from, to } = change;
  if (field === "added" || field === "removed") return field;
  if (field === "id") return `renumbered from ${from} to ${to}`;
  if (field === "body") return "description edited";
  if (field === "extra") return `extra fields edited: ${changedKeys(from, to).join(", ")}`;
  if (isRepointing(change)) return "citations re-pointed";
  if (field === "evidence") return describeEvidence(from as unknown[], to as unknown[]);

  const label = labelOf(change);
  if (isAbsent(from)) return `${label}: ${show(to)}`;
  if (Array.isArray(from) && Array.isArray(to)) return `${label}: ${describeList(from, to)}`;
  return `${label}: ${show(from)} → ${show(to)}`;
}

/** The changes of one edit in words, each once. */
export function describeEdit({ before, after, changes }: RecordEdit): string[] {
  if (after && !before) return [`${after.imported ? "imported" : "added"} as ${describeState(after)}`];
  return [...new Set(changes.map(describeChange))];
}

/** `S1, open`, or `S1, fixed (open on dbos)`. */
export function describeState(version: Version): string {
  if (version.type !== "finding") return version.status;
  const { severity, status, byRuntime } = version;
  const onRuntimes = Object.entries(byRuntime).map(([name, own]): [string, string] => [name, own.status ?? status]);
  return `${severity}, ${withExceptions(status, onRuntimes)}`;
}

function labelOf({ field, runtime }: FieldChange): string {
  const phrase = fieldPhrase(field);
  if (!runtime) return phrase;
  return phrase.includes(" ") ? `on ${runtime}, ${phrase}` : `${phrase} on ${runtime}`;
}

function isAbsent(value: unknown): boolean {
  return value === null || value === "" || (Array.isArray(value) && value.length === 0);
}

function show(value: unknown): string {
  return isAbsent(value) ? "none" : [value].flat().join(", ");
}

function describeList(from: unknown[], to: unknown[]): string {
  const added = to.filter((item) => !from.includes(item));
  const removed = from.filter((item) => !to.includes(item));
  const parts = Object.entries({ added, removed }).filter(([, items]) => items.length > 0);
  return parts.map(([verb, items]) => `${verb} ${show(items)}`).join("; ");
}

function describeEvidence(from: unknown[], to: unknown[]): string {
  const growth = to.length - from.length;
  if (growth === 0) return "evidence edited";
  return `evidence: ${count(Math.abs(growth), "item")} ${growth > 0 ? "added" : "removed"}`;
}

function changedKeys(from: unknown, to: unknown): string[] {
  const [before, after] = [{ ...(from as Record<string, unknown>) }, { ...(to as Record<string, unknown>) }];
  return Object.keys({ ...before, ...after }).filter(
    (key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]),
  );
}
