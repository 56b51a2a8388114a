/** Excel workbooks. Every visible sheet is tried, and its name works as a heading. */
import { firstOf } from "../../../schema/wording.ts";
import { type Context, type Format, type Note, type Reading, skipped } from "../pipeline/draft.ts";
import { refuseManyCells, refuseManyRows } from "../pipeline/limits.ts";
import { WORKBOOK } from "../pipeline/sources.ts";
import { type GridRow, readSheets, type Sheet } from "./sheet.ts";
import { type Element, openPackage, type Package } from "./xlsx-package.ts";

/** The number formats that Excel has built in for dates and times, in any locale. */
const DATE_FORMATS = /^(?:1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8])$/;
const DAY = 86_400_000;

export const xlsxFormat: Format = {
  accepts: ({ file }) => WORKBOOK.test(file),
  read: (sources, context) => Promise.all(sources.map(({ file }) => readWorkbook(file, context))),
};

function readWorkbook(file: string, context: Context): Promise<Reading> {
  const workbook = openPackage(file);
  const parts = workbook.relationships("xl/workbook.xml");
  const listed: Element["attributes"][] = [];
  let epoch = Date.UTC(1899, 11, 30);
  workbook.read("xl/workbook.xml", ({ name, attributes }) => {
    if (name === "sheet") listed.push(attributes);
    if (isOn(attributes.date1904)) epoch = Date.UTC(1904, 0, 1);
  });
  const readCell = cellReader(workbook, (type) => parts.find((part) => part.type === type)?.path, epoch);

  const notes: Note[] = [];
  const size = { rows: 0, cells: 0 };
  const sheets = listed.flatMap(({ name = "", state = "visible", id }): Sheet | [] => {
    const path = parts.find((part) => part.id === id && part.type === "worksheet")?.path;
    if (path && state !== "visible")
      notes.push(skipped({ file, line: 1 }, `The hidden sheet "${name}". Unhide it to import it.`));
    if (!path || state !== "visible") return [];

    const { hiddenRows, ...sheet } = readWorksheet(workbook, path, readCell, (cells) => {
      refuseManyRows(file, ++size.rows);
      size.cells += cells;
      refuseManyCells(file, size.cells);
    });
    const message = `Hidden rows of "${name}": ${firstOf(hiddenRows.map(String), 20)}. Unhide them, or clear the filter.`;
    if (hiddenRows[0]) notes.push(skipped({ file, line: hiddenRows[0] }, message));
    return { ...sheet, name };
  });
  return readSheets(file, sheets, context, notes);
}

type CellReader = (cell: Element) => string;

/** A cell holds an index into the shared text, or a number that only its style shows to be a date. */
function cellReader(workbook: Package, findPart: (type: string) => string | undefined, epoch: number): CellReader {
  const shared: string[] = [];
  workbook.read(findPart("sharedStrings"), ({ name, text }) => name === "si" && shared.push(text));
  const formats = new Map<string | undefined, string>();
  const isDate: boolean[] = [];
  workbook.read(findPart("styles"), ({ name, parent, attributes: { numFmtId = "", formatCode = "" } }) => {
    if (name === "numFmt") formats.set(numFmtId, formatCode.replace(/"[^"]*"|\[[^\]]*\]|\\./g, ""));
    if (parent?.name === "cellXfs")
      isDate.push(DATE_FORMATS.test(numFmtId) || /yy|dd|\bd\b/i.test(formats.get(numFmtId) ?? ""));
  });

  return ({ attributes: { t: type = "n", s: style }, text }) => {
    if (!text || type === "e") return "";
    if (type === "b") return String(text === "1");
    if (type === "d") return text.slice(0, 10);
    if (type === "n") {
      const date = isDate[Number(style)] && new Date(epoch + Math.round(Number(text) * DAY)).toJSON();
      return date ? date.slice(0, 10) : String(Number(text));
    }
    return (type === "s" ? (shared[Number(text)] ?? "") : text)
      .replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
      .replace(/\r\n?/g, "\n")
      .trim();
  };
}

/** Only filled cells are kept, so a stray one far from the others costs nothing. `count` hears of each filled row. */
function readWorksheet(workbook: Package, path: string, readCell: CellReader, count: (cells: number) => void) {
  const addresses = new Map(workbook.relationships(path).map(({ id, target }) => [id, target]));
  const rows = new Map<number, Required<GridRow>>();
  const hiddenRows: number[] = [];
  const hiddenColumns: [number, number][] = [];
  let [row, column] = [{ line: 0, cells: [] as string[], links: [] as string[] }, 0];

  workbook.read(path, (element) => {
    const { name, text, attributes } = element;
    const isHidden = isOn(attributes.hidden) || Number(attributes.ht ?? attributes.width) === 0;
    if (name === "f") {
      const address = /^HYPERLINK\("(https?:[^"]+)" *[,)]/i.exec(text)?.[1];
      if (address) row.links[columnOf(element.parent?.attributes.r) ?? column] = address;
    } else if (name === "c") {
      const [at, value] = [columnOf(attributes.r) ?? column, readCell(element)];
      if (value) row.cells[at] = value;
      column = at + 1;
    } else if (name === "row") {
      const [line, filled] = [Number(attributes.r ?? row.line + 1), Object.keys(row.cells).length];
      if (filled > 0) count(filled);
      if (filled > 0 && isHidden) hiddenRows.push(line);
      else if (filled > 0) rows.set(line, { ...row, line });
      [row, column] = [{ line, cells: [], links: [] }, 0];
    } else if (name === "col" && isHidden) hiddenColumns.push([Number(attributes.min) - 1, Number(attributes.max) - 1]);
    else if (name === "hyperlink") {
      const address = addresses.get(attributes.id);
      const linked = rows.get(Number(/\d+/.exec(attributes.ref ?? "")));
      if (linked && address?.startsWith("http")) linked.links[columnOf(attributes.ref) ?? 0] = address;
    }
  });
  const isHidden = (at: number): boolean => hiddenColumns.some(([first, last]) => first <= at && at <= last);
  return { rows: [...rows.values()], isHidden, hiddenRows };
}

function isOn(flag: string | undefined): boolean {
  return flag === "1" || flag === "true";
}

/** From 0, for an address such as `AB12`. */
function columnOf(address = ""): number | undefined {
  const [letters] = /^[A-Z]{1,3}/.exec(address) ?? [];
  return letters ? [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1 : undefined;
}
