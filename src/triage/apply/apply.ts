/** Lands a meeting's outcome: each change that still fits, and the minutes, in one write. */
import type { Outcome, RecordedChange, Value } from "../../../schema/meeting.ts";
import { takingIds } from "../../authoring/ids/taking-ids.ts";
import { CatalogueError } from "../../base/text/errors.ts";
import { changeCatalogue } from "../../catalogue/change-catalogue.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import type { Subject } from "../meeting/choice.ts";
import type { ChangeResult, State } from "../meeting/context.ts";
import { findInterruptedPlan, withJournal } from "./journal.ts";
import { type Plan, planOutcome } from "./plan.ts";
import { normalizeOutcome } from "./read-outcome.ts";

export interface ApplyOptions {
  dir: string;
  outcome: Outcome;
  /** Clones of the cited code, for `verify`. */
  repo?: string[];
  dryRun?: boolean;
}

type Chosen = Subject & { field: string; to: Value };
type Applied = Chosen & Pick<RecordedChange, "created" | "effects"> & { from: Value };
/** `expected` is what the meeting saw, and `found` what is there now. */
type Refused = Chosen & { expected: Value; found: Value; reason: string };

/** These names are a public contract. */
export interface ApplyResult {
  applied: Applied[];
  conflicts: Refused[];
  /** Left out only because a change that they depend on is among the conflicts. */
  withheld: Refused[];
  /** Made before, by an earlier run or by hand. */
  unchanged: Applied[];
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
  const subjectOf = ({ id, runtime }: Subject): Subject => ({ id: findRecord(after, id)?.id ?? id, runtime });
  const asApplied = ({ choice, change }: ChangeResult): Applied => {
    const { field, from = null, to = null, created, effects } = change;
    return { ...subjectOf(choice), field, from, to, created, effects };
  };
  const asRefused = ({ choice, change, found = null }: ChangeResult): Refused => {
    const { field, from = null, to = null, notApplied = "" } = change;
    return { ...subjectOf(choice), field, expected: from, found, to, reason: notApplied };
  };
  const inState = (wanted: State): ChangeResult[] => results.filter(({ state }) => state === wanted);
  return {
    applied: inState("applied").map(asApplied),
    conflicts: inState("conflict").map(asRefused),
    withheld: inState("withheld").map(asRefused),
    unchanged: inState("unchanged").map(asApplied),
    minutes: after.meetings.find((meeting) => meeting.date === date)?.source.file ?? null,
  };
}
