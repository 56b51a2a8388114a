/** Excel workbooks. Every visible sheet is tried, and its name works as a heading. */
import { firstOf } from "../../../schema/wording.ts";
import { type Context, type Format, type Note, type Reading, skipped } from "../pipeline/draft.ts";
import { rowCounter } from "../pipeline/limits.ts";
import { WORKBOOK } from "../pipeline/sources.ts";
import { type GridRow, readSheets, type Sheet } from "./sheet.ts";
import { type Element, openPackage, type ReadPart, readRelationships } from "./xlsx-package.ts";

/** The number formats that Excel has built in for dates and times, in any locale. */
const DATE_FORMATS = /^(?:1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8])$/;
const DAY = 86_400_000;

export const xlsxFormat: Format = {
  accepts: ({ file }) => WORKBOOK.test(file),
  read: (sources, context) => sources.map(({ file }) => readWorkbook(file, context)),
};

function readWorkbook(file: string, context: Context): Reading {
  const read = openPackage(file);
  const parts = readRelationships(read, "xl/workbook.xml");
  const elements = [...read("xl/workbook.xml")];
  const epoch = elements.some(({ attributes }) => isOn(attributes.date1904)) ? "1904-01-01" : "1899-12-30";
  const readPart = (type: string): Iterable<Element> => read(parts.find((part) => part.type === type)?.path);
  const readCell = cellReader(readPart("sharedStrings"), readPart("styles"), Date.parse(epoch));
  const countRow = rowCounter(file);

  const sheets: Sheet[] = [];
  const notes: Note[] = [];
  for (const { name = "", state = "visible", id } of elements.map(({ attributes }) => attributes)) {
    const path = parts.find((part) => part.id === id && part.type === "worksheet")?.path;
    if (path && state === "visible") {
      const { hiddenRows, ...sheet } = readWorksheet(read, path, readCell, countRow);
      const message = `Hidden rows of "${name}": ${firstOf(hiddenRows, 20)}. Unhide them, or clear the filter.`;
      if (hiddenRows[0]) notes.push(skipped({ file, line: Number(hiddenRows[0]) }, message));
      sheets.push({ ...sheet, name });
    } else if (path) notes.push(skipped({ file, line: 1 }, `The hidden sheet "${name}". Unhide it to import it.`));
  }
  return readSheets(file, sheets, context, notes);
}

type CellReader = (cell: Element) => string;

/** A cell holds an index into the shared text, or a number that only its style shows to be a date. */
function cellReader(strings: Iterable<Element>, styles: Iterable<Element>, epoch: number): CellReader {
  const shared: string[] = [];
  for (const { name, text } of strings) if (name === "si") shared.push(text);
  const formats = new Map<string, string>();
  const isDate: boolean[] = [];
  for (const { name, parent, attributes } of styles) {
    const { numFmtId: id = "", formatCode = "" } = attributes;
    if (name === "numFmt") formats.set(id, formatCode.replace(/"[^"]*"|\[[^\]]*\]|\\./g, ""));
    if (parent?.name === "cellXfs") isDate.push(DATE_FORMATS.test(id) || /yy|dd|\bd\b/i.test(formats.get(id) ?? ""));
  }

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

/** Only filled cells are kept, so a stray one far from the others costs nothing. */
function readWorksheet(read: ReadPart, path: string, readCell: CellReader, countRow: (cells: number) => void) {
  const addresses = new Map(readRelationships(read, path).map(({ id, target }) => [id, target]));
  const rows = new Map<number, Required<GridRow>>();
  const hiddenRows: string[] = [];
  const hiddenColumns: [number, number][] = [];
  let [row, column] = [{ line: 0, cells: [] as string[], links: [] as string[] }, 0];

  for (const element of read(path)) {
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
      if (filled > 0) countRow(filled);
      if (filled > 0 && isHidden) hiddenRows.push(String(line));
      else if (filled > 0) rows.set(line, { ...row, line });
      [row, column] = [{ line, cells: [], links: [] }, 0];
    } else if (name === "col" && isHidden) hiddenColumns.push([Number(attributes.min) - 1, Number(attributes.max) - 1]);
    else if (name === "hyperlink") {
      const address = addresses.get(attributes.id);
      const linked = rows.get(Number(/\d+/.exec(attributes.ref ?? "")));
      if (linked && address?.startsWith("http")) linked.links[columnOf(attributes.ref) ?? 0] = address;
    }
  }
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
