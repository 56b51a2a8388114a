/** files → drafts → relations → vocabulary → new and changed records → one write. */
import { constants, copyFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Config } from "../../../schema/config.ts";
import { decisionSchema, findingSchema, type RecordFields } from "../../../schema/record.ts";
import { didYouMean, fold, oneOf } from "../../../schema/wording.ts";
import { explainIssues } from "../../catalogue/load/issues.ts";
import { areaOf } from "../../catalogue/model/ids.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { editRecord, formatRecord, pathForRecord } from "../../catalogue/write/edit-record.ts";
import type { FileChange, Save } from "../../catalogue/write/write.ts";
import type { Diagnostic } from "../../text/diagnostic.ts";
import { CatalogueError, UsageError } from "../../text/errors.ts";
import { IMPORTERS } from "../formats/all.ts";
import { describeCatalogue } from "./describe.ts";
import {
  type Context,
  type Draft,
  type ImportOptions,
  type Note,
  type Output,
  problemAt,
  type Reading,
  refusal,
  unwritable,
} from "./draft.ts";
import { resolveLinks } from "./links.ts";
import { startNumbering } from "./numbering.ts";
import { readInput } from "./sources.ts";
import { compareWithRecord } from "./update.ts";

export interface ImportResult {
  created: string[];
  updated: string[];
  unchanged: string[];
  /** Records that differ from the source and were left alone, with the fields that differ. */
  kept: { id: string; fields: string[] }[];
  /** What was done to catalogue.yaml and README.md, a sentence each. */
  described: string[];
  notes: Note[];
}

/** Writes everything or nothing. */
export function importFiles(
  catalogue: Catalogue,
  paths: readonly string[],
  options: ImportOptions,
  save: Save,
): ImportResult {
  const readings = readAll(catalogue, paths, options);
  const drafts = readings.flatMap(({ drafts }) => drafts);
  refuseRepeatedIds(drafts);
  const linkNotes = resolveLinks(catalogue, drafts);
  const { config, changes, described, notes } = describeCatalogue(catalogue, readings, options);

  const allNotes = [...readings.flatMap(({ notes }) => notes), ...linkNotes, ...notes];
  allNotes.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
  const result: ImportResult = { created: [], updated: [], unchanged: [], kept: [], described, notes: allNotes };
  const written: [Draft, FileChange][] = [];
  const taken = new Set(catalogue.files.map(({ path }) => path.toLowerCase()));

  for (const [draft, fields] of validate(catalogue, config, drafts, options)) {
    const record = findRecord(catalogue, draft.id);
    if (!record) {
      const usual = pathForRecord(draft.type, draft.id, areaOf(draft.id, Object.keys(config.areas)));
      const path = [draft.path, usual].find((each) => each && !taken.has(each.toLowerCase()));
      if (!path)
        throw refusal(problemAt(draft.origin, `${usual} holds another record. Rename that file after its id.`));
      taken.add(path.toLowerCase());
      written.push([draft, { path, text: formatRecord(fields, draft.body ?? "") }]);
      result.created.push(draft.id);
      continue;
    }
    const { edits, body, differing } = compareWithRecord(record, draft, fields);
    if (differing.length === 0) result.unchanged.push(record.id);
    else if (!options.update) result.kept.push({ id: record.id, fields: differing });
    else {
      written.push([draft, editRecord(record, edits, body)]);
      result.updated.push(record.id);
    }
  }

  const records = written.map(([{ id, origin }, change]) => ({ ...change, origin, subject: `The record ${id}` }));
  const outputs = [...changes, ...records];
  try {
    save(catalogue, outputs, options.dryRun);
  } catch (error) {
    throw error instanceof CatalogueError && error.diagnostics.length > 0
      ? atSources(error, catalogue, outputs)
      : error;
  }
  if (!options.dryRun) for (const [draft, { path }] of written) copyAttachments(draft, join(catalogue.dir, path));
  return result;
}

function atSources({ diagnostics }: CatalogueError, { dir }: Catalogue, outputs: Output[]): CatalogueError {
  const byFile = new Map(outputs.map((output) => [resolve(dir, output.path), output]));
  const problems = diagnostics.map((problem) => {
    const output = byFile.get(resolve(problem.file));
    return output ? unwritable(output, problem) : problem;
  });
  return refusal(problems);
}

function readAll(catalogue: Catalogue, paths: readonly string[], options: ImportOptions): Reading[] {
  const inputs = paths.map((path) => readInput(path, catalogue.dir));
  const distinct = new Map(inputs.flatMap(({ sources }) => sources.map((source) => [resolve(source.file), source])));
  const context: Context = { catalogue, options, numbering: startNumbering(catalogue) };

  const unread = new Set(distinct.values());
  const readings: Reading[] = [];
  for (const importer of IMPORTERS) {
    const accepted = [...unread].filter((source) => importer.accepts(source) && unread.delete(source));
    const adrs = readings.flatMap(({ drafts }) => drafts).filter(({ attachments }) => attachments);
    readings.push(...importer.read(accepted, context, adrs));
  }
  refuseUnknownColumns(options, [...new Set(readings.flatMap(({ columns = [] }) => columns))]);

  // A legend with no drafts is an empty register, such as a clean scan. That is an answer, not a failure.
  const understood = readings.flatMap(({ drafts, legend }) => [...drafts, ...(legend ? [legend] : [])]);
  const fruitful = new Set(understood.map(({ origin }) => resolve(origin.file)));
  for (const { path, sources } of inputs) {
    if (sources.some(({ file }) => fruitful.has(resolve(file)))) continue;
    const reasons = readings
      .flatMap(({ notes }) => notes)
      .filter(({ file }) => sources.some((source) => source.file === file))
      .map(({ file, line, message }) => `\n  ${file}:${line}  ${message}`);
    const formats = "It reads markdown tables, CSV, TSV, ADR folders, SARIF and its own JSON.";
    throw new UsageError(`Nothing was imported, because no record was found in ${path}. ${formats}${reasons.join("")}`);
  }
  return [...readings, { drafts: [], notes: inputs.flatMap(({ notes }) => notes) }];
}

function refuseUnknownColumns({ map = {} }: ImportOptions, columns: readonly string[]): void {
  const isColumn = (name: string): boolean => /^\d+$/.test(name) || columns.some((each) => fold(each) === fold(name));
  const unknown = Object.keys(map).find((name) => !isColumn(name));
  if (unknown === undefined) return;
  const advice = columns.length > 0 ? `${didYouMean(unknown, columns)} Use ${oneOf(columns)}.` : "";
  throw new UsageError(`--map names the column "${unknown}", which no table has.${advice}`);
}

function refuseRepeatedIds(drafts: readonly Draft[]): void {
  const first = new Map<string, Draft>();
  const problems = drafts.flatMap((draft) => {
    const other = first.get(draft.id.toLowerCase())?.origin;
    if (other)
      return problemAt(draft.origin, `${draft.id} is also the id at ${other.file}:${other.line}. Change one of them.`);
    first.set(draft.id.toLowerCase(), draft);
    return [];
  });
  if (problems.length > 0) throw refusal(problems);
}

/** Each draft's fields in the clean form. Checked here, a mistake is reported at its line in the source. */
function validate(catalogue: Catalogue, config: Config, drafts: readonly Draft[], { commit }: ImportOptions) {
  const schemas = { finding: findingSchema(config), decision: decisionSchema(config) };
  const problems: Diagnostic[] = [];
  const valid = drafts.flatMap((draft): [Draft, RecordFields][] => {
    const { type, id, origin, assumed, stated } = draft;
    if (commit) stated.commit ??= commit;
    const other = findRecord(catalogue, id);
    if (other && other.type !== type)
      problems.push(problemAt(origin, `${id} is a ${type} here, and a ${other.type} in the catalogue. Pass --type.`));

    const result = schemas[type].safeParse({ ...assumed, ...stated, type, id }, { reportInput: true });
    for (const { path, message } of explainIssues(result.error?.issues ?? []))
      problems.push(problemAt(origin, `${[id, ...path].join(" ")}: ${message}`));
    if (!result.data) return [];
    const extra = Object.entries(result.data.extra ?? {}).filter(([, value]) => value !== undefined);
    return [[draft, { ...result.data, extra: Object.fromEntries(extra) } as RecordFields]];
  });
  if (problems.length > 0) throw refusal(problems);
  return valid;
}

function copyAttachments({ attachments = {} }: Draft, recordFile: string): void {
  for (const [path, original] of Object.entries(attachments)) {
    const target = join(dirname(recordFile), path);
    if (existsSync(target)) continue;
    mkdirSync(dirname(target), { recursive: true });
    copyFileSync(original, target, constants.COPYFILE_EXCL);
  }
}
