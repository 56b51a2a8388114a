/** What assignments do to one record's frontmatter. */
import { compactEvidence, type EvidenceFields } from "../../schema/evidence.ts";
import { isMapping } from "../../schema/values.ts";
import { isSameData } from "../base/yaml/diff.ts";
import { withValue } from "../base/yaml/edit.ts";
import { NO_EVIDENCE_YET } from "../catalogue/model/evidence.ts";
import { INVERSES } from "../catalogue/model/relations.ts";
import type { YamlEdit } from "../catalogue/write/edit-record.ts";
import type { Assignment } from "./assignment.ts";

export interface Scope {
  /** The keys above the assigned fields: none, or a runtime's entry. */
  parent: string[];
  /** The list that holds while the field is absent or says `all`: derived runtimes, or the record's own `fixedIn`. */
  implied: (field: string, typed: unknown) => string[];
}

/** `data` is the frontmatter as typed, so that what an assignment doesn't concern keeps its spelling, valid or not. */
export function editsFor(data: unknown, assignments: readonly Assignment[], { parent, implied }: Scope): YamlEdit[] {
  const edits: YamlEdit[] = [];
  let current = data;
  const edit = (path: string[], value: unknown): void => {
    edits.push({ path, value });
    current = withValue(current, path, value);
  };

  for (const assignment of assignments) {
    const path = [...parent, ...assignment.path];
    const typed = valueAt(current, path) ?? undefined;
    const value = assignedValue(assignment, typed, implied(assignment.path[0], typed));
    if (value === typed && value !== undefined) continue;
    edit(path, value);
    for (let above = path.slice(0, -1); above.length > 0; above = above.slice(0, -1)) {
      if (isSameData(valueAt(current, above), {})) edit(above, undefined);
    }
  }
  return edits;
}

export function valueAt(data: unknown, path: readonly string[]): unknown {
  return path.reduce((above, key) => (isMapping(above) && Object.hasOwn(above, key) ? above[key] : undefined), data);
}

function assignedValue(
  { path: [field], operator, value, read }: Assignment,
  typed: unknown,
  implied: string[],
): unknown {
  if (operator === "=" && typed !== undefined && isSameData(read(typed), value)) return typed;
  if (!Array.isArray(value)) return value;

  const identify = (item: unknown): string => {
    const clean = read([item]);
    const only = Array.isArray(clean) ? clean[0] : item;
    // An item is the same one whatever its pin or anchor.
    if (field === "evidence" && isMapping(only) && "text" in only) return `${only.kind} ${only.text}`;
    if (typeof only === "object") return JSON.stringify(only);
    return field in INVERSES || field === "aliases" ? String(only).toLowerCase() : String(only);
  };
  const given = field === "evidence" ? (value as EvidenceFields[]).map(compactEvidence) : value;
  const present = typed === undefined || read(typed) === "all" ? implied : itemsOf(typed, read);
  const [givenById, presentById] = [byIdentity(given, identify), byIdentity(present, identify)];
  if (operator === "=") return [...givenById].map(([id, item]) => presentById.get(id) ?? item);

  if (operator === "+=") {
    const added = [...givenById].flatMap(([id, item]) => (presentById.has(id) ? [] : [item]));
    return added.length === 0
      ? typed
      : [...present.filter((item) => !isSameData(item, { note: NO_EVIDENCE_YET })), ...added];
  }
  const left = present.filter((item) => !givenById.has(identify(item)));
  if (left.length === present.length) return typed;
  // Without its key, the list would go back to what is implied.
  return left.length === 0 && implied.length === 0 && field !== "runtimes" ? undefined : left;
}

/** A list, its single item, or `a, b`. */
function itemsOf(typed: unknown, read: Assignment["read"]): unknown[] {
  if (Array.isArray(typed)) return typed;
  const clean = read(typed);
  return Array.isArray(clean) && clean.length > 1 ? clean : [typed];
}

function byIdentity(items: unknown[], identify: (item: unknown) => string): Map<string, unknown> {
  return new Map(items.map((item) => [identify(item), item]));
}
