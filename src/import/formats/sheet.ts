/** A spreadsheet's grid as a table: where its header is, what it keeps private, and how its tracker writes prose. */
import { CHECKSUM_COLUMN } from "../../catalogue/snapshot.ts";
import { internalComments, isInternalLabel, isRestriction } from "../pipeline/confidential.ts";
import { type Context, type Note, type Reading, skipped } from "../pipeline/draft.ts";
import { refuseManyCells } from "../pipeline/limits.ts";
import { countKnownNames, nameKey, roleNamed } from "../tables/names.ts";
import { readTables } from "../tables/read.ts";
import { BODY_MARK, type Table } from "../tables/table.ts";
import type { Column } from "./values.ts";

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
export async function readSheets(
  file: string,
  sheets: Sheet[],
  context: Context,
  notes: Note[] = [],
): Promise<Reading> {
  const tables: Table[] = [];
  for (const sheet of sheets) {
    const header = findHeader(sheet.rows.slice(0, OPENING_ROWS), context);
    if (header) tables.push(await readSheet(file, sheet, header, context, notes));
  }
  if (tables.length === 0)
    return { drafts: [], notes: notes[0] ? notes : [skipped({ file, line: 1 }, "The file is empty.")] };

  const { registers, imported, ...reading } = readTables(tables, context);
  for (const draft of reading.drafts.filter(({ author }) => author === "export")) {
    const { [CHECKSUM_COLUMN]: checksum, ...extra } = draft.stated.extra ?? {};
    Object.assign(draft, { checksum, stated: { ...draft.stated, extra } });
  }
  for (const draft of reading.drafts)
    draft.isFromJira = tables.some(({ labels }) => labels.map(nameKey).includes("issuekey"));
  const filled = tables.flatMap(({ rows }) => rows).filter(({ cells }) => cells.some(Boolean)).length;
  return {
    ...reading,
    notes: [...notes, ...reading.notes],
    legend: registers.size > 0 && filled === 0 ? { origin: { file, line: 1 } } : undefined,
    leftOut: { file, share: filled && 1 - imported.size / filled },
  };
}

async function readSheet(file: string, sheet: Sheet, header: GridRow, context: Context, notes: Note[]): Promise<Table> {
  const origin = { file, line: header.line };
  for (const { line, cells } of sheet.rows.filter(({ line }) => line < header.line)) {
    const words = cells.filter((cell, index) => cell && !sheet.isHidden?.(index)).join(" ");
    if (words && !/^sep=/i.test(words))
      notes.push(skipped({ file, line }, `"${words}", which stands above the header.`));
  }

  const rows = sheet.rows.filter(({ line }) => line > header.line);
  const keys = header.cells.map(nameKey);
  const isJira = keys.includes("issuekey");
  const isGitLab = keys.includes("url") && (keys.includes("issueid") || keys.includes("iid"));
  const { includeConfidential = false } = context.options;
  const links: Column[] = [];

  const positions = usedColumns(header, rows);
  refuseManyCells(file, rows.length * positions.length);
  const columns = positions.map((at, index): Column => {
    const label = header.cells[at]?.trim() || (at === index ? "" : `Column ${at + 1}`);
    const role = roleNamed(label, context)?.role;
    const isProse = role === "description" || role === "section";
    const isMarkdown = BODY_MARK.test(label) || ((isJira || isGitLab) && isProse);
    // The indent of a body's first line makes it code.
    const cells = rows.map(({ cells: { [at]: cell = "" } }) => (isMarkdown && cell.trim() ? cell : cell.trim()));

    const restricts = (): boolean => role === "confidential" || cells.some((cell) => isRestriction(label, cell));
    const isHidden = sheet.isHidden?.(at) && !restricts();
    if (isHidden || (isInternalLabel(label) && !includeConfidential)) {
      const note = isHidden
        ? `The hidden column "${label || at + 1}". Unhide it to import it.`
        : `The column "${label}", which is internal. Pass --include-confidential to import it.`;
      if (cells.some(Boolean)) notes.push(skipped(origin, note));
      return { label: "", cells: [] };
    }

    const addresses = rows.map(({ links }, row) => (links?.[at] === cells[row] ? "" : (links?.[at] ?? "")));
    if (isProse)
      return { label, isMarkdown, cells: cells.map((cell, row) => cell + (addresses[row] && ` (${addresses[row]})`)) };
    if (addresses.some(Boolean)) links.push({ label: `extra.${label} link`, cells: addresses });
    return { label, isMarkdown, cells };
  });

  if (isJira) {
    const withheld = (await import("./jira.ts")).convertJiraColumns(columns, includeConfidential);
    notes.push(...internalComments([...withheld].map((row) => ({ file, line: rows[row]?.line ?? 1 }))));
  }
  columns.push(...links);
  const headings = sheet.name ? [sheet.name] : [];
  return {
    origin,
    labels: columns.map(({ label }) => label),
    bodies: columns.map(({ isMarkdown = false }) => isMarkdown),
    rows: rows.map(({ line }, row) => ({
      origin: { file, line },
      headings,
      cells: columns.map(({ cells }) => cells[row] ?? ""),
    })),
    markup: "plain",
    shape: "grid",
  };
}

/** Those up to the header's last name, and past it those that hold something. A stray cell may lie far to the right. */
function usedColumns(header: GridRow, rows: readonly GridRow[]): number[] {
  const used = new Set(header.cells.slice(0, header.cells.findLastIndex(Boolean) + 1).keys());
  for (const { cells } of rows) cells.forEach((cell, at) => void (cell && used.add(at)));
  return [...used].sort((a, b) => a - b);
}
