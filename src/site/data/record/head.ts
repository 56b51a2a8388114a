/** A record's title and state, and whether the reader should be looking at another one. */
import { isInForce, supersededBy } from "../../../catalogue/model/decisions.ts";
import {
  type Catalogue,
  type CatalogueRecord,
  type Decision,
  duplicateChain,
  type Finding,
} from "../../../catalogue/model/model.ts";
import type { Site } from "../../site.ts";
import { trimRemark } from "../../text/html.ts";
import { entryOf } from "../entries.ts";
import { judgementOf } from "./tests.ts";

/** This record no longer counts, and its successors do. */
interface RetiredNotice {
  heading: string;
  successors: CatalogueRecord[];
  note?: string;
}

const RETIRED = ["withdrawn", "superseded", "deprecated", "rejected"];

export function headOf(site: Site, record: CatalogueRecord) {
  const { catalogue } = site;
  const { severity, status, progress } = entryOf(catalogue, record);
  if (record.type === "decision") {
    const remark = isInForce(catalogue, record) ? "in force" : undefined;
    return { status, remark, aside: record.date, notice: decisionNotice(catalogue, record) };
  }
  const verdict = judgementOf(site, record)?.verdict;
  return {
    severity,
    status,
    remark: trimRemark(status, progress),
    // A test run that disputes the status belongs beside it.
    dispute: verdict === "regressed" || verdict === "maybe-fixed" ? verdict : undefined,
    aside: verificationOf(record),
    notice: isRetired(record) ? findingNotice(catalogue, record) : undefined,
  };
}

function verificationOf({ verification, verifiedOn }: Finding): string {
  return verifiedOn ? `${verification}, last confirmed against the code on ${verifiedOn}` : verification;
}

/** Whether the notice at the top gives the finding's resolution. */
export function isRetired({ status, duplicateOf }: Finding): boolean {
  return duplicateOf !== undefined || RETIRED.includes(status.toLowerCase());
}

function findingNotice(catalogue: Catalogue, finding: Finding): RetiredNotice {
  const successors = duplicateChain(catalogue, finding);
  return {
    heading: successors.length > 0 ? "Duplicate of" : `This finding is ${finding.status}.`,
    successors,
    note: finding.resolution,
  };
}

function decisionNotice(catalogue: Catalogue, decision: Decision): RetiredNotice | undefined {
  // Its successors, and theirs, so that the list ends with what is in force now.
  const successors = new Set(supersededBy(catalogue, decision));
  for (const each of successors) for (const newer of supersededBy(catalogue, each)) successors.add(newer);
  successors.delete(decision);
  if (successors.size === 0)
    return RETIRED.includes(decision.status.toLowerCase())
      ? { heading: `This decision is ${decision.status}.`, successors: [] }
      : undefined;

  const isStale = entryOf(catalogue, decision).status !== decision.status;
  return {
    heading: "Superseded by",
    successors: [...successors],
    note: isStale ? `The file of ${decision.id} still says \`status: ${decision.status}\`.` : undefined,
  };
}
