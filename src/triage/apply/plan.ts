/** Turns a meeting's operations into files, with the plans of `set`, `split`, `verify` and `merge`. */
import type { Choice, Outcome } from "../../../schema/meeting.ts";
import { planSet } from "../../authoring/edit/set.ts";
import { asMergeable, planMerge } from "../../authoring/merge/merge.ts";
import { planSplit } from "../../authoring/split/split.ts";
import { derive, inMemory } from "../../base/cache/cache.ts";
import { CatalogueError } from "../../base/text/errors.ts";
import { assembleCatalogue, type Loaded } from "../../catalogue/load/load.ts";
import { CONFIG_FILE } from "../../catalogue/load/parse-config.ts";
import { catalogueFile } from "../../catalogue/load/read-files.ts";
import { connectedRecords } from "../../catalogue/model/connected.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import type { FileChange } from "../../catalogue/write/replace-files.ts";
import { refuseAddedErrors, withChanges } from "../../catalogue/write/write.ts";
import { planVerify } from "../../code/drift/verify.ts";
import { type ChangeResult, Conflict, type MeetingContext } from "../meeting/context.ts";
import { type Operation, splitName } from "../meeting/draft.ts";
import { resolveChoices } from "../meeting/resolve.ts";
import { minutesFile } from "./minutes.ts";
import { editSetting } from "./read-outcome.ts";

export interface Plan {
  files: FileChange[];
  results: ChangeResult[];
}

interface PlanOptions {
  repo?: string[];
  checkEachStep?: boolean;
}

export function planOutcome(before: Catalogue, outcome: Outcome, options: PlanOptions): Plan {
  const staged = new Map<string, FileChange>();
  const context = { ...contextOf(before, outcome.date), write: createWriter(before, staged, outcome.date, options) };
  const { results } = resolveChoices(context, outcome.decisions);
  return { files: [...staged.values(), ...minutesFile(before, context, outcome, results)], results };
}

/** Gives the function that adds a step's files to `staged`. */
function createWriter(before: Catalogue, staged: Map<string, FileChange>, date: string, options: PlanOptions) {
  const texts = new Map(before.files.map(({ path, text }) => [path, text]));
  /** By the name that the meeting has for each finding that it splits off. */
  const createdIds = new Map<string, string>();
  /** By id, the files that earlier steps have tied to a record. */
  const tied = new Map<string, string[]>();
  const idOf = (name: string): string | undefined => createdIds.get(name) ?? findRecord(before, name)?.id;

  /** The files of these records and of all that they are connected to. */
  const pathsAround = (ids: string[]): string[] => {
    const records = ids.flatMap((id) => findRecord(before, id) ?? []);
    const connected = Array.from(connectedRecords(before, records), ({ source }) => source.path);
    return [...new Set([CONFIG_FILE, ...connected, ...ids.flatMap((id) => tied.get(id) ?? [])])];
  };

  /** To link the whole catalogue again for each step would take quadratic time. */
  const excerpt = (paths: string[]): Catalogue => {
    const files = paths.flatMap((path) => {
      const text = staged.get(path)?.text ?? texts.get(path);
      return text === undefined ? [] : catalogueFile(before.dir, path, text);
    });
    return { ...assembleCatalogue(before.dir, files, inMemory(before.cache)).catalogue, runtimes: before.runtimes };
  };

  const planFiles = (loaded: Loaded, operation: Operation): FileChange[] => {
    const ids = [createdIds.get(operation.id) ?? operation.id];
    if (operation.kind === "merge") return planMerge(loaded, { ids, into: operation.into }).files;
    if (operation.kind === "verify")
      return planVerify(loaded, { ids, note: operation.note, today: date, repos: options.repo }).files;
    if (operation.kind === "set") {
      const edits = Object.entries(operation.values).map(([field, value]) => editSetting(field, value));
      return planSet(loaded, ids, edits, operation.runtime).files;
    }
    const { id, files } = planSplit(loaded, { ...operation, day: date });
    createdIds.set(splitName(operation.id, operation.runtime), id);
    return files;
  };

  return (operations: Operation[]): string | undefined => {
    const split = operations.find((each) => each.kind === "split");
    const ids = operations.flatMap(namesIn).flatMap((name) => idOf(name) ?? []);
    const paths = pathsAround(ids);
    // A split takes an id, for which it must know all the others.
    const start = split ? withChanges(before, [...staged.values()]).catalogue : excerpt(paths);
    const files: FileChange[] = [];
    const current = (): Loaded =>
      files.length > 0 ? withChanges(start, files) : { catalogue: start, diagnostics: [] };
    try {
      for (const operation of operations) files.push(...planFiles(current(), operation));
      if (options.checkEachStep) refuseAddedErrors(start, current());
    } catch (error) {
      throw error instanceof CatalogueError ? new Conflict((error.diagnostics[0] ?? error).message) : error;
    }
    const created = split && idOf(splitName(split.id, split.runtime));
    for (const file of files) staged.set(file.path, file);
    for (const id of ids.concat(created ?? [])) tied.set(id, [...paths, ...files.map(({ path }) => path)]);
    return created;
  };
}

function contextOf(catalogue: Catalogue, date: string): MeetingContext {
  const { config, runtimes, meetings, findings } = catalogue;
  const find: MeetingContext["find"] = (id) => {
    const record = findRecord(catalogue, id);
    return record?.type === "finding" ? derive(catalogue.cache, record, asMergeable) : record;
  };
  const findSplitOff = ({ id, runtime, split }: Choice): string | undefined => {
    const alike = findings.filter(({ title, runtimes }) => title === split?.title && String(runtimes) === runtime);
    return alike.find(({ splitFrom }) => splitFrom === find(id)?.id)?.id;
  };
  const minutes = meetings.find((meeting) => meeting.date === date)?.decisions ?? [];
  return { config, runtimes, date, find, findSplitOff, minutes };
}

/** Also the values of a `set`, since one may name a record. */
function namesIn(operation: Operation): string[] {
  if (operation.kind === "merge") return [operation.id, operation.into];
  return [operation.id, ...(operation.kind === "set" ? Object.values(operation.values).flat().map(String) : [])];
}
