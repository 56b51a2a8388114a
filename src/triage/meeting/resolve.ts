/**
 * What comes of a meeting's choices. The page shows this function's answer and `apply` writes it, so the two can't
 * disagree. Also runs in the browser.
 */
import type { Choice } from "../../../schema/meeting.ts";
import { checkReopening, checkResult, listExceptions, mistake } from "./checks.ts";
import { describeChosen, describeSubject, isSameValue } from "./choice.ts";
import { checkChange } from "./conflicts.ts";
import { type ChangeResult, currentId, type MeetingContext, type Progress, refuse, withEffects } from "./context.ts";
import { type FindRecord, type MeetingFinding, type MeetingRecord, perform, readField } from "./draft.ts";
import { findFixes, listGains, planOperations } from "./operations.ts";
import { orderSteps, type Step } from "./steps.ts";

export interface Resolution {
  results: ChangeResult[];
  /** The records after the outcome. */
  find: FindRecord;
}

type Changed = Map<string, MeetingRecord>;

export function resolveChoices(context: MeetingContext, choices: readonly Choice[]): Resolution {
  const changed: Changed = new Map();
  const progress: Progress = {
    ...context,
    made: [],
    now: (id) => changed.get(currentId(context, id)) ?? context.find(id),
  };
  const results: ChangeResult[] = [];
  for (const step of orderSteps(choices, (id) => currentId(context, id))) {
    const checked = step.changes.map((change) => checkChange(progress, step.choice, change));
    const wanted = checked.filter(({ state }) => state === "applied");
    const done = holdBack(step, wanted, [...checked, ...results]) ?? make(progress, changed, wanted);
    const ofStep = checked.map((result) => done[wanted.indexOf(result)] ?? result);
    results.push(...ofStep);
    progress.made.push(...ofStep.filter(({ refusal }) => !refusal));
  }
  // Only at the end, since a later step may deal with a runtime that an earlier one left out, or overrule a merge.
  for (const result of results)
    if (result.state === "applied") result.change = withEffects(result.change, describeEffects(progress, result));
  return { results: results.sort((a, b) => choices.indexOf(a.choice) - choices.indexOf(b.choice)), find: progress.now };
}

/** A status stands or falls with its reasons. A runtime that was only to be closed along with the whole falls with that. */
function holdBack(
  { choice, changes, isCircular }: Step,
  wanted: ChangeResult[],
  known: ChangeResult[],
): ChangeResult[] | undefined {
  if (isCircular)
    return wanted.map((each) =>
      refuse(each, mistake(`That would merge ${each.target.id} into itself. Which finding stays?`)),
    );
  const status = changes.find(({ field }) => field === "status");
  const goesWithIt = (each: ChangeResult): boolean =>
    each.choice === choice
      ? changes.some(({ field }) => field === each.change.field)
      : each.choice.id === choice.id &&
        !each.choice.runtime &&
        each.change.field === "status" &&
        isSameValue(each.change.to, status?.to);
  const obstacle = status && known.find((each) => each.refusal && goesWithIt(each));
  if (!obstacle) return undefined;
  const reason = `It goes with the ${obstacle.change.field === "status" ? "status" : "reason for the status"}.`;
  return wanted.map((each) => refuse(each, { reason, isMistake: obstacle.refusal?.isMistake }, "withheld"));
}

/** Tries a step in memory, and keeps it if it leaves the findings sound and can be written. */
function make(progress: Progress, changed: Changed, wanted: ChangeResult[]): ChangeResult[] {
  const [first] = wanted;
  if (!first) return [];
  const planned = planOperations(progress, first, wanted);
  if ("reason" in planned) return wanted.map((each) => refuse(each, planned));

  const trial: Changed = new Map();
  const find: FindRecord = (id) => trial.get(currentId(progress, id)) ?? progress.now(id);
  for (const operation of planned.operations)
    for (const record of perform(progress, find, operation)) trial.set(record.id, record);
  const isMerge = first.change.field === "merge";
  const old = progress.now(isMerge ? String(first.change.to) : first.target.id) as MeetingFinding;
  const updated = find(old.id) as MeetingFinding;
  const refusal = (isMerge ? checkReopening(progress, old, updated) : undefined) ?? checkResult(progress, find, old);
  const written = refusal ?? progress.write?.(planned.operations) ?? {};
  if ("reason" in written) return wanted.map((each) => refuse(each, written));

  for (const [id, record] of trial) changed.set(id, record);
  if (isMerge) for (const fix of findFixes(progress, first.target.id)) fix.target = { ...fix.target, id: old.id };
  const main = wanted.find(({ change }) => change.field === "status") ?? first;
  const change = withEffects({ ...main.change, ...written }, planned.effects);
  return wanted.map((each) =>
    each === main ? { ...each, change, gains: isMerge ? listGains(progress, old, updated) : [] } : each,
  );
}

function describeEffects(progress: Progress, { change, target, gains = [] }: ChangeResult): string[] {
  const { field, to } = change;
  if (field === "deferUntil" && to && String(to) <= progress.date)
    return ["that day is past, so it stays in the queues"];
  const kept = gains.filter(({ target: { id, runtime }, change: gain }) => {
    const value = [readField(progress, progress.now(id) as MeetingFinding, runtime, gain.field)].flat();
    return [gain.to ?? null].flat().every((item) => value.includes(item));
  });
  return [
    ...kept.map((gain) => `${describeSubject(gain.target)} ${describeChosen(gain.change)}`),
    ...listExceptions(progress, progress.now(target.id) as MeetingRecord, target.runtime, change),
  ];
}
