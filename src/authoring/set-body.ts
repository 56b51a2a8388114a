/** `body=TEXT` replaces a record's markdown, and `body+=TEXT` adds a paragraph to it. */
import type { CatalogueRecord } from "../catalogue/model/model.ts";
import { cleanBody, editRecord } from "../catalogue/write/edit-record.ts";
import { bothGiven } from "./assignment.ts";
import type { SetPlan } from "./set.ts";

export const BODY_ASSIGNMENT = /^body\s*(\+?)=(.*)$/is;

export function bodyAfter(before: string, assignments: readonly string[]): string {
  let body = cleanBody(before);
  for (const [index, assignment] of assignments.entries()) {
    const [, plus, typed = ""] = BODY_ASSIGNMENT.exec(assignment) ?? [];
    const text = cleanBody(typed);
    if (!plus && index > 0 && body && body !== text) throw bothGiven(assignments[index - 1], assignment);
    // As with a list's item, a command that is run twice adds it once.
    const isThere = `\n\n${body}`.endsWith(`\n\n${text}`);
    if (!plus) body = text;
    else if (!isThere) body = cleanBody(`${body}\n\n${text}`);
  }
  return body;
}

export function planBody(record: CatalogueRecord, assignments: readonly string[]): SetPlan {
  const [before, body] = [cleanBody(record.body), bodyAfter(record.body, assignments)];
  if (body === before) return { changes: [], files: [] };
  const change = { id: record.id, field: "body", from: before || null, to: body || null };
  return { changes: [change], files: [editRecord(record, [], body)] };
}
