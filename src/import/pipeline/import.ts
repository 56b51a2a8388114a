/** files → drafts → ids → relations → settings → a merge for each record → one write. */
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { CatalogueError } from "../../base/text/errors.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import type { FileChange } from "../../catalogue/write/write.ts";
import { mergeAnswers } from "../tables/answers.ts";
import { readCode } from "./code.ts";
import { type ImportOptions, type Output, type Run, refusal, unwritable } from "./draft.ts";
import { relinkFiles } from "./file-links.ts";
import { findBases, planBase } from "./find-bases.ts";
import { identify } from "./identify.ts";
import { resolveLinks } from "./links.ts";
import { withoutUnread } from "./old-reading.ts";
import { planOtherFiles } from "./other-files.ts";
import { completePaths } from "./paths.ts";
import { readAll } from "./read.ts";
import { planRecords } from "./records.ts";
import { type ImportResult, summarise } from "./report.ts";
import { planSettings } from "./settings.ts";
import { validate } from "./validate.ts";

export async function importFiles(
  catalogue: Catalogue,
  paths: readonly string[],
  options: ImportOptions,
  save: (files: readonly FileChange[]) => unknown,
): Promise<ImportResult> {
  const readings = await readAll(paths, { catalogue, options });
  const run: Run = { catalogue, options, notes: readings.flatMap(({ notes }) => notes), exposed: new Set() };
  const legends = readings.flatMap(({ legend }) => legend ?? []);
  const read = readings.flatMap(({ drafts }) => drafts);
  const code = readCode(catalogue.dir, options.commit);
  // Rows are told apart by their evidence too, so paths are completed first.
  completePaths(run, planSettings(catalogue, legends, read, code).config, read, code);
  const registers = findBases(run, read);
  // A source that was saved under a new name is known only once it is read.
  const inherited = mergeAnswers(registers.find(({ base, stored }) => base.answers && !stored)?.base.answers, options);
  if (!isDeepStrictEqual(inherited, mergeAnswers(options)))
    return importFiles(catalogue, paths, { ...options, ...inherited }, save);

  const { items: identified, clashes } = identify(run, registers);
  const items = registers.flatMap((register) => withoutUnread(run, register, identified));
  const drafts = items.map(({ draft }) => draft);
  if (options.commit) for (const { stated } of drafts) stated.commit ??= options.commit;
  resolveLinks(run, items, clashes);
  const images = relinkFiles(run, items);
  const { config, change, proposed } = planSettings(catalogue, legends, drafts, code);
  const outcomes = planRecords(run, config, validate(config, items));

  const records = outcomes.flatMap(({ item, change }): Output[] =>
    change
      ? [{ ...change, origin: item.draft.origin, subject: `The record ${item.id}` }, ...(images.get(item) ?? [])]
      : [],
  );
  const settings = change && (records.length > 0 || options.update) ? [change] : [];
  const outputs = [...settings, ...planOtherFiles(run, legends), ...records];
  try {
    // The bases go last. If a kill comes between, the next import finds records that already say what the source does.
    save([...outputs, ...registers.flatMap((register) => planBase(register, options))]);
  } catch (error) {
    if (!(error instanceof CatalogueError) || error.diagnostics.length === 0) throw error;
    const byFile = new Map(outputs.map((output) => [resolve(catalogue.dir, output.path), output]));
    throw refusal(error.diagnostics.map((cause) => unwritable(byFile.get(resolve(cause.file)), cause)));
  }
  return summarise(run, readings, outcomes, outputs, settings.length > 0 ? proposed : []);
}
