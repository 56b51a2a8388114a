/** Which of a file's tables hold records, and those records. */
import { isDeepStrictEqual } from "node:util";
import { type DateOrder, readDate } from "../../../schema/date.ts";
import { type Context, type Draft, type Note, type Reading, skipped } from "../draft.ts";
import { severityInHeading } from "../words/severity.ts";
import { type Column, type Role, recogniseColumns } from "./columns.ts";
import { isBareNumber, readId } from "./id.ts";
import { type Layout, readRow } from "./row.ts";
import type { Table } from "./table.ts";

interface Candidate extends Pick<Layout, "table" | "type" | "columns"> {
  /** By row. Absent when no column holds them. */
  ids?: (string | undefined)[];
}

export function readTables(tables: readonly Table[], context: Context): Reading & { registers: Map<Table, Draft[]> } {
  const candidates = tables.map((table) => examine(table, context));
  const hasRealIds = ({ ids, columns }: Candidate): boolean =>
    hasWords(columns) && Boolean(ids?.some((id) => id && !isBareNumber(id)));
  const someHaveIds = candidates.some(hasRealIds);
  const notes: Note[] = [];
  const accepted = candidates.filter((candidate) => {
    const objection = hasRealIds(candidate) ? undefined : objectionTo(candidate, someHaveIds, context);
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
      const isSequel = earlier && !isDeepStrictEqual(earlier.table.header, table.header);
      if (isSequel) notes.push(...addTo(earlier.draft, draft));
      return !isSequel;
    });
    registers.set(table, drafts);
    notes.push(...table.notes);
  }
  return { drafts: [...registers.values()].flat(), notes, registers };
}

function examine(table: Table, context: Context): Candidate {
  const heading = table.header.join("|").toLowerCase();
  table.rows = table.rows.filter(({ cells }) => cells.some(Boolean) && cells.join("|").toLowerCase() !== heading);
  const { type, columns } = recogniseColumns(
    table.header,
    table.rows.map(({ cells }) => cells),
    context,
  );
  for (const { name } of columns) context.columns.add(name);
  const at = columns.findIndex(({ role }) => role === "id");
  return { table, type, columns, ids: at < 0 ? undefined : table.rows.map(({ cells }) => readId(cells[at] ?? "")) };
}

function has(columns: readonly Column[], ...roles: Role[]): boolean {
  return columns.some(({ role }) => roles.includes(role));
}

function hasWords(columns: readonly Column[]): boolean {
  return has(columns, "title", "description");
}

/** Why a table with no ids of the usual shape is left out, and the flag that would bring it in. */
function objectionTo({ table, type, columns, ids }: Candidate, someHaveIds: boolean, { options }: Context) {
  const names = `A table with the columns ${columns.map(({ name }) => name).join(", ")}`;
  if (!hasWords(columns)) {
    const length = (index: number): number =>
      table.rows.reduce((sum, { cells }) => sum + (cells[index]?.length ?? 0), 0);
    const wordiest = columns
      .map(({ name }, index) => ({ name, length: length(index) }))
      .sort((a, b) => b.length - a.length)[0];
    return `${names}: none is a title or a description. If it holds records, pass --map "${wordiest?.name}=description".`;
  }
  const isRated = has(columns, "severity") || severityInHeading(table.headings[0] ?? "");
  const isLegend =
    columns.length <= 2 && has(columns, "severity", "status") && /^description$/i.test(columns[1]?.name ?? "");
  const looksLikeOne = type === "decision" || isRated || (ids && has(columns, "status", "evidence"));
  if (ids ? looksLikeOne || !someHaveIds : (looksLikeOne && !someHaveIds && !isLegend) || options.prefix)
    return undefined;
  return `${names}: none holds ids. If it holds records, pass --map "COLUMN=id", or --prefix to number its rows.`;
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
    const title = draft.stated.title ?? draft.assumed.title;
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
