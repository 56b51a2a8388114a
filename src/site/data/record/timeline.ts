import type { MinutesEntry, RecordedChange } from "../../../../schema/meeting.ts";
import { dayOf } from "../../../catalogue/history/calendar.ts";
import type { RecordEdit } from "../../../catalogue/history/changes.ts";
import { isSameValue } from "../../../triage/meeting/choice.ts";
import type { Decided } from "../meeting.ts";

/** An edit, a meeting's decision, or an edit with the decision that it carried out. */
interface TimelineEntry {
  edit?: RecordEdit;
  decided: MinutesEntry[];
  /** Its date. */
  meeting?: string;
}

/** One record's edits and what meetings decided on it, oldest first. */
export function timelineOf(edits: RecordEdit[], decisions: Decided[]): TimelineEntry[] {
  const entries: TimelineEntry[] = edits.map((edit) => ({ edit, decided: [] }));
  for (const { date, entry } of decisions) {
    // A meeting has no time of day. It comes before that day's edits, which it may have caused, but after the filing.
    const next = entries.find(({ edit }) => edit?.before && (!edit.commit || dayOf(edit.commit.time) >= date));
    if (next?.edit && (next.meeting ?? date) === date && carriesOut(next.edit, entry)) {
      next.meeting = date;
      if (entry.note) next.decided.push({ ...entry, changes: [] });
    } else {
      entries.splice(next ? entries.indexOf(next) : entries.length, 0, { decided: [entry], meeting: date });
    }
  }
  return entries;
}

/** Whether the edit tells all that the meeting decided, which then needn't be said twice. */
function carriesOut(edit: RecordEdit, { runtime, changes = [] }: MinutesEntry): boolean {
  const isTold = ({ field, to, notApplied }: RecordedChange): boolean =>
    !notApplied &&
    edit.changes.some((each) => each.field === field && each.runtime === runtime && isSameValue(each.to, to));
  return changes.length > 0 && changes.every(isTold);
}
