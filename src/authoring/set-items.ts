/** `evidence.2=TEXT`, `evidence.2=` and `evidence.2.commit=HEAD`: assignments to one evidence item. */
import { type EvidenceFields, evidenceItem, kindNamed } from "../../schema/evidence.ts";
import { oneOf } from "../../schema/wording.ts";
import { explainIssues } from "../catalogue/load/issues.ts";
import { readEvidence, withSameAnchors } from "../catalogue/model/evidence.ts";
import type { CatalogueRecord, Evidence } from "../catalogue/model/model.ts";
import { CatalogueError, UsageError } from "../text/errors.ts";
import { isSameData } from "../yaml/diff.ts";
import { fieldsOf, relist } from "./move-evidence.ts";
import type { Revisions } from "./revisions.ts";
import { rewriteFields } from "./rewrite-fields.ts";
import type { FieldChange, SetPlan } from "./set.ts";

export const ITEM_ASSIGNMENT = /^evidence\.([\w-]*\w)(?:\.(\w+))?\s*=(.*)$/is;

const ITEM_FIELDS = Object.keys(evidenceItem.out.out.shape) as (keyof EvidenceFields)[];

/** Every number counts the items as they were, so removing one doesn't shift the next assignment. */
export function planItems(record: CatalogueRecord, assignments: readonly string[], revisions: Revisions): SetPlan {
  if (record.invalid.includes("evidence"))
    throw new CatalogueError(`The evidence in ${record.source.file} has an error. Correct it first.`);

  const changed = new Map<Evidence, EvidenceFields | undefined>();
  for (const assignment of assignments) {
    const [, name = "", field, text = ""] = ITEM_ASSIGNMENT.exec(assignment) ?? [];
    const item = findItem(record, name);
    const current = changed.get(item) ?? fieldsOf(item);
    const next = assign(current, field?.toLowerCase(), text.trim(), revisions);
    const result = next && evidenceItem.safeParse(next, { reportInput: true });
    if (result?.error) throw new UsageError(`${assignment}: ${explainIssues(result.error.issues)[0]?.message}`);
    changed.set(item, result?.data);
  }

  const changes: FieldChange[] = [];
  const kept: Evidence[] = [];
  for (const [index, item] of record.evidence.entries()) {
    const from = fieldsOf(item);
    const wanted = changed.has(item) ? changed.get(item) : from;
    const to = wanted && withPin(record, item, wanted, revisions);
    changes.push(...describeChange(record.id, `evidence.${index + 1}`, from, to));
    // A new text is read afresh. An old one keeps its citations, which `relist` then protects.
    if (to)
      kept.push({
        ...to,
        anchor: item.anchor,
        citations: to.text === from.text && to.path === from.path ? item.citations : [],
      });
  }
  return { changes, files: rewriteFields(record, { evidence: withSameAnchors(kept, relist(kept)) }).files };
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
  revisions: Revisions,
): object | undefined {
  if (field === undefined) {
    if (!text) return undefined;
    const [, kind = "", rest] = /^(\w+):\s+(.*)$/s.exec(text) ?? [];
    return kindNamed(kind) ? { ...item, kind, text: rest } : { ...item, text };
  }
  if (!ITEM_FIELDS.some((key) => key === field))
    throw new UsageError(`"${field}" is not a field of an evidence item. Use ${oneOf(ITEM_FIELDS)}.`);
  return { ...item, [field]: field === "commit" && text ? revisions.resolve(text, item) : text };
}

/** Other lines than before are lines of today's code, unless the same command gives their commit. */
function withPin(record: CatalogueRecord, old: Evidence, item: EvidenceFields, revisions: Revisions): EvidenceFields {
  if (item.text === old.text || item.commit !== old.commit) return item;
  const linesOf = (each: EvidenceFields): unknown =>
    readEvidence([each])[0]?.citations.map(({ path, start, end }) => [path, start, end]);
  if (isSameData(linesOf(fieldsOf(old)), linesOf(item))) return item;
  return revisions.pinNew({ ...record, commit: old.commit ?? record.commit }, item);
}
