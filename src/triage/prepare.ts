/** All that a triage meeting reads, for the command and for the site. */

import { type History, readHistory } from "../catalogue/history/history.ts";
import { type Period, readPeriod } from "../catalogue/history/period.ts";
import { today } from "../catalogue/history/today.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { describeUnchecked } from "../code/drift/gate.ts";
import { driftQueues } from "../code/drift/queue.ts";
import { type Drift, isLive } from "../code/tracing/drift.ts";
import { proofQueues } from "../proof/queues.ts";
import type { Proof } from "../proof/verdicts.ts";
import { newsQueue } from "./look-again.ts";
import { triageQueues } from "./queues.ts";
import { type TriageReport, triageReport } from "./report.ts";
import { proposalQueues } from "./sync/queue.ts";

export interface TriageOptions {
  /** The ends of the period, as `readPeriod` takes them. The default is the last seven days. */
  since?: string;
  until?: string;
  /** The verdicts of a test run, which fill the first queues. */
  proof?: Proof;
  /** What became of the cited lines, where the code is at hand. */
  drifts?: readonly Drift[];
}

export interface TriageInputs extends Pick<TriageOptions, "proof" | "drifts"> {
  history: History;
  period: Period;
  /** The history up to the period's last commit, which may lie on another branch. */
  told?: History;
  today: string;
}

export function prepareTriage(catalogue: Catalogue, options: TriageOptions = {}): TriageReport {
  const day = today();
  const period = readPeriod(catalogue.dir, day, options);
  const told = period.until?.commit ? readHistory(catalogue, period.until.commit) : undefined;
  return triageFrom(catalogue, { ...options, period, told, history: readHistory(catalogue), today: day });
}

/** Reads neither git nor the clock, so the site's pages may call it. */
export function triageFrom(catalogue: Catalogue, inputs: TriageInputs): TriageReport {
  const { proof, drifts = [], history, period, told, today } = inputs;
  // What is new opens the agenda. Then the most urgent comes first.
  const queues = [
    newsQueue(catalogue, history, today),
    ...(proof ? proofQueues(catalogue, proof, today) : []),
    ...proposalQueues(catalogue, drifts, today),
    ...triageQueues(catalogue, history, today, drifts),
    ...driftQueues(catalogue, drifts, today),
  ];
  const report = triageReport(catalogue, history, { period, queues, today, told });
  const unchecked = describeUnchecked(drifts.filter((drift) => drift.lacks && isLive(catalogue, drift)));
  return unchecked ? { ...report, warnings: [...report.warnings, unchecked] } : report;
}
