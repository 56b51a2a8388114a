/** What a running meeting's page shows, and the outcome that it hands to `apply`. Also runs in the browser. */
import type { Choice, Outcome } from "../../../schema/meeting.ts";
import { isSameValue } from "./choice.ts";
import { type ChangeResult, entriesSince, type MeetingContext } from "./context.ts";
import { type Resolution, resolveChoices } from "./resolve.ts";
import { hasContent, type RunningMeeting } from "./running.ts";

export interface Preview extends Resolution {
  outcome: Outcome;
  /** Why some choices are left out of the outcome for now. */
  questions: { choice: Choice; text: string }[];
}

export function previewMeeting(context: MeetingContext, { date, notes, choices }: RunningMeeting): Preview {
  const questions: Preview["questions"] = [];
  let decisions = choices;
  // Leaving one change out can make another impossible.
  for (;;) {
    const resolution = resolveChoices(context, decisions);
    const doubtful = resolution.results.filter((result) => result.refusal?.isMistake || isPastDeferral(result, date));
    if (doubtful.length === 0) {
      const outcome = {
        version: 1,
        date,
        notes: notes.trim() || undefined,
        decisions: decisions.filter(hasContent),
      } as const;
      return { ...resolution, outcome, questions };
    }
    for (const { choice, change, state } of doubtful) {
      const text = change.notApplied ?? `${change.to} is not in the future. Is the year right?`;
      const isAsked = questions.some((each) => each.choice === choice && each.text === text);
      if (state !== "withheld" && !isAsked) questions.push({ choice, text });
    }
    decisions = decisions.map((choice) =>
      withoutChanges(
        choice,
        doubtful.flatMap((each) => (each.choice === choice ? each.change.field : [])),
      ),
    );
  }
}

function isPastDeferral({ change: { field, from, to } }: ChangeResult, date: string): boolean {
  return field === "deferUntil" && Boolean(to) && to !== from && String(to) <= date;
}

function withoutChanges(choice: Choice, fields: string[]): Choice {
  // What was chosen for a runtime's own finding must not land on the one that it was to leave.
  if (fields.includes("split")) return { id: choice.id, runtime: choice.runtime };
  const set = Object.entries(choice.set ?? {}).filter(([field]) => !fields.includes(field));
  return {
    ...choice,
    set: set.length > 0 ? Object.fromEntries(set) : undefined,
    verify: fields.includes("verify") ? undefined : choice.verify,
    merge: fields.includes("merge") ? undefined : choice.merge,
  };
}

/** What is left of a meeting once all is dropped that its minutes tell of, or that the findings already say. */
export function dropApplied(context: MeetingContext, meeting: RunningMeeting, notes = ""): RunningMeeting {
  const { results } = resolveChoices(context, meeting.choices);
  const isIn = ({ recorded, change, found }: ChangeResult): boolean =>
    Boolean(recorded) || (found !== undefined && isSameValue(found, change.to) && !isSameValue(change.from, change.to));
  const choices = meeting.choices.filter((choice) => {
    const isNoted = !choice.note || entriesSince(context, choice).some(({ note }) => note === choice.note);
    return !isNoted || !results.every((result) => result.choice !== choice || isIn(result));
  });
  return {
    ...meeting,
    notes: notes.includes(meeting.notes.trim()) ? "" : meeting.notes,
    choices,
    sent: meeting.sent?.filter((sent) => choices.some(({ id, runtime }) => id === sent.id && runtime === sent.runtime)),
    minutesSeen: context.minutes.length || undefined,
  };
}
