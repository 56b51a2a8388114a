/** When an update changes a record's evidence or its commit, each item must still be read at the right version. */
import type { EvidenceFields } from "../../../schema/evidence.ts";
import type { RecordFields } from "../../../schema/record.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { itemKey } from "../../catalogue/snapshot.ts";
import type { Fields } from "./draft.ts";

const keyOf = (item: EvidenceFields): string => itemKey("evidence", item);

/** `changed` holds the fields that the merge takes. */
export function withPins(record: CatalogueRecord, source: RecordFields, changed: Fields): Fields {
  if (!("evidence" in changed || "commit" in changed)) return {};
  // An item whose words are the same keeps its anchor and its pin.
  const own = new Map(record.fields.evidence.map((item) => [keyOf(item), item]));
  const evidence = (changed.evidence ?? record.fields.evidence).map((item) => ({ ...item, ...own.get(keyOf(item)) }));

  const known = new Set(record.evidence.flatMap(({ citations }) => citations.map(formatCitation)));
  const read = readEvidence(evidence);
  const citesNewLines = read.some(({ citations }) =>
    citations.some((each) => each.start && !known.has(formatCitation(each))),
  );
  // The record's commit says where its old lines were, and would send the new ones astray.
  const commit = citesNewLines || "commit" in changed ? source.commit : record.commit;
  if (commit === record.commit || !record.commit) return { evidence, commit };

  const inSource = new Set(source.evidence.map(keyOf));
  const needsOldPin = (item: EvidenceFields, index: number): boolean =>
    !item.commit && !inSource.has(keyOf(item)) && Boolean(read[index]?.citations.some(({ start }) => start));
  return {
    evidence: evidence.map((item, index) => (needsOldPin(item, index) ? { ...item, commit: record.commit } : item)),
    commit,
  };
}
