/** The outcome that a meeting's choices make, and what is still in question. Also runs in the browser. */
import type { Choice, Outcome } from "../../schema/meeting.ts";
import { isSameValue, listChanges, mergeChain, NO_SPLIT_NEEDED, showValue } from "./choice.ts";
import { hasContent, type MeetingRules, type RunningMeeting } from "./meeting.ts";

/** Whether a choice for one runtime holds something that a finding has only once, such as its severity. */
export function needsSplit(choice: Choice, { runtimeFields }: MeetingRules): boolean {
  const harmless = ["split", ...runtimeFields, ...NO_SPLIT_NEEDED];
  return choice.runtime !== undefined && listChanges(choice).some(({ field }) => !harmless.includes(field));
}

/** Why some of a choice is left out of the outcome for now. */
export interface Question {
  field: string;
  text: string;
}

export function listQuestions(meeting: RunningMeeting, choice: Choice, rules: MeetingRules): Question[] {
  const { status, deferUntil } = choice.set ?? {};
  const whole = meeting.choices.find(({ id, runtime }) => id === choice.id && runtime === undefined);
  const isFix = rules.fixedStatuses.includes(String(status?.to));
  const hasReason = [choice, whole].some(
    (each) => each?.set?.resolution?.to || each?.note || (isFix && !isSameValue(each?.set?.fixedIn?.to, null)),
  );
  const questions: Question[] = [];
  if (status && status.to !== rules.openStatuses[0] && status.to !== status.from && !hasReason)
    questions.push({ field: "status", text: `Why is it ${showValue(status.to)}? Give a resolution.` });
  if (deferUntil?.to && String(deferUntil.to) <= meeting.date)
    questions.push({ field: "deferUntil", text: `${deferUntil.to} is not in the future. Is the year right?` });
  if (choice.merge && !isOtherId(choice.merge.into, choice.id))
    questions.push({ field: "merge", text: "Merge into which finding? Give the id of another one." });
  else if (!choice.split && mergeChain(meeting.choices, choice).includes(choice.id.toLowerCase()))
    questions.push({ field: "merge", text: `${choice.merge?.into} is to be merged into this one. Which one stays?` });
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
export function toOutcome(meeting: RunningMeeting, rules: MeetingRules): Outcome {
  const decisions = meeting.choices.map((choice): Choice => {
    const open = listQuestions(meeting, choice, rules).map(({ field }) => field);
    if (open.includes("split")) return { id: choice.id };
    const settled = Object.entries(choice.set ?? {}).filter(([field]) => !open.includes(field));
    return {
      ...choice,
      set: settled.length > 0 ? Object.fromEntries(settled) : undefined,
      merge: open.includes("merge") ? undefined : choice.merge,
    };
  });
  const notes = meeting.notes.trim() || undefined;
  return { version: 1, date: meeting.date, notes, decisions: decisions.filter(hasContent) };
}
