/** A spreadsheet's grid as a table: where its header is, what it keeps private, and how its tracker writes prose. */
import { CHECKSUM_COLUMN } from "../../catalogue/snapshot.ts";
import { isInternalLabel, readRestriction } from "../pipeline/confidential.ts";
import { type Context, type Note, type Reading, type Run, skipped } from "../pipeline/draft.ts";
import { refuseManyCells } from "../pipeline/limits.ts";
import { countKnownNames, nameKey, roleNamed } from "../tables/names.ts";
import { readTables } from "../tables/read.ts";
import { BODY_MARK, type Table } from "../tables/table.ts";
import { convertJira, isJira } from "./jira.ts";
import { takeExtra } from "./values.ts";

export interface GridRow {
  line: number;
  /** It may have holes, and end early. */
  cells: string[];
  /** The addresses that cells link to, by column. */
  links?: string[];
}

export interface Sheet {
  /** Its name in a workbook. */
  name?: string;
  rows: GridRow[];
  isHidden?(column: number): boolean;
}

interface Column {
  label: string;
  cells: string[];
  isBody?: boolean;
  links?: Column;
}

/** How far down the header may stand, under titles and notes. */
export const OPENING_ROWS = 30;

/** The row with the most known names, or else the widest. One known name may be a title, or a cell of data. */
export function findHeader<Row extends GridRow>(rows: readonly Row[], context: Context): Row | undefined {
  const scored = rows.map((row) => {
    const known = countKnownNames(row.cells, context);
    return { row, known: known >= 2 ? known : 0, width: row.cells.filter(Boolean).length };
  });
  return scored.filter(({ width }) => width > 0).sort((a, b) => b.known - a.known || b.width - a.width)[0]?.row;
}

/** `notes` are those of the file's format, and more are added to them. */
export function readSheets(file: string, sheets: Sheet[], context: Context, notes: Note[] = []): Reading {
  const origin = { file, line: 1 };
  const tables = sheets.flatMap((sheet) => readSheet(file, sheet, { ...context, notes }) ?? []);
  if (tables.length === 0) return { drafts: [], notes: notes[0] ? notes : [skipped(origin, "The file is empty.")] };

  const { registers, imported, ...reading } = readTables(tables, context);
  const isFromJira = tables.some(({ labels }) => isJira(labels));
  for (const draft of reading.drafts) {
    if (draft.author === "export") draft.checksum = takeExtra(draft, CHECKSUM_COLUMN);
    draft.isFromJira = isFromJira;
  }
  const filled = tables.flatMap(({ rows }) => rows).filter(({ cells }) => cells.some(Boolean)).length;
  const legend = registers.size > 0 && filled === 0 ? { origin } : undefined;
  const leftOut = { file, share: filled && 1 - imported.size / filled };
  return { ...reading, notes: [...notes, ...reading.notes], legend, leftOut };
}

function readSheet(file: string, sheet: Sheet, run: Run): Table | undefined {
  const header = findHeader(sheet.rows.slice(0, OPENING_ROWS), run);
  if (!header) return undefined;
  for (const { line, cells } of sheet.rows.filter(({ line }) => line < header.line)) {
    const words = cells.filter((cell, index) => cell && !sheet.isHidden?.(index)).join(" ");
    if (words && !/^sep=/i.test(words))
      run.notes.push(skipped({ file, line }, `"${words}", which stands above the header.`));
  }

  const origin = { file, line: header.line };
  const body = sheet.rows.filter(({ line }) => line > header.line);
  const positions = usedColumns(header, body);
  refuseManyCells(file, body.length * positions.length);
  const keys = header.cells.map(nameKey);
  const isGitLab = keys.includes("url") && (keys.includes("issueid") || keys.includes("iid"));
  const read = positions.map((at, index): Column => {
    const label = header.cells[at]?.trim() || (at === index ? "" : `Column ${at + 1}`);
    const column = readColumn(label, body, at, isJira(keys) || isGitLab, run);
    const reason = whyLeftOut(column, at, sheet, run);
    if (reason && column.cells.some(Boolean)) run.notes.push(skipped(origin, reason));
    return reason ? { label: "", cells: [] } : column;
  });

  const columns = [...read, ...read.flatMap(({ links }) => links ?? [])];
  const headings = sheet.name ? [sheet.name] : [];
  const rows = body.map(({ line }, row) => {
    return { origin: { file, line }, headings, cells: columns.map(({ cells }) => cells[row] ?? "") };
  });
  const [labels, bodies] = [columns.map(({ label }) => label), columns.map(({ isBody = false }) => isBody)];
  const table: Table = { origin, labels, bodies, rows, markup: "plain", shape: "grid" };
  if (isJira(keys)) convertJira(table, run);
  return table;
}

/** A tracker writes its prose in markup. A cell's link goes into prose, and otherwise into a column of its own. */
function readColumn(label: string, rows: readonly GridRow[], at: number, isTracker: boolean, run: Run): Column {
  const isProse = ["description", "section"].includes(roleNamed(label, run)?.role ?? "");
  const isBody = BODY_MARK.test(label) || (isTracker && isProse);
  // The indent of a body's first line makes it code.
  const cells = rows.map(({ cells: { [at]: cell = "" } }) => (isBody && cell.trim() ? cell : cell.trim()));
  const addresses = rows.map(({ links }, row) => (links?.[at] === cells[row] ? "" : (links?.[at] ?? "")));
  if (!addresses.some(Boolean)) return { label, isBody, cells };
  if (!isProse) return { label, isBody, cells, links: { label: `extra.${label} link`, cells: addresses } };
  return { label, isBody, cells: cells.map((cell, row) => (addresses[row] ? `${cell} (${addresses[row]})` : cell)) };
}

/** A hidden column is still read if it makes a row confidential. */
function whyLeftOut({ label, cells }: Column, at: number, sheet: Sheet, run: Run): string | undefined {
  if (sheet.isHidden?.(at) && !cells.some((cell) => readRestriction(label, cell, run)))
    return `The hidden column "${label || at + 1}". Unhide it to import it.`;
  if (!isInternalLabel(label) || run.options.includeConfidential) return undefined;
  return `The column "${label}", which is internal. Pass --include-confidential to import it.`;
}

/** Those up to the header's last name, and past it those that hold something. A stray cell may lie far to the right. */
function usedColumns(header: GridRow, rows: readonly GridRow[]): number[] {
  const used = new Set(header.cells.slice(0, header.cells.findLastIndex(Boolean) + 1).keys());
  for (const { cells } of rows) cells.forEach((cell, at) => void (cell && used.add(at)));
  return [...used].sort((a, b) => a - b);
}
