import { UNRATED } from "../../schema/config.ts";
import { dayOf, weekOf, weeksBetween } from "../catalogue/history/calendar.ts";
import type { RecordEdit } from "../catalogue/history/changes.ts";
import type { History } from "../catalogue/history/history.ts";
import type { Version } from "../catalogue/history/versions.ts";
import { groupBy } from "../catalogue/model/group.ts";
import { isOpenAnywhere } from "../catalogue/model/status.ts";

export interface Week {
  week: string;
  /** What was committed in it. */
  edits: RecordEdit[];
  /** The findings that were open at its end, for each severity in the scale's order, then `unrated`. */
  open: { severity: string; count: number }[];
  /** Findings that were filed open, or reopened. An import opens none. */
  opened: number;
  /** Findings that were closed on their last runtime, or removed while open. */
  closed: number;
}

/** Every ISO week from the catalogue's first day to today, oldest first. */
export function weeksOf({ config, edits, baseline, firstDay }: History, today: string): Week[] {
  if (!firstDay) return [];
  const committed = edits.flatMap((edit) => (edit.commit ? { edit, day: dayOf(edit.commit.time) } : []));
  const byWeek = groupBy(committed, ({ day }) => weekOf(day));
  // A committer's clock may have been wrong in either direction.
  const days = [firstDay, today > firstDay ? today : firstDay, ...committed.map(({ day }) => day)].sort();

  const open = new Map([...config.severities.map(({ name }) => name), UNRATED].map((severity) => [severity, 0]));
  /** Adds to the count of a version's severity if it is an open finding, and says whether it is. */
  const tally = (version: Version | undefined, amount: number): boolean => {
    if (version?.type !== "finding" || !isOpenAnywhere(config, version)) return false;
    const severity = open.has(version.severity) ? version.severity : UNRATED;
    open.set(severity, (open.get(severity) ?? 0) + amount);
    return true;
  };
  for (const version of baseline) tally(version, 1);

  return weeksBetween(days[0] ?? today, days.at(-1) ?? today).map((week) => {
    const inWeek = byWeek.get(week)?.map(({ edit }) => edit) ?? [];
    let [opened, closed] = [0, 0];
    for (const { before, after, imported } of inWeek) {
      const [wasOpen, isOpen] = [tally(before, -1), tally(after, 1)];
      if (isOpen && !wasOpen && !imported) opened++;
      if (wasOpen && !isOpen) closed++;
    }
    return { week, edits: inWeek, open: [...open].map(([severity, count]) => ({ severity, count })), opened, closed };
  });
}

export function totalOpen({ open }: Pick<Week, "open">): number {
  return open.reduce((sum, { count }) => sum + count, 0);
}
