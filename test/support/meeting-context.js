import { meetingFindings, publishedState, vocabularyOf } from "../../src/site/data/meeting.ts";
import { withEmptyFields } from "../../src/triage/meeting/draft.ts";
import { MeetingEditor } from "../../src/triage/meeting/running.ts";

export const EMPTY = { date: "2026-11-03", notes: "", choices: [] };

/** All that a meeting's page knows of a catalogue, as it arrives there. */
export function pageContext(catalogue, drifts = []) {
  const published = publishedState(catalogue, meetingFindings(catalogue, drifts));
  const { findings, meetings } = JSON.parse(JSON.stringify(published));
  const known = findings.map(withEmptyFields);
  return {
    ...vocabularyOf(catalogue),
    date: EMPTY.date,
    find: (id) => known.find((each) => [each.id, ...each.aliases].includes(id.toUpperCase())),
    minutes: meetings.find(({ date }) => date === EMPTY.date)?.decisions ?? [],
  };
}

/** The meeting after one call of its editor. */
export function edited(context, meeting, method, ...values) {
  const editor = new MeetingEditor(context, meeting);
  editor[method](...values);
  return editor.meeting;
}
