import { dayOf } from "../catalogue/history/calendar.ts";
import { changesOf } from "../catalogue/history/changes.ts";
import type { TriageReport } from "./prepare.ts";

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
