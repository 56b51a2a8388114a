/** What edits make of a record's fields and body. */
import { findField } from "../../../schema/fields.ts";
import { isMapping } from "../../../schema/values.ts";
import { CatalogueError } from "../../base/text/errors.ts";
import { isSameData } from "../../base/yaml/diff.ts";
import { valueAt, withValue } from "../../base/yaml/edit.ts";
import { isPlaceholder } from "../../catalogue/model/evidence.ts";
import { cleanBody } from "../../catalogue/write/edit-record.ts";
import { alphabeticalPlace } from "../../catalogue/write/place-fields.ts";
import { bothGiven, type Edit, editError, type Fields } from "./edit.ts";
import { isEvidence } from "./rewrite-fields.ts";
import type { ValidEdit } from "./validate-edits.ts";

/** `implied` is the list that holds while the field is absent or says `all`. */
export function applyEdit(fields: Fields, edit: ValidEdit, parent: string[] = [], implied: unknown[] = []): Fields {
  const path = [...parent, ...edit.path];
  const ancestors = path.slice(1).map((_, index) => path.slice(0, -index - 1));
  const blocked = ancestors.find((each) => !isMapping(valueAt(fields, each) ?? {}));
  if (blocked)
    throw new CatalogueError(`In ${fields.id}, "${blocked.join(".")}" must hold keys with values. Correct it first.`);

  let edited = withValue(fields, path, valueAfter(edit, valueAt(fields, path) ?? undefined, implied));
  for (const each of ancestors) if (isSameData(valueAt(edited, each), {})) edited = withValue(edited, each, undefined);
  return edited as Fields;
}

function valueAfter({ path: [field], operator, value, read }: ValidEdit, old: unknown, implied: unknown[]): unknown {
  if (!Array.isArray(value)) return value;
  const kind = findField(field)?.kind;
  // What the schema can't read, such as an invalid item, is taken as it is and so is never lost.
  const identify = (typed: unknown): string => {
    const [item] = [read([typed]) ?? typed].flat();
    // An item is the same one whatever its pin or anchor.
    if (isEvidence(item)) return `${item.kind} ${item.text}`;
    const name = typeof item === "object" ? JSON.stringify(item) : String(item);
    return kind === "ids" ? name.toLowerCase() : name;
  };
  const present = old === undefined || read(old) === "all" ? implied : [read(old) ?? old].flat();
  const given = new Map(value.map((item) => [identify(item), item]));
  const known = new Map(present.map((item) => [identify(item), item]));
  if (operator === "set") return [...given].map(([name, item]) => known.get(name) ?? item);

  if (operator === "add") {
    const added = [...given].flatMap(([name, item]) => (known.has(name) ? [] : [item]));
    const items = present.filter((item) => !(isEvidence(item) && isPlaceholder(item)));
    // Tests stand one on a line and in no order, so those of two branches need not meet at the end.
    const isUnordered = kind === "tests" && items.length > 0;
    for (const item of added) items.splice(isUnordered ? alphabeticalPlace(item, items) : items.length, 0, item);
    return added.length > 0 ? items : old;
  }
  const left = present.filter((item) => !given.has(identify(item)));
  if (left.length === present.length) return old;
  // Without its key, the list would go back to what is implied.
  return left.length === 0 && implied.length === 0 && field !== "runtimes" ? undefined : left;
}

/** `set` replaces the body, and `add` appends a paragraph. Edits of other fields are passed over. */
export function bodyAfter(before: string, edits: readonly Edit[]): string {
  let body = cleanBody(before);
  let previous: Edit | undefined;
  for (const edit of edits.filter(({ field }) => field === "body")) {
    if (edit.operator === "remove") throw editError(edit, "The body is not a list. Use body=TEXT or body+=TEXT.");
    const text = cleanBody(String(edit.value ?? ""));
    if (edit.operator === "set" && previous && body && body !== text) throw bothGiven(previous, edit);
    // As with a list's item, a command that is run twice adds it once.
    const isThere = `\n\n${body}`.endsWith(`\n\n${text}`);
    if (edit.operator === "set") body = text;
    else if (!isThere) body = cleanBody(`${body}\n\n${text}`);
    previous = edit;
  }
  return body;
}
