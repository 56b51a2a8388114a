/** A spreadsheet's grid as a table: where its header is, and how its tracker writes descriptions. */
import { type Context, type Note, type Reading, skipped } from "../pipeline/draft.ts";
import { countKnownNames, nameKey, roleNamed } from "../tables/names.ts";
import { readTables } from "../tables/read.ts";
import { BODY_MARK, type Table } from "../tables/table.ts";

export interface GridRow {
  line: number;
  cells: string[];
}

export interface Sheet {
  /** Its name in a workbook. */
  name?: string;
  rows: GridRow[];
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

export async function readSheets(file: string, sheets: readonly Sheet[], context: Context): Promise<Reading> {
  const tables: Table[] = [];
  const above: Note[] = [];
  for (const { name, rows } of sheets) {
    const header = findHeader(rows.slice(0, OPENING_ROWS), context);
    if (!header) continue;
    const headings = name ? [name] : [];
    const table: Table = {
      origin: { file, line: header.line },
      labels: header.cells.map((label) => label.trim()),
      rows: rows
        .filter(({ line }) => line > header.line)
        .map(({ line, cells }) => ({ origin: { file, line }, cells, headings })),
      markup: "plain",
      shape: "grid",
    };
    tables.push(await withMarkdownBodies(table, context));
    for (const { line, cells } of rows.filter(({ line }) => line < header.line)) {
      const words = cells.filter(Boolean).join(" ");
      if (words && !/^sep=/i.test(words))
        above.push(skipped({ file, line }, `"${words}", which stands above the header.`));
    }
  }
  if (tables.length === 0) return { drafts: [], notes: [skipped({ file, line: 1 }, "The file is empty.")] };

  const { drafts, notes, registers, columns, imported } = readTables(tables, context);
  const filled = tables.flatMap(({ rows }) => rows).filter(({ cells }) => cells.some(Boolean)).length;
  return {
    drafts,
    columns,
    notes: [...above, ...notes],
    legend: registers.size > 0 && filled === 0 ? { origin: { file, line: 1 } } : undefined,
    leftOut: { file, share: filled && 1 - imported.size / filled },
  };
}

/** GitLab's descriptions are markdown, and Jira's are its wiki markup. Ours say so in their label. */
async function withMarkdownBodies(table: Table, context: Context): Promise<Table> {
  const keys = table.labels.map(nameKey);
  const isJira = keys.includes("issuekey");
  const isGitLab = keys.includes("url") && (keys.includes("issueid") || keys.includes("iid"));
  const convert = isJira ? (await import("./jira.ts")).bodyFromJira : (typed: string): string => typed;
  const isProse = (label: string): boolean =>
    ["description", "section"].includes(roleNamed(label, context)?.role ?? "");
  const bodies = table.labels.map((label) => BODY_MARK.test(label) || ((isJira || isGitLab) && isProse(label)));

  // The indent of a body's first line makes it code.
  const clean = (cell: string, index: number): string => (bodies[index] && cell.trim() ? convert(cell) : cell.trim());
  return { ...table, bodies, rows: table.rows.map((row) => ({ ...row, cells: row.cells.map(clean) })) };
}
