/** What each column of a table holds, by its name or else by its cells. */
import { readDate } from "../../../schema/date.ts";
import { decisionSchema, findingSchema } from "../../../schema/record.ts";
import { plainText } from "../formats/markdown/text.ts";
import { type Context, quoted, type RecordType } from "../pipeline/draft.ts";
import { isRealId, readId } from "./id.ts";
import { mostly } from "./mostly.ts";
import { countKnownNames, LAST_SURE_ID, nameKey, type Role, roleNamed } from "./names.ts";
import type { Table } from "./table.ts";
import { mentionsClosing } from "./words/closing.ts";
import { opensWithCitation } from "./words/evidence.ts";
import { undecorated } from "./words/phrases.ts";
import { isKnownSeverity, readSeverity } from "./words/severity.ts";
import { asksIfFixed, readAnswer, readStatus } from "./words/status.ts";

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
  const type = context.options.type ?? typeOf(found, rows[0]?.headings ?? []);

  assignSubjects(found);
  dropSurplusRoles(found, type, shape);

  const doubts = [...describeByProse(found, context), ...(type === "finding" ? suggestRoles(found, context) : [])];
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
    if (asksIfFixed(name) && mostly(cells, (cell) => readAnswer(cell) !== undefined))
      Object.assign(column, { role: "status", rank: 50 });
  }
  const unnamedIds = open.find(
    ({ role, cells }, index) => (role === "subject" || (index === 0 && role === "extra")) && holdsIds(cells),
  );
  if (unnamedIds && having(columns, "id").every(({ rank, cells }) => rank > LAST_SURE_ID && !holdsIds(cells)))
    Object.assign(unnamedIds, { role: "id", rank: -1 });
}

function typeOf(columns: readonly ColumnGuess[], [heading = ""]: readonly string[]): RecordType {
  const hasName = (...keys: string[]): boolean => columns.some(({ name }) => keys.includes(nameKey(name)));
  if (having(columns, "severity").length > 0 || hasName("finding", "bug", "defect")) return "finding";
  const isLog =
    hasName("decision", "adr", "decisionid", "supersedes") ||
    mostly(having(columns, "id")[0]?.cells ?? [], (cell) => /^(?:ADR|DEC)-?\d/i.test(readId(cell) ?? "")) ||
    /\bdecision (?:log|records?|register)\b|\b(?:decisions|ADRs)$/i.test(heading);
  return isLog ? "decision" : "finding";
}

/** Ids with a severity or a status are a register, whatever it calls the column that says what is wrong. */
function describeByProse(columns: readonly ColumnGuess[], { catalogue }: Context): string[] {
  const cellsOf = (role: Role): string[] => having(columns, role)[0]?.cells ?? [];
  const isRated =
    mostly(cellsOf("severity"), isRating) ||
    mostly(cellsOf("status"), (cell) => readStatus(catalogue.config, plainText(cell)));
  if (columns.some(({ role }) => role === "title" || role === "description") || !isRated || !holdsIds(cellsOf("id")))
    return [];
  const prose = columns.find(
    (column) =>
      isOpenToQuestion(column) &&
      (column.role === "extra" || /repro/i.test(column.name)) &&
      mostly(column.cells, (cell) => cell.split(" ", 3).length === 3 && !isDate(cell)),
  );
  if (!prose) return [];
  prose.role = "description";
  return [`"${prose.name}" was read as the description. If another column is, pass --map "COLUMN=description".`];
}

/** High and Low also measure these. */
const NO_SEVERITY = /effort|size|cost|complex|difficult|confiden|likel|probab|estimate/i;

/** Taking these would be a guess, so they are only offered. */
function suggestRoles(columns: readonly ColumnGuess[], { catalogue }: Context): string[] {
  const isStatus = (cell: string): unknown => cell.length < 30 && readStatus(catalogue.config, plainText(cell));
  const tests: [Role, (column: ColumnGuess) => boolean][] = [
    ["severity", ({ cells }) => mostly(cells, isRating)],
    ["status", ({ name, cells }) => (mentionsClosing(name) ? cells.some(isStatus) : mostly(cells, isStatus))],
  ];
  const unknown = having(columns, "extra").filter(
    (column) => isOpenToQuestion(column) && !NO_SEVERITY.test(column.name),
  );
  return tests.flatMap(([role, test]) => {
    const name = having(columns, role).length === 0 && unknown.find(test)?.name;
    return name ? `"${name}" was kept in extra. If it is the ${role}, pass --map "${name}=${role}".` : [];
  });
}

export function isRating(cell: string): boolean {
  const step = cell.length < 40 && readSeverity(plainText(cell), []);
  return Boolean(step && !/^[\d.]+$/.test(step) && isKnownSeverity(step));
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
