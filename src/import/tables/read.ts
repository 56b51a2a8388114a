/** tables → registers → one row to a record → drafts. */
import { type DateOrder, readDate } from "../../../schema/date.ts";
import { count, firstOf } from "../../../schema/wording.ts";
import { type Context, type Draft, type Note, type Reading, skipped, unsure } from "../pipeline/draft.ts";
import { chooseRuns } from "./choose.ts";
import { joinRepeats } from "./join.ts";
import { filledCells } from "./labelled-row.ts";
import { askAboutPlaces, askAboutValues, type Unknown } from "./questions.ts";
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
  const hasIds = rows.some(({ id }) => id);
  const usesF = rows.some(({ id }) => id && /^(?:F-?)?\d/i.test(id));

  const imported = new Map<SourceRow, Draft>();
  const unknowns: Unknown[] = [];
  const doubts = new Map<string, Note>();
  const notes = [
    ...findUnknownSections(file, tables, context),
    ...choice.taken.flatMap(({ notes }) => notes),
    ...explainLeftOut(choice),
    ...leftOut,
  ];
  const drafts = rows.flatMap((row) => {
    const { draft, notes: own, unknowns: unclear } = readRow(row, { ...context, dateOrder });
    draft.confidentiality = filledCells(row, "confidential").map(({ text }) => text);
    if (!draft.id && !draft.stated.title && !draft.derived.title) {
      notes.push(skipped(row.origin, "A row with no title or description."));
      return [];
    }
    if (!draft.id && hasIds) draft.guesses.push({ kind: "no-id" });
    // The source may yet give its next row the number that ours would take.
    if (!draft.id && usesF) draft.prefix += "X";
    for (const note of own) if (!doubts.has(note.message)) doubts.set(note.message, note);
    for (const part of row.parts) imported.set(part, draft);
    unknowns.push(...unclear);
    return draft;
  });
  for (const note of doubts.values()) notes.push(note);
  const columns = [
    ...new Set([...choice.taken, ...choice.others].flatMap((run) => run.columns.map(({ name }) => name))),
  ];
  const odd = drafts.filter(({ guesses }) => guesses.some(({ kind }) => kind === "no-id"));
  const lines = firstOf(
    odd.map(({ origin }) => String(origin.line)),
    8,
  );
  if (odd.length > 0)
    seen?.doubts.push(`${count(odd.length, "record")} without an id, where others have one: line ${lines}.`);
  questions.push(...askAboutValues(file, unknowns, context), ...askAboutPlaces(file, rows, imported));
  return { drafts, notes, columns, seen, questions, registers: new Set(registers), imported };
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
