/** A triage meeting's outcome, which `apply` reads, and its minutes, which `apply` writes. */
import { z } from "zod";
import { date, id, list, mapping, text, word } from "./values.ts";

const OUTCOME_VERSION = 1;

const FIELD_NAME = /^(?:\w+|extra\.[^=]*[^=\s+-])$/;

const scalar = z.union([z.string(), z.number(), z.boolean()]);
const value = z.union([scalar, z.array(scalar), z.null()], {
  error: ({ input }) => (input === undefined ? "Write null for an absent value." : "Write text, a list or null."),
});

/** `null` is an absent value here, so `mapping`, which drops it, would hide a forgotten key. */
const fromAndTo = z.strictObject(
  { from: value, to: value },
  { error: ({ code }) => (code === "unrecognized_keys" ? "from to" : undefined) },
);

const subject = {
  id: id.describe("The finding."),
  title: text.optional().describe("Its title on the day, which the minutes keep in case it is deleted."),
  runtime: text.optional().describe("The one runtime that this is about."),
  note: text.optional().describe("Why it was decided."),
};

const choice = mapping({
  ...subject,
  set: z.record(z.string().regex(FIELD_NAME, "This is not the name of a field."), fromAndTo).optional(),
  split: mapping({ title: text }).optional(),
  verify: z.boolean().optional(),
  merge: mapping({ into: id }).optional(),
  minutesSeen: z.int().min(0).optional().describe("How many entries the day's minutes had when this was chosen."),
}).refine(({ split, runtime }) => !split || runtime, { path: ["split"], error: 'Add the "runtime" to split off.' });

export const outcomeSchema = mapping({
  version: z.literal(OUTCOME_VERSION, `This release reads version ${OUTCOME_VERSION}.`),
  date,
  notes: text.optional(),
  decisions: z.array(choice),
});

const recordedChange = mapping({
  field: text.describe("A field's name, or `split`, `verify` or `merge`."),
  from: value.optional().describe("The value that the meeting saw."),
  to: value.optional().describe("The value that it chose, the new title of a `split`, or the survivor of a `merge`."),
  created: id.optional().describe("The finding that a `split` made."),
  effects: list(text).optional().describe("What else it changed, or left as it was."),
  alreadySo: z.boolean().optional().describe("Someone had made the same change before."),
  notApplied: text.optional().describe("Why the change was not made."),
});

export const meetingSchema = mapping({
  type: word("a type of file", ["meeting"]).describe("Always `meeting`."),
  date: date.describe("The day that the meeting began."),
  title: text.optional().describe("A name for it, if it is not the usual triage."),
  attendees: list(text, { commas: true }).default([]).describe("Who was there."),
  decisions: list(mapping({ ...subject, changes: list(recordedChange).optional() }))
    .default([])
    .describe("What it decided, finding by finding."),
  extra: z.record(z.string(), z.unknown()).optional().describe("The team's own fields."),
});

export type Value = z.output<typeof value>;
export type Outcome = z.output<typeof outcomeSchema>;
/** What a meeting chose for one finding, as a whole or on one runtime. */
export type Choice = z.output<typeof choice>;
export type MeetingFields = z.output<typeof meetingSchema>;
export type MinutesEntry = MeetingFields["decisions"][number];
export type RecordedChange = z.output<typeof recordedChange>;
