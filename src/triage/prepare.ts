/** All that a triage meeting reads, for the command and for the site. */

import type { RecordEdit } from "../catalogue/history/changes.ts";
import { type History, historyWarnings, readHistory } from "../catalogue/history/history.ts";
import { type Period, readPeriod } from "../catalogue/history/period.ts";
import type { Queue } from "../catalogue/history/queue.ts";
import { today } from "../catalogue/history/today.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { describeUnchecked } from "../code/drift/gate.ts";
import { driftQueues } from "../code/drift/queue.ts";
import { type Drift, isLive } from "../code/tracing/drift.ts";
import { proofQueues } from "../proof/queues.ts";
import type { Proof } from "../proof/verdicts.ts";
import { type AgendaItem, buildAgenda } from "./agenda.ts";
import { type Events, groupEvents } from "./events.ts";
import { newsQueue } from "./look-again.ts";
import { triageQueues } from "./queues.ts";
import { proposalQueues } from "./sync/queue.ts";
import { type Week, weeksOf } from "./trend.ts";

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

export interface TriageReport {
  today: string;
  history: History;
  period: Period;
  /** Whether git has anything to say, so that an empty report means no change. */
  hasHistory: boolean;
  edits: RecordEdit[];
  events: Events;
  queues: Queue[];
  agenda: AgendaItem[];
  weeks: Week[];
  warnings: string[];
}

export function prepareTriage(catalogue: Catalogue, options: TriageOptions = {}): TriageReport {
  const day = today();
  const period = readPeriod(catalogue.dir, day, options);
  const told = period.until?.commit ? readHistory(catalogue, period.until.commit) : undefined;
  return triageFrom(catalogue, { ...options, period, told, history: readHistory(catalogue), today: day });
}

/** Reads neither git nor the clock, so the site's pages may call it. */
export function triageFrom(catalogue: Catalogue, inputs: TriageInputs): TriageReport {
  const { proof, drifts = [], history, period, told = history, today } = inputs;
  // What is new opens the agenda. Then the most urgent comes first.
  const queues = [
    newsQueue(catalogue, history, today),
    ...(proof ? proofQueues(catalogue, proof, today) : []),
    ...proposalQueues(catalogue, drifts, today),
    ...triageQueues(catalogue, history, today, drifts),
    ...driftQueues(catalogue, drifts, today),
  ];
  const edits = told.edits.filter(period.includes);
  const unchecked = describeUnchecked(drifts.filter((drift) => drift.lacks && isLive(catalogue, drift)));
  const gaps = historyWarnings({ gap: told.gap, skipped: told.skipped.filter(period.includes) });
  return {
    today,
    history,
    period,
    hasHistory: !told.gap || told.firstDay !== undefined,
    edits,
    events: groupEvents(told.config, edits),
    queues,
    agenda: buildAgenda(catalogue, queues, history),
    weeks: weeksOf(history, today),
    warnings: unchecked ? [...gaps, unchecked] : gaps,
  };
}
