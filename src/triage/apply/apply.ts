/** Lands a meeting's outcome: each change that still fits, and the minutes, in one write. */
import type { Outcome, RecordedChange, Value } from "../../../schema/meeting.ts";
import { takingIds } from "../../authoring/ids/taking-ids.ts";
import { CatalogueError } from "../../base/text/errors.ts";
import { changeCatalogue } from "../../catalogue/change-catalogue.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import type { ChangeResult } from "../meeting/context.ts";
import { findInterruptedPlan, type Plan, withJournal } from "./journal.ts";
import { normalizeOutcome } from "./normalize.ts";
import { planOutcome } from "./plan.ts";

export interface ApplyOptions {
  dir: string;
  outcome: Outcome;
  /** Clones of the cited code, for `verify`. */
  repo?: string[];
  dryRun?: boolean;
}

interface Subject {
  id: string;
  runtime?: string;
  field: string;
}

export interface AppliedChange extends Subject, Pick<RecordedChange, "created" | "effects"> {
  from: Value;
  to: Value;
}

export interface Conflict extends Subject {
  /** What the meeting saw, what is there now, and what the meeting chose. */
  expected: Value;
  found: Value;
  to: Value;
  reason: string;
}

/** These names are a public contract. */
export interface ApplyResult {
  applied: AppliedChange[];
  conflicts: Conflict[];
  /** Left out only because a change that they depend on is among the conflicts. */
  withheld: Conflict[];
  /** Made before, by an earlier run or by hand. */
  unchanged: AppliedChange[];
  /** The file of the minutes, from the working folder. Null if the outcome is empty. */
  minutes: string | null;
}

export function applyOutcome(options: ApplyOptions): Promise<ApplyResult> {
  const hasSplit = options.outcome.decisions.some(({ split }) => split);
  return hasSplit ? takingIds(options, () => applyChanges(options)) : applyChanges(options);
}

function applyChanges({ dir, outcome: typed, repo, dryRun }: ApplyOptions): Promise<ApplyResult> {
  return changeCatalogue(dir, { dryRun, allowInvalidRecords: true }, (loaded, save) => {
    const outcome = normalizeOutcome(loaded, typed);
    const before = loaded.catalogue;

    const write = (plan: Plan): ApplyResult => {
      const after = dryRun ? save(plan.files) : withJournal(before, outcome, plan, () => save(plan.files));
      return toApplyResult(after, outcome, plan.results);
    };
    try {
      return write(findInterruptedPlan(before, outcome) ?? planOutcome(before, outcome, { repo }));
    } catch (error) {
      if (!(error instanceof CatalogueError) || error.diagnostics.length === 0) throw error;
      // To check the catalogue after each step is slow, and only needed to find the step that it refuses.
      return write(planOutcome(before, outcome, { repo, checkEachStep: true }));
    }
  });
}

function toApplyResult(after: Catalogue, { date }: Outcome, results: ChangeResult[]): ApplyResult {
  const subjectOf = ({ choice: { id, runtime }, change: { field } }: ChangeResult): Subject => ({
    id: findRecord(after, id)?.id ?? id,
    runtime,
    field,
  });
  const asApplied = (result: ChangeResult): AppliedChange => {
    const { from = null, to = null, created, effects } = result.change;
    return { ...subjectOf(result), from, to, created, effects };
  };
  const asConflict = (result: ChangeResult): Conflict => {
    const { from = null, to = null, notApplied = "" } = result.change;
    return { ...subjectOf(result), expected: from, found: result.found ?? null, to, reason: notApplied };
  };
  const inState = (wanted: ChangeResult["state"]): ChangeResult[] => results.filter(({ state }) => state === wanted);
  return {
    applied: inState("applied").map(asApplied),
    conflicts: inState("conflict").map(asConflict),
    withheld: inState("withheld").map(asConflict),
    unchanged: inState("unchanged").map(asApplied),
    minutes: after.meetings.find((meeting) => meeting.date === date)?.source.file ?? null,
  };
}
