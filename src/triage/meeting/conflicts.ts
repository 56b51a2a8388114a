/** Holds a change against the minutes, and against the catalogue as it was before the outcome. */
import { isPerRuntime } from "../../../schema/fields.ts";
import type { RecordedChange, Value } from "../../../schema/meeting.ts";
import { UsageError } from "../../base/text/errors.ts";
import { stateOn } from "../../catalogue/model/on-runtime.ts";
import { checkScope } from "./checks.ts";
import { ACTIONS, isSameSubject, isSameValue, type Subject, showValue } from "./choice.ts";
import {
  type ChangeResult,
  Conflict,
  currentId,
  entriesSince,
  type Progress,
  type State,
  unknownId,
} from "./context.ts";
import { isStillOpen, type MeetingFinding, readField, splitName } from "./draft.ts";
import { addEffects } from "./effects.ts";

/** Throws if it no longer fits. One that does is `applied`, and yet to be made. */
export function checkChange(progress: Progress, result: ChangeResult): State {
  const { choice, change } = result;
  const { field, from, to } = change;
  const { seenAt, target, isSplitOff } = locate(progress, result);
  const isTo = (value?: Value): boolean =>
    field === "merge" ? currentId(progress, String(value)) === currentId(progress, String(to)) : isSameValue(value, to);
  const history = entriesSince(progress, choice)
    .flatMap(({ changes = [] }) => changes)
    .filter((each) => each.field === field);
  const recorded = history.find((each) => isSameValue(each.from, from) && isTo(each.to));
  const last = history.findLast(({ notApplied }) => !notApplied);
  Object.assign(result, { target, recorded });

  // The minutes outrank the field: someone may have changed it back on purpose since an earlier run.
  const isAction = ACTIONS.includes(field);
  const wasRevised = !isAction && !isTo(last?.to) && [last?.from, last?.to].some((each) => isSameValue(each, from));
  if (recorded && !recorded.notApplied && !wasRevised) {
    result.change = recorded;
    return "unchanged";
  }

  const seen = progress.find(seenAt.id);
  if (!seen) throw unknownId(seenAt.id);
  if (seen.type !== "finding" && choice.runtime) throw new UsageError("A decision has no runtimes.");
  if (seen.type !== "finding" && isAction) throw new UsageError(`${seen.id} is a decision.`);
  const finding = seen as MeetingFinding;
  if (choice.runtime && !isSplitOff) {
    const isReached = mayReach(progress, finding, choice.runtime);
    const created = !isReached && field === "split" && progress.findSplitOff?.(choice);
    if (created) return markAlreadySo(result, created);
    if (!isReached) throw new Conflict(`${seen.id} doesn't affect ${choice.runtime}.`);
    checkScope(progress, progress.now(seen.id) as MeetingFinding, choice.runtime, field);
  }
  if (!isAction) return checkValue(progress, result, readField(progress, seen, seenAt.runtime, field), last);
  if (field === "merge" && finding.duplicateOf && isTo(finding.duplicateOf)) return markAlreadySo(result);
  // An action names no value that it saw, but a meeting only takes it on an open finding.
  if (!isStillOpen(progress, finding, choice.runtime)) throw new UsageError("It has been closed since.");
  return "applied";
}

/** Where the meeting saw a field, and where the change goes. They differ once its choice has split a finding off. */
function locate(progress: Progress, result: ChangeResult): { seenAt: Subject; target: Subject; isSplitOff?: true } {
  const { choice, change } = result;
  const id = currentId(progress, choice.id);
  const own = { id, runtime: change.field === "split" || isPerRuntime(change.field) ? choice.runtime : undefined };
  const split = choice.split && progress.made.find((each) => each.choice === choice && each.change.field === "split");
  if (!split) return { seenAt: own, target: own };
  if (split.state === "applied")
    return { seenAt: own, target: { id: splitName(id, choice.runtime) }, isSplitOff: true };
  const earlier = { id: currentId(progress, split.change.created ?? "") };
  return { seenAt: earlier, target: earlier, isSplitOff: true };
}

/** A guessed list may reach a runtime that it doesn't name. */
function mayReach(progress: Progress, finding: MeetingFinding, runtime: string): boolean {
  const { runtimesDerived, inSharedCode, byRuntime } = finding;
  return runtimesDerived || inSharedCode || Object.hasOwn(byRuntime, runtime) || !!stateOn(progress, finding, runtime);
}

/** `last` is what the day's meeting last did to this field. */
function checkValue(progress: Progress, result: ChangeResult, stored: Value, last?: RecordedChange): State {
  const { choice, change, target, recorded } = result;
  const { field, from, to } = change;
  const earlier = progress.made.findLast(
    (each) =>
      each.change.field === field &&
      isSameSubject(each.target, target) &&
      currentId(progress, each.choice.id) === currentId(progress, choice.id),
  );
  const found = earlier ? (earlier.change.to ?? null) : stored;
  result.found = found;
  const current = readField(progress, progress.now(target.id) as MeetingFinding, target.runtime, field);
  if (isSameValue(found, to) && isSameValue(current, to)) return markAlreadySo(result);
  // It may be an old file that is applied again, or a new wish, and only a person knows which.
  if (recorded && !recorded.notApplied)
    throw new Conflict("The meeting made this change and undid it. To make it again, use `findings set`.");
  if (isSameValue(found, from) || isSameValue(found, to)) return "applied";
  const isOwnChoice = last && !last.alreadySo && isSameValue(found, last.to);
  if (!isOwnChoice) throw new Conflict(`The meeting saw ${showValue(from)}, and it is now ${showValue(found)}.`);
  addEffects(result, [`in place of ${showValue(found)}`]);
  return "applied";
}

function markAlreadySo({ change }: ChangeResult, created?: string): State {
  Object.assign(change, { created, alreadySo: true });
  return "unchanged";
}
