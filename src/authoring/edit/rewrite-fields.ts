import { compactEvidence, type EvidenceFields } from "../../../schema/evidence.ts";
import type { RecordFields } from "../../../schema/record.ts";
import { isMapping } from "../../../schema/values.ts";
import { isSameData } from "../../base/yaml/diff.ts";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { typedFields } from "../../catalogue/query/find.ts";
import { editRecord } from "../../catalogue/write/edit-record.ts";
import type { FieldChange, SetPlan } from "./edit.ts";

/** Gives a record these values, which are in the clean form. A field that has its value keeps its spelling. */
export function rewriteFields(record: CatalogueRecord, wanted: Partial<RecordFields>): SetPlan {
  const present: Record<string, unknown> = record.fields;
  const typed = typedFields(record);
  const changes = Object.entries(wanted)
    .filter(([field, value]) => !isSameData(present[field], value))
    .map(([field, value]): FieldChange => {
      const to = field === "evidence" ? asTyped(record, typed.evidence, value as EvidenceFields[]) : value;
      const isEmpty = (Array.isArray(to) || isMapping(to)) && Object.keys(to).length === 0 && field !== "runtimes";
      return { id: record.id, field, from: typed[field] ?? null, to: isEmpty ? null : (to ?? null) };
    });
  const edits = changes.map(({ field, to }) => ({ path: [field], value: to ?? undefined }));
  return { changes, files: edits.length > 0 ? [editRecord(record, edits)] : [] };
}

/** An item that the record already has stays in the form that it was typed in. */
function asTyped({ fields }: CatalogueRecord, typed: unknown, items: EvidenceFields[]): unknown[] {
  const forms = new Map(fields.evidence.map((item, index) => [JSON.stringify(item), [typed].flat()[index]]));
  return items.map((item) => forms.get(JSON.stringify(item)) ?? JSON.parse(JSON.stringify(compactEvidence(item))));
}
