import type { EvidenceFields } from "../../../schema/evidence.ts";
import { count } from "../../../schema/wording.ts";
import type { FieldChange } from "../../authoring/edit/edit.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import type { Note } from "../define.ts";
import { diagnosticsNote } from "./diagnostics.ts";
import { columns, paint } from "./style.ts";

export interface Changed {
  changes: FieldChange[];
  /** Those that the change brought. */
  warnings: Diagnostic[];
  /** What it leaves to do. */
  advice: string[];
}

export function changeNotes({ changes, warnings, advice }: Changed, summary: string): Note[] {
  return [diagnosticsNote(warnings), changes.length > 0 ? summary : "Nothing to change.", ...advice];
}

/** A line for each: the record, the field, and its old and new value. */
export function changesText({ changes }: Changed): string {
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
