import { publishedState, vocabularyOf } from "../../src/site/data/meeting.ts";

export const EMPTY = { date: "2026-11-03", notes: "", choices: [] };

/** All that a meeting's page knows of a catalogue, as it arrives there. */
export function pageContext(catalogue, drifts = []) {
  const { findings, meetings } = JSON.parse(JSON.stringify(publishedState(catalogue, drifts)));
  return {
    ...vocabularyOf(catalogue),
    date: EMPTY.date,
    find: (id) => findings.find((each) => [each.id, ...each.aliases].includes(id.toUpperCase())),
    minutes: meetings.find(({ date }) => date === EMPTY.date)?.decisions ?? [],
  };
}
