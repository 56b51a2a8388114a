/** Turns a meeting's operations into files, with the plans of `set`, `split`, `verify` and `merge`. */
import type { Outcome } from "../../../schema/meeting.ts";
import { planSet } from "../../authoring/edit/set.ts";
import { asMergeable, planMerge } from "../../authoring/merge/merge.ts";
import { planSplit } from "../../authoring/split/split.ts";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { type FileChange, refuseAddedErrors, withChanges } from "../../catalogue/write/write.ts";
import { planVerify } from "../../code/drift/verify.ts";
import type { MeetingContext } from "../meeting/context.ts";
import type { Operation } from "../meeting/draft.ts";
import { resolveChoices } from "../meeting/resolve.ts";
import { createExcerpts } from "./excerpts.ts";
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
  const staged = new Map<string, FileChange>();
  const excerpts = createExcerpts(before);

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
      const ids = operations.flatMap(idsIn).flatMap((id) => createdIds.get(id) ?? findRecord(before, id)?.id ?? []);
      const files = new Map<string, FileChange>();
      try {
        // A split takes an id, for which it must know all the others.
        const isSplit = operations.some(({ kind }) => kind === "split");
        const start = isSplit ? withChanges(before, [...staged.values()]).catalogue : excerpts.about(ids, staged);
        const current = (): Loaded => withChanges(start, [...files.values()]);
        for (const operation of operations)
          for (const file of planFiles(files.size > 0 ? current().catalogue : start, operation))
            files.set(file.path, file);
        if (checkEachStep) refuseAddedErrors(start, current());
      } catch (error) {
        if (!(error instanceof UsageError || error instanceof CatalogueError)) throw error;
        const [problem] = error instanceof CatalogueError ? error.diagnostics : [];
        return { reason: (problem ?? error).message.replace(/\s+/g, " ") };
      }
      for (const [path, file] of files) staged.set(path, file);
      excerpts.join(
        [...ids, ...operations.flatMap((each) => (each.kind === "split" ? (createdIds.get(each.as) ?? []) : []))],
        [...files.keys()],
      );
      return { created: operations[0]?.kind === "split" ? createdIds.get(operations[0].as) : undefined };
    },
  };

  const { results } = resolveChoices(context, outcome.decisions);
  const minutes = minutesFile(before, context, outcome, results);
  return { files: [...staged.values(), ...(minutes ? [minutes] : [])], results };
}

/** Also the values of a `set`, since one may name a record. */
function idsIn(operation: Operation): string[] {
  if (operation.kind === "merge") return [operation.id, operation.into];
  return [operation.id, ...(operation.kind === "set" ? Object.values(operation.values).flat().map(String) : [])];
}
