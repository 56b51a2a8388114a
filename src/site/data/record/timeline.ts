/** What happened to a record, newest first. */
import type { MinutesEntry, RecordedChange } from "../../../../schema/meeting.ts";
import type { Commit } from "../../../base/git/log.ts";
import { dayOf } from "../../../catalogue/history/calendar.ts";
import type { RecordEdit } from "../../../catalogue/history/changes.ts";
import { describeEdit } from "../../../catalogue/history/describe.ts";
import type { CatalogueRecord } from "../../../catalogue/model/model.ts";
import { isSameValue } from "../../../triage/meeting/choice.ts";
import type { Site } from "../../site.ts";

/** An edit, a meeting's decision, or an edit with the decision that it carried out. */
interface TimelineEntry {
  changes: string[];
  decided: MinutesEntry[];
  /** With no commit, it is not committed yet. */
  edit?: { commit?: Commit };
  meeting?: { date: string; href: string };
}

interface Timeline {
  entries: TimelineEntry[];
  /** The clone lacks its earlier changes. */
  isCutShort: boolean;
}

export function timelineOf(site: Site, { id }: CatalogueRecord): Timeline {
  const { editsOf, decidedOn, history, at } = site;
  const edits = editsOf.get(id) ?? [];
  const entries: TimelineEntry[] = edits.map((edit) => ({
    changes: describeEdit(edit),
    decided: [],
    edit: { commit: edit.commit },
  }));
  const entryOf = new Map(edits.map((edit, index) => [edit, entries[index]]));

  for (const { meeting: minutes, entry } of decidedOn.get(id) ?? []) {
    const meeting = { date: minutes.date, href: at.meeting(minutes.date) };
    // A meeting has no time of day. It comes before that day's edits, which it may have caused, but after the filing.
    const edit = edits.find(({ before, commit }) => before && (!commit || dayOf(commit.time) >= meeting.date));
    const next = edit && entryOf.get(edit);
    if (next && (next.meeting ?? meeting).date === meeting.date && carriesOut(edit, entry)) {
      next.meeting = meeting;
      if (entry.note) next.decided.push({ ...entry, changes: [] });
    } else {
      entries.splice(next ? entries.indexOf(next) : entries.length, 0, { changes: [], decided: [entry], meeting });
    }
  }
  return { entries: entries.reverse(), isCutShort: Boolean(history.gap && edits[0]?.before) };
}

/** Whether the edit tells all that the meeting decided, which then needn't be said twice. */
function carriesOut(edit: RecordEdit, { runtime, changes = [] }: MinutesEntry): boolean {
  const isTold = ({ field, to, notApplied }: RecordedChange): boolean =>
    !notApplied &&
    edit.changes.some((each) => each.field === field && each.runtime === runtime && isSameValue(each.to, to));
  return changes.length > 0 && changes.every(isTold);
}
