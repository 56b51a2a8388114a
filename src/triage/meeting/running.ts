/** A meeting while it runs: its choices so far, and the ways to change them. Also runs in the browser. */
import { isPerRuntime } from "../../../schema/fields.ts";
import type { Choice, Value } from "../../../schema/meeting.ts";
import { isOpen } from "../../catalogue/model/status.ts";
import { isSameValue, listChanges, needsSplit } from "./choice.ts";
import type { MeetingContext } from "./context.ts";
import { type MeetingFinding, readField, splitName } from "./draft.ts";
import { resolveChoices } from "./resolve.ts";

export interface RunningMeeting {
  /** The day on which it began. */
  date: string;
  notes: string;
  choices: Choice[];
  /** The choices as they were last downloaded or saved. They may have been applied, though the site doesn't show it. */
  sent?: Choice[];
  /** How many entries its minutes are known to have. None of them can be the record of a choice that is made now. */
  minutesSeen?: number;
}

/** A finding, as a whole or on one runtime. */
export interface Subject {
  finding: MeetingFinding;
  runtime?: string;
}

export function choiceFor({ choices, minutesSeen }: RunningMeeting, { finding, runtime }: Subject): Choice {
  const { id, title } = finding;
  return choices.find((each) => each.id === id && each.runtime === runtime) ?? { id, title, runtime, minutesSeen };
}

/** Changes a subject's choice. One that says nothing is dropped. */
export function withChoice(meeting: RunningMeeting, subject: Subject, parts: Partial<Choice>): RunningMeeting {
  const old = choiceFor(meeting, subject);
  const choices = meeting.choices.includes(old) ? meeting.choices : [...meeting.choices, old];
  return {
    ...meeting,
    choices: choices.map((each) => (each === old ? { ...old, ...parts } : each)).filter(hasContent),
  };
}

export function hasContent(choice: Choice): boolean {
  return Boolean(choice.note) || listChanges(choice).length > 0;
}

/** Gives a field's value as it is chosen, or else as the meeting's other choices leave it. */
export function valuesChosen(
  context: MeetingContext,
  meeting: RunningMeeting,
  subject: Subject,
): (field: string) => Value {
  const { finding, runtime } = subject;
  const choice = choiceFor(meeting, subject);
  const forWhole = choiceFor(meeting, { finding }).set;
  // Only a merge lets another finding's choices bear on this one. Its own would only show it as a duplicate.
  const merged = new Set(meeting.choices.flatMap(({ id, merge }) => (merge ? id : [])));
  const bearing = meeting.choices.flatMap((each) =>
    each.id === finding.id ? { ...each, merge: undefined } : merged.has(each.id) ? each : [],
  );
  const { find } = resolveChoices(context, bearing);
  const splitOff = runtime === undefined ? undefined : find(splitName(finding.id, runtime));
  return (field) => {
    const isOwn = runtime !== undefined && field in (finding.byRuntime[runtime] ?? {});
    // A choice that is still in question is in no result.
    const change = choice.set?.[field] ?? (isOwn ? undefined : forWhole?.[field]);
    if (change) return change.to;
    if (field === "resolution" && choice.set?.status) return null;
    return readField(context, splitOff ?? find(finding.id) ?? finding, splitOff ? undefined : runtime, field);
  };
}

/** Without a value, it takes the choice of that field back. So does the value that the field would have anyway. */
export function withValue(
  context: MeetingContext,
  meeting: RunningMeeting,
  subject: Subject,
  field: string,
  to?: Value,
): RunningMeeting {
  // What is true on one runtime is true of the finding, so it is chosen there, and only once.
  const { split, set: own } = choiceFor(meeting, subject);
  if (subject.runtime && !isPerRuntime(field) && !needsSplit(field) && !split && !own?.[field])
    return withValue(context, meeting, { finding: subject.finding }, field, to);
  const { [field]: _, ...set } = own ?? {};
  const without = withChoice(meeting, subject, { set });
  if (to === undefined || isSameValue(to, valuesChosen(context, without, subject)(field))) return without;
  const from = readField(context, subject.finding, subject.runtime, field);
  return withChoice(meeting, subject, { set: { ...choiceFor(meeting, subject).set, [field]: { from, to } } });
}

/** A runtime that is open by a status of its own would stay open when the whole finding is closed, so it follows. */
export function withStatus(
  context: MeetingContext,
  meeting: RunningMeeting,
  subject: Subject,
  status: string,
): RunningMeeting {
  const { finding } = subject;
  const earlier = choiceFor(meeting, subject).set?.status?.to;
  let result = withValue(context, meeting, subject, "status", status);
  const isClosing = choiceFor(result, subject).set?.status && !isOpen(context.config, status);
  for (const [runtime, own] of Object.entries(subject.runtime ? {} : finding.byRuntime)) {
    const chosen = choiceFor(meeting, { finding, runtime }).set?.status;
    if (!own.status || !isOpen(context.config, own.status) || (chosen && chosen.to !== earlier)) continue;
    result = withValue(context, result, { finding, runtime }, "status", isClosing ? status : undefined);
  }
  return result;
}

/** Adds one id to a relation, or takes that back. */
function withRelation(
  context: MeetingContext,
  meeting: RunningMeeting,
  finding: MeetingFinding,
  field: "related" | "causedBy",
  { id, isOn }: { id: string; isOn: boolean },
): RunningMeeting {
  const chosen = [choiceFor(meeting, { finding }).set?.[field]?.to ?? finding[field]].flat();
  const others = chosen.filter((each) => each !== id);
  const to = isOn || finding[field].includes(id) ? [...others, id] : others;
  return withValue(context, meeting, { finding }, field, isSameValue(to, finding[field]) ? undefined : to);
}

/** Settles two likely duplicates: one `survivor` takes the other, or without one they are named as related. */
export function withPairSettled(
  context: MeetingContext,
  meeting: RunningMeeting,
  [first, second]: [MeetingFinding, MeetingFinding],
  survivor?: string,
): RunningMeeting {
  const merging = (before: RunningMeeting, finding: MeetingFinding, partner: MeetingFinding): RunningMeeting => {
    const { merge } = choiceFor(before, { finding });
    // A merge into a third finding was chosen in another row.
    const kept = merge?.into === partner.id ? undefined : merge;
    return withChoice(before, { finding }, { merge: survivor === partner.id ? { into: survivor } : kept });
  };
  const merged = merging(merging(meeting, first, second), second, first);
  return withRelation(context, merged, first, "related", { id: second.id, isOn: !survivor });
}

/** Settles a suggested group: the `accepted` share the `cause`. Any others are named as related, so as not to come back. */
export function withGroupSettled(
  context: MeetingContext,
  meeting: RunningMeeting,
  members: MeetingFinding[],
  cause?: string,
  accepted = members,
): RunningMeeting {
  let result = meeting;
  for (const [position, finding] of members.entries()) {
    const isAccepted = cause !== undefined && accepted.includes(finding);
    for (const [index, { id }] of members.entries()) {
      result = withRelation(context, result, finding, "causedBy", {
        id,
        isOn: isAccepted && id === cause && id !== finding.id,
      });
      result = withRelation(context, result, finding, "related", {
        id,
        isOn: cause ? !isAccepted && id === cause : index < position,
      });
    }
  }
  return result;
}

/** Takes back all that was chosen for a finding, and a merge into it from the one that is shown beside it. */
export function withUndone(meeting: RunningMeeting, { id }: MeetingFinding, partner?: MeetingFinding): RunningMeeting {
  const rest = { ...meeting, choices: meeting.choices.filter((choice) => choice.id !== id) };
  const isMergedHere = partner && choiceFor(rest, { finding: partner }).merge?.into === id;
  return isMergedHere ? withChoice(rest, { finding: partner }, { merge: undefined }) : rest;
}

/** A value that was sent and is then taken back must be asked for again, in case that outcome has been applied. */
export function withReversals(meeting: RunningMeeting): RunningMeeting {
  const choices = [...meeting.choices];
  for (const { id, title, runtime, minutesSeen, set = {}, split } of meeting.sent ?? []) {
    const index = choices.findIndex((each) => each.id === id && each.runtime === runtime);
    const choice = choices[index] ?? { id, title, runtime, minutesSeen };
    const dropped = Object.entries(split ? {} : set).filter(
      ([field, { from, to }]) => !choice.set?.[field] && !isSameValue(from, to),
    );
    const reversals = Object.fromEntries(dropped.map(([field, { from }]) => [field, { from, to: from }]));
    if (dropped.length > 0)
      choices[index < 0 ? choices.length : index] = { ...choice, set: { ...choice.set, ...reversals } };
  }
  return { ...meeting, choices };
}

export function isEmpty({ notes, choices }: RunningMeeting): boolean {
  return choices.length === 0 && !notes.trim();
}
