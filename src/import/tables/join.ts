/** A document may speak of one finding twice, as in a summary table and in a section. Those rows become one. */
import { groupBy } from "../../catalogue/model/group.ts";
import { type Note, quoted, skipped, unsure } from "../pipeline/draft.ts";
import type { Answers } from "./answers.ts";
import { idKey, isRealId } from "./id.ts";
import { mostly } from "./mostly.ts";
import { cellsOf, hasCell, partsOf, type Row, subjectOf } from "./run.ts";
import { findSection } from "./sections.ts";
import { isSameSubject } from "./words/title.ts";

/** Past this many rows, they are joined by id alone. */
const MOST_COMPARED = 1000;
const ONE_LINE = 100;

export function joinRepeats(all: Row[], answers: Answers): { rows: Row[]; notes: Note[] } {
  dropRowCounts(all);
  const renamed = separateByCase(all);
  const strays = findStrays(all);
  const rows: Row[] = [];
  const byId = new Map<string, Row>();
  for (const row of all.filter((each) => !strays.has(each))) {
    const sameId = byId.get(idKey(row.id));
    const others = all.length > MOST_COMPARED ? [] : rows;
    const earlier = sameId && mayShareId(sameId, row) ? sameId : findBySubject(row, others);
    // Two sections with one id are two findings still. The pipeline refuses that of a grid's row, unless it was asked for.
    if (sameId && !earlier && (row.shape.kind !== "grid" || findSection(row, answers))) row.id = undefined;
    if (earlier) append(earlier, row);
    else rows.push(row);
    if (row.id && !sameId) byId.set(idKey(row.id), earlier ?? row);
  }
  return { rows, notes: [...renamed, ...strays.values()] };
}

function agree(a: Row, b: Row): boolean {
  return isSameSubject(subjectOf(a), subjectOf(b));
}

/** Of two rows with one id. A number may only count, so the subject has to agree too. */
export function isRepeat(earlier: Row, row: Row): boolean {
  return (isRealId(row.id) && (row.id === earlier.id || row.shape.kind !== earlier.shape.kind)) || agree(earlier, row);
}

/** A summary with no ids and its sections pair off if they are as many, and mostly agree in their order. Says whether. */
export function pairByPlace(earlier: readonly Row[], rows: readonly Row[]): boolean {
  const pairs = rows.map((row, at): [Row, Row] => [row, earlier[at] ?? row]);
  const areTwins =
    earlier.length === rows.length && mostly(pairs, ([a, b]) => a.shape.kind !== b.shape.kind && agree(a, b));
  if (areTwins) for (const [a, b] of pairs) [a.twin, b.twin] = [b, a];
  return areTwins;
}

/** Numbers that start again for other subjects count the rows of a run, and name nothing. */
function dropRowCounts(rows: readonly Row[]): void {
  const numbered = rows.filter(({ id }) => id && !isRealId(id));
  const repeats = [...groupBy(numbered, ({ id }) => idKey(id)).values()].flatMap(([first, ...others]) =>
    others.map((row) => first && agree(first, row)),
  );
  if (repeats.filter(Boolean).length >= repeats.length / 2) return;
  for (const row of numbered) {
    row.id = undefined;
    for (const cell of cellsOf(row, "id")) cell.role = row.shape.kind === "grid" ? "extra" : "remark";
  }
}

/** Reviews number major findings `M1` and minor ones `m1`, which to a catalogue are one id. */
function separateByCase(rows: readonly Row[]): Note[] {
  const ids = new Set(rows.map(({ id }) => id));
  const clashing = rows.filter(({ id = "" }) => /^[a-z]\d+$/.test(id) && ids.has(id.toUpperCase()));
  const names = [...new Set(clashing.map(({ id }) => id))].join(", ");
  for (const row of clashing) row.id += "x";
  const message = `These ids differ from others only in case, so each gains an "x": ${names}.`;
  return clashing.slice(0, 1).map(({ origin }) => unsure(origin, message));
}

/** The sections that reuse a row's id for another subject, and those that a table of decisions lacks. */
function findStrays(rows: readonly Row[]): Map<Row, Note> {
  const { grid = [], sections = [] } = Object.fromEntries(groupBy(rows, ({ shape }) => shape.kind));
  const summaries = new Map(grid.filter(({ id }) => id).map((row) => [idKey(row.id), row]));
  // A long-lived log may use an id twice. Unless most rows have a section, one must also share its row's subject.
  if (sections.filter(({ id }) => summaries.has(idKey(id))).length >= summaries.size / 2) return new Map();
  const isDecisionLog = grid.some(({ shape }) => shape.type === "decision");
  const strays = sections.flatMap((row): [Row, Note][] => {
    const summary = summaries.get(idKey(row.id));
    if (summary ? agree(summary, row) : !isDecisionLog) return [];
    const cause = summary
      ? `line ${summary.origin.line} gives its id to another subject`
      : "the table has no row for it";
    return [[row, skipped(row.origin, `The section ${quoted([row.id, subjectOf(row)].join(" ").trim())}: ${cause}.`)]];
  });
  return new Map(strays);
}

/** In one shape, another subject means that an id was given twice by mistake. */
function mayShareId(earlier: Row, row: Row): boolean {
  const [a, b] = [earlier.shape, row.shape];
  if (a === b && a.columns.length > 0) return false;
  const labelsOf = ({ columns }: Row["shape"]): string => columns.map(({ label }) => label).join();
  return a.kind !== b.kind || labelsOf(a) !== labelsOf(b) || agree(earlier, row);
}

/** With no id to go by, a loose likeness could close one finding with another's status. */
export function findBySubject(row: Row, others: readonly Row[]): Row | undefined {
  if (row.twin) return others.find((other) => other === row.twin);
  const alike = others.filter(
    (other) =>
      partsOf(other).every(({ shape }) => shape.kind !== row.shape.kind) &&
      !(row.id && other.id && isRealId(row.id) === isRealId(other.id)) &&
      isSameSubject(subjectOf(other), subjectOf(row), { closely: true }),
  );
  return alike.find((other) => subjectOf(other) === subjectOf(row)) ?? (alike.length === 1 ? alike[0] : undefined);
}

function append(row: Row, repeat: Row): void {
  // Beside a real title, a summary's one-line description is that title in other words.
  const [untitled, other] = [row, repeat].filter((each) => !hasCell(each, "title"));
  if (untitled && !other && agree(row, repeat))
    for (const cell of cellsOf(untitled, "description")) if (cell.text.length <= ONE_LINE) cell.role = "otherTitle";
  row.cells = [...row.cells, ...repeat.cells];
  row.repeats = [...(row.repeats ?? []), repeat];
  if (!isRealId(row.id)) row.id = repeat.id ?? row.id;
  if (repeat.shape.kind === "grid") row.shape = { ...row.shape, type: repeat.shape.type };
}
