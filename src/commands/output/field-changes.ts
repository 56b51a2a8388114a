import type { EvidenceFields } from "../../../schema/evidence.ts";
import { count } from "../../../schema/wording.ts";
import type { FieldChange } from "../../authoring/edit/edit.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import type { Answer } from "../define.ts";
import { brief, diagnosticLine } from "./brief.ts";
import { columns, paint } from "./style.ts";

const LONGEST_VALUE = 80;

export interface Changed {
  changes: FieldChange[];
  /** Those that the change brought. */
  warnings: Diagnostic[];
  /** What it leaves to do. */
  advice: string[];
}

export function countRecords(changes: readonly FieldChange[]): string {
  return count(new Set(changes.map(({ id }) => id)).size, "record");
}

/** What a writing tool did, and what that leaves to do. */
export function changesAnswer({ changes, warnings, advice }: Changed, { dryRun }: { dryRun?: boolean }): Answer {
  if (changes.length === 0) return { items: ["Nothing to change."] };
  return {
    head: [`${dryRun ? "Nothing was written. It would change" : "Changed"} ${countRecords(changes)}.`],
    items: [...warnings.map(diagnosticLine), ...advice, ...changes.map(changeLine)],
  };
}

function changeLine({ id, field, runtime, from, to }: FieldChange): string {
  const shown = (value: unknown): string => {
    if (field === "evidence") return `${[value ?? []].flat().length}`;
    return value === null ? "none" : brief(typeof value === "string" ? value : JSON.stringify(value), LONGEST_VALUE);
  };
  const name = field === "evidence" ? "evidence items" : field;
  return `${id} ${name}${runtime ? ` on ${runtime}` : ""}: ${shown(from)} → ${shown(to)}`;
}

/** A line for each: the record, the field, and its old and new value. */
export function fieldChangesText(changes: readonly FieldChange[]): string {
  return columns(
    changes.map(({ id, field, runtime, from, to }) => [
      paint("bold", id),
      runtime ? `${field} on ${runtime}` : field,
      `${valueText(field, from)} → ${valueText(field, to)}`,
    ]),
  );
}

function valueText(field: string, value: unknown): string {
  if (value === null) return paint("dim", "none");
  if (field === "body") return count(String(value).split("\n").length, "line");
  if (field === "evidence") return count([value].flat().length, "item");
  if (/^evidence\.\d+$/.test(field)) {
    const { kind, text, commit } = value as EvidenceFields;
    return `${kind}: ${text}${commit ? ` (at ${commit})` : ""}`;
  }
  if (Array.isArray(value)) return `[${value.join(", ")}]`;
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
