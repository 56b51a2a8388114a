/** From a record's new data to its new text. Every command plans on clean values, and this keeps what people typed. */
import { compactEvidence, type EvidenceFields } from "../../../schema/evidence.ts";
import type { RecordFields } from "../../../schema/record.ts";
import { isMapping } from "../../../schema/values.ts";
import { CatalogueError } from "../../base/text/errors.ts";
import { fingerprint, isSameData } from "../../base/yaml/diff.ts";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { typedFields } from "../../catalogue/query/find.ts";
import { editRecord } from "../../catalogue/write/edit-record.ts";
import type { FieldChange, Fields, SetPlan } from "./edit.ts";

/** As the schema reads them, but an invalid field stays as it is typed: its placeholder must never be written back. */
export function editableFields(record: CatalogueRecord): Fields {
  return { ...record.fields, ...Object.fromEntries(record.invalid.map((name) => [name, typedFields(record)[name]])) };
}

/** Gives a record these values, and this body. An undefined or empty value removes its field, but for `runtimes: []`. */
export function rewriteFields(record: CatalogueRecord, wanted: Partial<RecordFields>, body?: string): SetPlan {
  const [typed, clean] = [typedFields(record), editableFields(record)];
  const changes = Object.entries(wanted).flatMap(([field, value]): FieldChange | [] => {
    if (isSameData(clean[field], value)) return [];
    if (field === "byRuntime" && Object.keys(typed[field] ?? {}).length > Object.keys(clean[field] ?? {}).length)
      throw new CatalogueError(`In ${record.id}, "byRuntime" has two entries for one runtime. Join them first.`);
    const isEmpty = (Array.isArray(value) || isMapping(value)) && Object.keys(value).length === 0;
    const spelt = isEmpty && field !== "runtimes" ? null : respell(typed[field], clean[field], value);
    const [from, to] = [typed[field] ?? null, JSON.parse(JSON.stringify(spelt ?? null))];
    return isSameData(from, to) ? [] : { id: record.id, field, from, to };
  });
  const edits = changes.map(({ field, to }) => ({ path: [field], value: to ?? undefined }));
  const file = editRecord(record, edits, body);
  return { changes, files: file.text === record.source.text ? [] : [file] };
}

/** `wanted`, with each part that it shares with `clean` spelt as in `typed`, which is what `clean` was read from. */
function respell(typed: unknown, clean: unknown, wanted: unknown): unknown {
  if (isSameData(clean, wanted)) return typed;
  if (Array.isArray(wanted)) {
    const [forms, items] = [[typed].flat(), [clean].flat()];
    // `a, b` is one text for two items.
    const known = new Map(forms.length === items.length ? items.map((item, at) => [fingerprint(item), forms[at]]) : []);
    return wanted.map((item) => known.get(fingerprint(item)) ?? (isEvidence(item) ? compactEvidence(item) : item));
  }
  if (!isMapping(typed) || !isMapping(clean) || !isMapping(wanted)) return wanted;
  const entries = Object.entries(wanted).map(([key, value]) => {
    // A runtime may be typed by its label.
    const position = Object.keys(clean).indexOf(key);
    const spelling = Object.hasOwn(typed, key) ? key : (Object.keys(typed)[position] ?? key);
    return [spelling, respell(typed[spelling], clean[key], value)];
  });
  // The schema reads a blank key as absent, but it may carry a comment.
  const blanks = Object.entries(typed).filter(([key, value]) => value === null && !Object.hasOwn(clean, key));
  return Object.fromEntries([...blanks, ...entries]);
}

export function isEvidence(item: unknown): item is EvidenceFields {
  return isMapping(item) && "kind" in item && "text" in item;
}
