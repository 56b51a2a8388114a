/** Excel workbooks. Every sheet is tried, and its name works as a heading. */
import { type Context, type Format, problemAt, type Reading, refusal } from "../pipeline/draft.ts";
import { refuseManyRows } from "../pipeline/limits.ts";
import { WORKBOOK } from "../pipeline/sources.ts";
import { readSheets } from "./sheet.ts";

export const xlsxFormat: Format = {
  accepts: ({ file }) => WORKBOOK.test(file),
  read: (sources, context) => Promise.all(sources.map(({ file }) => readWorkbook(file, context))),
};

async function readWorkbook(file: string, context: Context): Promise<Reading> {
  const { default: readExcelFile } = await import("read-excel-file/node");
  const workbook = await readExcelFile(file).catch((error: Error) => {
    const advice = "Save it again as .xlsx with no password, or as CSV.";
    throw refusal(problemAt({ file, line: 1 }, `This workbook can't be read (${error.message}). ${advice}`));
  });
  const sheets = workbook.map(({ sheet, data }) => ({
    name: sheet,
    rows: data.map((cells, index) => ({ line: index + 1, cells: cells.map(textOf) })),
  }));
  refuseManyRows(file, sheets.flatMap(({ rows }) => rows).filter(({ cells }) => cells.some(Boolean)).length);
  return readSheets(file, sheets, context);
}

function textOf(value: unknown): string {
  return value instanceof Date ? value.toISOString().slice(0, 10) : String(value ?? "").replace(/\r\n?/g, "\n");
}
