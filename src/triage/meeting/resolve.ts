/** What comes of a meeting's choices. The page shows this function's answer and `apply` writes it, so they can't disagree. */
import { goesWithStatus } from "../../../schema/fields.ts";
import type { Choice } from "../../../schema/meeting.ts";
import { UsageError } from "../../base/text/errors.ts";
import { oneLine } from "../../base/text/plain-text.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { checkReopening, checkResult } from "./checks.ts";
import { isSameValue, listChanges } from "./choice.ts";
import { checkChange } from "./conflicts.ts";
import { type ChangeResult, currentId, type MeetingContext, type Progress, type State } from "./context.ts";
import { type FindRecord, type MeetingFinding, type MeetingRecord, perform } from "./draft.ts";
import { addEffects, describeEffects, listGains } from "./effects.ts";
import { findFixes, planOperations, type Step } from "./operations.ts";

export interface Resolution {
  results: ChangeResult[];
  /** The records after the outcome. */
  find: FindRecord;
}

export function resolveChoices(context: MeetingContext, choices: readonly Choice[]): Resolution {
  const changed = new Map<string, MeetingRecord>();
  const now: FindRecord = (id) => changed.get(currentId(context, id)) ?? context.find(id);
  const progress: Progress = { ...context, now, made: [], mergeChain: followMerges(context, choices) };
  const steps = choices.flatMap(listSteps);
  const results = steps.flat();

  for (const step of inOrder(progress, steps)) {
    for (const result of step)
      attempt([result], () => {
        result.state = checkChange(progress, result);
      });
    withholdIfBlocked(step, results);
    const wanted = step.filter(({ state }) => state === "applied") as Step;
    if (wanted.length > 0) attempt(wanted, () => make(progress, wanted, changed));
    progress.made.push(...step.filter(({ refusal }) => !refusal));
  }
  // Only at the end, since a later step may deal with a runtime that an earlier one left out, or overrule a merge.
  for (const result of results) if (result.state === "applied") addEffects(result, describeEffects(progress, result));
  return { results, find: now };
}

/** A status makes one step with its reasons, and any other change one of its own. */
function listSteps(choice: Choice): Step[] {
  const { id, runtime, set } = choice;
  const results = listChanges(choice).map((change) => ({ choice, change, target: { id, runtime }, state: "applied" }));
  const steps = groupBy(results, ({ change: { field } }) => (set?.status && goesWithStatus(field) ? "status" : field));
  const names = new Set(["split", "verify", "status", ...steps.keys()]);
  return [...names].filter((name) => steps.has(name)).map((name) => steps.get(name) as Step);
}

function followMerges(context: MeetingContext, choices: readonly Choice[]): Progress["mergeChain"] {
  const byFinding = groupBy(choices, ({ id }) => currentId(context, id));
  return (id) => {
    const chain = new Set([currentId(context, id)]);
    for (const each of chain)
      for (const { merge } of byFinding.get(each) ?? []) if (merge) chain.add(currentId(context, merge.into));
    return chain;
  };
}

/**
 * A later step has the last word. So a runtime's changes follow the whole finding's, a finding is merged away once it
 * has all of them, and its survivor's own come after that.
 */
function inOrder({ mergeChain }: Progress, steps: Step[]): Step[] {
  const distance = ([{ choice }]: Step): number => mergeChain(choice.id).size;
  const rank = ([{ choice, change }]: Step): number => (change.field === "merge" ? 2 : Number(Boolean(choice.runtime)));
  return steps.toSorted((a, b) => distance(b) - distance(a) || rank(a) - rank(b));
}

function attempt(results: ChangeResult[], action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    refuse(results, "conflict", error, oneLine(error.message));
  }
}

function refuse(results: ChangeResult[], state: State, refusal: UsageError, notApplied: string): void {
  for (const result of results) Object.assign(result, { state, refusal, change: { ...result.change, notApplied } });
}

/** A status stands or falls with its reasons. A runtime that was only to be closed along with the whole falls with that. */
function withholdIfBlocked(step: Step, results: ChangeResult[]): void {
  const status = step.find(({ change }) => change.field === "status");
  if (!status) return;
  const isSameForWhole = ({ choice, change }: ChangeResult): boolean =>
    choice.id === status.choice.id &&
    !choice.runtime &&
    change.field === "status" &&
    isSameValue(change.to, status.change.to);
  const obstacle = step.find((each) => each.refusal) ?? results.find((each) => each.refusal && isSameForWhole(each));
  if (!obstacle?.refusal) return;
  const reason = `It goes with the ${obstacle.change.field === "status" ? "status" : "reason for the status"}.`;
  const wanted = step.filter(({ state }) => state === "applied");
  refuse(wanted, "withheld", obstacle.refusal, reason);
}

/** Tries a step in memory, and adds it to `changed` if it leaves the findings sound and can be written. */
function make(progress: Progress, step: Step, changed: Map<string, MeetingRecord>): void {
  const { operations, effects = [] } = planOperations(progress, step);
  const trial = new Map<string, MeetingRecord>();
  const find: FindRecord = (id) => trial.get(currentId(progress, id)) ?? progress.now(id);
  for (const operation of operations)
    for (const record of perform(progress, find, operation)) trial.set(record.id, record);

  const main = step.find(({ change }) => change.field === "status") ?? step[0];
  const { change, target } = main;
  const isMerge = change.field === "merge";
  const old = progress.now(isMerge ? String(change.to) : target.id) as MeetingFinding;
  const updated = find(old.id) as MeetingFinding;
  if (isMerge) checkReopening(progress, old, updated);
  if (old.type === "finding") checkResult(progress, old, updated, find);
  change.created = progress.write?.(operations);

  for (const [id, record] of trial) changed.set(id, record);
  addEffects(main, effects);
  if (!isMerge) return;
  main.gains = listGains(progress, old, updated);
  for (const fix of findFixes(progress, target.id)) fix.target = { ...fix.target, id: old.id };
}
