/** The report that `findings triage` prints. */
import { dayOf } from "../catalogue/history/calendar.ts";
import { changesOf, type RecordEdit } from "../catalogue/history/changes.ts";
import { historyWarnings, readHistory } from "../catalogue/history/history.ts";
import { type Period, readPeriod } from "../catalogue/history/period.ts";
import type { Queue } from "../catalogue/history/queue.ts";
import { today } from "../catalogue/history/today.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { describeUnchecked } from "../code/drift/gate.ts";
import { isLive } from "../code/tracing/drift.ts";
import { type AgendaItem, buildAgenda } from "./agenda.ts";
import { type Events, groupEvents } from "./events.ts";
import { type QueueInputs, triageQueues } from "./queues.ts";
import { type Week, weeksOf } from "./trend.ts";

export interface TriageReport {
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

/** As people type them. The default is the last seven days. */
type Bounds = { since?: string; until?: string };

export function prepareTriage(catalogue: Catalogue, options: QueueInputs & Bounds): TriageReport {
  const day = today();
  const period = readPeriod(catalogue.dir, day, options);
  const history = readHistory(catalogue);
  // The period's last commit may lie on another branch.
  const toPeriodEnd = period.until?.commit ? readHistory(catalogue, period.until.commit) : history;
  const edits = toPeriodEnd.edits.filter(period.includes);
  const queues = triageQueues(catalogue, history, day, options);
  const unchecked = describeUnchecked(options.drifts?.filter((drift) => drift.lacks && isLive(catalogue, drift)) ?? []);
  const gaps = historyWarnings({ gap: toPeriodEnd.gap, skipped: toPeriodEnd.skipped.filter(period.includes) });
  return {
    period,
    hasHistory: !toPeriodEnd.gap || toPeriodEnd.firstDay !== undefined,
    edits,
    events: groupEvents(toPeriodEnd.config, edits),
    queues,
    agenda: buildAgenda(catalogue, queues, history),
    weeks: weeksOf(history, day),
    warnings: unchecked ? [...gaps, unchecked] : gaps,
  };
}

/** These names are a public contract. */
export function triageJson({ period, edits, events, queues, agenda, weeks }: TriageReport): Record<string, unknown> {
  return {
    since: period.since.day ?? period.since.commit,
    until: period.until?.day ?? period.until?.commit ?? null,
    imports: events.imports.map(({ commit, findings, decisions }) => ({
      findings,
      decisions,
      date: commit ? dayOf(commit.time) : null,
      commit: commit?.hash ?? null,
    })),
    changes: edits.filter(({ imported }) => !imported).flatMap(changesOf),
    queues: Object.fromEntries(queues.map(({ name, entries }) => [name, entries.map(({ id }) => id)])),
    reasons: Object.fromEntries(
      queues.map(({ name, entries }) => [name, Object.fromEntries(entries.map(({ id, reason }) => [id, reason]))]),
    ),
    agenda: agenda.map((item) => {
      const [head, ...members] = item.map(({ finding, reasons, tie }) => ({
        id: finding.id,
        queues: reasons.map(({ queue }) => queue),
        tie: tie?.kind,
      }));
      return { ...head, members };
    }),
    trend: weeks.map(({ week, open, opened, closed }) => ({
      week,
      open: Object.fromEntries(open.map(({ severity, count }) => [severity, count])),
      opened,
      closed,
    })),
  };
}
