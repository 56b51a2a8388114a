import { defectSites } from "../../catalogue/model/evidence.ts";
import type { Finding } from "../../catalogue/model/model.ts";
import { findDrift } from "../../code/tracing/drift.ts";
import type { Code } from "../evidence/code.ts";
import { createComparer } from "../similarity/compare.ts";
import { type Match, rankMatches } from "../similarity/duplicates.ts";

export interface LikelyDuplicate extends Pick<Finding, "id" | "title" | "status">, Omit<Match, "finding"> {}

/** Closed findings count too: a defect may have come back, or have been judged to be none. */
export function likelyDuplicates(code: Code, finding: Finding): LikelyDuplicate[] {
  const { catalogue } = code;
  const ours = new Set(defectSites(finding).map(({ citation }) => citation.path));
  // Lines can be compared only once both are followed to the same commit. Following is slow, so other files are left out.
  const neighbours = catalogue.findings.flatMap((other) => {
    const shared = defectSites(other).filter(({ citation }) => ours.has(citation.path));
    const evidence = shared.map(({ item, citation }) => ({ ...item, citations: [citation] }));
    return evidence.length > 0 ? [{ ...other, evidence }] : [];
  });
  const checkouts = code.checkouts().filter(({ head }) => head);
  const drifts = neighbours.length > 0 ? findDrift(catalogue, [finding, ...neighbours], checkouts) : [];

  const matches = rankMatches(createComparer(catalogue, { of: [finding], drifts })(finding));
  return matches.map(({ finding: { id, title, status }, score, reason }) => ({
    id,
    title,
    status,
    score: Number(score.toFixed(2)),
    reason,
  }));
}
