import { type Catalogue, type CatalogueRecord, findRecord } from "./model.ts";

/** The records, those that they link to or are linked from, and the whole of each chain of relations that they are in. */
export function connectedRecords(catalogue: Catalogue, records: readonly CatalogueRecord[]): Set<CatalogueRecord> {
  const find = (ids: string[]): CatalogueRecord[] => ids.flatMap((id) => findRecord(catalogue, id) ?? []);
  const chained = new Set(records);
  for (const { relations } of chained)
    for (const next of find(relations.filter(({ type }) => type !== "related").map(({ id }) => id))) chained.add(next);
  return new Set([...chained, ...records.flatMap(({ links, backlinks }) => find([...links, ...backlinks]))]);
}
