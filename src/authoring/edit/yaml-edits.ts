/** What edits do to one record's frontmatter. */

import { compactEvidence, type EvidenceFields } from "../../../schema/evidence.ts";
import { findField } from "../../../schema/fields.ts";
import { isMapping } from "../../../schema/values.ts";
import { isSameData } from "../../base/yaml/diff.ts";
import { valueAt, withValue } from "../../base/yaml/edit.ts";
import { NO_EVIDENCE_YET } from "../../catalogue/model/evidence.ts";
import type { YamlEdit } from "../../catalogue/write/edit-record.ts";
import { alphabeticalPlace } from "../../catalogue/write/place-fields.ts";
import type { ValidEdit } from "./validate-edits.ts";

export interface Scope {
  /** The keys above the edited fields: none, or a runtime's entry. */
  parent: string[];
  /** The list that holds while the field is absent or says `all`: derived runtimes, or the record's own `fixedIn`. */
  implied: (field: string, typed: unknown) => string[];
}

/** `data` is the frontmatter as typed, so that what an edit doesn't concern keeps its spelling, valid or not. */
export function yamlEdits(data: unknown, edits: readonly ValidEdit[], { parent, implied }: Scope): YamlEdit[] {
  const made: YamlEdit[] = [];
  let current = data;
  const write = (path: string[], value: unknown): void => {
    made.push({ path, value });
    current = withValue(current, path, value);
  };

  for (const edit of edits) {
    const path = [...parent, ...edit.path];
    const typed = valueAt(current, path) ?? undefined;
    const value = valueAfter(edit, typed, implied(edit.path[0], typed));
    if (value === typed && value !== undefined) continue;
    write(path, value);
    for (let above = path.slice(0, -1); above.length > 0; above = above.slice(0, -1)) {
      if (isSameData(valueAt(current, above), {})) write(above, undefined);
    }
  }
  return made;
}

function valueAfter({ path: [field], operator, value, read }: ValidEdit, typed: unknown, implied: string[]): unknown {
  if (operator === "set" && typed !== undefined && isSameData(read(typed), value)) return typed;
  if (!Array.isArray(value)) return value;

  const identify = (item: unknown): string => {
    const clean = read([item]);
    const only = Array.isArray(clean) ? clean[0] : item;
    // An item is the same one whatever its pin or anchor.
    if (field === "evidence" && isMapping(only) && "text" in only) return `${only.kind} ${only.text}`;
    if (typeof only === "object") return JSON.stringify(only);
    return findField(field)?.kind === "ids" ? String(only).toLowerCase() : String(only);
  };
  const given = field === "evidence" ? (value as EvidenceFields[]).map(compactEvidence) : value;
  const present = typed === undefined || read(typed) === "all" ? implied : itemsOf(typed, read);
  const [givenById, presentById] = [byIdentity(given, identify), byIdentity(present, identify)];
  if (operator === "set") return [...givenById].map(([id, item]) => presentById.get(id) ?? item);

  if (operator === "add") {
    const added = [...givenById].flatMap(([id, item]) => (presentById.has(id) ? [] : [item]));
    if (added.length === 0) return typed;
    const items = present.filter((item) => !isSameData(item, { note: NO_EVIDENCE_YET }));
    // Tests stand one on a line and in no order, so those of two branches need not meet at the end.
    const isUnordered = findField(field)?.kind === "tests" && items.length > 0;
    for (const item of added) items.splice(isUnordered ? alphabeticalPlace(item, items) : items.length, 0, item);
    return items;
  }
  const left = present.filter((item) => !givenById.has(identify(item)));
  if (left.length === present.length) return typed;
  // Without its key, the list would go back to what is implied.
  return left.length === 0 && implied.length === 0 && field !== "runtimes" ? undefined : left;
}

/** A list, its single item, or `a, b`. */
function itemsOf(typed: unknown, read: ValidEdit["read"]): unknown[] {
  if (Array.isArray(typed)) return typed;
  const clean = read(typed);
  return Array.isArray(clean) && clean.length > 1 ? clean : [typed];
}

function byIdentity(items: unknown[], identify: (item: unknown) => string): Map<string, unknown> {
  return new Map(items.map((item) => [identify(item), item]));
}
