/** Edits of a record's markdown: `set` replaces it, and `add` appends a paragraph. */
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { cleanBody, editRecord } from "../../catalogue/write/edit-record.ts";
import { bothGiven, type Edit, editError, type SetPlan } from "./edit.ts";

export function bodyAfter(before: string, edits: readonly Edit[]): string {
  let body = cleanBody(before);
  for (const [index, edit] of edits.entries()) {
    if (edit.operator === "remove") throw editError(edit, "The body is not a list. Use body=TEXT or body+=TEXT.");
    const text = cleanBody(String(edit.value ?? ""));
    const previous = edits[index - 1];
    if (edit.operator === "set" && previous && body && body !== text) throw bothGiven(previous, edit);
    // As with a list's item, a command that is run twice adds it once.
    const isThere = `\n\n${body}`.endsWith(`\n\n${text}`);
    if (edit.operator === "set") body = text;
    else if (!isThere) body = cleanBody(`${body}\n\n${text}`);
  }
  return body;
}

export function planBody(record: CatalogueRecord, edits: readonly Edit[]): SetPlan {
  const [before, body] = [cleanBody(record.body), bodyAfter(record.body, edits)];
  if (body === before) return { changes: [], files: [] };
  const change = { id: record.id, field: "body", from: before || null, to: body || null };
  return { changes: [change], files: [editRecord(record, [], body)] };
}
