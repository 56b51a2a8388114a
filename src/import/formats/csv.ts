/** CSV and TSV, as Jira, GitLab and spreadsheets save them. */
import { CsvError, type Options, parse } from "csv-parse/sync";
import { withoutFormulaGuard } from "../../base/text/csv-text.ts";
import type { Source } from "../../base/text/diagnostic.ts";
import { LIMITS } from "../../base/text/limits.ts";
import { type Context, type Format, problemAt, refusal } from "../pipeline/draft.ts";
import { refuseManyCells, rowCounter } from "../pipeline/limits.ts";
import { findHeader, type GridRow, OPENING_ROWS, readSheets } from "./sheet.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const QUOTE_ADVICE = 'Close it, or write a quote within a cell as "".';

export const csvFormat: Format = {
  // A spreadsheet saves tab-separated text as .txt.
  accepts: ({ file, text }) =>
    /\.[ct]sv$/i.test(file) ||
    (!/\.(?:md|markdown)$/i.test(file) && !/^ *\||^#{1,6} |^[-*] .*\n+[-*] /m.test(text) && /[,;\t]/.test(text)),
  read: (sources, context) =>
    sources.map((each) => readSheets(each.file, [{ rows: readGrid(each, context) }], context)),
};

function readGrid({ file, text }: Source, context: Context): GridRow[] {
  const lines = text.split("\n");
  // The parser would hold all of a line's cells before they can be counted.
  for (const line of lines)
    if (line.length > LIMITS.importedCells) refuseManyCells(file, line.length - line.replace(/[,;\t|]+/g, "").length);
  const trial = { to: OPENING_ROWS, skip_records_with_error: true };
  const openings = DELIMITERS.flatMap((delimiter) => readRows(file, text, delimiter, trial));
  const header = findHeader(openings, context);
  if (!header) return [];

  const { delimiter, cells: labels } = header;
  const rows = readRows(file, withoutEmptyEnd(text, delimiter), delimiter);
  const problems = rows.flatMap(({ line, lastLine, cells }) => {
    if (line <= header.line) return [];
    if (hasStrayQuote(lines.slice(line - 1, lastLine), delimiter, labels.length))
      return problemAt({ file, line }, `A quote opens in this row, and runs on over the rows below. ${QUOTE_ADVICE}`);
    if (!cells.slice(labels.length).some((cell) => cell.trim())) return [];
    const found = `This row has ${cells.length} cells, and the header has ${labels.length}.`;
    return problemAt({ file, line }, `${found} Put quotes around a cell that holds ${JSON.stringify(delimiter)}.`);
  });
  if (problems.length > 0) throw refusal(problems);
  return rows;
}

/** A cell in quotes may hold line breaks. It is a mistake if the quote closes in mid-cell, or the next line is a row itself. */
function hasStrayQuote(lines: readonly string[], delimiter: string, width: number): boolean {
  const [first = "", second] = lines.filter((line) => line.replaceAll(delimiter, "").trim());
  if (second === undefined) return false;
  const [these, those] = [first.split(delimiter), second.split(delimiter)];
  const seriesOf = ([id = ""]: string[]): string | undefined => /^([\w-]*?)\d+$/.exec(id)?.[1];
  if (those.length === width && seriesOf(these) !== undefined && seriesOf(these) === seriesOf(those)) return true;
  try {
    parse(lines.join("\n"), { delimiter, relax_column_count: true, trim: true });
    return false;
  } catch (error) {
    return error instanceof CsvError && /CLOSING_QUOTE/.test(error.code);
  }
}

/** A spreadsheet may save a million empty rows below the last. */
function withoutEmptyEnd(text: string, delimiter: string): string {
  let end = text.length;
  while (text[end - 1] === delimiter || text[end - 1] === "\n") end--;
  return text.slice(0, text.indexOf("\n", end) + 1 || text.length);
}

/** Those that hold something. */
function readRows(file: string, text: string, delimiter: string, options?: Options) {
  const rows: (GridRow & { lastLine: number; delimiter: string })[] = [];
  const countRow = rowCounter(file);
  let line = 1;
  const collect = (typed: string[], { lines }: { lines: number }): string[] => {
    // A table that is pasted from a chat comes in a code fence.
    if (typed.some((cell) => cell && !/^```\w*$/.test(cell))) {
      countRow(typed.length);
      const cells = typed.map((cell) => (/^\s*'/.test(cell) ? withoutFormulaGuard(cell.trimStart()) : cell));
      rows.push({ line, lastLine: lines, delimiter, cells });
    }
    line = lines + 1;
    return typed;
  };
  try {
    parse(text, { delimiter, relax_column_count: true, relax_quotes: true, ...options, on_record: collect });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const isOpenQuote = error.code === "CSV_QUOTE_NOT_CLOSED";
    const message = isOpenQuote ? `A quote opens in this row and never closes. ${QUOTE_ADVICE}` : error.message;
    throw refusal(problemAt({ file, line }, message));
  }
  return rows;
}
