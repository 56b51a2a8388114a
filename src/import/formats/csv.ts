/** CSV and TSV, as Jira, GitLab and spreadsheets save them. */
import { CsvError, type Options, parse } from "csv-parse/sync";
import { withoutFormulaGuard } from "../../text/csv-text.ts";
import type { Source } from "../../text/diagnostic.ts";
import { type Context, type Importer, problemAt, type Reading, refusal, skipped } from "../pipeline/draft.ts";
import { refuseManyRows } from "../pipeline/limits.ts";
import { countKnownNames } from "../tables/names.ts";
import { readTables } from "../tables/register.ts";
import type { SourceRow } from "../tables/table.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** How far down the header may stand, under titles and notes. */
const OPENING_ROWS = 30;

export const csvImporter: Importer = {
  // A spreadsheet saves tab-separated text as .txt.
  accepts: ({ file, text }) =>
    /\.[ct]sv$/i.test(file) ||
    (!/\.(?:md|markdown)$/i.test(file) && !/^ *\||^#{1,6} /m.test(text) && /[,;\t]/.test(text)),
  read: (sources, context) => sources.map((source) => readSheet(source, context)),
};

function readSheet(source: Source, context: Context): Reading {
  const { file } = source;
  const [best] = DELIMITERS.flatMap((delimiter) =>
    readRows(source, { delimiter, to: OPENING_ROWS, skip_records_with_error: true }).map(({ cells }, index) => ({
      delimiter,
      index,
      known: countKnownNames(cells, context),
      width: cells.filter(Boolean).length,
    })),
  ).sort((a, b) => knownOf(b) - knownOf(a) || b.width - a.width);
  if (!best?.width) return { drafts: [], notes: [skipped({ file, line: 1 }, "The file is empty.")] };

  const all = readRows({ file, text: withoutEmptyEnd(source.text, best.delimiter) }, { delimiter: best.delimiter });
  const { line = 1, cells: header = [] } = all[best.index] ?? {};
  const rows = all.slice(best.index + 1);
  const overlong = rows.filter(({ cells }) => cells.slice(header.length).some(Boolean));
  const explain = ({ line, cells }: SourceRow) =>
    problemAt(
      { file, line },
      `This row has ${cells.length} cells, and the header has ${header.length}. Put quotes around a cell that holds ${JSON.stringify(best.delimiter)}.`,
    );
  if (overlong.length > 0) throw refusal(overlong.map(explain));

  const origin = { file, line };
  const { drafts, notes, registers, columns } = readTables(
    [{ origin, header, rows, headings: [], isMarkdown: false, notes: [] }],
    context,
  );
  const above = all
    .slice(0, best.index)
    .map(({ line, cells }) => ({ line, words: cells.filter(Boolean).join(" ") }))
    .filter(({ words }) => words && !/^sep=/i.test(words))
    .map(({ line, words }) => skipped({ file, line }, `"${words}", which stands above the header.`));
  return {
    drafts,
    columns,
    notes: [...above, ...notes],
    legend: registers.size > 0 && rows.length === 0 ? { origin } : undefined,
  };
}

/** A spreadsheet may save a million empty rows below the last. */
function withoutEmptyEnd(text: string, delimiter: string): string {
  let end = text.length;
  while (text[end - 1] === delimiter || text[end - 1] === "\n") end--;
  return text.slice(0, text.indexOf("\n", end) + 1 || text.length);
}

/** One known name may be a title such as "Issue", or a cell of data. */
function knownOf({ known }: { known: number }): number {
  return known >= 2 ? known : 0;
}

function readRows({ file, text }: Source, options: Options): SourceRow[] {
  const rows: SourceRow[] = [];
  let [line, filled] = [1, 0];
  const collect = (cells: string[], { lines }: { lines: number }): string[] => {
    rows.push({ line, cells: cells.map((cell) => withoutFormulaGuard(cell.trim()).trim()) });
    line = lines + 1;
    if (cells.some(Boolean)) refuseManyRows(file, ++filled);
    return cells;
  };
  try {
    parse(text, { relax_column_count: true, relax_quotes: true, ...options, on_record: collect });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const isOpenQuote = error.code === "CSV_QUOTE_NOT_CLOSED";
    throw refusal(
      problemAt(
        { file, line },
        isOpenQuote ? 'A quote opens in this row and never closes. Write a quote within a cell as "".' : error.message,
      ),
    );
  }
  return rows;
}
