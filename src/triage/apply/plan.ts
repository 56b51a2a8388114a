/** Turns a meeting's operations into files, with the plans of `set`, `split`, `verify` and `merge`. */
import type { Outcome } from "../../../schema/meeting.ts";
import { asMergeable, planMerge } from "../../authoring/merge.ts";
import { planSet } from "../../authoring/set.ts";
import { planSplit } from "../../authoring/split.ts";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { checkCatalogue } from "../../catalogue/rules/check.ts";
import { type FileChange, withChanges, writeChanges } from "../../catalogue/write/write.ts";
import { planVerify } from "../../code/drift/verify.ts";
import type { MeetingContext } from "../meeting/context.ts";
import type { Operation } from "../meeting/draft.ts";
import { resolveChoices } from "../meeting/resolve.ts";
import type { Plan } from "./journal.ts";
import { minutesFile } from "./minutes.ts";
import { editSetting } from "./normalize.ts";

export function planOutcome(
  before: Catalogue,
  outcome: Outcome,
  { repo, checkEachStep }: { repo?: string[]; checkEachStep?: boolean },
): Plan {
  const { date } = outcome;
  const createdIds = new Map<string, string>();
  let staged = { catalogue: before, files: new Map<string, FileChange>() };

  const planFiles = (catalogue: Catalogue, operation: Operation): FileChange[] => {
    const loaded = { catalogue, diagnostics: [] };
    const id = createdIds.get(operation.id) ?? operation.id;
    if (operation.kind === "merge") return planMerge(loaded, { ids: [id], into: operation.into }).files;
    if (operation.kind === "verify")
      return planVerify(loaded, { ids: [id], note: operation.note, today: date, repos: repo }).files;
    if (operation.kind === "set") {
      const edits = Object.entries(operation.values).map(([field, value]) => editSetting(field, value));
      return planSet(loaded, [id], edits, operation.runtime).files;
    }
    const split = planSplit(loaded, { ...operation, day: date });
    createdIds.set(operation.as, split.id);
    return split.files;
  };

  const context: MeetingContext = {
    config: before.config,
    runtimes: before.runtimes,
    date,
    find(id) {
      const record = findRecord(before, id);
      return record?.type === "finding" ? asMergeable(record) : record;
    },
    minutes: before.meetings.find((meeting) => meeting.date === date)?.decisions ?? [],
    findSplitOff: ({ id, runtime, split }) =>
      before.findings.find(
        (each) =>
          each.splitFrom === findRecord(before, id)?.id &&
          each.title === split?.title &&
          String(each.runtimes) === runtime,
      )?.id,
    write(operations) {
      const next = { ...staged, files: new Map(staged.files) };
      try {
        for (const operation of operations) {
          const files = planFiles(next.catalogue, operation);
          next.catalogue = withChanges(next.catalogue, files).catalogue;
          for (const file of files) next.files.set(file.path, file);
        }
        if (checkEachStep) writeChanges(before, [...next.files.values()], { check: checkCatalogue, dryRun: true });
      } catch (error) {
        if (!(error instanceof UsageError || error instanceof CatalogueError)) throw error;
        const [problem] = error instanceof CatalogueError ? error.diagnostics : [];
        return { reason: (problem ?? error).message.replace(/\s+/g, " ") };
      }
      staged = next;
      return { created: operations[0]?.kind === "split" ? createdIds.get(operations[0].as) : undefined };
    },
  };

  const { results } = resolveChoices(context, outcome.decisions);
  const minutes = minutesFile(before, context, outcome, results);
  return { files: [...staged.files.values(), ...(minutes ? [minutes] : [])], results };
}
