/** Decides, change by change, what of an outcome still fits the catalogue, and plans that much. */

import { isPerRuntime } from "../../../schema/fields.ts";
import type { Choice, Outcome, RecordedChange, Value } from "../../../schema/meeting.ts";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import { valueAt } from "../../base/yaml/edit.ts";
import { type Catalogue, type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { embeddedIn, runtimeNames } from "../../catalogue/model/runtimes.ts";
import { effectiveFields, isOpen, isOpenAnywhere } from "../../catalogue/model/status.ts";
import { ACTIONS, isSameValue, NO_SPLIT_NEEDED, showValue } from "../choice.ts";
import { findRecorded, wasUndone } from "../minutes.ts";
import type { ApplyContext, ChangeResult, Target } from "./context.ts";
import { orderSteps, type Step } from "./order-steps.ts";
import { listCaveats, stageChanges } from "./stage-changes.ts";

export function runSteps(context: ApplyContext, { decisions }: Outcome): ChangeResult[] {
  const results: ChangeResult[] = [];
  for (const step of orderSteps(decisions)) {
    const split = results.find(({ choice, change }) => choice === step.choice && change.field === "split");
    results.push(...runStep(context, step, dependsOnRefusedStatus(step, results), split?.change.created));
  }
  // Only at the end, since a later step may have dealt with a runtime that an earlier one left out.
  for (const result of results.filter(({ state }) => state === "applied")) {
    const effects = [...(result.change.effects ?? []), ...listCaveats(context, result.target, result.change)];
    if (effects.length > 0) result.change = { ...result.change, effects };
  }
  return results.sort((a, b) => decisions.indexOf(a.choice) - decisions.indexOf(b.choice));
}

/** Whether a runtime was only to be closed along with the whole finding, which was not. */
function dependsOnRefusedStatus({ choice, changes }: Step, results: ChangeResult[]): boolean {
  const status = changes.find(({ field }) => field === "status");
  const whole = results.find(
    (each) => each.choice.id === choice.id && each.choice.runtime === undefined && each.change.field === "status",
  );
  return whole?.state === "conflict" && status !== undefined && isSameValue(status.to, whole.change.to);
}

/** `created` is the finding that the choice has split off, which takes its other changes. */
function runStep(
  context: ApplyContext,
  { choice, changes }: Step,
  isWithheld: boolean,
  created?: string,
): ChangeResult[] {
  const targetOf = ({ field }: RecordedChange): Target =>
    created ? { id: created } : { id: choice.id, runtime: runtimeFor(choice, field) };
  const results = changes.map((change) =>
    checkChange(context, choice, change, targetOf(change), created !== undefined),
  );

  const isStatusInConflict = results.some(({ change, state }) => change.field === "status" && state === "conflict");
  const wanted = results.filter(({ state }) => state === "applied");
  if (isWithheld || isStatusInConflict)
    for (const result of wanted) refuse(result, "It goes with the status.", "withheld");
  else {
    for (const runtime of new Set(wanted.map(({ target }) => target.runtime))) {
      const together = wanted.filter(({ target }) => target.runtime === runtime);
      stageOrRefuse(context, choice, { id: created ?? choice.id, runtime }, together);
    }
  }
  return results;
}

function runtimeFor({ runtime }: Choice, field: string): string | undefined {
  return field === "split" || isPerRuntime(field) ? runtime : undefined;
}

function refuse(result: ChangeResult, reason: string, state: ChangeResult["state"] = "conflict"): ChangeResult {
  return Object.assign(result, { state, change: { ...result.change, notApplied: reason } });
}

/** A change that still fits comes back as applied, for `stageOrRefuse` to make. */
function checkChange(
  context: ApplyContext,
  choice: Choice,
  change: RecordedChange,
  target: Target,
  isSplit: boolean,
): ChangeResult {
  // The minutes outrank the field: someone may have changed it back on purpose since an earlier run.
  const recorded = findRecorded(context.before, context.date, choice, change);
  const isUndone = wasUndone(context.before, context.date, choice, change);
  const wasMade = recorded !== undefined && !recorded.notApplied;
  if (wasMade && !isUndone) return { choice, change: recorded, target, state: "unchanged" };

  const result: ChangeResult = { choice, change, target, state: "applied" };
  const [before, now] = [findRecord(context.before, target.id), findRecord(context.now, target.id)];
  if (!now) return refuse(result, `The catalogue has no ${target.id}.`);
  const seen = before ?? now;
  const { field, from, to } = change;
  const obstacle = isSplit ? undefined : whyNotOnRuntime(context.before, seen, choice, field);

  if (ACTIONS.includes(field)) {
    const survivor = seen.type === "finding" && seen.duplicateOf && findRecord(context.before, seen.duplicateOf);
    if (field === "merge" && survivor && survivor === findRecord(context.before, String(to)))
      return markUnchanged(result);
    const created = field === "split" && obstacle && findSplitOff(context.before, seen.id, choice.runtime, String(to));
    if (created) return markUnchanged({ ...result, change: { ...change, created } });
    const reason = obstacle ?? whyNotOpen(context.before, seen, isSplit ? undefined : choice.runtime);
    return reason ? refuse(result, reason) : result;
  }

  // What this outcome has just given the whole finding is no conflict for a runtime that is to differ from it.
  const [found, current] = [readField(target.runtime ? seen : now, target, field), readField(now, target, field)];
  result.found = found;
  if (obstacle) return refuse(result, obstacle);
  if (isSameValue(found, to) && isSameValue(current, to)) return markUnchanged(result);
  // It may be an old file that is applied again, or a new wish, and only a person knows which.
  if (wasMade)
    return refuse(result, "The meeting made this change and undid it. To make it again, use `findings set`.");
  if (isSameValue(found, from) || isSameValue(current, from)) return result;
  return refuse(result, `The meeting saw ${showValue(from)}, and it is now ${showValue(found)}.`);
}

function findSplitOff({ findings }: Catalogue, id: string, runtime: string | undefined, title: string) {
  return findings.find((each) => each.splitFrom === id && each.title === title && String(each.runtimes) === runtime)
    ?.id;
}

function markUnchanged(result: ChangeResult): ChangeResult {
  return { ...result, state: "unchanged", change: { ...result.change, alreadySo: true } };
}

function readField(record: CatalogueRecord, { runtime }: Target, field: string): Value {
  const fields = record.type === "finding" ? { ...record, ...effectiveFields(record, runtime) } : record;
  const value = valueAt(fields, field.startsWith("extra.") ? ["extra", field.slice("extra.".length)] : [field]);
  return isSameValue(value, null) ? null : (value as Value);
}

function whyNotOnRuntime(
  catalogue: Catalogue,
  record: CatalogueRecord,
  choice: Choice,
  field: string,
): string | undefined {
  const { runtime } = choice;
  if (runtime === undefined) return undefined;
  if (record.type !== "finding") return "A decision has no runtimes.";
  const names = new Set([...runtimeNames(record, catalogue.runtimes), ...Object.keys(record.byRuntime)]);
  // Shared code and a guessed list may reach a runtime that they don't name.
  if (!names.has(runtime) && names.size > 0 && !record.runtimesDerived && !isInherited(catalogue, names, runtime))
    return `${record.id} doesn't affect ${runtime}.`;

  const isOnlyRuntime = names.size === 1 && names.has(runtime);
  if (runtimeFor(choice, field) || NO_SPLIT_NEEDED.includes(field) || isOnlyRuntime) return undefined;
  return `That is the same on every runtime of a finding, so ${runtime} must be split off first.`;
}

function isInherited({ runtimes }: Catalogue, names: Set<string>, runtime: string): boolean {
  return embeddedIn(runtimes, runtime).some((name) => names.has(name));
}

/** An action names no value that it saw, but a meeting only takes it on an open finding. */
function whyNotOpen({ config }: Catalogue, record: CatalogueRecord, runtime?: string): string | undefined {
  if (record.type !== "finding") return `${record.id} is a decision.`;
  const { status } = effectiveFields(record, runtime);
  const isStillOpen = runtime ? isOpen(config, status) : isOpenAnywhere(config, record);
  return isStillOpen ? undefined : "It has been closed since.";
}

function stageOrRefuse(context: ApplyContext, choice: Choice, target: Target, results: ChangeResult[]): void {
  try {
    const changes = results.map(({ change }) => change);
    const done = stageChanges(context, target, changes, choice.note);
    for (const [index, result] of results.entries()) result.change = done[index] ?? result.change;
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof CatalogueError)) throw error;
    const [problem] = error instanceof CatalogueError ? error.diagnostics : [];
    for (const result of results) refuse(result, (problem ?? error).message.replace(/\s+/g, " "));
  }
}
