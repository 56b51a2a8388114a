/** What each column of a table holds, by its name or else by its cells. */
import { parse } from "node:path";
import { readDate } from "../../../schema/date.ts";
import { decisionSchema, findingSchema } from "../../../schema/record.ts";
import { type Context, quoted, type RecordType } from "../pipeline/draft.ts";
import { isRealId, readId } from "./id.ts";
import { mostly } from "./mostly.ts";
import { countKnownNames, LAST_SURE_ID, nameKey, type Role, roleNamed } from "./names.ts";
import type { Table } from "./table.ts";
import { isOnlyCitations, opensWithCitation } from "./words/evidence.ts";
import { undecorated } from "./words/phrases.ts";
import { isSentence } from "./words/sections.ts";
import { isKnownSeverity, isRating } from "./words/severity.ts";
import { asksIfFixed, readStatus, readYesOrNo } from "./words/status.ts";

export interface Column {
  name: string;
  role: Role;
  /** Of two columns with one role, the lower rank has the better claim. -1 is beyond question. */
  rank: number;
  /** Its cells, if they are few and repeat. */
  usual: Set<string>;
}

/** A column while its role is being settled. */
interface ColumnGuess extends Column {
  /** The filled cells of the first rows. */
  cells: string[];
}

/** The rank of a column that only its cells speak for. */
export const GUESSED = 1000;
/** A column is judged by this many of its cells. */
const SAMPLE = 200;

const REPEATABLE: Role[] = [
  "evidence",
  "tags",
  "confidential",
  "related",
  "blockedBy",
  "blocks",
  "byRuntime",
  "section",
  "extra",
];
const FINDING_FIELDS = Object.keys(findingSchema().out.shape);
const DECISION_FIELDS = Object.keys(decisionSchema().out.shape);
/** The roles that a type of record has no field for. */
const FOREIGN: Record<RecordType, string[]> = {
  finding: ["supersedes", "supersededBy", "amends"],
  decision: [
    ...FINDING_FIELDS.filter((field) => !DECISION_FIELDS.includes(field)),
    "statusCategory",
    "onRuntime",
    "blocks",
  ],
};

/** A row of data starts with an id, even where a rule under it makes it a header to markdown. */
export function isHeader(cells: readonly string[], isRuled: boolean, context: Context): boolean {
  const known = countKnownNames(cells, context);
  return known >= 2 || (isRuled && (known > 0 || !readId(cells[0] ?? "")));
}

export function recogniseColumns(
  { labels, rows, shape }: Pick<Table, "labels" | "rows" | "shape">,
  context: Context,
): { type: RecordType; columns: Column[]; doubts: string[] } {
  const found = labels.map((typed, index): ColumnGuess => {
    const name = typed || `Column ${index + 1}`;
    const cells = rows.flatMap(({ cells }) => cells[index] || []).slice(0, SAMPLE);
    const { role = "extra", rank = 0 } = roleNamed(String(index + 1), context) ?? roleNamed(name, context) ?? {};
    const usual = new Set(cells);
    return { name, role, rank, cells, usual: usual.size <= cells.length / 2 ? usual : new Set<string>() };
  });
  const undated = having(found, "date").filter(({ name }) => /date|created|opened/i.test(name));
  correctByCells(found);
  if (labels.every((name) => !name)) nameByCells(found.filter(isOpenToQuestion), context);
  const type =
    context.options.type ?? typeOf(found, rows[0] ? [...rows[0].headings, parse(rows[0].origin.file).name] : []);

  assignSubjects(found);
  dropSurplusRoles(found, type, shape);

  const doubts = recogniseByCells(found);
  for (const { name, cells } of undated.filter(({ cells }) => cells.length > 0 && !cells.some(isDate)))
    doubts.push(`"${name}" was kept in extra, since ${quoted(cells[0] ?? "")} and the others are not written as days.`);
  return { type, columns: found, doubts };
}

/** "Issue" or "Finding" is the description or the title, whichever the table lacks. */
function assignSubjects(columns: readonly ColumnGuess[]): void {
  const subjects = columns.filter(({ role }) => role === "subject");
  const description = having(columns, "description").length === 0 ? subjects.pop() : undefined;
  const title = having(columns, "title").length === 0 ? subjects.shift() : undefined;
  if (description) description.role = "description";
  if (title) title.role = "title";
  for (const column of subjects) column.role = "section";
}

/** A field goes to the column with the best claim. The others, and those that this type has no field for, are only kept. */
function dropSurplusRoles(columns: readonly ColumnGuess[], type: RecordType, shape: Table["shape"]): void {
  for (const role of new Set(columns.map(({ role }) => role))) {
    const isForeign = FOREIGN[type].includes(role);
    // Entries bring their own labels, so one may say "Priority" where the next says "Severity".
    if (!isForeign && (REPEATABLE.includes(role) || shape !== "grid")) continue;
    for (const column of having(columns, role).slice(isForeign ? 0 : 1))
      column.role = role === "description" ? "section" : "extra";
  }
  if (having(columns, "evidence").length === 0) for (const column of having(columns, "line")) column.role = "extra";
}

/** Neither `--map` nor its cells have settled it. */
function isOpenToQuestion({ rank }: ColumnGuess): boolean {
  return rank >= 0;
}

/** Best first. A tracker exports the fields that nobody fills in too, and those yield. */
function having(columns: readonly ColumnGuess[], role: Role): ColumnGuess[] {
  const isUnused = (column: ColumnGuess): number => Number(column.cells.length === 0 && isOpenToQuestion(column));
  return columns.filter((column) => column.role === role).sort((a, b) => isUnused(a) - isUnused(b) || a.rank - b.rank);
}

/** "Reference" may hold addresses, "Issue" the ids, "Risk" a rating, and "Resolved" a date or a yes. */
function correctByCells(columns: readonly ColumnGuess[]): void {
  const open = columns.filter(isOpenToQuestion);
  for (const column of open) {
    const { role, rank, cells, name } = column;
    if (role === "id" && rank > LAST_SURE_ID && !mostly(cells, readId)) column.role = "extra";
    if (role === "inProgress" && !cells.every((cell) => /[#!]\d|\//.test(cell))) column.role = "extra";
    if (role === "date" && cells.length > 0 && !cells.some(isDate)) column.role = "extra";
    if (nameKey(name) === "risk" && mostly(cells, isRating)) Object.assign(column, { role: "severity", rank: 50 });
    if (asksIfFixed(name) && mostly(cells, (cell) => readYesOrNo(cell) !== undefined))
      Object.assign(column, { role: "status", rank: 50 });
  }
  const unnamedIds = open.find(
    ({ role, cells }, index) => (role === "subject" || (index === 0 && role === "extra")) && holdsIds(cells),
  );
  if (unnamedIds && having(columns, "id").every(({ rank, cells }) => rank > LAST_SURE_ID && !holdsIds(cells)))
    Object.assign(unnamedIds, { role: "id", rank: -1 });
}

function typeOf(columns: readonly ColumnGuess[], headings: readonly string[]): RecordType {
  const hasName = (...keys: string[]): boolean => columns.some(({ name }) => keys.includes(nameKey(name)));
  if (having(columns, "severity").length > 0 || hasName("finding", "bug", "defect")) return "finding";
  const isLog =
    hasName("decision", "adr", "decisionid", "supersedes") ||
    mostly(having(columns, "id")[0]?.cells ?? [], (cell) => /^(?:ADR|DEC)-?\d/i.test(readId(cell) ?? "")) ||
    headings.some((heading) => /\bdecision (?:log|records?|register)\b|\b(?:decisions|ADRs)$/i.test(heading));
  return isLog ? "decision" : "finding";
}

/** Rows say what is wrong in their first column of prose, and where in one of paths, whatever those are called. */
function recogniseByCells(columns: readonly ColumnGuess[]): string[] {
  const unknown = columns.filter(
    (column) => isOpenToQuestion(column) && (column.role === "extra" || /repro/i.test(column.name)),
  );
  const has = (...roles: Role[]): boolean => columns.some(({ role }) => roles.includes(role));
  if (has("title", "description")) return [];
  const paths = has("evidence") ? undefined : unknown.find(({ cells }) => mostly(cells, isOnlyCitations));
  const prose = unknown.find(
    (column) => column !== paths && mostly(column.cells, (cell) => isSentence(cell, 3) && !isDate(cell)),
  );
  if (!prose) return [];
  if (paths) paths.role = "evidence";
  Object.assign(prose, { role: "description", rank: GUESSED });
  return [`"${prose.name}" was read as the description. If another column is, pass --map "COLUMN=description".`];
}

function holdsIds(cells: readonly string[]): boolean {
  return mostly(cells, (cell) => isRealId(readId(cell))) && new Set(cells).size > cells.length * 0.9;
}

function isDate(cell: string): boolean {
  return "date" in readDate(cell.replace(/[*`]/g, ""), "day-first");
}

/** With no header, a dated table with no severity is a decision log: the decision, then its rationale. */
function nameByCells(columns: readonly ColumnGuess[], { catalogue, options }: Context): void {
  const { config } = catalogue;
  const tests: [Role, (cell: string) => unknown][] = [
    ["date", isDate],
    ["severity", (cell) => isKnownSeverity(undecorated(cell) || cell)],
    ["verification", (cell) => config.verifications.some(({ name }) => name === cell.toLowerCase())],
    ["status", (cell) => cell.length < 30 && readStatus(config, cell)],
    ["evidence", opensWithCitation],
  ];
  for (const column of columns.filter(({ role }) => role === "extra"))
    column.role = tests.find(([, test]) => mostly(column.cells, test))?.[0] ?? "extra";

  const has = (role: Role): boolean => columns.some((column) => column.role === role);
  const [first, second] = columns.filter(
    ({ role, cells }) => role === "extra" && mostly(cells, (cell) => cell.includes(" ")),
  );
  const isLog = options.type ? options.type === "decision" : has("date") && !has("severity");
  if (first) Object.assign(first, { role: "description", name: isLog ? "Decision" : "Description" });
  if (second) Object.assign(second, { role: "section", name: isLog ? "Rationale" : "Notes" });
}
