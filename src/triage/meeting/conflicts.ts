/** Holds a change against the minutes, and the catalogue as it was before the outcome. Also runs in the browser. */
import { isPerRuntime } from "../../../schema/fields.ts";
import type { Choice, RecordedChange, Value } from "../../../schema/meeting.ts";
import { checkRuntime, checkScope, isOpenOn, mistake, refuseUnknown } from "./checks.ts";
import { ACTIONS, describeSubject, isSameValue, showValue } from "./choice.ts";
import {
  type ChangeResult,
  currentId,
  entriesSince,
  type Progress,
  refuse,
  type Target,
  withEffects,
} from "./context.ts";
import { type MeetingFinding, readField, splitName } from "./draft.ts";

/** One that still fits comes back as applied, and is yet to be made. */
export function checkChange(progress: Progress, choice: Choice, change: RecordedChange): ChangeResult {
  const { field, from, to } = change;
  const { seenAt, target, isSplitOff } = locate(progress, choice, field);
  const history = entriesSince(progress, choice).flatMap(({ changes = [] }) =>
    changes.filter((each) => each.field === field),
  );
  const isTo = (value?: Value): boolean =>
    field === "merge" ? currentId(progress, String(value)) === currentId(progress, String(to)) : isSameValue(value, to);
  const recorded = history.find((each) => isSameValue(each.from, from) && isTo(each.to));
  const last = history.findLast(({ notApplied }) => !notApplied);
  const result: ChangeResult = { choice, change, target, recorded, state: "applied" };

  // The minutes outrank the field: someone may have changed it back on purpose since an earlier run.
  const wasRevised =
    !ACTIONS.includes(field) && !isTo(last?.to) && [last?.from, last?.to].some((each) => isSameValue(each, from));
  if (recorded && !recorded.notApplied && !wasRevised) return { ...result, change: recorded, state: "unchanged" };

  const seen = progress.find(seenAt.id);
  if (!seen) return refuse(result, refuseUnknown(seenAt.id));
  if (choice.runtime && !isSplitOff) {
    const unaffected = checkRuntime(progress, seen, choice.runtime);
    const created = unaffected && field === "split" && progress.findSplitOff?.(choice);
    if (created) return alreadySo({ ...result, change: { ...change, created } });
    const refusal = unaffected ?? checkScope(progress, progress.now(seen.id) as MeetingFinding, choice.runtime, field);
    if (refusal) return refuse(result, refusal);
  }
  if (!ACTIONS.includes(field))
    return checkValue(progress, result, readField(progress, seen, seenAt.runtime, field), last);

  if (seen.type !== "finding") return refuse(result, mistake(`${seen.id} is a decision.`));
  if (field === "merge" && seen.duplicateOf && isTo(seen.duplicateOf)) return alreadySo(result);
  // An action names no value that it saw, but a meeting only takes it on an open finding.
  return isOpenOn(progress, seen, choice.runtime) ? result : refuse(result, mistake("It has been closed since."));
}

/** Where the meeting saw a field, and where the change goes. They differ once its choice has split a finding off. */
function locate(
  progress: Progress,
  choice: Choice,
  field: string,
): { seenAt: Target; target: Target; isSplitOff: boolean } {
  const { runtime } = choice;
  const own = {
    id: currentId(progress, choice.id),
    runtime: field === "split" || isPerRuntime(field) ? runtime : undefined,
  };
  const split = progress.made.find((each) => each.choice === choice && each.change.field === "split");
  if (!split) return { seenAt: own, target: own, isSplitOff: false };
  if (split.state === "applied") return { seenAt: own, target: { id: splitName(own.id, runtime) }, isSplitOff: true };
  const earlier = { id: currentId(progress, split.change.created ?? "") };
  return { seenAt: earlier, target: earlier, isSplitOff: true };
}

/** `last` is what the day's meeting last did to this field. */
function checkValue(progress: Progress, unchecked: ChangeResult, stored: Value, last?: RecordedChange): ChangeResult {
  const { choice, change, target, recorded } = unchecked;
  const { field, from, to } = change;
  const rival = progress.made.findLast(
    (each) =>
      each.change.field === field &&
      currentId(progress, each.choice.id) === currentId(progress, choice.id) &&
      describeSubject(each.target) === describeSubject(target),
  );
  const found = rival ? (rival.change.to ?? null) : stored;
  const result = { ...unchecked, found };
  const current = readField(progress, progress.now(target.id) as MeetingFinding, target.runtime, field);
  if (isSameValue(found, to) && isSameValue(current, to)) return alreadySo(result);
  // It may be an old file that is applied again, or a new wish, and only a person knows which.
  if (recorded && !recorded.notApplied)
    return refuse(result, {
      reason: "The meeting made this change and undid it. To make it again, use `findings set`.",
    });
  if (isSameValue(found, from) || isSameValue(found, to)) return result;
  const isOwnChoice = last && !last.alreadySo && isSameValue(found, last.to);
  if (isOwnChoice) return { ...result, change: withEffects(change, [`in place of ${showValue(found)}`]) };
  return refuse(result, { reason: `The meeting saw ${showValue(from)}, and it is now ${showValue(found)}.` });
}

function alreadySo(result: ChangeResult): ChangeResult {
  return { ...result, state: "unchanged", change: { ...result.change, alreadySo: true } };
}
