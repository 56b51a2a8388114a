/** Lands a meeting's outcome: each change that still fits, and the minutes, in one write. */
import type { Outcome, RecordedChange, Value } from "../../../schema/meeting.ts";
import { takingIds } from "../../authoring/taking-ids.ts";
import { CatalogueError } from "../../base/text/errors.ts";
import { changeCatalogue } from "../../catalogue/change-catalogue.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { checkCatalogue } from "../../catalogue/rules/check.ts";
import { type FileChange, withChanges, writeChanges } from "../../catalogue/write/write.ts";
import { minutesFile } from "../minutes.ts";
import { cleanOutcome } from "./clean.ts";
import { type Result, settleOutcome, type Work } from "./settle.ts";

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
    const outcome = cleanOutcome(loaded, typed);
    const before = loaded.catalogue;

    const attempt = ({ checkEachStep }: { checkEachStep: boolean }): ApplyResult => {
      const staged: FileChange[] = [];
      const stage = (files: FileChange[]): void => {
        work.now = checkEachStep
          ? writeChanges(before, [...staged, ...files], { check: checkCatalogue, dryRun: true })
          : withChanges(work.now, files).catalogue;
        staged.push(...files);
      };
      const work: Work = { before, now: before, stage, date: outcome.date, repo };
      const results = settleOutcome(work, outcome);
      const settled = outcome.decisions.map((choice) => ({
        choice,
        changes: results.filter((result) => result.choice === choice).map(({ change }) => change),
      }));
      const minutes = minutesFile(before, outcome, settled);
      return resultOf(save(minutes ? [...staged, minutes] : staged), outcome, results);
    };

    // To check the catalogue after each step is slow, and only needed to find the step that it refuses.
    try {
      return attempt({ checkEachStep: false });
    } catch (error) {
      if (!(error instanceof CatalogueError) || error.diagnostics.length === 0) throw error;
      return attempt({ checkEachStep: true });
    }
  });
}

function resultOf(after: Catalogue, { date }: Outcome, results: Result[]): ApplyResult {
  const subjectOf = ({ choice: { id, runtime }, change: { field } }: Result): Subject => ({
    id: findRecord(after, id)?.id ?? id,
    runtime,
    field,
  });
  const asApplied = (result: Result): AppliedChange => {
    const { from = null, to = null, created, effects } = result.change;
    return { ...subjectOf(result), from, to, created, effects };
  };
  const asConflict = (result: Result): Conflict => {
    const { from = null, to = null, notApplied = "" } = result.change;
    return { ...subjectOf(result), expected: from, found: result.found ?? null, to, reason: notApplied };
  };
  const inState = (wanted: Result["state"]): Result[] => results.filter(({ state }) => state === wanted);
  return {
    applied: inState("applied").map(asApplied),
    conflicts: inState("conflict").map(asConflict),
    withheld: inState("withheld").map(asConflict),
    unchanged: inState("unchanged").map(asApplied),
    minutes: after.meetings.find((meeting) => meeting.date === date)?.source.file ?? null,
  };
}
