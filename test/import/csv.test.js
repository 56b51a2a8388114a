import { expect, test } from "vitest";
import { importing, refusalOf } from "../support/importing.js";

test("a Jira export keeps its keys, dates, resolutions and every comment", () => {
  const { records } = importing({
    "jira.csv": [
      "Summary,Issue key,Issue id,Status,Resolution,Priority,Assignee,Created,Labels,Labels,Description,Comment,Comment",
      'Login hangs,WEB-7,10007,Closed,Won\'t Do,Highest,ops,22/Sep/25 9:26 AM,auth,ui,"Calls __init__\nthen ""waits""",First,Second',
      "Typo,WEB-8,10008,In Progress,Unresolved,Low,,01/Oct/25 1:00 PM,,,,,",
    ].join("\r\n"),
  });
  expect(records["WEB-7"]).toMatchObject({
    title: "Login hangs",
    severity: "Highest",
    status: "withdrawn",
    resolution: "Closed — Won't Do",
    owner: "ops",
    opened: "2025-09-22",
    tags: ["auth", "ui"],
    extra: { "Issue id": "10007" },
    body: 'Calls \\_\\_init\\_\\_  \nthen "waits"\n\n## Comment\n\nFirst\n\nSecond',
  });
  expect(records["WEB-8"]).toMatchObject({ status: "open", extra: { "Original status": "In Progress" } });
});

test("a GitLab export has numbers for ids and markdown for descriptions", () => {
  const csv =
    'Title,Description,Issue ID,URL,State,Created At (UTC),Labels\nSlow,**Very**,12,https://example.test/12,Closed,2025-01-02 10:00:00,"a,b"\n';
  expect(importing({ "issues.csv": csv }, { prefix: "GL" }).records["GL-12"]).toMatchObject({
    body: "**Very**",
    status: "fixed",
    opened: "2025-01-02",
    tags: ["a", "b"],
  });
});

test.each([
  ["a.csv", "\uFEFFsep=;\nAudit, final;;;\n;;;\nID;TITLE;File;Line\n;;;\n\nQ-1;Drops a, b;src/a.ts;12\n"],
  ["a.tsv", "ID\tTitle\tFile\tLine\nQ-1\tDrops a, b\tsrc/a.ts\t12\n"],
  ["a.txt", ' ID , Title , File , Line \rQ-1,"Drops a, b",src/a.ts,12'],
])("%s gives the same record, however it was saved", (name, text) => {
  expect(Object.values(importing({ [name]: text }).records)).toMatchObject([
    { id: "Q-1", title: "Drops a, b", evidence: [{ text: "src/a.ts:12" }] },
  ]);
});

test("an ambiguous date stops the import, unless another date or --date-order settles it", () => {
  const csv = "ID,Title,Date\nQ-1,One,01/02/2026\n";
  expect(refusalOf({ "a.csv": csv })).toMatch(/^2: The date "01\/02\/2026" is ambiguous.*--date-order/);
  expect(importing({ "a.csv": csv }, { dateOrder: "month-first" }).records["Q-1"].opened).toBe("2026-01-02");
  expect(importing({ "a.csv": `${csv}Q-2,Two,25/02/2026\n` }).records["Q-1"].opened).toBe("2026-02-01");
});

test.each([
  ['ID,Title\nQ-1,"One\nmore"\nQ-2,"Two\n', "4: A quote opens in this row and never closes."],
  ["ID,Title\nQ-1,One, more\n", "2: This row has 3 cells, and the header has 2."],
  [Buffer.from("ID,Title\nQ-1,Café\n", "latin1"), "1: This file is not UTF-8 text."],
  ["Nr,Befund\nQ-1,Es hängt immer\n", 'pass --map "Befund=description"'],
])("a sheet that can't be read says where and why", (text, message) => {
  expect(refusalOf({ "a.csv": text })).toContain(message);
});

test("--map and --type settle what is not recognised", () => {
  const sheet = { "a.csv": "Nr,Beschluss\n4,Wir nehmen Postgres\n" };
  expect(importing(sheet, { map: { beschluss: "title" }, type: "decision" }).records["ADR-4"].title).toBe(
    "Wir nehmen Postgres",
  );
  expect(refusalOf(sheet, { map: { Beschlus: "title" } })).toContain('which no table has. Did you mean "Beschluss"?');
});
