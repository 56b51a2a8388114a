/** A meeting while it runs: what it sees, and its choices so far. Also runs in the browser. */
import type { Choice, Value } from "../../schema/meeting.ts";
import { isSameValue, listChanges } from "./choice.ts";

export const MEETING_FIELDS = [
  "status",
  "resolution",
  "fixedIn",
  "milestone",
  "inProgress",
  "severity",
  "verification",
  "owner",
  "reviewed",
  "deferUntil",
  "related",
] as const;
export type MeetingField = (typeof MEETING_FIELDS)[number];
export type Values = Partial<Record<MeetingField, Value>>;

/** A finding as the meeting sees it. */
export interface Subject {
  id: string;
  title: string;
  aliases: string[];
  values: Values;
  /** Each runtime that it affects, with the values that it has there of its own. */
  runtimes: Record<string, Values>;
  /** Those that can be split off. A runtime that only inherits the finding, or runs it as shared code, can't. */
  separable: string[];
}

export interface MeetingRules {
  /** The first is the status of a new finding. Every other status needs a reason. */
  openStatuses: string[];
  fixedStatuses: string[];
  /** The fields that can differ from one runtime to the next. */
  runtimeFields: string[];
}

export interface RunningMeeting {
  /** The day on which it began. */
  date: string;
  notes: string;
  choices: Choice[];
  /** How many entries its minutes are known to have. None of them can be the record of a choice that is made now. */
  minutesSeen?: number;
}

/** By its id or an earlier one, in any letter case. */
export function findSubject(subjects: readonly Subject[], typed: string): Subject | undefined {
  const isTyped = (name: string): boolean => name.toLowerCase() === typed.toLowerCase();
  return subjects.find(({ id, aliases }) => isTyped(id) || aliases.some(isTyped));
}

export function valueSeen({ values, runtimes }: Subject, runtime: string | undefined, field: MeetingField): Value {
  return (runtime === undefined ? undefined : runtimes[runtime]?.[field]) ?? values[field] ?? null;
}

export function choiceFor({ choices, minutesSeen }: RunningMeeting, { id, title }: Subject, runtime?: string): Choice {
  return (
    choices.find((choice) => choice.id === id && choice.runtime === runtime) ?? { id, title, runtime, minutesSeen }
  );
}

/** The value that holds if nothing is chosen for it here. A runtime follows what was chosen for the whole finding. */
function valueByDefault(
  meeting: RunningMeeting,
  subject: Subject,
  runtime: string | undefined,
  field: MeetingField,
): Value {
  const isInherited = runtime !== undefined && subject.runtimes[runtime]?.[field] === undefined;
  const forWhole = isInherited ? choiceFor(meeting, subject).set?.[field] : undefined;
  return forWhole ? forWhole.to : valueSeen(subject, runtime, field);
}

export function valueChosen(
  meeting: RunningMeeting,
  subject: Subject,
  runtime: string | undefined,
  field: MeetingField,
): Value {
  const change = choiceFor(meeting, subject, runtime).set?.[field];
  return change ? change.to : valueByDefault(meeting, subject, runtime, field);
}

/** Puts a choice in the place of the earlier one. One that says nothing is dropped. */
export function withChoice(meeting: RunningMeeting, choice: Choice): RunningMeeting {
  const index = meeting.choices.findIndex(({ id, runtime }) => id === choice.id && runtime === choice.runtime);
  const choices = index < 0 ? [...meeting.choices, choice] : meeting.choices.with(index, choice);
  return { ...meeting, choices: choices.filter(hasContent) };
}

export function hasContent(choice: Choice): boolean {
  return Boolean(choice.note) || listChanges(choice).length > 0;
}

export function withValue(
  meeting: RunningMeeting,
  subject: Subject,
  runtime: string | undefined,
  field: MeetingField,
  to: Value,
): RunningMeeting {
  const choice = choiceFor(meeting, subject, runtime);
  const set = { ...choice.set, [field]: { from: valueSeen(subject, runtime, field), to } };
  if (isSameValue(to, valueByDefault(meeting, subject, runtime, field))) delete set[field];
  return withChoice(meeting, { ...choice, set });
}

export function withoutValue(
  meeting: RunningMeeting,
  subject: Subject,
  runtime: string | undefined,
  field: MeetingField,
): RunningMeeting {
  return withValue(meeting, subject, runtime, field, valueByDefault(meeting, subject, runtime, field));
}

/** A runtime that is open by a status of its own would stay open when the whole finding is closed, so it follows. */
export function withStatusCascaded(
  before: RunningMeeting,
  after: RunningMeeting,
  subject: Subject,
  { openStatuses }: MeetingRules,
): RunningMeeting {
  const isOpen = (status: Value | undefined): boolean => openStatuses.includes(String(status));
  const [earlier, now] = [choiceFor(before, subject).set, choiceFor(after, subject).set];
  const isClosing = now?.status !== undefined && !isOpen(now.status.to);
  let meeting = after;
  for (const [runtime, own] of Object.entries(subject.runtimes)) {
    const chosen = choiceFor(before, subject, runtime).set?.status;
    if (!isOpen(own.status) || (chosen && chosen.to !== earlier?.status?.to)) continue;
    meeting = withValue(meeting, subject, runtime, "status", (isClosing ? now.status?.to : own.status) ?? null);
    if (own.resolution === undefined) continue;
    const resolution = isClosing ? valueChosen(after, subject, undefined, "resolution") : own.resolution;
    meeting = withValue(meeting, subject, runtime, "resolution", resolution);
  }
  return meeting;
}

/** Settles two likely duplicates: one `survivor` takes the other, or without one they are named as related. */
export function withPairSettled(
  meeting: RunningMeeting,
  subject: Subject,
  other: Subject,
  survivor?: string,
): RunningMeeting {
  const merging = (before: RunningMeeting, one: Subject, partner: Subject): RunningMeeting => {
    const choice = choiceFor(before, one);
    // A merge into a third finding was chosen in another row.
    const kept = choice.merge?.into === partner.id ? undefined : choice.merge;
    return withChoice(before, { ...choice, merge: survivor === partner.id ? { into: survivor } : kept });
  };
  const merged = merging(merging(meeting, subject, other), other, subject);
  const related = [valueSeen(subject, undefined, "related") ?? []].flat();
  return withValue(merged, subject, undefined, "related", survivor ? related : [...related, other.id]);
}

/** Takes back all that was chosen in a row, which may show a pair. */
export function withRowUndone(meeting: RunningMeeting, subject: Subject, other?: Subject): RunningMeeting {
  const rest = { ...meeting, choices: meeting.choices.filter(({ id }) => id !== subject.id) };
  const partner = other && choiceFor(rest, other);
  return partner?.merge?.into === subject.id ? withChoice(rest, { ...partner, merge: undefined }) : rest;
}

export function isEmpty({ notes, choices }: RunningMeeting): boolean {
  return choices.length === 0 && !notes.trim();
}
