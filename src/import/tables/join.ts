/** A document may speak of one finding twice, as in a summary table and in a section. Those rows become one. */
import { isDeepStrictEqual } from "node:util";
import { type Note, quoted, skipped, unsure } from "../pipeline/draft.ts";
import { isRealId } from "./id.ts";
import { filledCells, type LabelledRow, subjectOf } from "./labelled-row.ts";
import { mostly } from "./mostly.ts";
import { doubtsAFix, leftOpenIn, mentionsClosing } from "./words/closing.ts";
import { isSameSubject, LONGEST_TITLE } from "./words/title.ts";

/** Past this many pairs, rows are joined by id alone. */
const MOST_COMPARISONS = 250_000;

/** Each list is one table's rows. */
export function joinRepeats(tables: LabelledRow[][]): { rows: LabelledRow[]; notes: Note[] } {
  dropRowCounts(tables.flat());
  const renamed = separateByCase(tables);
  const { kept, notes } = withoutAsides(tables);
  const rows: LabelledRow[] = [];
  const byId = new Map<string, LabelledRow>();

  for (const table of kept) {
    const otherShapes = rows.filter((row) => row.table.shape !== table[0]?.table.shape);
    const unmatched = new Set(otherShapes.length * table.length <= MOST_COMPARISONS ? otherShapes : []);
    for (const row of table) {
      const sameId = byId.get(keyOf(row));
      const earlier = sameId && mayRepeat(sameId, row) ? sameId : findBySubject(row, unmatched);
      // Two sections with one id are two findings still. In a grid, the pipeline refuses that.
      if (sameId && !earlier && row.table.shape !== "grid") row.id = undefined;
      if (earlier) {
        unmatched.delete(earlier);
        append(earlier, row);
      } else rows.push(row);
      if (row.id && !sameId) byId.set(keyOf(row), earlier ?? row);
    }
  }
  const remarks = new Set(remarksAmong(rows));
  for (const row of remarks)
    notes.push(skipped(row.origin, `The section ${quoted(subjectOf(row))}: it only says that something is done.`));
  return { rows: rows.filter((row) => !remarks.has(row)), notes: [...renamed, ...notes] };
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

/** "Sign-off" or "Strengths ✅", apart from findings that have ids. Only what is closed can safely be left out. */
function remarksAmong(rows: readonly LabelledRow[]): LabelledRow[] {
  if (!mostly(rows, ({ id }) => id)) return [];
  const levelOf = ({ parts }: LabelledRow) => parts[0]?.headings.length;
  const levels = new Set(rows.filter(({ id, table }) => id && table.shape === "sections").map(levelOf));
  return rows.filter((row) => {
    const isApart = !row.id && row.table.shape === "sections" && row.parts.length === 1 && !levels.has(levelOf(row));
    const status = filledCells(row, "status")
      .map(({ text }) => text)
      .join(". ");
    return isApart && mentionsClosing(status) && !doubtsAFix(status) && filledCells(row, "evidence").length === 0;
  });
}

function keyOf({ id }: LabelledRow): string {
  return id?.toLowerCase().replace(/(?<!\d)0+(?=\d)|(?<=[a-z])-(?=\d)/g, "") ?? "";
}

function agree(a: LabelledRow, b: LabelledRow): boolean {
  return isSameSubject(subjectOf(a), subjectOf(b));
}

/** Numbers that start again for other subjects count the rows of a table, and name nothing. */
function dropRowCounts(rows: readonly LabelledRow[]): void {
  const numbered = rows.filter((row) => row.id && !isRealId(row.id));
  const first = new Map(numbered.toReversed().map((row) => [keyOf(row), row]));
  const repeats = numbered.filter((row) => first.get(keyOf(row)) !== row);
  const agreeing = repeats.filter((row) => agree(row, first.get(keyOf(row)) ?? row));
  if (agreeing.length >= repeats.length / 2) return;
  for (const row of numbered) {
    row.id = undefined;
    row.cells = row.cells.flatMap((cell) => {
      if (cell.role !== "id") return cell;
      return row.table.shape === "grid" ? { ...cell, role: "extra" as const } : [];
    });
  }
}

/** Sections and lists beside a register that are no part of it. */
function withoutAsides(tables: LabelledRow[][]): { kept: LabelledRow[][]; notes: Note[] } {
  const all = tables.flat();
  const idsIn = (shapes: string[]) =>
    new Map(all.filter((row) => row.id && shapes.includes(row.table.shape)).map((row) => [keyOf(row), row]));
  const [inGrids, outsideLists] = [idsIn(["grid"]), idsIn(["grid", "sections"])];
  const isDecisionLog = all.some(({ table, type }) => table.shape === "grid" && type === "decision");
  const notes: Note[] = [];

  const kept = tables.map((rows) => {
    const shape = rows[0]?.table.shape;
    if (shape === "list") {
      // "Quick wins" or "Fix these first" only points at findings that stand elsewhere.
      const known = rows.filter((row) => outsideLists.has(keyOf(row))).length;
      const isNews = leftOpenIn(rows[0]?.parts[0]?.headings[0] ?? "");
      return known > rows.length / 2 && known < outsideLists.size && !isNews ? [] : rows;
    }
    if (shape !== "sections") return rows;
    // A long-lived log may use an id twice. Unless most rows have a section, one must also share its row's subject.
    const isTheRule = rows.filter((row) => inGrids.has(keyOf(row))).length >= inGrids.size / 2;
    return rows.filter((row) => {
      const summary = inGrids.get(keyOf(row));
      const belongs = summary ? isTheRule || agree(summary, row) : !isDecisionLog;
      const name = quoted([row.id, subjectOf(row)].join(" ").trim());
      const cause = summary
        ? `line ${summary.origin.line} gives its id to another subject`
        : "the table has no row for it";
      if (!belongs) notes.push(skipped(row.origin, `The section ${name}: ${cause}.`));
      return belongs;
    });
  });
  return { kept, notes };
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
  const hasTitle = (part: LabelledRow): boolean => filledCells(part, "title").length > 0;
  // Beside a real title, a summary's one-line description is that title in other words.
  const cellsOf = (part: LabelledRow, other: LabelledRow): LabelledRow["cells"] =>
    part.cells.map((cell) => {
      const isOneLiner = cell.role === "description" && cell.text.length <= LONGEST_TITLE && agree(part, other);
      return isOneLiner && !hasTitle(part) && hasTitle(other) ? { ...cell, role: "otherTitle" } : cell;
    });
  row.cells = [...cellsOf(row, repeat), ...cellsOf(repeat, row)];
  row.parts.push(...repeat.parts);
  if (!isRealId(row.id)) row.id = repeat.id ?? row.id;
  if (repeat.table.shape === "grid" && row.table.shape !== "grid") row.type = repeat.type;
}
