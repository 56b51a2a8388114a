/** Edits of one evidence item, such as `evidence.2=TEXT`, `evidence.2=` and `evidence.2.commit=HEAD`. */
import { type EvidenceFields, evidenceItem, kindNamed } from "../../../schema/evidence.ts";
import { oneOf } from "../../../schema/wording.ts";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import { explainIssues } from "../../catalogue/load/issues.ts";
import { withSameAnchors } from "../../catalogue/model/evidence.ts";
import type { CatalogueRecord, Evidence } from "../../catalogue/model/model.ts";
import { fieldsOf, keepCitedPaths } from "../evidence/move-evidence.ts";
import type { ResolveRevision } from "../revisions.ts";
import { bothGiven, type Edit, editError, type FieldChange, type SetPlan } from "./edit.ts";
import { rewriteFields } from "./rewrite-fields.ts";

const ITEM_FIELDS = Object.keys(evidenceItem.out.out.shape) as (keyof EvidenceFields)[];

/** Gives an item that was typed for a record as it should be stored. */
export type Cite = (record: CatalogueRecord, item: EvidenceFields, context: CiteContext) => EvidenceFields;

export interface CiteContext {
  /** The items that stand before it. */
  earlier: readonly EvidenceFields[];
  /** The item that it replaces. */
  old?: EvidenceFields;
  /** The author says which commit its lines are counted in. */
  isCommitGiven?: boolean;
}

/** Every number counts the items as they were, so removing one doesn't shift the next edit. */
export function planItems(
  record: CatalogueRecord,
  edits: readonly Edit[],
  resolve: ResolveRevision,
  cite: Cite,
): SetPlan {
  if (record.invalid.includes("evidence"))
    throw new CatalogueError(`The evidence in ${record.source.file} has an error. Correct it first.`);

  const changed = new Map<Evidence, EvidenceFields | undefined>();
  const parsed = edits.map((edit) => locateEdit(record, edit));
  refuseOverwrites(parsed);
  for (const { edit, item, field, text } of parsed) {
    const next = assign(changed.get(item) ?? fieldsOf(item), field, text, resolve);
    const result = next && evidenceItem.safeParse(next, { reportInput: true });
    if (result?.error) throw editError(edit, explainIssues(result.error.issues)[0]?.message ?? "");
    changed.set(item, result?.data);
  }

  const changes: FieldChange[] = [];
  const kept: Evidence[] = [];
  for (const [index, item] of record.evidence.entries()) {
    const from = fieldsOf(item);
    const wanted = changed.has(item) ? changed.get(item) : from;
    const isCommitGiven = parsed.some((each) => each.item === item && each.field === "commit");
    const isRewritten = wanted && (wanted.text !== from.text || wanted.path !== from.path);
    const to = isRewritten ? cite(record, wanted, { earlier: kept.map(fieldsOf), old: from, isCommitGiven }) : wanted;
    changes.push(...describeChange(record.id, `evidence.${index + 1}`, from, to));
    // A new text is read afresh. An old one keeps its citations, which `keepCitedPaths` then protects.
    if (to)
      kept.push({
        ...to,
        anchor: item.anchor,
        citations: to.text === from.text && to.path === from.path ? item.citations : [],
      });
  }
  return { changes, files: rewriteFields(record, { evidence: withSameAnchors(kept, keepCitedPaths(kept)) }).files };
}

interface ItemEdit {
  edit: Edit;
  item: Evidence;
  /** Without one, the text is the whole item's, and no text removes the item. */
  field?: string;
  text: string;
}

function locateEdit(record: CatalogueRecord, edit: Edit): ItemEdit {
  const { item = "", key, operator, value = "" } = edit;
  if (operator !== "set") throw editError(edit, "One item is no list. Use evidence.2=TEXT or evidence.2.commit=HEAD.");
  return { edit, item: findItem(record, item), field: key, text: String(value).trim() };
}

function refuseOverwrites(all: readonly ItemEdit[]): void {
  const removes = ({ field, text }: ItemEdit): boolean => !field && !text;
  const clash = (a: ItemEdit, b: ItemEdit): boolean =>
    removes(a) !== removes(b) || ((a.field ?? "text") === (b.field ?? "text") && a.text !== b.text);
  for (const each of all) {
    const other = all.find((later) => later.item === each.item && clash(each, later));
    if (other) throw bothGiven(each.edit, other.edit);
  }
}

/** The whole item where its words change, and otherwise only the fields that do. */
function describeChange(id: string, item: string, from: EvidenceFields, to?: EvidenceFields): FieldChange[] {
  if (to?.text !== from.text) return [{ id, field: item, from, to: to ?? null }];
  return ITEM_FIELDS.filter((key) => from[key] !== to[key]).map((key) => ({
    id,
    field: `${item}.${key}`,
    from: from[key] ?? null,
    to: to[key] ?? null,
  }));
}

function findItem({ id, evidence }: CatalogueRecord, name: string): Evidence {
  const item = /^\d+$/.test(name) ? evidence[Number(name) - 1] : evidence.find(({ anchor }) => anchor === name);
  if (item) return item;
  const listing = evidence.map(({ anchor, text }, index) => `\n  ${index + 1}  ${anchor}  ${text.slice(0, 60)}`);
  const advice = listing.length > 0 ? `Use a number or an anchor:${listing.join("")}` : "Add one with evidence+=TEXT.";
  throw new UsageError(`${id} has no evidence item "${name}". ${advice}`);
}

/** The item before validation, or undefined once it is removed. */
function assign(
  item: EvidenceFields,
  field: string | undefined,
  text: string,
  resolve: ResolveRevision,
): object | undefined {
  if (field === undefined) {
    if (!text) return undefined;
    const [, kind = "", rest] = /^(\w+):\s+(.*)$/s.exec(text) ?? [];
    return kindNamed(kind) ? { ...item, kind, text: rest } : { ...item, text };
  }
  if (!ITEM_FIELDS.some((key) => key === field))
    throw new UsageError(`"${field}" is not a field of an evidence item. Use ${oneOf(ITEM_FIELDS)}.`);
  return { ...item, [field]: field === "commit" && text ? resolve(text, item) : text };
}
