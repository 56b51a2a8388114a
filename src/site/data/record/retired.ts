import { decisionStatus, supersededBy } from "../../../catalogue/model/decisions.ts";
import { type Catalogue, type CatalogueRecord, duplicateChain } from "../../../catalogue/model/model.ts";
import { chainFrom } from "../relations.ts";

interface RetiredNotice {
  heading: string;
  /** They end with what counts now. */
  successors: CatalogueRecord[];
  note?: string;
}

const RETIRED = ["withdrawn", "superseded", "deprecated", "rejected"];

export function isRetired(record: CatalogueRecord): boolean {
  const isDuplicate = record.type === "finding" && record.duplicateOf !== undefined;
  return isDuplicate || RETIRED.includes(record.status.toLowerCase());
}

/** What the page of a record that no longer counts says at its top. */
export function retiredNotice(catalogue: Catalogue, record: CatalogueRecord): RetiredNotice | undefined {
  const heading = `This ${record.type} is ${record.status}.`;
  if (record.type === "finding") {
    if (!isRetired(record)) return undefined;
    const successors = duplicateChain(catalogue, record);
    return { heading: successors.length > 0 ? "Duplicate of" : heading, successors, note: record.resolution };
  }
  const successors = chainFrom(record, (each) => supersededBy(catalogue, each)).flat();
  if (successors.length === 0) return isRetired(record) ? { heading, successors } : undefined;
  const isStale = decisionStatus(catalogue, record) !== record.status;
  const note = isStale ? `The file of ${record.id} still says \`status: ${record.status}\`.` : undefined;
  return { heading: "Superseded by", successors, note };
}
