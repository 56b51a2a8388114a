/** A table with its columns recognised, as rows whose cells know what they hold. */
import { areaOf } from "../../catalogue/model/ids.ts";
import { plainText } from "../formats/markdown/text.ts";
import { type Context, type Note, type RecordType, skipped, unsure } from "../pipeline/draft.ts";
import { type Column, GUESSED, recogniseColumns } from "./columns.ts";
import { readId, splitLeadingId } from "./id.ts";
import { type LabelledRow, labelCell } from "./labelled-row.ts";
import { isOwnExport } from "./names.ts";
import type { SourceRow, Table } from "./table.ts";
import { severityInHeading } from "./words/severity.ts";

export interface Register {
  table: Table;
  type: RecordType;
  columns: Column[];
  /** Those that say something: no empty row, repeated header or heading. */
  rows: LabelledRow[];
  notes: Note[];
}

export function readRegister(table: Table, context: Context): Register {
  const header = table.labels.join("|").toLowerCase();
  const filled = table.rows
    .filter(({ cells }) => cells.some(Boolean) && cells.join("|").toLowerCase() !== header)
    .map((row) => ({ ...row, cells: [...row.cells] }));
  const { type, columns, doubts } = recogniseColumns({ ...table, rows: filled }, context);
  const notes = doubts.map((message) => unsure(table.origin, message));
  const parts = table.shape === "grid" && table.labels.length > 2 ? withGroupHeadings(filled, notes) : filled;

  const idAt = columns.findIndex(({ role }) => role === "id");
  const leadingIds = idAt < 0 && table.shape === "grid" ? takeLeadingIds(parts, columns) : undefined;
  const isExported = isOwnExport(table.labels);
  const placeOf = ({ role, rank }: Column): number => (role === "severity" ? rank : 0);
  const ordered = [...columns.entries()].sort(([, a], [, b]) => placeOf(a) - placeOf(b));
  const rows = parts.map((part, index): LabelledRow => {
    const id = leadingIds?.[index] ?? readId(part.cells[idAt] ?? "");
    const cells = ordered.map(([at, { name, role }]) =>
      labelCell(name, role, part.cells[at] ?? "", table.bodies?.[at] ? "body" : table.markup),
    );
    return { origin: part.origin, type, table, id, cells, parts: [part], isExported };
  });
  return { table, type, columns, rows, notes };
}

/** No label says which column holds the words. */
export function isGuessed({ columns }: Register): boolean {
  return columns.some(({ rank }) => rank === GUESSED);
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
