/** What a meeting's choices are resolved against, and what comes of each change. Also runs in the browser. */
import type { Choice, MinutesEntry, RecordedChange, Value } from "../../../schema/meeting.ts";
import type { Vocabulary } from "../../catalogue/model/model.ts";
import type { FindRecord, Operation } from "./draft.ts";

export interface MeetingContext extends Vocabulary {
  date: string;
  /** The records before the outcome, by id or alias. */
  find: FindRecord;
  /** What the day's minutes already have. */
  minutes: MinutesEntry[];
  /** A finding that an earlier run, or someone by hand, has split off like this. */
  findSplitOff?(choice: Choice): string | undefined;
  /** Makes the operations in the files, all or none. It gives the id that a split took, or why it can't. */
  write?(operations: Operation[]): { created?: string } | Refusal;
}

/** The same partway through an outcome. */
export interface Progress extends MeetingContext {
  /** The records with the changes so far. */
  now: FindRecord;
  /** The changes so far that hold. */
  made: ChangeResult[];
}

export interface Refusal {
  reason: string;
  /** The fault is in the choice, and not in what has happened since. The page asks about it, and leaves it out. */
  isMistake?: boolean;
  /** The id that the catalogue lacks. */
  missing?: string;
}

export interface Target {
  id: string;
  runtime?: string;
}

export interface ChangeResult {
  choice: Choice;
  change: RecordedChange;
  /** Where it takes effect, which a split or a merge may make another finding than the choice's. */
  target: Target;
  state: "applied" | "conflict" | "withheld" | "unchanged";
  refusal?: Refusal;
  /** The field's value in the catalogue. */
  found?: Value;
  /** What the minutes already say of this change. */
  recorded?: RecordedChange;
  /** What a merge gives its survivor. */
  gains?: { target: Target; change: RecordedChange }[];
}

export function refuse(
  result: ChangeResult,
  refusal: Refusal,
  state: ChangeResult["state"] = "conflict",
): ChangeResult {
  return { ...result, state, refusal, change: { ...result.change, notApplied: refusal.reason } };
}

export function withEffects(change: RecordedChange, effects: string[] = []): RecordedChange {
  return effects.length > 0 ? { ...change, effects: [...(change.effects ?? []), ...effects] } : change;
}

export function currentId({ find }: MeetingContext, id: string): string {
  return find(id)?.id ?? id;
}

/** The day's entries on a choice's subject since it was made, oldest first. */
export function entriesSince(context: MeetingContext, { id, runtime, minutesSeen }: Choice): MinutesEntry[] {
  return context.minutes
    .slice(minutesSeen)
    .filter((entry) => currentId(context, entry.id) === currentId(context, id) && entry.runtime === runtime);
}
