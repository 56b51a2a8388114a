/** Findings that probably describe one defect. */
import type { Finding } from "../../catalogue/model/model.ts";
import { type Comparison, combine } from "./compare.ts";

export interface Match {
  finding: Finding;
  /** From 0 to 1. It orders matches, and is no probability. */
  score: number;
  /** What the two share, as plain text with backticks for code. */
  reason: string;
}

const WEIGHTS = { words: 1, files: 0.1, lines: 0.15, tests: 0.25 };

/** An author who only mentions the other finding has seen it, and may mean another defect. */
const MENTION_DISCOUNT = 0.15;

/**
 * A hint to an author costs a glance, while a queue must be mostly right. Two imported findings were kept apart in the
 * register that they came from, so they must be nearly the same.
 */
const THRESHOLDS = { hint: 0.28, queue: 0.36, keptApart: 0.75 };

const MOST_MATCHES = 3;

function scoreOf(signals: Comparison["signals"]): number {
  return combine(signals, WEIGHTS) * (1 - MENTION_DISCOUNT * signals.mention);
}

/** The findings that an author should look at, best first. */
export function rankMatches(comparisons: Comparison[]): Match[] {
  return comparisons
    .map((each) => ({ each, score: scoreOf(each.signals) }))
    .filter(({ score }) => score >= THRESHOLDS.hint)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_MATCHES)
    .map(({ each, score }) => ({ finding: each.finding, score, reason: each.describe() }));
}

/** Whether to suggest a merge. One line often holds several defects, so a shared place counts for nothing here. */
export function isWorthMerging(subject: Pick<Finding, "imported">, { finding, signals }: Comparison): boolean {
  const wereKeptApart = subject.imported && finding.imported;
  return scoreOf({ ...signals, files: 0, lines: 0 }) >= (wereKeptApart ? THRESHOLDS.keptApart : THRESHOLDS.queue);
}
