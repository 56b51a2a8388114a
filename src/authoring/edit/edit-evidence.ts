/** `set`'s edits of evidence: of the list, and of one item, as in `evidence.2=TEXT` and `evidence.2.commit=HEAD`. */
import { type EvidenceFields, evidenceItem, kindNamed } from "../../../schema/evidence.ts";
import { oneOf } from "../../../schema/wording.ts";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import { explainIssues } from "../../catalogue/load/issues.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { readEvidence, withSameAnchors } from "../../catalogue/model/evidence.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { CatalogueRecord, Evidence } from "../../catalogue/model/model.ts";
import { type Code, resolveRevision } from "../evidence/code.ts";
import { fieldsOf, keepCitedPaths, withPin } from "../evidence/move-evidence.ts";
import { withCitedPaths } from "../evidence/paths.ts";
import { pinToHead, withFingerprints } from "../evidence/pin.ts";
import { applyEdit } from "./apply-edits.ts";
import { bothGiven, type Edit, editError, type FieldChange, itemise } from "./edit.ts";
import type { ValidEdit } from "./validate-edits.ts";

const ITEM_FIELDS = Object.keys(evidenceItem.out.out.shape);

const textOf = ({ value = "" }: Edit): string => String(value).trim();
const removesItem = (edit: Edit): boolean => !edit.key && !textOf(edit);

/** What the edits of one record share. */
interface Context {
  code: Code;
  record: CatalogueRecord;
  /** The pin that the edits give the record, or else its present one. */
  commit?: string;
  /** The author says which commit the new lines are counted in. */
  isCommitGiven: boolean;
  advice: string[];
  /** The texts of the new items whose lines are in no commit. */
  uncommitted: Set<string>;
}

/** Edits of single items come first, then those of the list. Edits of other fields are left to the caller. */
export function editEvidence(
  code: Code,
  record: CatalogueRecord,
  ofItems: readonly Edit[],
  ofFields: readonly ValidEdit[],
): { fields: { evidence: EvidenceFields[]; commit?: string }; changes: FieldChange[]; advice: string[] } {
  const ofList = ofFields.filter(({ path }) => path[0] === "evidence");
  const ofCommit = ofFields.filter(({ path }) => path[0] === "commit");
  if (record.invalid.includes("evidence") && (ofItems.length > 0 || ofList[0]?.operator !== "set"))
    throw new CatalogueError(`The evidence in ${record.source.file} has an error. Correct it first.`);
  const given = ofCommit.at(-1)?.value?.toString();
  const [advice, uncommitted]: [string[], Set<string>] = [[], new Set()];
  const context = { code, record, commit: given ?? record.commit, isCommitGiven: Boolean(given), advice, uncommitted };
  const { items, changes } = editItems(context, ofItems);
  const evidence = ofList.reduce((list, edit) => editList(context, list, edit), items);
  if (!record.commit || ofCommit.length > 0 || uncommitted.size === 0) return { fields: { evidence }, changes, advice };

  // No pin fits uncommitted lines.
  advice.push(`So that it doesn't claim those lines, the \`commit\` of ${record.id} went to its older items.`);
  const pinned = readEvidence(evidence).map((item) =>
    uncommitted.has(item.text) ? item : withPin(record.commit, item),
  );
  return { fields: { evidence: pinned.map(fieldsOf), commit: undefined }, changes, advice };
}

function editList(context: Context, items: EvidenceFields[], edit: ValidEdit): EvidenceFields[] {
  const given = ((edit.value ?? []) as EvidenceFields[]).map((typed) => {
    const item = withCitedPaths(context.code, typed);
    const isNew = edit.operator !== "remove" && items.every(({ text }) => text !== item.text);
    return isNew ? pinNew(context, item, edit.operator === "add" ? items : []) : item;
  });
  // An item that stays keeps its citations, and a new one is read afresh.
  const value = given.map((item) => ({ ...item, citations: [] }));
  const edited = (applyEdit({ evidence: readEvidence(items) }, { ...edit, value }).evidence ?? []) as Evidence[];
  // An item whose path had to be spelt out keeps its anchor.
  return keepCitedPaths(edited).map((item, at) =>
    item.text === edited[at]?.text ? item : { ...item, id: edited[at]?.anchor },
  );
}

/** Every number counts the items as they were, so removing one doesn't shift the next edit. */
function editItems(context: Context, edits: readonly Edit[]): { items: EvidenceFields[]; changes: FieldChange[] } {
  const { code, record } = context;
  const byItem = groupBy(edits, (edit) => findItem(record, edit));
  const changes: FieldChange[] = [];
  const kept: Evidence[] = [];
  for (const [index, item] of record.evidence.entries()) {
    const [from, own] = [fieldsOf(item), byItem.get(item) ?? []];
    refuseOverwrites(own);
    const wanted = own.some(removesItem) ? null : own.reduce((fields, edit) => assign(code, fields, edit), from);
    const isReworded = wanted && (wanted.text !== from.text || wanted.path !== from.path);
    const earlier = kept.map(fieldsOf);
    const isCommitGiven = context.isCommitGiven || own.some(({ key }) => key === "commit");
    let to = isReworded ? withCitedPaths(code, wanted) : wanted;
    if (to && isReworded && placesOf(to, earlier) !== item.citations.map(formatCitation).join())
      to = pinNew({ ...context, isCommitGiven }, to, earlier);

    const change = { id: record.id, field: `evidence.${index + 1}`, from, to };
    changes.push(...(to?.text === from.text ? itemise(change) : [change]));
    // A new text is read afresh. An old one keeps its citations, which `keepCitedPaths` then protects.
    if (to) kept.push({ ...to, anchor: item.anchor, citations: isReworded ? [] : item.citations });
  }
  return { changes, items: withSameAnchors(kept, keepCitedPaths(kept)) };
}

/** An item's citations as text, read after the `earlier` items. */
function placesOf(item: EvidenceFields, earlier: EvidenceFields[]): string {
  const { citations = [] } = readEvidence([...earlier, item]).at(-1) ?? {};
  return citations.map(formatCitation).join();
}

/** Pins new lines as `new` does, where an older pin would otherwise claim them. */
function pinNew(context: Context, item: EvidenceFields, earlier: EvidenceFields[]): EvidenceFields {
  const { code, record, commit, isCommitGiven, advice, uncommitted } = context;
  // Without an older pin, the commit that adds the item will be its pin.
  if (isCommitGiven || !(item.commit || record.commit || record.imported))
    return withFingerprints(code, [item], commit, earlier)[0] ?? item;

  const pinned = pinToHead(code, [{ ...item, commit: undefined }], earlier);
  const [result = item] = withFingerprints(code, pinned.evidence, undefined, earlier);
  advice.push(...pinned.advice);
  if (pinned.hasUncommitted) uncommitted.add(result.text);
  else if (!result.commit) return item;
  return isSameCommit(result.commit, record.commit) ? { ...result, commit: undefined } : result;
}

/** Either may be abbreviated. */
function isSameCommit(a?: string, b?: string): boolean {
  return a !== undefined && b !== undefined && (a.startsWith(b) || b.startsWith(a));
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
