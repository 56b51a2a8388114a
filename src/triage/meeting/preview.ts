/** What a running meeting's page shows, and the outcome that it hands to `apply`. */
import type { Choice, Outcome } from "../../../schema/meeting.ts";
import { hasContent, isSameSubject, isSameValue } from "./choice.ts";
import { type ChangeResult, Conflict, currentId, holdsNotes, isNoted, type MeetingContext } from "./context.ts";
import { type Resolution, resolveChoices } from "./resolve.ts";
import type { RunningMeeting } from "./running.ts";

export interface Preview extends Resolution {
  outcome: Outcome;
  /** Why some choices are left out of the outcome for now. */
  questions: { choice: Choice; text: string }[];
}

export function previewMeeting(context: MeetingContext, meeting: RunningMeeting): Preview {
  const { date, notes, choices } = meeting;
  const { results, find } = resolveChoices(context, choices);
  const isDoubtful = ({ refusal, change: { field, from, to } }: ChangeResult): boolean =>
    (refusal && !(refusal instanceof Conflict)) ||
    (field === "deferUntil" && !!to && to !== from && String(to) <= date);
  const doubtful = results.filter(isDoubtful);
  if (doubtful.length === 0) {
    const decisions = choices.filter(hasContent);
    return { results, find, questions: [], outcome: { version: 1, date, notes: notes.trim() || undefined, decisions } };
  }

  const questions = choices.flatMap((choice) => {
    const asked = doubtful.filter((each) => each.choice === choice && each.state !== "withheld");
    const texts = asked.map(
      ({ change }) => change.notApplied ?? `${change.to} is not in the future. Is the year right?`,
    );
    return [...new Set(texts)].map((text) => ({ choice, text }));
  });
  // Leaving one change out can make another impossible.
  const kept = choices.map((choice) => withoutDoubtful(doubtful, choice));
  const rest = previewMeeting(context, { ...meeting, choices: kept });
  return { ...rest, questions: [...questions, ...rest.questions] };
}

function withoutDoubtful(doubtful: ChangeResult[], choice: Choice): Choice {
  const isLeftOut = (field: string): boolean =>
    doubtful.some((each) => each.choice === choice && each.change.field === field);
  // What was chosen for a runtime's own finding must not land on the one that it was to leave.
  if (isLeftOut("split")) return { id: choice.id, runtime: choice.runtime };
  const set = Object.entries(choice.set ?? {}).filter(([field]) => !isLeftOut(field));
  return {
    ...choice,
    set: set.length > 0 ? Object.fromEntries(set) : undefined,
    verify: isLeftOut("verify") ? undefined : choice.verify,
    merge: isLeftOut("merge") ? undefined : choice.merge,
  };
}

/** The meeting without the choices and notes that are already in its minutes or in the findings. */
export function dropApplied(context: MeetingContext, meeting: RunningMeeting, minutesText = ""): RunningMeeting {
  const isApplied = ({ recorded, change: { from, to }, found }: ChangeResult): boolean =>
    Boolean(recorded) || (found !== undefined && isSameValue(found, to) && !isSameValue(from, to));
  const { results } = resolveChoices(context, meeting.choices);
  const pending = results.flatMap((each) => (isApplied(each) ? [] : each.choice));
  // A choice follows a finding that has been renumbered, or its row would not show it.
  const follow = (choice: Choice): Choice => ({ ...choice, id: currentId(context, choice.id) });
  const choices = meeting.choices.filter((choice) => pending.includes(choice) || !isNoted(context, choice)).map(follow);
  return {
    ...meeting,
    notes: holdsNotes(minutesText, meeting.notes) ? "" : meeting.notes,
    choices,
    sent: meeting.sent?.map(follow).filter((sent) => choices.some((choice) => isSameSubject(choice, sent))),
    minutesSeen: context.minutes.length || undefined,
  };
}
