/** What each column of a table holds, by its name or else by its cells. */
import { readDate } from "../../../schema/date.ts";
import { decisionSchema, findingSchema } from "../../../schema/record.ts";
import { type Context, quoted, type RecordType } from "../pipeline/draft.ts";
import { isRealId, readId } from "./id.ts";
import { mostly } from "./mostly.ts";
import { type Column, nameKey, RANK, type Role, roleNamed } from "./names.ts";
import type { Table } from "./table.ts";
import { isOnlyCitations, opensWithCitation } from "./words/evidence.ts";
import { undecorated } from "./words/phrases.ts";
import { isSentence, recordType } from "./words/sections.ts";
import { isKnownSeverity, isRating } from "./words/severity.ts";
import { asksIfFixed, readStatus, readYesOrNo } from "./words/status.ts";

export interface SampledColumn extends Column {
  /** The first of its filled cells. */
  cells: string[];
}

const SAMPLE = 200;
const REPEATABLE = /^(?:evidence|tags|confidential|related|blockedBy|blocks|byRuntime|section|extra)$/;
const DECISION_FIELDS = decisionSchema().out.shape;
const FINDING_ONLY = Object.keys(findingSchema().out.shape).filter((field) => !(field in DECISION_FIELDS));
/** The roles that a type of record has no field for. */
const FOREIGN: Record<RecordType, string[]> = {
  finding: ["supersedes", "supersededBy", "amends"],
  decision: [...FINDING_ONLY, "statusCategory", "onRuntime", "blocks"],
};

export function recogniseColumns(
  { labels, rows, shape }: Pick<Table, "labels" | "rows" | "shape">,
  context: Context,
): { type: RecordType; columns: SampledColumn[]; doubts: string[] } {
  const columns = labels.map((typed, index): SampledColumn => {
    const label = typed || `Column ${index + 1}`;
    const { role = "extra", rank = 0 } = roleNamed(String(index + 1), context) ?? roleNamed(label, context) ?? {};
    return { label, role, rank, cells: rows.flatMap(({ cells }) => cells[index] || []).slice(0, SAMPLE) };
  });
  const doubts = having(columns, "date")
    .filter(({ label, cells }) => /date|created|opened/i.test(label) && cells.length > 0 && !cells.some(isDate))
    .map(({ label, cells: [cell = ""] }) => {
      return `"${label}" was kept in extra, since ${quoted(cell)} and the others are not written as days.`;
    });

  const unmapped = columns.filter(({ rank }) => rank !== RANK.mapped);
  for (const column of unmapped) Object.assign(column, correctByCells(column));
  findUnnamedIds(unmapped, having(columns, "id"));
  if (labels.every((label) => !label)) nameByCells(unmapped, context);
  const type = context.options.type ?? recordType(columns, having(columns, "id")[0]?.cells ?? [], rows[0]);
  settleRoles(columns, type, shape);
  if (having(columns, "title", "description").length === 0) doubts.push(...guessDescription(unmapped));
  return { type, columns, doubts };
}

/** Best first. A tracker exports the fields that nobody fills in too, and those yield. */
function having(columns: readonly SampledColumn[], ...roles: Role[]): SampledColumn[] {
  const isUnused = ({ cells, rank }: SampledColumn): number => Number(cells.length === 0 && rank !== RANK.mapped);
  return columns
    .filter(({ role }) => roles.includes(role))
    .sort((a, b) => isUnused(a) - isUnused(b) || a.rank - b.rank);
}

function isDate(cell: string): boolean {
  return "date" in readDate(cell.replace(/[*`]/g, ""), "day-first");
}

/** "Reference" may hold addresses, "Risk" a rating, and "Resolved" a date or a yes. */
function correctByCells({ label, role, rank, cells }: SampledColumn): Partial<Column> {
  if (nameKey(label) === "risk" && mostly(cells, isRating)) return { role: "severity", rank: RANK.qualified };
  if (asksIfFixed(label) && mostly(cells, (cell) => readYesOrNo(cell) !== undefined))
    return { role: "status", rank: RANK.qualified };
  const isMisnamed =
    (role === "id" && rank > RANK.sureId && !mostly(cells, readId)) ||
    (role === "inProgress" && !cells.every((cell) => /[#!]\d|\//.test(cell))) ||
    (role === "date" && cells.length > 0 && !cells.some(isDate));
  return isMisnamed ? { role: "extra" } : {};
}

/** The ids may stand under "Issue", or first under any name. */
function findUnnamedIds(columns: readonly SampledColumn[], named: readonly SampledColumn[]): void {
  const holdsIds = ({ cells }: SampledColumn): boolean =>
    mostly(cells, (cell) => isRealId(readId(cell))) && new Set(cells).size > cells.length * 0.9;
  if (named.some((column) => column.rank <= RANK.sureId || holdsIds(column))) return;
  const found = columns.filter(({ role }, at) => role === "subject" || (at === 0 && role === "extra")).find(holdsIds);
  if (found) Object.assign(found, { role: "id", rank: RANK.mapped });
}

/** With no header, a dated table with no severity is a decision log: the decision, then its rationale. */
function nameByCells(columns: readonly SampledColumn[], { catalogue: { config }, options }: Context): void {
  const tests: [Role, (cell: string) => unknown][] = [
    ["date", isDate],
    ["severity", (cell) => isKnownSeverity(undecorated(cell) || cell)],
    ["verification", (cell) => config.verifications.some(({ name }) => name === cell.toLowerCase())],
    ["status", (cell) => cell.length < 30 && readStatus(config, cell)],
    ["evidence", opensWithCitation],
  ];
  for (const column of having(columns, "extra"))
    column.role = tests.find(([, test]) => mostly(column.cells, test))?.[0] ?? "extra";

  const has = (role: Role): boolean => having(columns, role).length > 0;
  const isLog = options.type ? options.type === "decision" : has("date") && !has("severity");
  const [first, second] = having(columns, "extra").filter(({ cells }) => mostly(cells, (cell) => cell.includes(" ")));
  if (first) Object.assign(first, { role: "description", label: isLog ? "Decision" : "Description" });
  if (second) Object.assign(second, { role: "section", label: isLog ? "Rationale" : "Notes" });
}

/** A field goes to the column with the best claim. The others, and those that this type has no field for, are only kept. */
function settleRoles(columns: readonly SampledColumn[], type: RecordType, shape: Table["shape"]): void {
  // "Issue" or "Finding" is the description or the title, whichever the table lacks.
  const lacking = (["description", "title"] as const).filter((role) => having(columns, role).length === 0);
  for (const column of columns.filter(({ role }) => role === "subject").reverse())
    column.role = lacking.shift() ?? "section";

  for (const role of new Set(columns.map(({ role }) => role))) {
    const isForeign = FOREIGN[type].includes(role) || (role === "line" && having(columns, "evidence").length === 0);
    // Entries bring their own labels, so one may say "Priority" where the next says "Severity".
    if (!isForeign && (REPEATABLE.test(role) || shape === "entries")) continue;
    for (const column of having(columns, role).slice(isForeign ? 0 : 1))
      column.role = role === "description" ? "section" : "extra";
  }
}

/** Rows say what is wrong in their first column of prose, and where in one of paths, whatever those are called. */
function guessDescription(columns: readonly SampledColumn[]): string[] {
  const unknown = columns.filter(({ role, label }) => role === "extra" || /repro/i.test(label));
  // Beside an id and a place, a column such as "Note" is all that says what is wrong.
  if (having(columns, "id")[0] && having(columns, "evidence")[0]) unknown.push(...having(columns, "section"));
  const paths = unknown.find(({ cells }) => mostly(cells, isOnlyCitations));
  const prose = unknown.find(
    (column) => column !== paths && mostly(column.cells, (cell) => isSentence(cell, 3) && !isDate(cell)),
  );
  if (!prose) return [];
  if (paths) paths.role = "evidence";
  Object.assign(prose, { role: "description", rank: RANK.guessed });
  return [`"${prose.label}" was read as the description. If another column is, pass --map "COLUMN=description".`];
}
