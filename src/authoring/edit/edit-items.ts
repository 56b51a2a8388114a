/** Edits of one evidence item, such as `evidence.2=TEXT`, `evidence.2=` and `evidence.2.commit=HEAD`. */
import { type EvidenceFields, evidenceItem, kindNamed } from "../../../schema/evidence.ts";
import { oneOf } from "../../../schema/wording.ts";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import { explainIssues } from "../../catalogue/load/issues.ts";
import { withSameAnchors } from "../../catalogue/model/evidence.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { CatalogueRecord, Evidence } from "../../catalogue/model/model.ts";
import type { Citer } from "../evidence/citer.ts";
import { type Code, resolveRevision } from "../evidence/code.ts";
import { fieldsOf, keepCitedPaths } from "../evidence/move-evidence.ts";
import { bothGiven, type Edit, editError, type FieldChange, itemise } from "./edit.ts";

const ITEM_FIELDS = Object.keys(evidenceItem.out.out.shape);

const textOf = ({ value = "" }: Edit): string => String(value).trim();
const removesItem = (edit: Edit): boolean => !edit.key && !textOf(edit);

/** Every number counts the items as they were, so removing one doesn't shift the next edit. */
export function editItems(
  record: CatalogueRecord,
  edits: readonly Edit[],
  code: Code,
  citer: Citer,
): { evidence: EvidenceFields[]; changes: FieldChange[] } {
  if (record.invalid.includes("evidence"))
    throw new CatalogueError(`The evidence in ${record.source.file} has an error. Correct it first.`);
  const byItem = groupBy(edits, (edit) => findItem(record, edit));
  const changes: FieldChange[] = [];
  const kept: Evidence[] = [];
  for (const [index, item] of record.evidence.entries()) {
    const [from, own] = [fieldsOf(item), byItem.get(item) ?? []];
    refuseOverwrites(own);
    const wanted = own.some(removesItem) ? null : own.reduce((fields, edit) => assign(code, fields, edit), from);
    const isReworded = wanted && (wanted.text !== from.text || wanted.path !== from.path);
    const isCommitGiven = own.some(({ key }) => key === "commit");
    const to = isReworded ? citer.cite(wanted, kept.map(fieldsOf), { old: from, isCommitGiven }) : wanted;

    const change = { id: record.id, field: `evidence.${index + 1}`, from, to };
    changes.push(...(to?.text === from.text ? itemise(change) : [change]));
    // A new text is read afresh. An old one keeps its citations, which `keepCitedPaths` then protects.
    if (to) kept.push({ ...to, anchor: item.anchor, citations: isReworded ? [] : item.citations });
  }
  return { changes, evidence: withSameAnchors(kept, keepCitedPaths(kept)) };
}

function findItem({ id, evidence }: CatalogueRecord, { item: name = "" }: Edit): Evidence {
  const item = /^\d+$/.test(name) ? evidence[Number(name) - 1] : evidence.find(({ anchor }) => anchor === name);
  if (item) return item;
  const listing = evidence.map(({ anchor, text }, index) => `\n  ${index + 1}  ${anchor}  ${text.slice(0, 60)}`);
  const advice = listing.length > 0 ? `Use a number or an anchor:${listing.join("")}` : "Add one with evidence+=TEXT.";
  throw new UsageError(`${id} has no evidence item "${name}". ${advice}`);
}

function refuseOverwrites(edits: readonly Edit[]): void {
  const clash = (a: Edit, b: Edit): boolean =>
    removesItem(a) !== removesItem(b) || ((a.key ?? "text") === (b.key ?? "text") && textOf(a) !== textOf(b));
  for (const edit of edits) {
    if (edit.operator !== "set")
      throw editError(edit, "One item is no list. Use evidence.2=TEXT or evidence.2.commit=HEAD.");
    const other = edits.find((each) => clash(edit, each));
    if (other) throw bothGiven(edit, other);
  }
}

function assign(code: Code, item: EvidenceFields, edit: Edit): EvidenceFields {
  const { key = "text" } = edit;
  if (!ITEM_FIELDS.includes(key))
    throw new UsageError(`"${key}" is not a field of an evidence item. Use ${oneOf(ITEM_FIELDS)}.`);
  const value = key === "commit" && textOf(edit) ? resolveRevision(code, textOf(edit), item) : textOf(edit);
  const [, kind = "", text] = /^(\w+):\s+(.*)$/s.exec(value) ?? [];
  const fields = !edit.key && kindNamed(kind) ? { kind, text } : { [key]: value };
  const { data, error } = evidenceItem.safeParse({ ...item, ...fields }, { reportInput: true });
  if (error) throw editError(edit, explainIssues(error.issues)[0]?.message ?? "");
  return data;
}
