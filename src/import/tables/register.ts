/** Which of a file's tables hold records, and those records. */
import { isDeepStrictEqual } from "node:util";
import { type DateOrder, readDate } from "../../../schema/date.ts";
import { areaOf } from "../../catalogue/model/ids.ts";
import { plainText } from "../formats/markdown/text.ts";
import { type Context, type Draft, type Note, type Reading, skipped, unsure } from "../pipeline/draft.ts";
import { type Column, recogniseColumns } from "./columns.ts";
import { isBareNumber, readId, splitLeadingId } from "./id.ts";
import { nameKey, type Role } from "./names.ts";
import { type Layout, readRow } from "./row.ts";
import type { SourceRow, Table } from "./table.ts";
import { severityInHeading } from "./words/severity.ts";

interface Candidate extends Pick<Layout, "table" | "type" | "columns"> {
  /** By row. Absent when no column holds them. */
  ids?: (string | undefined)[];
}

export function readTables(tables: readonly Table[], context: Context): Reading & { registers: Map<Table, Draft[]> } {
  const candidates = tables.map((table) => examine(table, context));
  const notes: Note[] = [];
  const company = { someHaveIds: candidates.some(hasRealIds), someAreRegisters: candidates.some(looksLikeRegister) };
  const accepted = candidates.filter((candidate) => {
    const objection = objectionTo(candidate, company, context);
    if (objection) notes.push(skipped(candidate.table.origin, objection));
    return !objection;
  });

  // Numbers that start again in each table count its rows, and name nothing.
  const numbers = accepted.flatMap(({ ids = [] }) => [...new Set(ids)].filter((id) => id && isBareNumber(id)));
  if (new Set(numbers).size < numbers.length) {
    for (const candidate of accepted.filter((each) => !hasRealIds(each))) {
      candidate.ids = undefined;
      for (const column of candidate.columns) if (column.role === "id") column.role = "extra";
    }
  }

  const dateOrder = context.options.dateOrder ?? dateOrderOf(accepted);
  const registers = new Map<Table, Draft[]>();
  const first = new Map<string, { draft: Draft; table: Table }>();
  const said = new Set<string>();
  for (const candidate of accepted) {
    const { table } = candidate;
    const layout: Layout = { ...candidate, dateOrder, notes, said };
    const drafts = readRows(layout, candidate.ids, context).filter((draft) => {
      const earlier = first.get(draft.id.toLowerCase());
      if (!earlier) first.set(draft.id.toLowerCase(), { draft, table });
      // Under the same columns, another title means that an id was given twice by mistake.
      const isSequel =
        earlier &&
        earlier.table !== table &&
        (!isDeepStrictEqual(earlier.table.header, table.header) || titleOf(earlier.draft) === titleOf(draft));
      if (isSequel) notes.push(...addTo(earlier.draft, draft));
      return !isSequel;
    });
    registers.set(table, drafts);
    notes.push(...table.notes);
  }
  const columns = candidates.flatMap(({ columns }) => columns.map(({ name }) => name));
  return { drafts: [...registers.values()].flat(), notes, registers, columns };
}

function examine(table: Table, context: Context): Candidate {
  const heading = table.header.join("|").toLowerCase();
  table.rows = table.rows.filter(({ cells }) => cells.some(Boolean) && cells.join("|").toLowerCase() !== heading);
  const { type, columns, doubts } = recogniseColumns(
    table,
    table.rows.map(({ cells }) => cells),
    context,
  );
  table.notes.push(...doubts.map((message) => unsure(table.origin, message)));
  table.rows = withGroups(table);
  const at = columns.findIndex(({ role }) => role === "id");
  const ids = at < 0 ? takeLeadingIds(table, columns) : table.rows.map(({ cells }) => readId(cells[at] ?? ""));
  return { table, type, columns, ids };
}

/** The ids, if every row's words open with one. A title may open with `UTF-8`, so they must count up in a series. */
function takeLeadingIds({ rows }: Table, columns: readonly Column[]): string[] | undefined {
  const at = columns.findIndex(({ role }) => role === "title" || role === "description");
  const splits = rows.flatMap(({ cells }) => splitLeadingId(cells[at] ?? "") ?? []);
  const ids = splits.map(({ id }) => id);
  const series = new Set(ids.map((id) => areaOf(id)));
  if (new Set(ids).size < rows.length || series.size === ids.length) return undefined;
  for (const [index, { rest }] of splits.entries()) rows[index]?.cells.splice(at, 1, rest);
  return ids;
}

/** A row with only a bold label, such as `| **Critical** | | |`, heads the rows below it. */
function withGroups({ rows, header, origin, notes }: Table): SourceRow[] {
  let group: string | undefined;
  return rows.flatMap((row) => {
    const [label = "", ...others] = row.cells.filter(Boolean);
    const isLabel = header.length > 2 && others.length === 0 && /^\*\*.*\*\*$/.test(label);
    if (!isLabel || (readId(label) && !severityInHeading(label))) return { ...row, group };
    group = plainText(label);
    notes.push(skipped({ ...origin, line: row.line }, `The row "${group}", which was read as a heading.`));
    return [];
  });
}

function titleOf({ stated, assumed }: Pick<Draft, "stated" | "assumed">): string | undefined {
  return stated.title ?? assumed.title;
}

function has(columns: readonly Column[], ...roles: Role[]): boolean {
  return columns.some(({ role }) => roles.includes(role));
}

function hasWords(columns: readonly Column[]): boolean {
  return has(columns, "title", "description");
}

function hasRealIds({ ids, columns }: Candidate): boolean {
  return hasWords(columns) && Boolean(ids?.some((id) => id && !isBareNumber(id)));
}

function looksLikeRegister({ table, type, columns, ids }: Candidate): boolean {
  const keys = columns.map(({ name }) => nameKey(name));
  // A legend or a tally has a row for each severity, not for each finding.
  const isSummary =
    !ids &&
    (keys.some((key) => /^(?:count|total|meaning|definition)$/.test(key)) ||
      (columns.length <= 2 && has(columns, "severity", "status") && keys[1] === "description"));
  if (isSummary || !hasWords(columns)) return false;
  if (type === "decision" || has(columns, "severity") || severityInHeading(table.headings[0] ?? "")) return true;
  const namesAFault = keys.some((key) => /^(?:finding|issue|problem|bug|defect|vulnerability|debt)$/.test(key));
  return has(columns, "status", "evidence") && (Boolean(ids) || namesAFault || !table.isMarkdown);
}

/** What else an audit or a plan numbers. */
const OTHER_SUBJECTS =
  /^[\d. ]*(?:(?:functional )?requirements|test (?:cases|data|plan|results)|use cases|user stories|acceptance criteria|milestones|next steps|action items|roadmap|checklist)\b/i;

/** Why a table is left out, and the flag that would bring it in. */
function objectionTo(
  candidate: Candidate,
  { someHaveIds, someAreRegisters }: { someHaveIds: boolean; someAreRegisters: boolean },
  { options }: Context,
): string | undefined {
  const { table, columns, ids } = candidate;
  const [heading = ""] = table.headings;
  const names = `A table with the columns ${columns.map(({ name }) => name).join(", ")}`;
  if (!hasWords(columns)) {
    const length = (index: number): number =>
      table.rows.reduce((sum, { cells }) => sum + (cells[index]?.length ?? 0), 0);
    const [wordiest] = columns
      .map(({ name, role }, index) => ({ name, length: ["extra", "section"].includes(role) ? length(index) : 0 }))
      .sort((a, b) => b.length - a.length);
    const column = wordiest?.length ? wordiest.name : "COLUMN";
    return `${names}: none is a title or a description. If it holds records, pass --map "${column}=description".`;
  }
  const isRegister = looksLikeRegister(candidate);
  if (!ids) {
    if (options.prefix || (isRegister && !someHaveIds)) return undefined;
    return `${names}: none holds ids. If it holds records, pass --map "COLUMN=id", or --prefix to number its rows.`;
  }
  const isAboutOthers = OTHER_SUBJECTS.test(heading) && !has(columns, "severity");
  const isAList = !hasRealIds(candidate) && !isRegister;
  if (options.type || !(someAreRegisters || (someHaveIds && isAList)) || !(isAboutOthers || isAList)) return undefined;
  return `${names}: it seems to list something else. If it holds records, pass --type finding or --type decision.`;
}

function readRows(layout: Layout, ids: Candidate["ids"], context: Context): Draft[] {
  const { table, type, columns, notes } = layout;
  const prefix = context.options.prefix ?? (type === "decision" ? "ADR" : "F");
  return table.rows.flatMap((row, index) => {
    const origin = { file: table.origin.file, line: row.line };
    const typed = ids?.[index];
    if (ids && !typed) {
      const cell = row.cells[columns.findIndex(({ role }) => role === "id")]?.slice(0, 60);
      const reason = cell
        ? `"${cell}" is not an id, which has a digit and only letters, digits and hyphens`
        : "it has no id";
      notes.push(skipped(origin, `A row: ${reason}.`));
      return [];
    }
    const draft = readRow(layout, row, context);
    const title = titleOf(draft);
    if (!title && !typed) {
      notes.push(skipped(origin, "A row with no title or description."));
      return [];
    }
    let id = typed ?? context.numbering.idFor(prefix, title ?? "", draft.body);
    if (isBareNumber(id)) id = `${prefix}-${id}`;
    context.numbering.reserve(id);
    return { ...draft, id, assumed: { ...draft.assumed, title: title ?? id } };
  });
}

/** A second table with other columns says more about the same record. */
function addTo(draft: Draft, sequel: Draft): Note[] {
  const { extra, ...fields } = sequel.stated;
  const stated: Record<string, unknown> = draft.stated;
  const conflicts = Object.entries(fields).filter(
    ([key, value]) => key in stated && !isDeepStrictEqual(stated[key], value),
  );
  const filled = Object.entries(draft.stated.extra ?? {}).filter(([, value]) => value !== undefined);
  draft.stated = { ...fields, ...draft.stated, extra: { ...extra, ...Object.fromEntries(filled) } };
  draft.assumed = { ...sequel.assumed, ...draft.assumed };
  draft.links = [...(draft.links ?? []), ...(sequel.links ?? [])];
  draft.body = [...new Set([draft.body, sequel.body])].filter(Boolean).join("\n\n") || undefined;
  return conflicts.map(([key]) =>
    skipped(sequel.origin, `The ${key} of ${draft.id}, since line ${draft.origin.line} gives another.`),
  );
}

/** One 25/03/2026 settles every 01/02/2026 in the file, unless another date says the opposite. */
function dateOrderOf(candidates: readonly Candidate[]): DateOrder | undefined {
  const orders = new Set<DateOrder>();
  for (const cell of candidates.flatMap(({ table }) => table.rows.flatMap(({ cells }) => cells))) {
    const [, a, b] = /^(\d{1,2})[/-](\d{1,2})[/-]\d{2}/.exec(cell) ?? [];
    if (a && Number(a) !== Number(b) && "date" in readDate(cell))
      orders.add(Number(a) > 12 ? "day-first" : "month-first");
  }
  return orders.size === 1 ? [...orders][0] : undefined;
}
