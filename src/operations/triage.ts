/** All that a triage meeting reads, for the command and for the site. */
import type { Catalogue } from "../catalogue/model/model.ts";
import { driftQueues } from "../drift/queue.ts";
import { type History, readHistory } from "../history/history.ts";
import { readPeriod } from "../history/period.ts";
import { today as readToday } from "../history/today.ts";
import { proofQueues } from "../proof/queues.ts";
import type { Proof } from "../proof/verdicts.ts";
import type { Drift } from "../tracing/drift.ts";
import { triageQueues } from "../triage/queues.ts";
import { type TriageReport, triageReport } from "../triage/report.ts";

export interface TriageOptions {
  /** The ends of the period, as `readPeriod` takes them. The default is the last seven days. */
  since?: string;
  until?: string;
  /** The verdicts of a test run, which fill the first queues. */
  proof?: Proof;
  /** What became of the cited lines, where the code is at hand. */
  drifts?: readonly Drift[];
  /** These two, if the caller has read them already. */
  history?: History;
  today?: string;
}

export function prepareTriage(catalogue: Catalogue, options: TriageOptions = {}): TriageReport {
  const { proof, drifts = [], today = readToday() } = options;
  const period = readPeriod(catalogue.dir, today, options);
  const history = options.history ?? readHistory(catalogue);
  // The most urgent first.
  const queues = [
    ...(proof ? proofQueues(catalogue, proof, today) : []),
    ...triageQueues(catalogue, history, today, drifts),
    ...driftQueues(catalogue, drifts, today),
  ];
  return triageReport(catalogue, history, { period, queues, today });
}
