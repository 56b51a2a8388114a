/** A spreadsheet's grid as a table: where its header is, what it keeps private, and how its tracker writes prose. */
import { CHECKSUM_COLUMN } from "../../catalogue/snapshot.ts";
import { isInternalLabel, readRestriction } from "../pipeline/confidential.ts";
import { type Context, type Note, type Reading, type Run, skipped } from "../pipeline/draft.ts";
import { refuseManyCells } from "../pipeline/limits.ts";
import { countKnownNames, nameKey, roleNamed } from "../tables/names.ts";
import { readTables } from "../tables/read.ts";
import { BODY_MARK, type SourceRow, type Table } from "../tables/table.ts";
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
  const { notes, options } = run;
  const origin = { file, line: header.line };
  for (const { line, cells } of sheet.rows.filter(({ line }) => line < header.line)) {
    const words = cells.filter((cell, index) => cell && !sheet.isHidden?.(index)).join(" ");
    if (words && !/^sep=/i.test(words))
      notes.push(skipped({ file, line }, `"${words}", which stands above the header.`));
  }

  const body = sheet.rows.filter(({ line }) => line > header.line);
  const positions = usedColumns(header, body);
  refuseManyCells(file, body.length * positions.length);
  const keys = header.cells.map(nameKey);
  const hasMarkup = isJira(keys) || (keys.includes("url") && (keys.includes("issueid") || keys.includes("iid")));
  const headings = sheet.name ? [sheet.name] : [];
  const rows = body.map(({ line }): SourceRow => ({ origin: { file, line }, headings, cells: [] }));
  const table = {
    origin,
    labels: [] as string[],
    bodies: [] as boolean[],
    rows,
    markup: "plain",
    shape: "grid",
  } as const;
  const addColumn = (label: string, cells: string[], isBody = false): void => {
    table.labels.push(label);
    table.bodies.push(isBody);
    for (const [index, row] of rows.entries()) row.cells.push(cells[index] ?? "");
  };

  const linkColumns = new Map<string, string[]>();
  for (const [index, at] of positions.entries()) {
    const label = header.cells[at]?.trim() || (at === index ? "" : `Column ${at + 1}`);
    const role = roleNamed(label, run)?.role;
    const isProse = role === "description" || role === "section";
    const isBody = BODY_MARK.test(label) || (hasMarkup && isProse);
    // The indent of a body's first line makes it code.
    const cells = body.map(({ cells: { [at]: cell = "" } }) => (isBody && cell.trim() ? cell : cell.trim()));
    const addresses = body.map(({ links }, row) => (links?.[at] === cells[row] ? "" : (links?.[at] ?? "")));

    const isHidden = sheet.isHidden?.(at) && !cells.some((cell) => readRestriction(label, cell, run));
    if (isHidden || (isInternalLabel(label) && !options.includeConfidential)) {
      const note = isHidden
        ? `The hidden column "${label || at + 1}". Unhide it to import it.`
        : `The column "${label}", which is internal. Pass --include-confidential to import it.`;
      if (cells.some(Boolean)) notes.push(skipped(origin, note));
      addColumn("", []);
    } else {
      addColumn(
        label,
        isProse ? cells.map((cell, row) => cell + (addresses[row] && ` (${addresses[row]})`)) : cells,
        isBody,
      );
      if (!isProse && addresses.some(Boolean)) linkColumns.set(`extra.${label} link`, addresses);
    }
  }
  for (const [label, addresses] of linkColumns) addColumn(label, addresses);
  if (isJira(keys)) convertJira(table, run);
  return table;
}

/** Those up to the header's last name, and past it those that hold something. A stray cell may lie far to the right. */
function usedColumns(header: GridRow, rows: readonly GridRow[]): number[] {
  const used = new Set(header.cells.slice(0, header.cells.findLastIndex(Boolean) + 1).keys());
  for (const { cells } of rows) cells.forEach((cell, at) => void (cell && used.add(at)));
  return [...used].sort((a, b) => a - b);
}
