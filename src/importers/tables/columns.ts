/** What each column of a table holds, by its name or else by its cells. */
import { readDate } from "../../../schema/date.ts";
import { fold } from "../../../schema/wording.ts";
import { findCitations } from "../../catalogue/cite.ts";
import type { Context, RecordType } from "../draft.ts";
import { isKnownSeverity, undecorated } from "../words/severity.ts";
import { readStatus } from "../words/status.ts";
import { isBareNumber, readId } from "./id.ts";

/** Each role's usual names, best first. `section` is prose for the body, and `subject` a title or a description. */
const NAMES = {
  id: "issue key, key, id, finding id, bug id, defect id, issue id, risk id, decision id, ticket id, iid, identifier, ref, reference, ticket, adr, #, no, nr, num, number",
  title: "title, summary, name, subject, headline, short description",
  description:
    "description, body, desc, details, detail, issue description, finding description, problem description, text",
  subject:
    "finding, issue, problem, bug, defect, decision, vulnerability, observation, risk, gap, debt, item, topic, what",
  severity: "severity, sev, severity level, criticality, risk level, risk rating, priority, prio, pri, level, rating",
  status: "status, state, current status, fix status, disposition",
  resolution: "resolution",
  verification: "verification, verified",
  provenance: "provenance",
  evidence:
    "evidence, location, locations, file line, file lines, file, files, path, where, code location, affected files",
  line: "line, lines, line number",
  runtimes: "runtimes, runtime",
  owner: "owner, assignee, assigned to, responsible",
  tags: "tags, tag, labels, label",
  date: "opened, date, created, created at, created on, date found, date opened, date reported, found, reported, discovered, decided, when",
  reviewed: "reviewed",
  deferUntil: "defer until",
  commit: "commit",
  fixedIn: "fixed in",
  provenBy: "proven by",
  witnessedBy: "witnessed by",
  aliases: "aliases",
  related: "related, related to, see also",
  blockedBy: "blocked by, depends on",
  duplicateOf: "duplicate of",
  splitFrom: "split from",
  supersedes: "supersedes, replaces",
  supersededBy: "superseded by, replaced by",
  amends: "amends",
  section:
    "rationale, choice, context, reason, why, consequences, alternatives, recommendation, recommendations, remediation, mitigation, fix, suggested fix, proposed fix, solution, workaround, root cause, steps to reproduce, notes, note, comment, comments",
  extra: "",
};

export type Role = keyof typeof NAMES;
export const ROLES = (Object.keys(NAMES) as Role[]).filter((role) => role !== "subject");

export interface Column {
  name: string;
  role: Role;
  /** Its cells, if they are few and repeat. */
  usual: Set<string>;
}

const REPEATABLE: Role[] = ["evidence", "tags", "related", "blockedBy", "section", "extra"];
const ONLY_FOR: Record<RecordType, Role[]> = {
  finding: [
    "severity",
    "resolution",
    "verification",
    "provenance",
    "runtimes",
    "owner",
    "reviewed",
    "deferUntil",
    "fixedIn",
    "provenBy",
    "witnessedBy",
    "blockedBy",
    "duplicateOf",
    "splitFrom",
  ],
  decision: ["supersedes", "supersededBy", "amends"],
};

export function nameKey(name: string): string {
  const words = name.replace(/^custom field \((.*)\)$/i, "$1").replace(/(?<=\S) ?\([^()]*\)$/, "");
  return words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || name.trim();
}

const KNOWN = new Map(
  Object.entries(NAMES).flatMap(([role, names]) =>
    names
      .split(", ")
      .filter(Boolean)
      .map((name, rank) => [nameKey(name), { role: role as Role, rank }] as const),
  ),
);

function named(name: string, { options }: Context): { role: Role; rank: number } | undefined {
  const mapped = Object.entries(options.map ?? {}).find(([column]) => fold(column) === fold(name));
  if (mapped) return { role: mapped[1] as Role, rank: -1 };
  if (name.startsWith("extra.")) return { role: "extra", rank: 0 };
  // "Finding / Description" is known by either half.
  return [name, ...name.split(/ ?\/ ?| & /)].map((each) => KNOWN.get(nameKey(each))).find(Boolean);
}

export function countKnownNames(cells: readonly string[], context: Context): number {
  return new Set(cells.flatMap((cell) => named(cell.trim(), context)?.role ?? [])).size;
}

/** A row of data starts with an id, even where a rule under it makes it a header to markdown. */
export function isHeader(cells: readonly string[], isRuled: boolean, context: Context): boolean {
  const known = countKnownNames(cells, context);
  return known >= 2 || (isRuled && (known > 0 || !readId(cells[0] ?? "")));
}

export function recogniseColumns(header: readonly string[], rows: readonly string[][], context: Context) {
  const sample = rows.slice(0, 200);
  const found = header.map((typed, index) => {
    const name = typed || `Column ${index + 1}`;
    const cells = sample.map((row) => row[index] ?? "").filter(Boolean);
    const { role = "extra", rank = 0 } = named(String(index + 1), context) ?? named(name, context) ?? {};
    const usual = new Set(cells);
    return { name, role, rank, cells, usual: usual.size <= cells.length / 2 ? usual : new Set<string>() };
  });
  type Found = (typeof found)[number];
  const having = (role: Role): Found[] =>
    found.filter((column) => column.role === role).sort((a, b) => a.rank - b.rank);
  const open = found.filter(({ rank }) => rank >= 0);

  // "Reference" may hold addresses, and "Issue" may hold the ids.
  for (const column of open)
    if (column.role === "id" && column.rank > 2 && !mostly(column.cells, readId)) column.role = "extra";
  const unnamedIds = open.find(
    ({ role, cells, name }, index) =>
      (role === "subject" || (index === 0 && role === "extra" && name)) && holdsIds(cells),
  );
  if (unnamedIds && having("id").every(({ rank, cells }) => rank > 2 && !holdsIds(cells)))
    Object.assign(unnamedIds, { role: "id", rank: -1 });
  for (const column of open) if (column.role === "date" && !column.cells.some(isDate)) column.role = "extra";
  if (header.every((name) => !name)) nameByCells(open, context);

  const keys = found.map(({ name }) => nameKey(name));
  const isLog = keys.some((key) => ["decision", "adr", "decisionid", "supersedes"].includes(key));
  const isRegister = having("severity").length > 0 || keys.some((key) => ["finding", "bug", "defect"].includes(key));
  const type: RecordType = context.options.type ?? (isLog && !isRegister ? "decision" : "finding");

  const subjects = found.filter(({ role }) => role === "subject");
  if (having("description").length === 0) Object.assign(subjects.pop() ?? {}, { role: "description" });
  if (having("title").length === 0) Object.assign(subjects.shift() ?? {}, { role: "title" });
  for (const column of subjects) column.role = "section";
  for (const role of ROLES) {
    const isForeign = ONLY_FOR[type === "finding" ? "decision" : "finding"].includes(role);
    const keeps = REPEATABLE.includes(role) ? found.length : 1;
    for (const column of having(role).slice(isForeign ? 0 : keeps))
      column.role = role === "description" ? "section" : "extra";
  }
  if (having("evidence").length === 0) for (const column of having("line")) column.role = "extra";
  return { type, columns: found.map(({ name, role, usual }): Column => ({ name, role, usual })) };
}

function mostly(cells: readonly string[], test: (cell: string) => unknown): boolean {
  return cells.length > 0 && cells.filter(test).length > cells.length / 2;
}

function holdsIds(cells: readonly string[]): boolean {
  return mostly(cells, (cell) => !isBareNumber(readId(cell) ?? "0")) && new Set(cells).size > cells.length * 0.9;
}

function isDate(cell: string): boolean {
  return "date" in readDate(cell.replace(/[*`]/g, ""), "day-first");
}

/** With no header, a dated table with no severity is a decision log: the decision, then its rationale. */
function nameByCells(columns: { name: string; role: Role; cells: string[] }[], { catalogue, options }: Context): void {
  const { config } = catalogue;
  const tests: [Role, (cell: string) => unknown][] = [
    ["date", isDate],
    ["severity", (cell) => isKnownSeverity(undecorated(cell) || cell)],
    ["verification", (cell) => config.verifications.some(({ name }) => name === cell.toLowerCase())],
    ["status", (cell) => cell.length < 30 && readStatus(config, cell)],
    ["evidence", (cell) => (findCitations(cell)[0]?.span.from ?? 2) <= 1],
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
