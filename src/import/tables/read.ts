/** runs → the chosen ones → one row to a record → drafts. */
import { type DateOrder, readDate } from "../../../schema/date.ts";
import { count, firstOf } from "../../../schema/wording.ts";
import { internalComments, isConfidential, isInternalLabel } from "../pipeline/confidential.ts";
import { type Context, type Draft, type Reading, skipped, unsure } from "../pipeline/draft.ts";
import { chooseRuns } from "./choose.ts";
import { joinRepeats } from "./join.ts";
import { askAboutValues, askWhereSeverityIs, askWhereStatusIs, takePlainStatuses } from "./questions.ts";
import { readRow } from "./row.ts";
import { partsOf, type Row, type Run } from "./run.ts";
import { distanceTo } from "./sections.ts";
import { describeChoice, explainLeftOut } from "./seen.ts";
import type { Table } from "./table.ts";
import { tableRun } from "./table-run.ts";

export interface TablesReading extends Reading {
  /** The runs that hold records. */
  registers: Set<Run>;
  /** The draft that each imported row went into. */
  imported: Map<Row, Draft>;
}

/** The tables of one source, in its order. */
export function readTables(tables: readonly Table[], context: Context): TablesReading {
  const runs = tables.map((table) => tableRun(table, context));
  return readRuns(runs, context);
}

export function readRuns(runs: readonly Run[], context: Context): TablesReading {
  const { includeSection = [], excludeSection = [], includeConfidential } = context.options;
  const file = runs[0]?.origin.file ?? "";
  const withInternal = new Set(includeConfidential ? [] : runs.flatMap(({ rows }) => rows.filter(removeInternalCells)));
  const choice = chooseRuns(runs, context);
  const { taken } = choice;
  // Joining changes the rows, so they are described first.
  const { seen, questions } = describeChoice(file, choice, context.options);
  const notes = [...includeSection, ...excludeSection]
    .filter((section) => !runs.some(({ rows }) => rows.some((row) => distanceTo(section, row) >= 0)))
    .map((section) => unsure({ file, line: 1 }, `No heading here is "${section}".`));
  notes.push(...taken.flatMap((run) => run.notes ?? []), ...explainLeftOut(choice));

  // An answer may have split a run, so the order is taken from the source.
  const chosen = new Set(taken.flatMap(({ rows }) => rows));
  const rows = runs.flatMap((run) => run.rows.filter((row) => chosen.has(row)));
  const joined = joinRepeats(rows, context.options);
  notes.push(...joined.notes, ...internalComments(rows.flatMap((row) => (withInternal.has(row) ? row.origin : []))));
  notes.push(...takePlainStatuses(joined.rows, context));
  const options = { ...context.options, dateOrder: context.options.dateOrder ?? findDateOrder(joined.rows) };
  const read = joined.rows.flatMap((row) => {
    const result = readRow(row, { ...context, options });
    if (result.draft.id ?? result.draft.stated.title ?? result.draft.derived.title) return { row, ...result };
    notes.push(skipped(row.origin, "A row with no title or description."));
    return [];
  });
  const doubts = read.flatMap((each) => each.notes).reverse();
  notes.push(...new Map(doubts.map((note) => [note.message, note])).values());

  const drafts = read.map(({ draft }) => draft);
  const unnumbered = markUnnumbered(drafts, joined.rows);
  seen?.doubts.push(...unnumbered);
  // A question quotes the source.
  const quotable = read.filter(({ draft }) => includeConfidential || !isConfidential(draft));
  const unknowns = quotable.flatMap((each) => each.unknowns);
  questions.push(...askAboutValues(file, unknowns, context));
  questions.push(...askWhereSeverityIs(file, quotable), ...askWhereStatusIs(file, quotable));

  const labelled = runs.flatMap(({ shape, rows }) =>
    shape.columns[0] ? shape.columns : rows.flatMap((row) => row.cells),
  );
  const columns = [...new Set(labelled.map(({ label }) => label))];
  const imported = new Map(read.flatMap(({ row, draft }) => partsOf(row).map((part) => [part, draft])));
  return { drafts, notes, columns, seen, questions, registers: new Set(taken), imported };
}

/** Says whether there were any. */
function removeInternalCells(row: Row): boolean {
  const { length } = row.cells;
  row.cells = row.cells.filter(({ label, role, typed }) => role === "remark" || !typed || !isInternalLabel(label));
  return row.cells.length < length;
}

/** Where some rows have ids, the others are listed for review. Gives the doubt that this puts on the count. */
function markUnnumbered(drafts: readonly Draft[], rows: readonly Row[]): string[] {
  const unnumbered = rows.some(({ id }) => id) ? drafts.filter(({ id }) => !id) : [];
  // The source may yet give its next row the number that ours would take.
  const usesF = rows.some(({ id = "" }) => /^(?:F-?)?\d/i.test(id));
  for (const draft of unnumbered) {
    draft.guesses?.push({ kind: "no-id" });
    if (usesF) draft.prefix += "X";
  }
  const lines = rows.flatMap(({ id, shape, origin }) =>
    !id && /^(?:list|heading):id$/.test(shape.name) ? String(origin.line) : [],
  );
  return lines[0]
    ? [`${count(lines.length, "record")} without an id, where others have one: line ${firstOf(lines, 8)}.`]
    : [];
}

/** One 25/03/2026 settles every 01/02/2026 in the file, unless another date says the opposite. */
function findDateOrder(rows: readonly Row[]): DateOrder | undefined {
  const orders = new Set<DateOrder>();
  for (const { typed } of rows.flatMap(({ cells }) => cells)) {
    const [, a, b] = /^(\d{1,2})[/-](\d{1,2})[/-]\d{2}/.exec(typed) ?? [];
    if (a && Number(a) !== Number(b) && "date" in readDate(typed))
      orders.add(Number(a) > 12 ? "day-first" : "month-first");
  }
  return orders.size === 1 ? [...orders][0] : undefined;
}
