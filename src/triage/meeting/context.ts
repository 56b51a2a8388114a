/** What a meeting's choices are resolved against, and what comes of each. All of this folder also runs in the browser. */
import type { Choice, MinutesEntry, RecordedChange, Value } from "../../../schema/meeting.ts";
import { UsageError } from "../../base/text/errors.ts";
import type { Vocabulary } from "../../catalogue/model/model.ts";
import type { Subject } from "./choice.ts";
import type { FindRecord, Operation } from "./draft.ts";

export interface MeetingContext extends Vocabulary {
  date: string;
  /** The records before the outcome, by id or alias. */
  find: FindRecord;
  /** What the day's minutes already have. */
  minutes: MinutesEntry[];
  /** A finding that an earlier run, or someone by hand, has split off like this. */
  findSplitOff?(choice: Choice): string | undefined;
  /** Makes the operations in the files, or throws and makes none. It gives the id that a split took. */
  write?(operations: Operation[]): string | undefined;
}

/** The same partway through an outcome. */
export interface Progress extends MeetingContext {
  /** The records with the changes so far. */
  now: FindRecord;
  /** The changes so far that hold. */
  made: ChangeResult[];
  /** A finding, and all that the outcome's merges lead on to from it. */
  mergeChain(id: string): Set<string>;
}

export type State = "applied" | "conflict" | "withheld" | "unchanged";

export interface ChangeResult {
  choice: Choice;
  /** As the minutes will record it. */
  change: RecordedChange;
  /** Where it takes effect, which a split or a merge may make another finding than the choice's. */
  target: Subject;
  state: State;
  refusal?: UsageError;
  /** The field's value in the catalogue. */
  found?: Value;
  /** What the minutes already say of this change. */
  recorded?: RecordedChange;
  /** What a merge gives its survivor. */
  gains?: Pick<ChangeResult, "target" | "change">[];
}

/** The catalogue is not as the meeting saw it. Any other `UsageError` is a mistake, which the page asks about. */
export class Conflict extends UsageError {
  /** The id that the catalogue lacks. */
  missing?: string;
}

/** An id that is merely unknown may have been filed since the site was built. */
export function unknownId(id: string): UsageError {
  if (!/^(?=.*\d)[a-z][a-z\d-]{1,119}$/i.test(id)) return new UsageError(`"${id}" is not an id.`);
  return Object.assign(new Conflict(`The catalogue has no ${id}.`), { missing: id });
}

export function currentId({ find }: MeetingContext, id: string): string {
  return find(id)?.id ?? id;
}

/** The day's entries on a choice's subject since it was made, oldest first. */
export function entriesSince(context: MeetingContext, { id, runtime, minutesSeen }: Choice): MinutesEntry[] {
  const own = currentId(context, id);
  const entries = context.minutes.slice(minutesSeen);
  return entries.filter((entry) => entry.runtime === runtime && currentId(context, entry.id) === own);
}

/** Whether the minutes have the choice's note, if it has one. */
export function isNoted(context: MeetingContext, choice: Choice): boolean {
  return !choice.note || entriesSince(context, choice).some(({ note }) => note === choice.note);
}

/** Whether the minutes' text has these notes. Their words in the middle of another line don't count. */
export function holdsNotes(text: string, notes: string): boolean {
  return `\n${text}`.includes(`\n${notes.trim()}`);
}
