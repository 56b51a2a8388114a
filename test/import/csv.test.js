import { expect, test } from "vitest";
import { importing, refusalOf } from "../support/importing.js";

test("a Jira export keeps its keys, dates, resolutions and every comment", async () => {
  const { records } = await importing({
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

test("a GitLab export has numbers for ids and markdown for descriptions", async () => {
  const csv =
    'Title,Description,Issue ID,URL,State,Created At (UTC),Labels\nSlow,**Very**,12,https://example.test/12,Closed,2025-01-02 10:00:00,"a,b"\n';
  expect((await importing({ "issues.csv": csv }, { prefix: "GL" })).records["GL-12"]).toMatchObject({
    body: "**Very**",
    status: "fixed",
    opened: "2025-01-02",
    tags: ["a", "b"],
  });
});

test.each([
  ["a.csv", "\uFEFFsep=;\nAudit, final;;;\n;;;\nID;TITLE;File;Line\n;;;\n\nQ-1;Drops a, b;src/a.ts;12\n"],
  ["b.csv", '```csv\nID,Title,File,Line\nQ-1,"Drops a, b",src/a.ts,12\n```\n'],
  ["a.tsv", "ID\tTitle\tFile\tLine\nQ-1\tDrops a, b\tsrc/a.ts\t12\n"],
  ["a.txt", ' ID , Title , File , Line \rQ-1,"Drops a, b",src/a.ts,12'],
])("%s gives the same record, however it was saved", async (name, text) => {
  expect(Object.values((await importing({ [name]: text })).records)).toMatchObject([
    { id: "Q-1", title: "Drops a, b", evidence: [{ text: "src/a.ts:12" }] },
  ]);
});

test("an ambiguous date stops the import, unless another date or --date-order settles it", async () => {
  const csv = "ID,Title,Date\nQ-1,One,01/02/2026\n";
  expect(await refusalOf({ "a.csv": csv })).toMatch(/^2: The date "01\/02\/2026" is ambiguous.*--date-order/);
  expect((await importing({ "a.csv": csv }, { dateOrder: "month-first" })).records["Q-1"].opened).toBe("2026-01-02");
  expect((await importing({ "a.csv": `${csv}Q-2,Two,25/02/2026\n` })).records["Q-1"].opened).toBe("2026-02-01");
});

test.each([
  ['ID,Title\nQ-1,"One\nmore"\nQ-2,"Two\n', "4: A quote opens in this row and never closes."],
  ["ID,Title\nQ-1,One, more\n", "2: This row has 3 cells, and the header has 2."],
  [Buffer.from("ID,Title\nQ-1,Café\n", "latin1"), "2: This file is not UTF-8 text."],
  ["Teil,Befund\nPumpe,Es hängt immer\n", "pass --map Befund=description"],
])("a sheet that can't be read says where and why", async (text, message) => {
  expect(await refusalOf({ "a.csv": text })).toContain(message);
});

test("--map and --type settle what is not recognised", async () => {
  const sheet = { "a.csv": "Nr,Beschluss\n4,Wir nehmen Postgres\n" };
  expect((await importing(sheet, { map: { beschluss: "title" }, type: "decision" })).records["ADR-4"].title).toBe(
    "Wir nehmen Postgres",
  );
  expect(await refusalOf(sheet, { map: { Beschlus: "title" } })).toContain(
    'which no table has. Did you mean "Beschluss"?',
  );
});

test("GitLab's newer export is numbered by IID, which is the number that people see", async () => {
  const csv = "ID,IID,Title,Description,URL,State\n158000123,12,Slow,**Very**,https://example.test/12,Open\n";
  expect((await importing({ "a.csv": csv })).records["F-12"]).toMatchObject({
    body: "**Very**",
    extra: { ID: "158000123" },
  });
});

test("Jira's links, status categories and code blocks are read, and an unused field yields to a used one", async () => {
  const { records } = await importing({
    "jira.csv": [
      "Issue key,Summary,Status,Status Category,Resolution,Priority,Custom field (Severity),Description,Inward issue link (Blocks),Outward issue link (Duplicate)",
      'W-1,One,Live,Done,,High,,"h2. Steps\nRun it\n{code:java}\n  go(a_b);\n{code}",,',
      "W-2,Two,With QA,In Progress,,Low,,,W-1,W-4",
      "W-3,Three,Closed,Done,Duplicate,Low,,,OPS-9,W-1",
      "W-4,Four,Resolved,Done,Incomplete,Low,,,,",
    ].join("\n"),
  });
  expect(Object.values(records)).toMatchObject([
    {
      severity: "High",
      status: "open",
      extra: { "Original status": "Live" },
      body: "## Steps\n\nRun it\n\n```java\n  go(a_b);\n```",
    },
    { status: "open", blockedBy: ["W-1"], related: ["W-4"], extra: { "Original status": "With QA" } },
    { status: "withdrawn", duplicateOf: "W-1", extra: { "Inward issue link (Blocks)": "OPS-9" } },
    { status: "open", resolution: "Incomplete", extra: { "Original status": "Resolved" } },
  ]);
});

test("numbers that a spreadsheet has reformatted are read, kept or reported", async () => {
  const { records, notes } = await importing({
    "a.csv":
      "ID;Title;Created;File;Line\nQ-1;A;46024;a/b.ts;12.0\nQ-2;B;46025;a/b.ts;1.4E3\nQ-3;C;46026;a/b.ts;1,400\n",
  });
  expect(records["Q-1"].evidence[0].text).toBe("a/b.ts:12");
  expect(records["Q-2"]).toMatchObject({ evidence: [{ text: "a/b.ts" }], extra: { Line: "1.4E3", Created: "46025" } });
  expect(notes).toEqual([
    '1: "Created" was kept in extra, since "46024" and the others are not written as days.',
    '3: "1.4E3" is no line number, so it was kept in extra as "Line".',
    expect.stringContaining('4: "1,400" was read as two lines.'),
  ]);
});

test("a stray quote that would swallow rows stops the import at its line", async () => {
  const csv = 'ID,Title,Status\nQ-1,"Slow start,open\nQ-2,Pool leaks,open\nQ-3,"Retry drops jobs",open\n';
  expect(await refusalOf({ "a.csv": csv })).toMatch(/^2: A quote opens in this row, and runs on/);
});

test("Jira's wiki markup becomes markdown, and an outward link blocks the other issue", async () => {
  const wiki = "See [the *runbook*|https://example.test/a_b_c] and {{a_b}}.\n# One\n# Two";
  const csv = `Issue key,Summary,Description,Outward issue link (Blocks)\nW-1,One,"${wiki}",W-2\nW-2,Two,,\n`;
  const { records } = await importing({ "jira.csv": csv });
  expect(records["W-1"].body).toBe("See [the **runbook**](https://example.test/a_b_c) and `a_b`.\n\n1. One\n1. Two");
  expect(records["W-2"].blockedBy).toEqual(["W-1"]);
});
