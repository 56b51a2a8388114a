/** Hands each file to its format, and refuses an import that would find nothing. */
import { dirname, resolve } from "node:path";
import { didYouMean, fold, oneOf } from "../../../schema/wording.ts";
import type { Source } from "../../base/text/diagnostic.ts";
import { UsageError } from "../../base/text/errors.ts";
import { resolveRelative } from "../../base/text/markdown.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { FORMATS } from "../formats/all.ts";
import { type Answers, mergeAnswers } from "../tables/answers.ts";
import { type Bases, sourceAt } from "./base.ts";
import { type Context, type Draft, type ImportOptions, type Reading, skipped } from "./draft.ts";
import { readInput } from "./sources.ts";

const WHAT_IS_READ =
  "It reads markdown tables, sections and lists, CSV, XLSX, issues as JSON, folders of ADRs or tasks, SARIF and its own exports.";
const AS_TEXT = "\nIf each paragraph or line is a finding, pass --unit text:paragraph or --unit text:line.";

export function readAll(paths: readonly string[], context: Context, bases: Bases): Reading[] {
  const { catalogue, options } = context;
  const inputs = paths.map((path) => readInput(path, catalogue.dir));
  const files = new Map(inputs.flatMap(({ sources }) => sources.map((source) => [resolve(source.file), source])));
  const byFormat = groupBy(files.values(), (source) => FORMATS.find(({ accepts }) => accepts(source)));
  // The answers are kept with the base of the file, or of the folder that is its register.
  const savedAnswers = ({ file }: Source): Answers | undefined =>
    [".", "..", "../.."].map((up) => bases.get(sourceAt(resolve(file, up), catalogue.dir))?.answers).find(Boolean);
  const all: Reading[] = [];
  for (const format of FORMATS)
    for (const [saved, sources] of groupBy(byFormat.get(format) ?? [], savedAnswers))
      all.push(...format.read(sources, { catalogue, options: { ...options, ...mergeAnswers(saved, options) } }));
  const readings = withoutIndexes(all);
  refuseUnknownColumns(options, [...new Set(all.flatMap(({ columns = [] }) => columns))]);

  // A legend with no drafts is an empty register, such as a clean scan. That is an answer, not a failure.
  const understood = readings.flatMap(({ drafts, legend }) => [drafts, legend ?? []].flat());
  const fruitful = new Set(understood.map(({ origin }) => resolve(origin.file)));
  const barren = inputs.find(({ sources }) => !sources.some(({ file }) => fruitful.has(resolve(file))));
  if (barren) {
    const own = readings
      .flatMap(({ notes }) => notes)
      .filter((note) => barren.sources.some(({ file }) => file === note.file));
    const reasons = own.map(({ file, line, message }) => `\n  ${file}:${line}  ${message}`).join("");
    const hint = /\.(?:md|markdown|txt)$/i.test(barren.path) ? AS_TEXT : "";
    throw new UsageError(
      `Nothing was imported, because no record was found in ${barren.path}. ${WHAT_IS_READ}${reasons}${hint}`,
    );
  }
  return [...readings, { drafts: [], notes: inputs.flatMap(({ notes }) => notes) }];
}

/** A table or a list whose rows only stand for records that are imported from their own files is an index. */
function withoutIndexes(readings: readonly Reading[]): Reading[] {
  const numberIn = ({ id = "" }: Draft): string => id.replace(/^ADR-?0*/i, "").toLowerCase();
  const filed = readings.flatMap(({ drafts }) => drafts).filter(({ folder }) => folder);
  const [ids, files] = [new Set(filed.map(numberIn)), new Set(filed.map(({ origin }) => resolve(origin.file)))];
  const isListed = (draft: Draft): boolean => {
    const link = resolveRelative(".", String(draft.stated.extra?.Link ?? ""));
    const isLinked = link !== undefined && files.has(resolve(dirname(draft.origin.file), link.path));
    return !draft.folder && (isLinked || (draft.id !== undefined && ids.has(numberIn(draft))));
  };
  return readings.map((reading) => {
    const [first] = reading.drafts;
    if (!first || !reading.drafts.every(isListed)) return reading;
    const message = `An index of the ${first.type === "decision" ? "ADRs" : "files"}.`;
    return { drafts: [], notes: [skipped({ ...first.origin, line: 1 }, message)] };
  });
}

function refuseUnknownColumns({ map = {} }: ImportOptions, columns: readonly string[]): void {
  const isColumn = (name: string): boolean => /^\d+$/.test(name) || columns.some((each) => fold(each) === fold(name));
  const unknown = Object.keys(map).find((name) => !isColumn(name));
  if (unknown === undefined) return;
  const advice = columns.length > 0 ? `${didYouMean(unknown, columns)} Use ${oneOf(columns)}.` : "";
  throw new UsageError((spell) => `${spell("map")} names the column "${unknown}", which no table has.${advice}`);
}
