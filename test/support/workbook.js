import { strToU8, zipSync } from "fflate";

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** A row's XML. A cell is its text, or else its own XML. */
export function row(number, cells, attributes = "") {
  const cellAt = (cell, index) =>
    cell.startsWith("<")
      ? cell
      : `<c r="${String.fromCharCode(65 + index)}${number}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  return `<row r="${number}" ${attributes}>${cells.map(cellAt).join("")}</row>`;
}

/** Each is `[id, type, target]`. */
export function relationships(entries) {
  const elements = entries.map(
    ([id, type, target]) => `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships>${elements.join("")}</Relationships>`;
}

/** The bytes of an .xlsx file. A sheet's `before` and `after` are XML around its rows, and `parts` are more files. */
export function workbook(sheets, parts = {}) {
  const listed = sheets.map(({ name = "Findings", state = "visible" }, n) => {
    return `<sheet name="${name}" state="${state}" sheetId="${n + 1}" r:id="r${n}"/>`;
  });
  const files = {
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONSHIPS}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ...sheets.map(({ kind = "worksheet" }, n) => [`r${n}`, kind, `${kind}s/sheet${n}.xml`]),
      ...["styles", "sharedStrings"]
        .filter((name) => parts[`xl/${name}.xml`])
        .map((name) => [name, name, `${name}.xml`]),
    ]),
    ...parts,
  };
  for (const [n, { kind = "worksheet", rows = [], before = "", after = "" }] of sheets.entries()) {
    const data = kind === "worksheet" ? `<sheetData>${rows.join("")}</sheetData>` : "";
    files[`xl/${kind}s/sheet${n}.xml`] =
      `<${kind} xmlns="${MAIN}" xmlns:r="${RELATIONSHIPS}">${before}${data}${after}</${kind}>`;
  }
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])));
}
