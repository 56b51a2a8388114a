/** A meeting while it runs: its choices so far, and the outcome that they make. Also runs in the browser. */
import type { Choice, MinutesEntry, Outcome, RecordedChange, Value } from "../../schema/meeting.ts";
import { ACTIONS, changesOfChoice, isSameChange, isSameValue, showValue, TRUE_OF_THE_WHOLE } from "./choice.ts";

export const MEETING_FIELDS = [
  "status",
  "resolution",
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
}

export interface MeetingRules {
  /** The first is the status of a new finding. Every other status needs a reason. */
  openStatuses: string[];
  /** The fields that can differ from one runtime to the next. */
  runtimeFields: string[];
}

export interface RunningMeeting {
  /** The day on which it began. */
  date: string;
  notes: string;
  choices: Choice[];
}

/** What a site knows, by which a browser tells that its choices have arrived. */
export interface PublishedState {
  findings: Subject[];
  meetings: { date: string; notes: string; decisions: MinutesEntry[] }[];
}

export function valueSeen({ values, runtimes }: Subject, runtime: string | undefined, field: MeetingField): Value {
  return (runtime === undefined ? undefined : runtimes[runtime]?.[field]) ?? values[field] ?? null;
}

export function choiceFor({ choices }: RunningMeeting, { id, title }: Subject, runtime?: string): Choice {
  return choices.find((choice) => choice.id === id && choice.runtime === runtime) ?? { id, title, runtime };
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
  return { ...meeting, choices: choices.filter(saysSomething) };
}

function saysSomething(choice: Choice): boolean {
  return Boolean(choice.note) || changesOfChoice(choice).length > 0;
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
export function withRuntimesFollowing(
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

/** Whether a choice for one runtime holds something that a finding has only once, such as its severity. */
export function needsSplit(choice: Choice, { runtimeFields }: MeetingRules): boolean {
  const harmless = ["split", ...runtimeFields, ...TRUE_OF_THE_WHOLE];
  return choice.runtime !== undefined && changesOfChoice(choice).some(({ field }) => !harmless.includes(field));
}

/** Why some of a choice is left out of the outcome for now. */
export interface Question {
  field: string;
  text: string;
}

export function questionsOn(meeting: RunningMeeting, choice: Choice, rules: MeetingRules): Question[] {
  const { status, deferUntil } = choice.set ?? {};
  const whole = meeting.choices.find(({ id, runtime }) => id === choice.id && runtime === undefined);
  const hasReason = [choice, whole].some((each) => each?.set?.resolution?.to || each?.note);
  const questions: Question[] = [];
  if (status && status.to !== rules.openStatuses[0] && status.to !== status.from && !hasReason)
    questions.push({ field: "status", text: `Why is it ${showValue(status.to)}? Give a resolution.` });
  if (deferUntil?.to && String(deferUntil.to) <= meeting.date)
    questions.push({ field: "deferUntil", text: `${deferUntil.to} is not in the future. Is the year right?` });
  if (choice.merge && !isOtherId(choice.merge.into, choice.id))
    questions.push({ field: "merge", text: "Merge into which finding? Give the id of another one." });
  if (!choice.split && needsSplit(choice, rules)) {
    const text = `That is the same on every runtime. Give a title, to split ${choice.runtime} off.`;
    questions.push({ field: "split", text });
  }
  return questions;
}

function isOtherId(typed: string, own: string): boolean {
  return /^[a-z][a-z-]*\d[a-z\d-]*$/i.test(typed) && typed.toLowerCase() !== own.toLowerCase();
}

/** The file that `apply` reads, without what is still in question. */
export function outcomeOf(meeting: RunningMeeting, rules: MeetingRules): Outcome {
  const decisions = meeting.choices.map((choice): Choice => {
    const open = questionsOn(meeting, choice, rules).map(({ field }) => field);
    if (open.includes("split")) return { id: choice.id };
    const settled = Object.entries(choice.set ?? {}).filter(([field]) => !open.includes(field));
    return {
      ...choice,
      set: settled.length > 0 ? Object.fromEntries(settled) : undefined,
      merge: open.includes("merge") ? undefined : choice.merge,
    };
  });
  const notes = meeting.notes.trim() || undefined;
  return { version: 1, date: meeting.date, notes, decisions: decisions.filter(saysSomething) };
}

export function isEmpty({ notes, choices }: RunningMeeting): boolean {
  return choices.length === 0 && !notes.trim();
}

/** What is left of a meeting once all is dropped that its minutes tell of, or that the findings already say. */
export function withoutLanded(meeting: RunningMeeting, { findings, meetings }: PublishedState): RunningMeeting {
  const minutes = meetings.filter(({ date }) => date === meeting.date);

  const hasLanded = (choice: Choice): boolean => {
    const subject = findings.find(({ id, aliases }) => [id, ...aliases].includes(choice.id));
    const entries = minutes
      .flatMap(({ decisions }) => decisions)
      .filter(({ id, runtime }) => [choice.id, subject?.id].includes(id) && runtime === choice.runtime);
    const isRecorded = (change: RecordedChange): boolean =>
      entries.some(({ changes = [] }) => changes.some((each) => isSameChange(each, change)));
    const isInForce = ({ field, from, to }: RecordedChange): boolean =>
      subject !== undefined &&
      !ACTIONS.includes(field) &&
      !isSameValue(from, to) &&
      isSameValue(to, valueSeen(subject, choice.runtime, field as MeetingField));

    const isNoted = !choice.note || entries.some(({ note }) => note === choice.note);
    return isNoted && changesOfChoice(choice).every((change) => isRecorded(change) || isInForce(change));
  };

  const areNotesIn = minutes.some(({ notes }) => notes.includes(meeting.notes.trim()));
  const choices = meeting.choices.filter((choice) => !hasLanded(choice));
  return { ...meeting, notes: areNotesIn ? "" : meeting.notes, choices };
}
