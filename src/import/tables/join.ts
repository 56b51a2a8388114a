/** A document may speak of one finding twice, as in a summary table and in a section. Those rows become one. */
import { isDeepStrictEqual } from "node:util";
import { type Note, quoted, skipped, unsure } from "../pipeline/draft.ts";
import { idKey, isRealId } from "./id.ts";
import { hasCell, type LabelledRow, subjectOf } from "./labelled-row.ts";
import { isSameSubject } from "./words/title.ts";

/** Past this many pairs, rows are joined by id alone. */
const MOST_COMPARISONS = 250_000;
const ONE_LINE = 100;

/** Each list is one table's rows. */
export function joinRepeats(tables: LabelledRow[][]): { rows: LabelledRow[]; notes: Note[] } {
  dropRowCounts(tables.flat());
  const renamed = separateByCase(tables);
  const { kept, notes } = withoutStrays(tables);
  const rows: LabelledRow[] = [];
  const byId = new Map<string, LabelledRow>();

  for (const table of kept) {
    const otherShapes =
      rows.length * table.length > MOST_COMPARISONS
        ? []
        : rows.filter((row) => row.table.shape !== table[0]?.table.shape);
    const unmatched = new Set(otherShapes);
    for (const row of table) {
      const sameId = byId.get(idKey(row.id));
      const earlier = sameId && mayRepeat(sameId, row) ? sameId : findBySubject(row, unmatched);
      // Two sections with one id are two findings still. In a grid, the pipeline refuses that.
      if (sameId && !earlier && row.table.shape !== "grid") row.id = undefined;
      if (earlier) {
        unmatched.delete(earlier);
        append(earlier, row);
      } else rows.push(row);
      if (row.id && !sameId) byId.set(idKey(row.id), earlier ?? row);
    }
  }
  return { rows, notes: [...renamed, ...notes] };
}

/** Reviews number major findings `M1` and minor ones `m1`, which to a catalogue are one id. */
function separateByCase(tables: LabelledRow[][]): Note[] {
  const clashes = new Set(
    tables.flatMap((rows) => {
      const ids = new Set(rows.map(({ id }) => id));
      return [...ids].filter((id) => id && /^[a-z]\d+$/.test(id) && ids.has(id.toUpperCase()));
    }),
  );
  const rows = tables.flat().filter(({ id }) => clashes.has(id));
  for (const row of rows) row.id += "x";
  const message = `These ids differ from others only in case, so each gains an "x": ${[...clashes].join(", ")}.`;
  return rows.slice(0, 1).map(({ origin }) => unsure(origin, message));
}

function agree(a: LabelledRow, b: LabelledRow): boolean {
  return isSameSubject(subjectOf(a), subjectOf(b));
}

/** Numbers that start again for other subjects count the rows of a table, and name nothing. */
function dropRowCounts(rows: readonly LabelledRow[]): void {
  const numbered = rows.filter((row) => row.id && !isRealId(row.id));
  const first = new Map(numbered.toReversed().map((row) => [idKey(row.id), row]));
  const repeats = numbered.filter((row) => first.get(idKey(row.id)) !== row);
  const agreeing = repeats.filter((row) => agree(row, first.get(idKey(row.id)) ?? row));
  if (agreeing.length >= repeats.length / 2) return;
  for (const row of numbered) {
    row.id = undefined;
    row.cells = row.cells.flatMap((cell) => {
      if (cell.role !== "id") return cell;
      return row.table.shape === "grid" ? { ...cell, role: "extra" as const } : [];
    });
  }
}

/** Leaves out the sections that reuse a row's id for another subject, and those that a table of decisions lacks. */
function withoutStrays(tables: LabelledRow[][]): { kept: LabelledRow[][]; notes: Note[] } {
  const inGrids = tables.flat().filter(({ table }) => table.shape === "grid");
  const summaries = new Map(inGrids.filter(({ id }) => id).map((row) => [idKey(row.id), row]));
  const isDecisionLog = inGrids.some(({ type }) => type === "decision");
  const sections = tables.flat().filter(({ table }) => table.shape === "sections");
  // A long-lived log may use an id twice. Unless most rows have a section, one must also share its row's subject.
  const isTheRule = sections.filter((row) => summaries.has(idKey(row.id))).length >= summaries.size / 2;
  const strays = new Map<LabelledRow, Note>();
  for (const row of sections) {
    const summary = summaries.get(idKey(row.id));
    if (summary ? isTheRule || agree(summary, row) : !isDecisionLog) continue;
    const cause = summary
      ? `line ${summary.origin.line} gives its id to another subject`
      : "the table has no row for it";
    strays.set(row, skipped(row.origin, `The section ${quoted([row.id, subjectOf(row)].join(" ").trim())}: ${cause}.`));
  }
  return { kept: tables.map((rows) => rows.filter((row) => !strays.has(row))), notes: [...strays.values()] };
}

/** Under the same labels, another subject means that an id was given twice by mistake. */
function mayRepeat(earlier: LabelledRow, row: LabelledRow): boolean {
  if (row.table.shape !== "grid" && earlier.table.shape === row.table.shape) return agree(earlier, row);
  if (earlier.table === row.table) return false;
  return !isDeepStrictEqual(earlier.table.labels, row.table.labels) || agree(earlier, row);
}

function findBySubject(row: LabelledRow, candidates: Set<LabelledRow>): LabelledRow | undefined {
  const hasOtherId = (other: LabelledRow): boolean =>
    Boolean(row.id && other.id) && isRealId(row.id) === isRealId(other.id);
  // With no id to go by, a loose likeness could close one finding with another's status.
  const alike = [...candidates].filter(
    (other) => !hasOtherId(other) && isSameSubject(subjectOf(other), subjectOf(row), { closely: true }),
  );
  return alike.find((other) => subjectOf(other) === subjectOf(row)) ?? (alike.length === 1 ? alike[0] : undefined);
}

function append(row: LabelledRow, repeat: LabelledRow): void {
  // Beside a real title, a summary's one-line description is that title in other words.
  const cellsOf = (part: LabelledRow, other: LabelledRow): LabelledRow["cells"] =>
    part.cells.map((cell) => {
      const isOneLiner = cell.role === "description" && cell.text.length <= ONE_LINE && agree(part, other);
      return isOneLiner && !hasCell(part, "title") && hasCell(other, "title") ? { ...cell, role: "otherTitle" } : cell;
    });
  row.cells = [...cellsOf(row, repeat), ...cellsOf(repeat, row)];
  row.parts.push(...repeat.parts);
  if (!isRealId(row.id)) row.id = repeat.id ?? row.id;
  if (repeat.table.shape === "grid" && row.table.shape !== "grid") row.type = repeat.type;
}
