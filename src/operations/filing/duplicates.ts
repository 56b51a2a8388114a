import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { findDuplicates, THRESHOLDS } from "../../duplicates/duplicates.ts";
import { findDrift } from "../../tracing/drift.ts";
import type { Code } from "./code.ts";

export interface LikelyDuplicate {
  id: string;
  title: string;
  status: string;
  /** From 0 to 1. It orders the matches, and is no probability. */
  score: number;
  /** What the two share. */
  reason: string;
}

/** Closed findings count too: a defect may have come back, or have been judged to be none. */
export function likelyDuplicates(catalogue: Catalogue, codes: readonly Code[], finding: Finding): LikelyDuplicate[] {
  const among = catalogue.findings.filter((other) => other !== finding);
  const pathsOf = ({ evidence }: Finding): string[] =>
    evidence.flatMap(({ citations }) => citations.map(({ path }) => path));
  const ours = new Set(pathsOf(finding));
  // Lines can be compared only once both are followed to the same commit.
  const neighbours = among.filter((other) => pathsOf(other).some((path) => ours.has(path)));
  const checkouts = codes.filter((code) => code.at("HEAD")).map(({ checkout }) => checkout);
  const drifts = neighbours.length > 0 ? findDrift(catalogue, [finding, ...neighbours], checkouts) : [];

  const matches = findDuplicates(catalogue, { of: [finding], among, drifts, least: THRESHOLDS.hint }).get(finding);
  return (matches ?? []).map(({ finding: { id, title, status }, score, reason }) => ({
    id,
    title,
    status,
    score: Number(score.toFixed(2)),
    reason,
  }));
}
