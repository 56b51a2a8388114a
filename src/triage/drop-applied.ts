/** Tells which of a browser's choices have reached the catalogue. Also runs in the browser. */
import type { Choice, MinutesEntry, RecordedChange } from "../../schema/meeting.ts";
import { ACTIONS, isSameChange, isSameValue, listChanges } from "./choice.ts";
import { findSubject, type MeetingField, type RunningMeeting, type Subject, valueSeen } from "./meeting.ts";

/** What a site knows, by which a browser tells that its choices have arrived. */
export interface PublishedState {
  findings: Subject[];
  meetings: { date: string; notes: string; decisions: MinutesEntry[] }[];
}

/** What is left of a meeting once all is dropped that its minutes tell of, or that the findings already say. */
export function dropApplied(meeting: RunningMeeting, { findings, meetings }: PublishedState): RunningMeeting {
  const minutes = meetings.filter(({ date }) => date === meeting.date);

  const isApplied = (choice: Choice): boolean => {
    const subject = findSubject(findings, choice.id);
    const entries = minutes
      .flatMap(({ decisions }) => decisions.slice(choice.minutesSeen))
      .filter(({ id, runtime }) => [choice.id, subject?.id].includes(id) && runtime === choice.runtime);
    const isRecorded = (change: RecordedChange): boolean =>
      entries.some(({ changes = [] }) => changes.some((each) => isSameChange(each, change)));
    const isInForce = ({ field, from, to }: RecordedChange): boolean =>
      subject !== undefined &&
      !ACTIONS.includes(field) &&
      !isSameValue(from, to) &&
      isSameValue(to, valueSeen(subject, choice.runtime, field as MeetingField));

    const isNoted = !choice.note || entries.some(({ note }) => note === choice.note);
    return isNoted && listChanges(choice).every((change) => isRecorded(change) || isInForce(change));
  };

  const areNotesIn = minutes.some(({ notes }) => notes.includes(meeting.notes.trim()));
  const choices = meeting.choices.filter((choice) => !isApplied(choice));
  return { ...meeting, notes: areNotesIn ? "" : meeting.notes, choices, minutesSeen: minutes[0]?.decisions.length };
}
