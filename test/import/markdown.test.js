import { expect, test } from "vitest";
import { readEvidenceCell } from "../../src/import/tables/words/evidence.ts";
import { deriveTitle } from "../../src/import/tables/words/title.ts";
import { importing, refusalOf, table } from "../support/importing.js";

const document = (...blocks) => ({ "audit.md": blocks.join("\n") });
const scaleOf = ({ catalogue }) => catalogue.config.severities.map(({ name }) => name);

test("columns are known in any order and case, and unknown ones are kept", async () => {
  const { records } = await importing(
    document(
      table(
        "EFFORT | description | **Id** | Fix | file:line",
        "S | It *drops* it. Twice. | **[Q1](q.md)** | Keep it | `a/b.ts:3-4,9`",
      ),
    ),
  );
  expect(records.Q1).toMatchObject({
    title: "It drops it",
    severity: "unrated",
    verification: "unverified",
    status: "open",
    imported: true,
    extra: { EFFORT: "S", Link: "q.md" },
    body: "It *drops* it. Twice.\n\n## Fix\n\nKeep it",
  });
  expect(records.Q1.evidence[0].citations.map(({ start }) => start)).toEqual([3, 9]);
});

test.each([
  [
    ["Low", "🔴 Critical", "**HIGH**", "high"],
    ["Critical", "HIGH", "Low"],
  ],
  [
    ["P2", "P0 - blocker", "P10"],
    ["P0", "P2", "P10"],
  ],
  [
    ["🟢", "🔴", "🟡"],
    ["🔴", "🟡", "🟢"],
  ],
  [
    ["s3", "S1", "—"],
    ["S1", "S2", "S3"],
  ],
])("the severities %j become the scale %j", async (cells, scale) => {
  const rows = cells.map((cell, index) => `Q-${index} | ${cell} | It fails`);
  expect(scaleOf(await importing(document(table("ID | Severity | Title", ...rows))))).toEqual(scale);
});

test("a new severity joins an existing scale at its rank, and the file's comments stay", async () => {
  const config = "# Ours\nseverities:\n  High: Bad. # really\n  Low: Mild.\n";
  const result = await importing(
    document(table("ID | Sev | Title", "Q-1 | Medium | It fails")),
    {},
    { "findings/catalogue.yaml": config },
  );
  expect(scaleOf(result)).toEqual(["High", "Medium", "Low"]);
  expect(result.repository.read("findings/catalogue.yaml")).toContain("# Ours\nseverities:\n  High: Bad. # really\n");
  expect(result.described).toEqual(["catalogue.yaml gains severities Medium."]);
});

test.each([
  ["✅ Done (PR #1)", { status: "fixed", resolution: "Done (PR #1)", fixedIn: ["#1"] }],
  ["**RESOLVED**", { status: "fixed", resolution: "RESOLVED" }],
  ["✅ Fixed", { status: "fixed", resolution: 'Marked "✅ Fixed" in audit.md.' }],
  ["fixed (3 cells)", { status: "fixed", resolution: "3 cells" }],
  ["Won’t do", { status: "withdrawn", resolution: "Won’t do" }],
  ["Closed (duplicate of Q-1)", { status: "withdrawn", duplicateOf: "Q-1" }],
  ["withdrawn — Duplicate of Q-1: same cause", { duplicateOf: "Q-1", resolution: "Duplicate of Q-1: same cause" }],
  ["Not fixed", { status: "open", extra: { "Original status": "Not fixed" } }],
  ["Fixed (partially)", { status: "open", extra: { "Original status": "Fixed (partially)" } }],
  ["~~Open~~ Fixed", { status: "fixed", resolution: "~~Open~~ Fixed" }],
  ["Fixed → Reopened", { status: "open", extra: { "Original status": "Fixed → Reopened" } }],
  ["Fixed → see Q-1", { status: "fixed", resolution: "Fixed → see Q-1" }],
  ["WONT_FIX", { status: "withdrawn", resolution: "WONT_FIX" }],
  ["[x] Added a retry", { status: "open", extra: { "Original status": "[x] Added a retry" } }],
  ["✅ Confirmed", { status: "open", extra: { "Original status": "✅ Confirmed" } }],
  ["2026-01-02 fixed", { status: "fixed", resolution: "2026-01-02 fixed" }],
  ["Closed - not fixed", { status: "open", extra: { "Original status": "Closed - not fixed" } }],
  ["Ｆixed.", { status: "fixed" }],
  ["With vendor", { status: "open", extra: { "Original status": "With vendor" } }],
])("the status %s is read with its words kept", async (cell, fields) => {
  const { records } = await importing(
    document(table("ID | Title | Status", "Q-1 | One | Open", `Q-2 | Two | ${cell}`)),
  );
  expect(records["Q-2"]).toMatchObject(fields);
});

test("headings give severity and status, unless they name two or only look like one", async () => {
  const under = (heading, id) => `${heading}\n\n${table("ID | Title", `${id} | It fails`)}`;
  const { records } = await importing(
    document(
      "# Critical path audit",
      under("## Resolved\n### High", "Q-1"),
      under("## Medium / Low", "Q-2"),
      under("## High-level design", "Q-3"),
    ),
  );
  expect(Object.values(records).map(({ severity, status }) => `${severity} ${status}`)).toEqual([
    "High fixed",
    "unrated open",
    "unrated open",
  ]);
});

test("bare pipes stay in the cell that they were typed in", async () => {
  const { records } = await importing(
    document(
      table(
        "ID | Finding | Evidence | Status",
        "Q-1 | Uses `a || b` | a/b.ts:1 | open",
        "Q-2 | Either | or | a/b.ts:2 | open",
        "Q-3 | Counts x\\|y | a/b.ts:3 gave 2 failed | 5 passed | open",
      ),
    ),
  );
  expect(Object.values(records).map(({ body, evidence }) => [body, evidence[0].text])).toEqual([
    ["Uses `a || b`", "a/b.ts:1"],
    ["Either | or", "a/b.ts:2"],
    ["Counts x|y", "a/b.ts:3 gave 2 failed | 5 passed"],
  ]);
});

test("copied text keeps its legend and areas, and its cells show as typed", async () => {
  const text = `Queue review\nLegend\nPaths are relative to libs/. S1 = data is lost; TTL = time to live.\nRetries\n${table("ID | Sev | Finding | Evidence", "QU-1 | S1 | __init__ drops a.* and <x> | runtime-go/a.go:4")}`;
  const { records, catalogue } = await importing({ "review.txt": text });
  expect(records["QU-1"]).toMatchObject({
    title: "__init__ drops a.* and <x>",
    body: String.raw`\_\_init\_\_ drops a.\* and \<x>`,
    runtimes: ["go"],
  });
  expect(catalogue.config).toMatchObject({
    title: "Queue review",
    areas: { QU: "Retries" },
    severities: [{ name: "S1", meaning: "Data is lost." }],
    glossary: { TTL: "Time to live." },
    repositories: { code: { root: "libs" } },
  });
  expect(catalogue.introduction).toContain("## Legend");
});

test("a log with no header and a cell a line becomes decisions with their relations", async () => {
  const row = (id, text) => `| ${id} |\n2026-01-05 |\n${text} |\nIt is simpler. |\n`;
  const { records } = await importing({
    "log.txt":
      row("D-1", "(Replaced by D-3.) Poll hourly.") +
      row("D-2", "Keep logs.") +
      row("D-3", "Push; this replaces the timing rules of D-1 and D-2."),
  });
  expect(records["D-1"]).toMatchObject({ title: "Poll hourly", status: "superseded", date: "2026-01-05" });
  expect(records["D-2"]).toMatchObject({
    status: "accepted",
    body: "## Decision\n\nKeep logs.\n\n## Rationale\n\nIt is simpler.",
  });
  expect(records["D-3"]).toMatchObject({ supersedes: ["D-1"], amends: ["D-2"] });
});

test("what is not imported is reported with its line", async () => {
  const { created, notes } = await importing(
    document(
      "# Audit",
      table("ID | Title", "Q-1 | One", " | ", "../../up-1 | Two"),
      "## Q-9 Late find\nWords.",
      "## Team",
      table("Person | Role", "A | Lead"),
      "```",
      table("ID | Title", "Q-5 | Example"),
      "```",
    ),
  );
  expect(created).toEqual(["Q-1", "Q-9", "F-1"]);
  expect(notes.map((note) => note.slice(0, 34))).toEqual([
    "11: A table with the columns Perso",
    '15: The prose under "Team".',
  ]);
});

test("a second table with other columns adds to the same records", async () => {
  const { records } = await importing(
    document(table("ID | Title | Sev", "Q-1 | One | S1"), table("ID | Description | Owner", "Q-1 | More. | ops")),
  );
  expect(records["Q-1"]).toMatchObject({ title: "One", severity: "S1", body: "More.", owner: "ops" });
});

test("rows with no ids are numbered, and keep their numbers when a row is put before them", async () => {
  const first = await importing(document(table("Severity | Issue", "High | One fails", "Low | Two fails")));
  const { records, created } = await first.again(
    document(table("Severity | Issue", "Low | Zero fails", "High | One fails", "Low | Two fails")),
  );
  expect(created).toEqual(["F-3"]);
  expect(Object.values(records).map(({ title }) => title)).toEqual(["One fails", "Two fails", "Zero fails"]);
});

test("an id used twice stops the import and names both lines", async () => {
  expect(await refusalOf(document(table("ID | Title", "Q-1 | One", "q-1 | Two")))).toMatch(
    /^4: q-1 is also the id at .*audit.md:3\./,
  );
});

test("evidence splits outside brackets, and a clause that runs on stays with its item", () => {
  const cell =
    "a/b.ts:1 (x; y), :5; also :9; live: it hung; later c/d.ts:2 passed; e/f.ts:3 (pre-fix, main 1a2b3c4d); severity S2: bounded; consumer lib/g.ts:7; related: Q-1 (not Q-3); Q-2";
  expect(readEvidenceCell(cell)).toEqual({
    items: [
      { kind: "source", text: "a/b.ts:1 (x; y), :5" },
      { kind: "source", text: "also :9", path: "a/b.ts" },
      { kind: "live", text: "it hung; later c/d.ts:2 passed" },
      { kind: "source", text: "e/f.ts:3 (pre-fix, main 1a2b3c4d)", commit: "1a2b3c4d" },
      { kind: "severity", text: "S2: bounded" },
      { kind: "consumer", text: "lib/g.ts:7" },
      { kind: "related", text: "Q-1 (not Q-3); Q-2" },
    ],
    links: ["Q-1", "Q-2"].map((id) => ({ field: "related", id })),
  });
});

const onAndOn = (times) => "and on it goes ".repeat(times).trim();

test.each([
  ["It fails, e.g. in `a. b` (see. this). More.", "It fails, e.g. in `a. b` (see. this)"],
  ["Duplicate of Q-1. The pool leaks.", "The pool leaks"],
  [`The worker drops each deadline; ${onAndOn(9)}. More.`, `The worker drops each deadline; ${onAndOn(9)}`],
  [`Workers, and their hosts, drop it ${onAndOn(15)}. More.`, `Workers, and their hosts, drop it ${onAndOn(15)}`],
])("the title of %j is its whole first sentence", (description, title) => {
  expect(deriveTitle(description)).toEqual({ title, isCut: false });
});

test.each([
  [`The worker drops the deadline of each job; ${onAndOn(15)}`, "The worker drops the deadline of each job"],
  ["word ".repeat(80), `${"word ".repeat(40)}word…`],
  [`The banner says "${"retry, later; ".repeat(25)}" to all`, `The banner says "${"retry, later; ".repeat(25)}"…`],
])("the long sentence %j is cut after a clause if it has one, and never within a quotation", (description, title) => {
  expect(deriveTitle(description)).toEqual({ title, isCut: true });
});
