import { expect, test } from "vitest";
import { importing } from "../support/importing.js";
import { project } from "../support/project.js";
import { row, workbook } from "../support/workbook.js";

const written = ({ repository }) => Object.values(repository.snapshot("findings")).join("\n");
const marked = (label, value) => ({ "a.csv": `ID,Title,${label}\nQ-1,The pool leaks,\nQ-2,A secret,${value}\n` });

test.each([
  ["Security Level", "Security team"],
  ["Confidential", "1"],
  ["Confidential", "Ja"],
  ["Confidential", "no, until Friday"],
  ["Private", "x"],
  ["Confidentiality level", "High"],
  ["Visibility", "Internal"],
  ["Classification", "Strictly confidential"],
  ["View Status", "private"],
  ["Public", "No"],
  ["Internal only", "yes"],
  ["TLP", "TLP:AMBER"],
  ["Labels", "bug, confidential"],
  ["Custom field (Confidentiality)", "High"],
])("a row whose %s is %j is left out", async (label, value) => {
  const result = await importing(marked(label, `"${value}"`));
  expect(result.created).toEqual(["Q-1"]);
  expect(written(result)).not.toContain("secret");
});

test.each([
  ["Confidential", "FALSE"],
  ["Security Level", "None"],
  ["Visibility", "High"],
  ["Classification", "Internal error"],
  ["Classification", "Client software"],
  ["Public", "Yes"],
  ["Labels", "confidential computing"],
  ["Confidentiality,Integrity", "High,Low"],
])("a row whose %s is %j comes in", async (label, value) => {
  expect((await importing(marked(label, value))).created).toEqual(["Q-1", "Q-2"]);
});

const adr = (mark, title) => `---\nstatus: accepted\n${mark}\n---\n# ${title}\n\n## Decision\nSo.\n`;
const fromApi = (key, summary, security) => ({ key, fields: { summary, status: { name: "Open" }, security } });

test.each([
  ["an ADR", { "1-a.md": adr("private: false", "Seen"), "2-b.md": adr("confidential: true", "A secret") }],
  ["an ADR's visibility", { "1-a.md": adr("", "Seen"), "2-b.md": adr("visibility: internal", "A secret") }],
  ["a section", { "a.md": "## Q-1: Seen\n**Status:** Open\n## Q-2: A secret\n**Visibility:** Private\n" }],
  ...[
    "Confidential: yes",
    "- **Visibility:** Internal",
    "| Status | Date | Private |\n|-|-|-|\n| Accepted | | x |",
  ].map((mark) => [`an ADR's line ${mark}`, { "1-a.md": adr("", "Seen"), "2-b.md": adr("", `A secret\n\n${mark}`) }]),
  ["an ADR's section", { "1-a.md": adr("", "Seen"), "2-b.md": adr("", "A secret\n## Classification\nRestricted") }],
  ...[
    { visibility: "private" },
    { isConfidential: true },
    { public: false },
    { confidential: false, private: true },
    { security: { name: "L2" } },
  ].map((mark) => [
    `a tracker's ${JSON.stringify(mark)}`,
    {
      "a.json": JSON.stringify([
        { number: 1, title: "Seen", public: true },
        { number: 2, title: "A secret", ...mark },
      ]),
    },
  ]),
  [
    "Jira's API",
    {
      "a.json": JSON.stringify({ issues: [fromApi("W-1", "Seen", null), fromApi("W-2", "A secret", { name: "L2" })] }),
    },
  ],
])("what %s marks as confidential is left out", async (_, files) => {
  const result = await importing(files);
  expect(written(result)).toContain("title: Seen");
  expect(written(result)).not.toContain("secret");
});

const jira = (labels, cells) => `Issue key,Summary,${labels}\nW-1,The pool leaks,${cells}\n`;
const comment = (text) => `22/Sep/25 9:26 AM;ops;${text}`;

test.each([
  ["marked in Jira's CSV", "a.csv", jira("Comment,Comment", `${comment("A secret;true")},${comment("Seen;false")}`)],
  [
    "in a service project, whose CSV has no marks",
    "a.csv",
    jira("Project type,Description,Comment", `service_desk,Seen,${comment("A secret")}`),
  ],
  ["marked, with spaces around", "a.csv", jira("Comment,Comment", `${comment("A secret;true ")}, ${comment("Seen")}`)],
  ["in a column of their own", "a.csv", "ID,Title,Notes,Internal notes\nQ-1,The pool leaks,Seen,A secret\n"],
  [
    "in a markdown table",
    "a.md",
    "| ID | Title | Notes | Internal notes |\n|-|-|-|-|\n| Q-1 | The pool leaks | Seen | A secret |\n",
  ],
  ...[{ internal: true }, { confidential: true }, { jsdPublic: false }, { visibility: { type: "role" } }].map(
    (mark) => [
      `with ${JSON.stringify(mark)}`,
      "a.json",
      JSON.stringify([
        { iid: 1, title: "The pool leaks", comments: [{ body: "Seen" }, { body: "A secret", ...mark }] },
      ]),
    ],
  ),
])("internal comments %s are named and left out, unless they are asked for", async (_, name, text) => {
  const result = await importing({ [name]: text });
  expect(written(result)).toContain("Seen");
  expect(written(result)).not.toContain("secret");
  expect(result.notes).toContainEqual(expect.stringMatching(/internal.*--include-confidential/));
  expect(written(await importing({ [name]: text }, { includeConfidential: true }))).toContain("A secret");
});

const HEADER = row(1, ["ID", "Title", "Status", "Notes"]);
const LEAK = row(2, ["Q-1", "The pool leaks", "Open"]);
const SECRET = ["Q-2", "A secret", "Open"];
const NOTED = [HEADER, row(2, ["Q-1", "The pool leaks", "Open", "A secret"])];

test.each([
  [
    'hidden sheet "Embargo"',
    [{ rows: [HEADER, LEAK] }, { name: "Embargo", state: "veryHidden", rows: [HEADER, row(2, SECRET)] }],
  ],
  ['Hidden rows of "Findings": 3', [{ rows: [HEADER, LEAK, row(3, SECRET, 'hidden="true"')] }]],
  ['Hidden rows of "Findings": 4', [{ rows: [HEADER, LEAK, row(4, SECRET, 'ht="0" customHeight="1"')] }]],
  ['hidden column "Notes"', [{ rows: NOTED, before: '<cols><col min="4" max="16384" hidden="1"/></cols>' }]],
  ['hidden column "Notes"', [{ rows: NOTED, before: '<cols><col min="4" max="4" width="0"/></cols>' }]],
])("what a workbook hides is left out and named: %s", async (words, sheets) => {
  const result = await importing({ "a.xlsx": workbook(sheets) });
  expect(result.created).toEqual(["Q-1"]);
  expect(written(result)).not.toContain("secret");
  expect(result.notes).toEqual([expect.stringContaining(words)]);
});

test("a hidden column still makes its row confidential", async () => {
  const rows = [row(1, ["ID", "Title", "Status", "Confidential"]), LEAK, row(3, [...SECRET, "Yes"])];
  const before = '<cols><col min="4" max="4" hidden="1"/></cols>';
  expect((await importing({ "a.xlsx": workbook([{ rows, before }]) })).created).toEqual(["Q-1"]);
});

test.each([
  ["with --update", "ID,Title,Security Level\nF-1,The pool leaks,\nF-2,A secret,", "a.csv", ["--update"]],
  ["without it", "ID,Title,Security Level\nF-1,The pool leaks,\nF-2,A secret,", "a.csv", []],
  ["with no id, under a new name", "Title,Status,Confidential\nThe pool leaks,Open,\nA secret,Open,", "b.csv", []],
])("an issue that has turned confidential fails the import until its file is gone, %s", async (_, csv, name, flags) => {
  const repository = project({ "a.csv": csv });
  await repository.run("import", "a.csv");
  repository.write({ "a.csv": null }).write({ [name]: `${csv}Staff\n` });
  const { status, stdout } = await repository.run("import", name, ...flags);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^findings\/F\/F-2\.md still holds F-2/);

  repository.write({ "findings/F/F-2.md": null });
  expect((await repository.run("import", name, ...flags)).status).toBe(0);
  expect(written({ repository })).not.toContain("secret");
});

test.each(["a.csv", "b.csv"])(
  "once %s makes an issue confidential, no older copy keeps it or brings it back",
  async (name) => {
    const sheet = "ID,Title,Confidential\nQ-1,The pool leaks,\nQ-2,A secret,";
    const first = await importing({ "a.csv": sheet });
    first.repository.write({ "findings/Q/Q-2.md": null });
    await first.again({ [name]: `${sheet}Yes` });
    expect(written(await first.again({ "a.csv": sheet }))).not.toContain("secret");
  },
);
