import { expect, test } from "vitest";
import { importing, refusalOf, summarise } from "../support/importing.js";
import { relationships, row, workbook } from "../support/workbook.js";

const HEADER = row(1, ["ID", "Title", "Status", "Created", "Description"]);
const LEAK = row(2, ["Q-1", "The pool leaks", "Open"]);
const stray = (at) => `<row r="${at.replace(/\D+/, "")}"><c r="${at}" t="inlineStr"><is><t>x</t></is></c></row>`;

test.each([
  ["a chart on its own tab", [{ name: "Chart", kind: "chartsheet" }, { rows: [HEADER, LEAK] }]],
  ["a dialog", [{ rows: [HEADER, LEAK] }, { name: "Dialog", kind: "dialogsheet" }]],
  ["an empty sheet", [{ name: "Sheet1" }, { rows: [HEADER, LEAK] }]],
  [
    "a formula that was never worked out",
    [{ rows: [HEADER, row(2, ["Q-1", "The pool leaks", '<c r="C2" t="str"><f>A1</f></c>'])] }],
  ],
  ["a stray cell in the last column", [{ rows: [HEADER, LEAK, stray("XFD9")] }]],
  ["a stray cell in the last corner", [{ rows: [HEADER, LEAK, stray("XFD1048576")] }]],
])("a workbook with %s gives its findings", async (_, sheets) => {
  expect(summarise(await importing({ "a.xlsx": workbook(sheets) }), "title")).toEqual(["Q-1 The pool leaks"]);
});

test("shared text, rich text, dates and cells with no address are read", async () => {
  const parts = {
    "xl/sharedStrings.xml":
      '<sst><si><r><t xml:space="preserve">The pool </t></r><r><t>leaks</t></r><rPh><t>reading</t></rPh></si><si><t>One_x000D_\ntwo</t></si></sst>',
    "xl/styles.xml":
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d\\-mmm\\-yy;@"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>',
  };
  const cells = '<c s="0"><v>7</v></c><c t="s"><v>0</v></c><c/><c s="1"><v>46024.5</v></c><c t="s"><v>1</v></c>';
  const { records } = await importing({ "a.xlsx": workbook([{ rows: [HEADER, `<row>${cells}</row>`] }], parts) });
  expect(records["F-7"]).toMatchObject({ title: "The pool leaks", opened: "2026-01-02", body: "One  \ntwo" });
});

test("a cell's hyperlink is kept, and does not get into its id or title", async () => {
  const formula = '<c r="E2" t="str"><f>HYPERLINK("https://example.test/log","The log")</f><v>The log</v></c>';
  const sheet = {
    rows: [HEADER, row(2, ["Q-1", "The pool leaks", "Open", "", formula])],
    after: '<hyperlinks><hyperlink ref="A2" r:id="h"/><hyperlink ref="B2" location="Other!A1"/></hyperlinks>',
  };
  const parts = {
    "xl/worksheets/_rels/sheet0.xml.rels": relationships([["h", "hyperlink", "https://example.test/Q-1"]]),
  };
  expect((await importing({ "a.xlsx": workbook([sheet], parts) })).records["Q-1"]).toMatchObject({
    title: "The pool leaks",
    body: "The log (https://example.test/log)",
    extra: { "ID link": "https://example.test/Q-1" },
  });
});

test("a workbook with too many rows is refused by name", async () => {
  const rows = [HEADER, "<row><c><v>1</v></c></row>".repeat(20_001)];
  expect(await refusalOf({ "a.xlsx": workbook([{ rows }]) })).toContain("more than 20,000 rows");
});

test("a folder is read while Excel has its workbook open", async () => {
  const files = { "audit/a.xlsx": workbook([{ rows: [HEADER, LEAK] }]), "audit/~$a.xlsx": "lock" };
  expect((await importing(files)).created).toEqual(["Q-1"]);
});
