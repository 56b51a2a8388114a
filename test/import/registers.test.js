import { expect, test } from "vitest";
import { importing, refusalOf, table } from "../support/importing.js";

const document = (...blocks) => ({ "audit.md": blocks.join("\n") });
const standings = ({ records }) =>
  Object.values(records).map(({ id, severity, status }) => `${id} ${severity} ${status}`);

test("a column is known behind a qualifier, unless it describes something else", async () => {
  const { records } = await importing(
    document(
      table(
        "ID | Parent summary | Problem Summary | Risk | Proposed minimal fix",
        "Q-1 | Epic | It leaks | High | Close it",
      ),
    ),
  );
  expect(records["Q-1"]).toMatchObject({
    title: "It leaks",
    severity: "High",
    body: "## Proposed minimal fix\n\nClose it",
    extra: { "Parent summary": "Epic" },
  });
});

test("rated rows with no known column of words take their prose, and say so", async () => {
  const { records, notes } = await importing(
    document(table("ID | Sev | Area | Seen", "Q-1 | P0 | Map | The map stays empty")),
  );
  expect(records["Q-1"]).toMatchObject({ title: "The map stays empty", extra: { Area: "Map" } });
  expect(notes).toEqual([expect.stringContaining('1: "Seen" was read as the description.')]);
});

test("a column that may be the severity or the status is offered, and not taken", async () => {
  const result = await importing(
    document(table("ID | Title | Effort | Impact | Stand", "Q-1 | One | Low | High | Done")),
  );
  expect(standings(result)).toEqual(["Q-1 unrated open"]);
  expect(result.questions.map(({ choices }) => choices[0].value)).toEqual(["Impact=severity", "Stand=status"]);
});

test("with no status column, an answer, a resolution or a mark on the id gives the status", async () => {
  const result = await importing(
    document(
      table("ID | Title | Fixed?", "Q-1 | One | Yes", "Q-2 | Two | No"),
      table("ID | Title | Resolution", "Q-3 | Three | Won't fix"),
      table("ID | Title", "Q-4 (fixed) | Four", "Q-5 (new) | Five", "~~Q-6~~ | Six"),
    ),
  );
  const { records, guesses } = result;
  expect(
    Object.values(records)
      .map(({ status }) => status)
      .join(" "),
  ).toBe("fixed open withdrawn fixed open open");
  expect(records["Q-3"].resolution).toBe("Won't fix");
  expect(records["Q-5"].extra["Original id"]).toBe("Q-5 (new)");
  expect(guesses).toEqual(["Q-6 unclear-status"]);
});

test("a label row heads the rows below it, and a summary only its own table", async () => {
  const result = await importing(
    document(
      "# Audit",
      table("ID | Title | Owner", "**Critical** |  | ", "Q-1 | One | ", "**P2** |  | ", "Q-2 | Two | "),
      "<details>\n<summary>Resolved</summary>\n",
      table("ID | Title", "Q-3 | Three"),
      "</details>\n",
      table("ID | Title", "Q-4 | Four").replace(/^\|/gm, "> |"),
    ),
  );
  expect(standings(result)).toEqual(["Q-1 Critical open", "Q-2 P2 open", "Q-3 unrated fixed", "Q-4 unrated open"]);
});

test("tallies, to-do lists and requirements beside a register are reported, and not imported", async () => {
  const files = document(
    "# Review",
    table("Severity | Count | Description", "High | 1 | Must be fixed"),
    `## High\n${table("# | Issue | File", "1 | It leaks | a.py:4")}`,
    `## Afterwards\n${table("# | Item | Owner", "1 | Meet | ops")}`,
  );
  const { created, notes, catalogue } = await importing(files);
  expect(created).toEqual(["F-1"]);
  expect(notes.map((note) => Number.parseInt(note, 10))).toEqual([12]);
  expect(catalogue.introduction).toContain("| High | 1 | Must be fixed |");

  const mixed = document(
    table("ID | Title | Status", "Q-1 | One | Open"),
    `## Requirements\n${table("ID | Title", "R-1 | Log in")}`,
  );
  expect((await importing(mixed)).created).toEqual(["Q-1"]);
  expect((await importing(mixed, { type: "finding" })).created).toEqual(["Q-1", "R-1"]);
});

test.each([
  ["## Decision log", "X-1"],
  ["## Architecture", "DEC-1"],
])("under %s, %s is a decision", async (heading, id) => {
  const { records } = await importing(document(heading, table("ID | Title | Status", `${id} | Use queues | Approved`)));
  expect(records[id]).toMatchObject({ type: "decision", status: "accepted" });
});

test("a row repeated in a later table is one record, unless its title differs", async () => {
  const twice = (title) =>
    document(table("ID | Title", "Q-1 | One"), `## Fixed\n${table("ID | Title", `Q-1 | ${title}`)}`);
  expect(standings(await importing(twice("One")))).toEqual(["Q-1 unrated fixed"]);
  expect(await refusalOf(twice("Other"))).toContain("Q-1 is also the id at");
});

test("a section headed by a row's id becomes its body, and gives its citations", async () => {
  const { records, notes } = await importing(
    document(
      "# Bugs",
      table("ID | Title", "Q-1 | The pool leaks", "Q-2 | Writers race"),
      "## 🔴 [Q-1] The pool leaks\nSee `src/pool.ts:12-20`.\n\n### Fix\nClose it.\n\n---",
      "## Q-2: Two at once\nBoth win.",
      "## Q-3 Late\nWords.",
    ),
  );
  expect(records["Q-1"]).toMatchObject({
    body: "See `src/pool.ts:12-20`.\n\n### Fix\nClose it.",
    evidence: [{ text: "src/pool.ts:12-20" }],
  });
  expect(records["Q-2"]).toMatchObject({ body: "Both win.", extra: { "Also titled": "Two at once" } });
  expect(records["Q-3"]).toMatchObject({ title: "Late", body: "Words." });
  expect(notes).toEqual([]);
});

test("a lone section that reuses an id for another subject is reported", async () => {
  const { records, notes } = await importing(
    document("# Bugs", table("ID | Title", "Q-1 | One", "Q-2 | Two", "Q-3 | Three"), "## Q-1 Colours clash\nWords."),
  );
  expect(records["Q-1"].body).toBe("");
  expect(notes).toEqual(['8: The section "Q-1 Colours clash": line 4 gives its id to another subject.']);
});

test("with no evidence column, the lines that the description cites are the evidence", async () => {
  const { records } = await importing(document(table("ID | Finding", "Q-1 | `web/a.js:25` skips lib/store.js.")));
  expect(records["Q-1"].evidence.map(({ text }) => text)).toEqual(["web/a.js:25"]);
});

test("a heading that rates its findings names no area", async () => {
  const { catalogue } = await importing(
    document(
      "# Audit",
      `## High findings\n${table("ID | Title", "H-1 | One")}`,
      `## Storage\n${table("ID | Title", "S-1 | Two")}`,
    ),
  );
  expect(catalogue.config.areas).toEqual({ S: "Storage" });
});

test("with no id column, ids that open the rows' words are kept, unless they are only names", async () => {
  const titles = async (...cells) =>
    Object.values(
      (await importing(document(table("Finding | Severity", ...cells.map((cell) => `${cell} | Low`))))).records,
    ).map(({ id, title }) => `${id} ${title}`);
  expect(await titles("W4: No runbook", "**[W5] No alert**", "**H-1** — No test")).toEqual([
    "H-1 No test",
    "W4 No runbook",
    "W5 No alert",
  ]);
  expect(await titles("UTF-8 is cut", "S3 is slow")).toEqual(["F-1 UTF-8 is cut", "F-2 S3 is slow"]);
});
