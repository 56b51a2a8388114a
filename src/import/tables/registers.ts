/** Which of a source's tables hold records. */
import { areaOf } from "../../catalogue/model/ids.ts";
import { plainText } from "../formats/markdown/text.ts";
import { type Context, type Note, type RecordType, skipped, unsure } from "../pipeline/draft.ts";
import { type Column, recogniseColumns } from "./columns.ts";
import { isRealId, readId, splitLeadingId } from "./id.ts";
import { nameKey, type Role } from "./names.ts";
import type { SourceRow, Table } from "./table.ts";
import { undecorated } from "./words/phrases.ts";
import { severityInHeading } from "./words/severity.ts";

/** A table, and what was made out of its columns. */
export interface Register {
  table: Table;
  type: RecordType;
  columns: Column[];
  /** Those that say something: no empty row, repeated header or heading. */
  rows: SourceRow[];
  /** By row. Absent when no column holds them. */
  ids?: (string | undefined)[];
  notes: Note[];
}

export function chooseRegisters(
  tables: readonly Table[],
  context: Context,
): { registers: Register[]; notes: Note[]; columns: string[] } {
  const candidates = tables.map((table) => examine(table, context));
  const others = { haveIds: candidates.some(hasRealIds), areRegisters: candidates.some(looksLikeRegister) };
  const notes: Note[] = [];
  const registers = candidates.filter((candidate) => {
    const objection = candidate.table.shape === "grid" && objectionTo(candidate, others, context);
    notes.push(...(objection ? [skipped(candidate.table.origin, objection)] : candidate.notes));
    return !objection;
  });
  return { registers, notes, columns: candidates.flatMap(({ columns }) => columns.map(({ name }) => name)) };
}

function examine(table: Table, context: Context): Register {
  const header = table.labels.join("|").toLowerCase();
  const filled = table.rows
    .filter(({ cells }) => cells.some(Boolean) && cells.join("|").toLowerCase() !== header)
    .map((row) => ({ ...row, cells: [...row.cells] }));
  const { type, columns, doubts } = recogniseColumns({ ...table, rows: filled }, context);
  const notes = doubts.map((message) => unsure(table.origin, message));
  const rows = table.labels.length > 2 ? withGroupHeadings(filled, notes) : filled;

  const at = columns.findIndex(({ role }) => role === "id");
  const register = { table, type, columns, rows, notes };
  if (at >= 0) return { ...register, ids: rows.map(({ cells }) => readId(cells[at] ?? "")) };
  return { ...register, ids: table.shape === "grid" ? takeLeadingIds(rows, columns) : undefined };
}

/** The ids, if every row's words open with one. A title may open with `UTF-8`, so they must count up in a series. */
function takeLeadingIds(rows: readonly SourceRow[], columns: readonly Column[]): string[] | undefined {
  const at = columns.findIndex(({ role }) => role === "title" || role === "description");
  const splits = rows.flatMap(({ cells }) => splitLeadingId(cells[at] ?? "") ?? []);
  const ids = splits.map(({ id }) => id);
  const series = new Set(ids.map((id) => areaOf(id)));
  if (new Set(ids).size < rows.length || series.size === ids.length) return undefined;
  for (const [index, { rest }] of splits.entries()) rows[index]?.cells.splice(at, 1, rest);
  return ids;
}

/** A row with only a bold label, such as `| **Critical** | | |`, heads the rows below it. */
function withGroupHeadings(rows: readonly SourceRow[], notes: Note[]): SourceRow[] {
  let group: string | undefined;
  return rows.filter((row) => {
    const [label = "", ...others] = row.cells.filter(Boolean);
    const isLabel = others.length === 0 && /^\*\*.*\*\*$/.test(label) && (!readId(label) || severityInHeading(label));
    if (isLabel) {
      group = plainText(label);
      notes.push(skipped(row.origin, `The row "${group}", which was read as a heading.`));
    } else if (group) row.headings = [group, ...row.headings];
    return !isLabel;
  });
}

function has(columns: readonly Column[], ...roles: Role[]): boolean {
  return columns.some(({ role }) => roles.includes(role));
}

function hasSubject(columns: readonly Column[]): boolean {
  return has(columns, "title", "description");
}

function hasRealIds({ ids, columns }: Register): boolean {
  return hasSubject(columns) && Boolean(ids?.some(isRealId));
}

function headingOf({ rows }: Table): string {
  return rows[0]?.headings[0] ?? "";
}

function looksLikeRegister({ table, type, columns, ids }: Register): boolean {
  if (table.shape !== "grid") return true;
  const keys = columns.map(({ name }) => nameKey(name));
  // A legend or a tally has a row for each severity, not for each finding.
  const isSummary =
    !ids &&
    (keys.some((key) => /^(?:count|total|meaning|definition)$/.test(key)) ||
      (has(columns.slice(0, 1), "severity", "status") &&
        keys[1] === "description" &&
        !has(columns, "evidence", "title")));
  if (isSummary || !hasSubject(columns)) return false;
  if (type === "decision" || has(columns, "severity") || severityInHeading(headingOf(table))) return true;
  if (HEADS_A_REGISTER.test(undecorated(headingOf(table)))) return true;
  const namesAFault = keys.some((key) => /^(?:finding|issue|problem|bug|defect|vulnerability|debt)$/.test(key));
  return has(columns, "status", "evidence") && (Boolean(ids) || namesAFault || table.markup === "plain");
}

const HEADS_A_REGISTER = /^(?:resolved|fixed)$|\b(?:tech(?:nical)? debt|known (?:issues|bugs|limitations))$/i;

/** What else an audit or a plan numbers. */
export const OTHER_SUBJECTS =
  /^[^\p{L}]*(?:(?:functional )?requirements|test(?:ing)? (?:cases|data|plan|results|checklist)|use cases|user stories|acceptance criteria|milestones|next steps|action items|roadmap|checklist)\b/iu;

/** Why a table is left out, and the flag that would bring it in. */
function objectionTo(
  candidate: Register,
  others: { haveIds: boolean; areRegisters: boolean },
  { options }: Context,
): string | undefined {
  const { table, columns, ids } = candidate;
  const names = `A table with the columns ${columns.map(({ name }) => name).join(", ")}`;
  if (!hasSubject(columns)) {
    const advice = `If it holds records, pass --map "${wordiestColumn(candidate) ?? "COLUMN"}=description".`;
    return `${names}: none is a title or a description. ${advice}`;
  }
  const isRegister = looksLikeRegister(candidate);
  if (!ids) {
    if (options.prefix || (isRegister && !others.haveIds)) return undefined;
    return `${names}: none holds ids. If it holds records, pass --map "COLUMN=id", or --prefix to number its rows.`;
  }
  const isAboutOthers = OTHER_SUBJECTS.test(headingOf(table)) && !has(columns, "severity");
  const isAPlainList = !hasRealIds(candidate) && !isRegister;
  const hasRival = others.areRegisters || (others.haveIds && isAPlainList);
  if (options.type || !hasRival || !(isAboutOthers || isAPlainList)) return undefined;
  return `${names}: it seems to list something else. If it holds records, pass --type finding or --type decision.`;
}

function wordiestColumn({ columns, rows }: Register): string | undefined {
  const lengthOf = (index: number): number => rows.reduce((sum, { cells }) => sum + (cells[index]?.length ?? 0), 0);
  return columns
    .map(({ name, role }, index) => ({ name, length: ["extra", "section"].includes(role) ? lengthOf(index) : 0 }))
    .filter(({ length }) => length > 0)
    .sort((a, b) => b.length - a.length)[0]?.name;
}
