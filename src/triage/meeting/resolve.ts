/**
 * What comes of a meeting's choices. The page shows this function's answer and `apply` writes it, so the two can't
 * disagree. Also runs in the browser.
 */
import { goesWithStatus, isPerRuntime } from "../../../schema/fields.ts";
import type { Choice, MinutesEntry, RecordedChange, Value } from "../../../schema/meeting.ts";
import type { Vocabulary } from "../../catalogue/model/model.ts";
import { isFixed, isOpen } from "../../catalogue/model/status.ts";
import {
  checkReopening,
  checkResult,
  checkRuntime,
  checkScope,
  isOpenOn,
  listExceptions,
  mistake,
  type Refusal,
  refuseUnknown,
} from "./checks.ts";
import { ACTIONS, isSameValue, showValue } from "./choice.ts";
import { type FindRecord, type MeetingFinding, type Operation, perform, readField } from "./draft.ts";
import {
  describeGains,
  findFixes,
  type MadeChange,
  type Planned,
  planMergeAway,
  planSplitOff,
  planStatus,
  splitName,
  withGainedItems,
} from "./operations.ts";
import { orderSteps, type Step } from "./steps.ts";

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

export interface ChangeResult extends MadeChange, Omit<Refusal, "reason"> {
  choice: Choice;
  state: "applied" | "conflict" | "withheld" | "unchanged";
  /** The field's value in the catalogue. */
  found?: Value;
  /** What the minutes already say of this change. */
  recorded?: RecordedChange;
}

export interface Resolution {
  results: ChangeResult[];
  /** The records after the outcome. */
  find: FindRecord;
}

type Run = MeetingContext & { results: ChangeResult[]; changed: Map<string, ReturnType<FindRecord>>; now: FindRecord };

export function resolveChoices(context: MeetingContext, choices: readonly Choice[]): Resolution {
  const changed: Run["changed"] = new Map();
  const now: FindRecord = (id) => changed.get(currentId(context, id)) ?? context.find(id);
  const run: Run = { ...context, results: [], changed, now };
  for (const step of orderSteps(choices, (id) => currentId(context, id))) run.results.push(...runStep(run, step));
  for (const result of run.results) if (result.state === "applied") addEffects(result, describeOutcome(run, result));
  return { results: run.results.sort((a, b) => choices.indexOf(a.choice) - choices.indexOf(b.choice)), find: now };
}

function currentId({ find }: MeetingContext, id: string): string {
  return find(id)?.id ?? id;
}

/** The day's entries on a choice's subject since it was made, oldest first. */
export function entriesSince(context: MeetingContext, { id, runtime, minutesSeen }: Choice): MinutesEntry[] {
  return context.minutes
    .slice(minutesSeen)
    .filter((entry) => currentId(context, entry.id) === currentId(context, id) && entry.runtime === runtime);
}

function runStep(run: Run, step: Step): ChangeResult[] {
  const results = step.changes.map((change) => checkChange(run, step, change));
  const wanted = results.filter(({ state }) => state === "applied");
  const status = results.find(({ change }) => change.field === "status");
  // A runtime that was only to be closed along with the whole finding stays as it is if that does.
  const isFollowed = ({ choice, change }: ChangeResult): boolean =>
    choice.id === step.choice.id &&
    !choice.runtime &&
    change.field === "status" &&
    isSameValue(change.to, status?.change.to);
  const obstacle = status && [...results, ...run.results.filter(isFollowed)].find(({ change }) => change.notApplied);
  if (obstacle) {
    const reason = `It goes with the ${obstacle.change.field === "status" ? "status" : "reason for the status"}.`;
    for (const result of wanted) Object.assign(refuse(result, { ...obstacle, reason }), { state: "withheld" });
  } else if (status) make(run, wanted);
  else for (const result of wanted) make(run, [result]);
  return results;
}

function refuse(result: ChangeResult, { reason, isMistake, missing }: Refusal): ChangeResult {
  return Object.assign(result, {
    state: "conflict",
    isMistake,
    missing,
    change: { ...result.change, notApplied: reason },
  });
}

function addEffects(result: ChangeResult, effects: string[] = []): void {
  if (effects.length > 0) result.change = { ...result.change, effects: [...(result.change.effects ?? []), ...effects] };
}

/** Holds a change against the catalogue as it was. One that still fits comes back as applied, for `make`. */
function checkChange(run: Run, { choice, isCircular }: Step, change: RecordedChange): ChangeResult {
  const { field, from, to } = change;
  const split = run.results.find(
    (each) => each.choice === choice && each.change.field === "split" && !each.change.notApplied,
  );
  const own = {
    id: currentId(run, choice.id),
    runtime: field === "split" || isPerRuntime(field) ? choice.runtime : undefined,
  };
  const earlierSplit =
    split?.state === "unchanged" ? { id: currentId(run, split.change.created ?? ""), runtime: undefined } : undefined;
  const seenAt = earlierSplit ?? own;
  const target: MadeChange["target"] =
    split && !earlierSplit ? { id: splitName(own.id, choice.runtime ?? "") } : seenAt;

  const history = entriesSince(run, choice).flatMap(({ changes = [] }) =>
    changes.filter((each) => each.field === field),
  );
  const toId = (value: Value | undefined) => (field === "merge" ? currentId(run, String(value)) : value);
  const recorded = history.find((each) => isSameValue(each.from, from) && isSameValue(toId(each.to), toId(to)));
  const last = history.findLast(({ notApplied }) => !notApplied);
  const result: ChangeResult = { choice, change, target, recorded, state: "applied" };
  const unchanged = (more = {}): ChangeResult => ({
    ...result,
    state: "unchanged",
    change: { ...change, ...more, alreadySo: true },
  });

  // The minutes outrank the field: someone may have changed it back on purpose since an earlier run.
  const wasMade = recorded !== undefined && !recorded.notApplied;
  const wasRevised =
    !ACTIONS.includes(field) &&
    !isSameValue(last?.to, to) &&
    [last?.from, last?.to].some((each) => isSameValue(each, from));
  if (wasMade && !wasRevised) return { ...result, change: recorded, state: "unchanged" };

  const seen = run.find(seenAt.id);
  if (!seen) return refuse(result, refuseUnknown(seenAt.id));
  const wrongRuntime = split ? undefined : checkRuntime(run, seen, choice);
  const created = field === "split" && wrongRuntime && run.findSplitOff?.(choice);
  if (created) return unchanged({ created });
  const obstacle =
    wrongRuntime ??
    (choice.runtime && !split ? checkScope(run, run.now(own.id) as MeetingFinding, choice.runtime, field) : undefined);

  if (ACTIONS.includes(field)) {
    if (seen.type !== "finding") return refuse(result, mistake(`${seen.id} is a decision.`));
    if (field === "merge" && seen.duplicateOf && toId(seen.duplicateOf) === toId(to)) return unchanged();
    if (isCircular) return refuse(result, mistake(`That would merge ${seen.id} into itself. Which finding stays?`));
    // An action names no value that it saw, but a meeting only takes it on an open finding.
    const isClosed = !isOpenOn(run, seen, earlierSplit ? undefined : choice.runtime);
    const refusal = obstacle ?? (isClosed ? mistake("It has been closed since.") : undefined);
    return refusal ? refuse(result, refusal) : result;
  }

  const rival = run.results.findLast(
    (each) =>
      each.change.field === field &&
      !each.change.notApplied &&
      isSameTarget(each, result) &&
      each.choice.runtime === choice.runtime,
  );
  const found = rival ? (rival.change.to ?? null) : readField(run, seen, seenAt.runtime, field);
  const current = readField(run, run.now(target.id) ?? seen, target.runtime, field);
  result.found = found;
  if (obstacle) return refuse(result, obstacle);
  if (isSameValue(found, to) && isSameValue(current, to)) return unchanged();
  // It may be an old file that is applied again, or a new wish, and only a person knows which.
  if (wasMade)
    return refuse(result, {
      reason: "The meeting made this change and undid it. To make it again, use `findings set`.",
    });
  const isCorrection = last !== undefined && !last.alreadySo && isSameValue(found, last.to);
  if (isCorrection && !isSameValue(found, from)) addEffects(result, [`in place of ${showValue(found)}`]);
  if (isCorrection || [from, to].some((each) => isSameValue(found, each))) return result;
  return refuse(result, { reason: `The meeting saw ${showValue(from)}, and it is now ${showValue(found)}.` });
}

function isSameTarget({ target: a }: MadeChange, { target: b }: MadeChange): boolean {
  return a.id === b.id && a.runtime === b.runtime;
}

/** Tries the changes in memory, and keeps them if they leave the findings sound and can be written. */
function make(run: Run, results: ChangeResult[]): void {
  const [first] = results;
  if (!first) return;
  const made = run.results.filter(({ change }) => !change.notApplied);
  const planned = planOperations(run, results, made);
  const trial: Run["changed"] = new Map();
  const find: FindRecord = (id) => trial.get(currentId(run, id)) ?? run.now(id);
  const operations = "operations" in planned ? planned.operations : [];
  for (const operation of operations) for (const record of perform(run, find, operation)) trial.set(record.id, record);

  const survivor = first.change.field === "merge" ? (run.now(String(first.change.to)) as MeetingFinding) : undefined;
  const subject = survivor ?? run.now(first.target.id);
  const answer =
    ("reason" in planned ? planned : undefined) ??
    (survivor && checkReopening(run, survivor, find(survivor.id) as MeetingFinding)) ??
    (subject?.type === "finding" ? checkResult(run, find, subject) : undefined) ??
    run.write?.(operations) ??
    {};
  if ("reason" in answer) {
    for (const result of results) refuse(result, answer);
    return;
  }

  for (const [id, record] of trial) run.changed.set(id, record);
  if (answer.created) first.change = { ...first.change, created: answer.created };
  addEffects(results.find(({ change }) => change.field === "status") ?? first, (planned as Planned).effects);
  if (survivor)
    for (const fix of findFixes(run, first.target.id, made)) fix.target = { ...fix.target, id: survivor.id };
}

function planOperations(run: Run, results: ChangeResult[], made: MadeChange[]): Planned | Refusal {
  const { choice, change, target } = results[0] as ChangeResult;
  const { id, runtime } = target;
  const record = run.now(id) as MeetingFinding;
  if (change.field === "split") {
    if (record.duplicateOf) return mistake(`${id} is a duplicate. Split ${record.duplicateOf}, which tracks it.`);
    return planSplitOff(id, runtime ?? "", String(change.to), made, run.date);
  }
  if (change.field === "verify") {
    if (record.isDrifted) return mistake("Its cited lines have changed. Give their new place with `findings verify`.");
    if (!isOpenOn(run, record)) return mistake("The meeting closes it, so it can't be verified as still there.");
    return { operations: [{ kind: "verify", id, note: choice.note }] };
  }
  if (change.field === "merge") {
    const survivor = run.now(String(change.to));
    if (!survivor) return refuseUnknown(String(change.to));
    if (survivor.type !== "finding") return mistake(`${survivor.id} is a decision.`);
    if (survivor.duplicateOf)
      return mistake(`${survivor.id} is itself a duplicate. Merge into ${survivor.duplicateOf}.`);
    const hasNewStatus = made.some((each) => each.change.field === "status" && isSameTarget(each, { change, target }));
    if (hasNewStatus && (isOpen(run.config, record.status) || isFixed(run.config, record.status)))
      return mistake(`A duplicate can't be ${record.status}. Choose that for ${survivor.id}.`);
    return planMergeAway(run, record, survivor, findFixes(run, id, made));
  }

  const values = Object.fromEntries(
    results.map(({ change, found = null }) => [
      change.field,
      choice.runtime
        ? (change.to ?? null)
        : withGainedItems(change, found, readField(run, record, undefined, change.field)),
    ]),
  );
  const isNewStatus =
    record.type === "finding" && "status" in values && values.status !== readField(run, record, runtime, "status");
  return isNewStatus
    ? planStatus(run, record, runtime, values, choice)
    : { operations: [{ kind: "set", id, runtime, values }] };
}

/** Only at the end, since a later step may deal with a runtime that an earlier one left out, or overrule a merge. */
function describeOutcome(run: Run, { change, target }: ChangeResult): string[] {
  const { field, to } = change;
  if (field === "deferUntil" && to && String(to) <= run.date) return ["that day is past, so it stays in the queues"];
  if (field !== "merge") return listExceptions(run, run.now(target.id) as MeetingFinding, target.runtime, change);
  const [old, merged] = [run.find(String(to)), run.now(String(to))] as [MeetingFinding, MeetingFinding];
  const isChosen = (runtime: string | undefined, name: string): boolean =>
    run.results.some(
      ({ choice, change }) =>
        currentId(run, choice.id) === old.id &&
        !change.notApplied &&
        (change.field === "split"
          ? name === "runtimes" || choice.runtime === runtime
          : !choice.split &&
            choice.runtime === runtime &&
            (change.field === name || (change.field === "status" && goesWithStatus(name)))),
    );
  return describeGains(run, old, merged, isChosen);
}
