import { dayOf } from "../catalogue/history/calendar.ts";
import { changesOf, type RecordEdit } from "../catalogue/history/changes.ts";
import { type History, historyWarnings } from "../catalogue/history/history.ts";
import type { Period } from "../catalogue/history/period.ts";
import type { Queue } from "../catalogue/history/queue.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { type AgendaItem, buildAgenda } from "./agenda.ts";
import { type Events, groupEvents } from "./events.ts";
import { type Week, weeksOf } from "./trend.ts";

/** All that a triage meeting reads. */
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

export function triageReport(
  catalogue: Catalogue,
  history: History,
  { period, queues, today, told = history }: { period: Period; queues: Queue[]; today: string; told?: History },
): TriageReport {
  const edits = told.edits.filter(period.includes);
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
    warnings: historyWarnings({ gap: told.gap, skipped: told.skipped.filter(period.includes) }),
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
