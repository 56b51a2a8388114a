/** files → drafts → ids → relations → settings → a merge for each record → one write. */
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CatalogueError } from "../../base/text/errors.ts";
import type { SaveFiles } from "../../catalogue/change-catalogue.ts";
import { withChanges } from "../../catalogue/write/write.ts";
import { mergeAnswers } from "../tables/answers.ts";
import { planBase, READER, readBases } from "./base.ts";
import { readCode } from "./code.ts";
import { type Context, type ImportOptions, type Output, type Run, refusal, unwritable } from "./draft.ts";
import { relinkFiles } from "./file-links.ts";
import { type Identified, identify } from "./identify.ts";
import { findNeighbours, resolveLinks } from "./links.ts";
import { findUnread } from "./old-reading.ts";
import { completePaths } from "./paths.ts";
import { readAll } from "./read.ts";
import { planRecords } from "./records.ts";
import { findRegisters, type Register } from "./registers.ts";
import { type ImportResult, summarise } from "./report.ts";
import { retract } from "./retract.ts";
import { planMinutes, planReadme, planSettings } from "./settings.ts";

export function importFiles(paths: string[], context: Context, save: SaveFiles): ImportResult {
  const { options } = context;
  const { dir } = context.catalogue;
  const bases = readBases(dir);
  const readings = readAll(paths, context, bases);
  const notes = readings.flatMap(({ notes }) => notes);
  const legends = readings.flatMap(({ legend }) => legend ?? []);
  const read = readings.flatMap(({ drafts }) => drafts);
  const removed = retract({ ...context, notes }, bases, paths, read);
  const removals = removed.map(({ source }) => ({ path: source.path }));
  const { catalogue } = removed[0] ? withChanges(context.catalogue, removals) : context;
  const run: Run = { catalogue, options, notes };

  const code = readCode(dir, options.commit);
  // Rows are told apart by their evidence too, so paths are completed first.
  completePaths(run, legends, read, code);
  const registers = findRegisters(run, bases, read);
  // A source that was saved under a new name is known only once it is read.
  const answers = mergeAnswers(registers.find(({ base }) => base.answers && !base.saved)?.base.answers, options);
  if (!isDeepStrictEqual(answers, mergeAnswers(options)))
    return importFiles(paths, { ...context, options: { ...options, ...answers } }, save);

  const { items: identified, clashes, exposed } = identify(run, bases, registers);
  const unread = new Set(registers.flatMap((register) => findUnread(run, register, identified)));
  const items = identified.filter((item) => !unread.has(item));
  const drafts = items.map(({ draft }) => draft);
  if (options.commit) for (const { stated } of drafts) stated.commit ??= options.commit;
  const linkable = [...findNeighbours(run, items), ...items];
  resolveLinks(run, linkable, clashes);
  const images = relinkFiles(run, linkable);
  const { config, change, proposed } = planSettings(catalogue, legends, drafts, code);
  const outcomes = planRecords(run, config, items);
  for (const register of registers) finishBase(register, options, [...unread]);

  const records = outcomes.flatMap(({ id, draft: { origin }, change }): Output[] =>
    change ? [{ ...change, origin, subject: `The record ${id}` }, ...(images.get(id) ?? [])] : [],
  );
  const settings = change && (records.length > 0 || options.update) ? [change] : [];
  const minutes = legends.flatMap((legend) => planMinutes(run, legend));
  const outputs = [...settings, ...planReadme(run, legends), ...minutes, ...records];
  // The bases go last. If a kill comes between, the next import finds records that already say what the source does.
  blameSources(dir, outputs, () => save([...removals, ...outputs, ...[...bases.values()].flatMap(planBase)]));
  return {
    exposed: [...exposed].map(({ id, source }) => ({ id, file: source.file })),
    ...summarise(readings, outcomes, settings[0] ? proposed : []),
    described: outputs.flatMap(({ sentence }) => sentence ?? []),
    notes: notes.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line),
    removed: removed.map(({ id }) => id),
  };
}

/** A base keeps the answers, and is today's reader's once an update has left none of its rows unread. */
function finishBase({ base }: Register, options: ImportOptions, unread: readonly Identified[]): void {
  const answers = mergeAnswers(base.answers, options);
  base.answers = Object.keys(answers).length > 0 ? answers : undefined;
  if (options.update && !unread.some(({ register }) => register.base === base)) base.reader = READER;
}

/** Reports a fault in a file that `write` refuses at the place that the file comes from. */
function blameSources(dir: string, outputs: readonly Output[], write: () => unknown): void {
  try {
    write();
  } catch (error) {
    if (!(error instanceof CatalogueError) || error.diagnostics.length === 0) throw error;
    const byFile = new Map(outputs.map((output) => [resolve(dir, output.path), output]));
    throw refusal(error.diagnostics.map((cause) => unwritable(byFile.get(resolve(cause.file)), cause)));
  }
}
