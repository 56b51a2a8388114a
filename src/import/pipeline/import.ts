/** files → drafts → ids → relations → settings → a merge for each record → one write. */
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { fold } from "../../../schema/wording.ts";
import { CatalogueError } from "../../base/text/errors.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import type { FileChange } from "../../catalogue/write/write.ts";
import { mergeAnswers, type Question, type Seen } from "../tables/answers.ts";
import { READER, writeBase } from "./base.ts";
import { readCode } from "./code.ts";
import { isConfidential } from "./confidential.ts";
import {
  type Draft,
  fieldsOf,
  type ImportOptions,
  type Note,
  type Output,
  refusal,
  skipped,
  unwritable,
} from "./draft.ts";
import { relinkFiles } from "./file-links.ts";
import { findBases, type Register } from "./find-bases.ts";
import { type Identified, identify } from "./identify.ts";
import { resolveLinks } from "./links.ts";
import { findUnread } from "./old-reading.ts";
import { planOtherFiles } from "./other-files.ts";
import { completePaths } from "./paths.ts";
import { readAll } from "./read.ts";
import { type Outcome, planRecords } from "./records.ts";
import { type ReviewEntry, reviewList } from "./review.ts";
import { planSettings } from "./settings.ts";
import { validate } from "./validate.ts";

/** From this share of a source on, the report opens with what was left out. */
const MUCH = 1 / 3;

export interface ImportResult {
  /** Records whose issues have turned confidential since they were imported. */
  exposed: { id: string; file: string }[];
  /** What was taken for a record in each document or sheet. */
  seen: Seen[];
  /** How many of the rows that were read have each status and severity. */
  tallies: Record<"status" | "severity", Record<string, number>>;
  questions: Question[];
  created: string[];
  updated: string[];
  unchanged: string[];
  /** Records with fields that differ from the source, and were left alone. */
  kept: { id: string; fields: string[] }[];
  review: ReviewEntry[];
  /** Sources of which much went into no record. */
  leftOut: { file: string; percent: number }[];
  /** What was done to catalogue.yaml and README.md, a sentence each. */
  described: string[];
  notes: Note[];
}

export async function importFiles(
  catalogue: Catalogue,
  paths: readonly string[],
  options: ImportOptions,
  save: (files: readonly FileChange[]) => unknown,
): Promise<ImportResult> {
  const readings = await readAll(paths, { catalogue, options });
  const legends = readings.flatMap(({ legend }) => legend ?? []);
  const read = readings.flatMap(({ drafts }) => drafts);
  const isWithheld = (draft: Draft): boolean => !options.includeConfidential && isConfidential(draft);
  const code = readCode(catalogue.dir, options.commit);
  // Rows are told apart by their evidence too, so paths are completed first.
  const pathNotes = completePaths(planSettings(catalogue, legends, read, code).config, read, code);
  const registers = findBases(catalogue, read, options);
  // A source that was saved under a new name is known only once it is read.
  const inherited = mergeAnswers(registers.find(({ base, stored }) => base.answers && !stored)?.base.answers, options);
  if (!isDeepStrictEqual(inherited, mergeAnswers(options)))
    return importFiles(catalogue, paths, { ...options, ...inherited }, save);
  const identities = identify(catalogue, registers, isWithheld);
  const unread = new Set(options.prefer === "source" ? [] : findUnread(identities.items, options));
  const items = identities.items.filter((item) => !unread.has(item));
  const drafts = items.map(({ draft }) => draft);
  if (options.commit) for (const { stated } of drafts) stated.commit ??= options.commit;

  const linkNotes = resolveLinks(catalogue, { ...identities, items });
  const { images, notes: fileNotes } = relinkFiles(catalogue, items);
  const settings = planSettings(catalogue, legends, drafts, code);
  const outcomes = planRecords(catalogue, settings.config, validate(settings.config, items), options);
  const others = planOtherFiles(catalogue, legends);

  const written = outcomes.flatMap(({ item, change }): Output[] =>
    change
      ? [{ ...change, origin: item.draft.origin, subject: `The record ${item.id}` }, ...(images.get(item) ?? [])]
      : [],
  );
  const config = written.length > 0 || options.update ? settings.change : undefined;
  const outputs = [...(config ? [config] : []), ...others.changes, ...written];
  try {
    // The bases go last. If a kill comes between, the next import finds records that already say what the source does.
    save([...outputs, ...planBases(registers, outcomes, identities.withheld, [...unread], options)]);
  } catch (error) {
    throw error instanceof CatalogueError && error.diagnostics.length > 0
      ? atSources(error, catalogue, outputs)
      : error;
  }

  const idsOf = (test: (outcome: Outcome) => unknown): string[] => outcomes.filter(test).map(({ item }) => item.id);
  const notes = [
    ...readings.flatMap(({ notes }) => notes),
    ...read
      .filter(isWithheld)
      .map(({ id = "This issue", origin }) =>
        skipped(origin, `${id} is confidential. Pass --include-confidential to import it.`),
      ),
    ...identities.notes,
    ...[...unread].map(({ draft }) =>
      skipped(
        draft.origin,
        "An earlier release made no record of this, or it is new. --update --prefer source adds it.",
      ),
    ),
    ...linkNotes,
    ...fileNotes,
    ...pathNotes,
    ...others.notes,
  ];
  const exposed = new Set(identities.withheld.flatMap(({ record }) => record ?? []));
  return {
    exposed: [...exposed].map(({ id, source }) => ({ id, file: source.file })),
    seen: readings.flatMap(({ seen }) => seen ?? []),
    tallies: { status: tally(drafts, "status"), severity: tally(drafts, "severity") },
    questions: readings.flatMap(({ questions = [] }) => questions),
    created: idsOf(({ item }) => !item.record),
    updated: idsOf(({ item, change }) => item.record && change),
    unchanged: idsOf(({ change, kept }) => !change && kept.length === 0),
    kept: outcomes
      .filter(({ kept }) => kept.length > 0)
      .map(({ item, kept }) => ({ id: item.id, fields: topFields(kept) })),
    review: reviewList(outcomes, config ? settings.proposed : []),
    leftOut: readings.flatMap(({ leftOut }) =>
      leftOut && leftOut.share >= MUCH ? { file: leftOut.file, percent: Math.round(leftOut.share * 100) } : [],
    ),
    described: [...(config ? [config.sentence] : []), ...others.described],
    notes: notes.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line),
  };
}

function tally(drafts: readonly Draft[], field: "status" | "severity"): Record<string, number> {
  const groups = groupBy(
    drafts.flatMap((draft) => fieldsOf(draft)[field] ?? []),
    fold,
  ).values();
  return Object.fromEntries(
    [...groups].sort((a, b) => b.length - a.length).map((values) => [values[0], values.length]),
  );
}

function topFields(keys: readonly string[]): string[] {
  return [...new Set(keys.map((key) => key.replace(/\..*/s, "")))];
}

/** A base holds titles, so it forgets a confidential issue as soon as that record is gone. */
function planBases(
  registers: readonly Register[],
  outcomes: readonly Outcome[],
  withheld: readonly Identified[],
  unread: readonly Identified[],
  given: ImportOptions,
): FileChange[] {
  const byRegister = groupBy(outcomes, ({ item }) => item.register);
  return registers.flatMap((register) => {
    const { base, path, stored, obsolete } = register;
    const records = { ...base.records };
    for (const { item, base } of byRegister.get(register) ?? []) if (base) records[item.id] = base;
    for (const { id, record } of withheld) if (!record) delete records[id];
    const merged = mergeAnswers(base.answers, given);
    const answers = Object.keys(merged).length > 0 && Object.keys(records).length > 0 ? merged : undefined;
    const isReadAnew = given.update && !unread.some((item) => item.register === register);
    const changes = path
      ? writeBase({ ...base, reader: isReadAnew ? READER : base.reader, answers, records }, path, stored)
      : [];
    return obsolete && changes.length > 0 ? [...changes, { path: obsolete }] : changes;
  });
}

function atSources({ diagnostics }: CatalogueError, { dir }: Catalogue, outputs: Output[]): CatalogueError {
  const byFile = new Map(outputs.map((output) => [resolve(dir, output.path), output]));
  const problems = diagnostics.map((problem) => {
    const output = byFile.get(resolve(problem.file));
    return output ? unwritable(output, problem) : problem;
  });
  return refusal(problems);
}
