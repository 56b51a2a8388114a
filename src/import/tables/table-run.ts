/** A table as a run. */
import { areaOf } from "../../catalogue/model/ids.ts";
import { plainText } from "../formats/markdown/text.ts";
import { type Context, skipped, unsure } from "../pipeline/draft.ts";
import { recogniseColumns } from "./columns.ts";
import { readId, splitLeadingId } from "./id.ts";
import { isOwnExport } from "./names.ts";
import { Cell, type Row, type Run, type Shape } from "./run.ts";
import { BODY_MARK, type Table } from "./table.ts";
import { severityInHeading } from "./words/severity.ts";

export function tableRun(table: Table, context: Context): Run {
  const { origin, labels, shape: kind } = table;
  const header = labels.join("|").toLowerCase();
  const filled = table.rows.filter(({ cells }) => cells.some(Boolean) && cells.join("|").toLowerCase() !== header);
  const { type, columns, doubts } = recogniseColumns({ ...table, rows: filled }, context);
  const notes = doubts.map((message) => unsure(origin, message));
  const name = `table:${labels.slice(0, 3).join()}`.replace(/:,*$/, "");
  const hasSubject = columns.some(({ role }) => role === "title" || role === "description");
  const shape: Shape = { name, kind, type, columns, hasSubject, isExported: isOwnExport(labels) };
  for (const column of columns) column.label = column.label.replace(BODY_MARK, "");
  const idAt = columns.findIndex(({ role }) => role === "id");

  let group: string[] = [];
  const rows = filled.flatMap((row): Row | [] => {
    // A row with only a bold label, such as `| **Critical** | | |`, heads the rows below it.
    const [label = "", other] = row.cells.filter(Boolean);
    if (labels.length > 2 && !other && /^\*\*.*\*\*$/.test(label) && (!readId(label) || severityInHeading(label))) {
      group = [plainText(label)];
      notes.push(skipped(row.origin, `The row "${group}", which was read as a heading.`));
      return [];
    }
    const cells = columns.map(
      (each, at) => new Cell(each, row.cells[at] ?? "", table.bodies?.[at] ? "body" : table.markup),
    );
    return { ...row, shape, id: readId(row.cells[idAt] ?? ""), headings: [...group, ...row.headings], cells };
  });
  if (idAt < 0 && kind === "grid") takeLeadingIds(rows, shape);
  return { origin, shape, rows, notes };
}

/** Every row's words may open with its id. A title may open with `UTF-8` too, so they must count up in a series. */
function takeLeadingIds(rows: readonly Row[], { columns }: Shape): void {
  const at = columns.findIndex(({ role }) => role === "title" || role === "description");
  const splits = rows.flatMap((row) => {
    const cell = row.cells[at];
    const split = cell && splitLeadingId(cell.typed);
    return split ? { row, id: split.id, cell: new Cell(cell, split.rest, cell.markup) } : [];
  });
  const ids = new Set(splits.map(({ id }) => id));
  if (ids.size < rows.length || new Set([...ids].map((id) => areaOf(id))).size === ids.size) return;
  for (const { row, id, cell } of splits) Object.assign(row, { id, cells: row.cells.with(at, cell) });
}
