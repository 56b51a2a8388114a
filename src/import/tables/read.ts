/** tables → registers → one row to a record → drafts. */
import { type DateOrder, readDate } from "../../../schema/date.ts";
import { count, firstOf } from "../../../schema/wording.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { internalComments, isConfidential, isInternalLabel } from "../pipeline/confidential.ts";
import { type Context, type Draft, type Note, type Reading, skipped, unsure } from "../pipeline/draft.ts";
import { chooseRuns } from "./choose.ts";
import { joinRepeats } from "./join.ts";
import type { LabelledRow } from "./labelled-row.ts";
import { askAboutPlaces, askAboutValues } from "./questions.ts";
import { readRow } from "./row.ts";
import { describeChoice, explainLeftOut } from "./seen.ts";
import { isUnder, type SourceRow, type Table } from "./table.ts";

export interface TablesReading extends Reading {
  /** The tables that hold records. */
  registers: Set<Table>;
  /** The draft that each imported row went into. */
  imported: Map<SourceRow, Draft>;
}

/** The tables of one source, in its order. */
export function readTables(tables: readonly Table[], context: Context): TablesReading {
  const file = tables[0]?.origin.file ?? "";
  const choice = chooseRuns(tables, context);
  // Joining changes the rows, so they are described first.
  const { seen, questions } = describeChoice(file, choice, context);
  const { rows, notes: leftOut } = joinRepeats(choice.taken.map(({ rows }) => rows));
  const registers = choice.taken.map(({ table }) => table);
  const dateOrder = context.options.dateOrder ?? dateOrderOf(registers);
  const withInternal = context.options.includeConfidential ? [] : rows.filter(removeInternalCells);
  const all = rows.map((row) => ({ row, ...readRow(row, { ...context, dateOrder }) }));
  const isNamed = ({ draft }: { draft: Draft }): unknown => draft.id ?? draft.stated.title ?? draft.derived.title;
  const read = all.filter(isNamed);
  const drafts = read.map(({ draft }) => draft);
  const imported = new Map(read.flatMap(({ row, draft }) => row.parts.map((part) => [part, draft])));

  const unnumbered = rows.some(({ id }) => id) ? drafts.filter(({ id }) => !id) : [];
  // The source may yet give its next row the number that ours would take.
  const usesF = rows.some(({ id = "" }) => /^(?:F-?)?\d/i.test(id));
  for (const draft of unnumbered) {
    draft.guesses.push({ kind: "no-id" });
    if (usesF) draft.prefix += "X";
  }
  const lines = unnumbered.map(({ origin }) => String(origin.line));
  if (lines[0])
    seen?.doubts.push(
      `${count(lines.length, "record")} without an id, where others have one: line ${firstOf(lines, 8)}.`,
    );

  // A question quotes the source.
  const quotable = read.filter(({ draft }) => context.options.includeConfidential || !isConfidential(draft));
  const unknowns = quotable.flatMap((each) => each.unknowns);
  questions.push(...askAboutValues(file, unknowns, context), ...askAboutPlaces(file, quotable));
  const doubts = groupBy(
    read.flatMap(({ notes }) => notes),
    ({ message }) => message,
  );
  const notes = [
    ...findUnknownSections(file, tables, context),
    ...choice.taken.flatMap(({ notes }) => notes),
    ...explainLeftOut(choice),
    ...leftOut,
    ...internalComments(withInternal.map(({ origin }) => origin)),
    ...all.flatMap((each) => (isNamed(each) ? [] : skipped(each.row.origin, "A row with no title or description."))),
    ...[...doubts.values()].flatMap((alike) => alike.slice(0, 1)),
  ];
  const columns = [...choice.taken, ...choice.others].flatMap((run) => run.columns.map(({ name }) => name));
  return { drafts, notes, columns, seen, questions, registers: new Set(registers), imported };
}

/** Says whether there were any. */
function removeInternalCells(row: LabelledRow): boolean {
  const internal = row.cells.filter(({ label, text }) => text && isInternalLabel(label));
  row.cells = row.cells.filter((cell) => !internal.includes(cell));
  return internal.length > 0;
}

function findUnknownSections(file: string, tables: readonly Table[], { options }: Context): Note[] {
  return [...(options.includeSection ?? []), ...(options.excludeSection ?? [])]
    .filter((section) => !tables.some(({ rows }) => rows.some((row) => isUnder(row, section))))
    .map((section) => unsure({ file, line: 1 }, `No heading here is "${section}".`));
}

/** One 25/03/2026 settles every 01/02/2026 in the file, unless another date says the opposite. */
function dateOrderOf(tables: readonly Table[]): DateOrder | undefined {
  const orders = new Set<DateOrder>();
  for (const cell of tables.flatMap(({ rows }) => rows.flatMap(({ cells }) => cells))) {
    const [, a, b] = /^(\d{1,2})[/-](\d{1,2})[/-]\d{2}/.exec(cell) ?? [];
    if (a && Number(a) !== Number(b) && "date" in readDate(cell))
      orders.add(Number(a) > 12 ? "day-first" : "month-first");
  }
  return orders.size === 1 ? [...orders][0] : undefined;
}
