import type { EvidenceFields } from "../../../schema/evidence.ts";
import { count } from "../../../schema/wording.ts";
import type { FieldChange } from "../../authoring/edit.ts";
import { columns, paint } from "../terminal.ts";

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
