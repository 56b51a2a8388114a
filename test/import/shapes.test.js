import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { importing, refusalOf, summarise, table } from "../support/importing.js";

const document = (...lines) => ({ "audit.md": lines.join("\n") });

test.each([
  ["bold labels", "**Severity:** High\n**Status:** Fixed\n**File:** src/pool.ts:10"],
  ["labelled bullets", "- **Severity:** High\n- **Status**: Fixed\n- File: src/pool.ts:10"],
  ["labels on one line", "- **Severity:** High. **Status:** Fixed | **Where:** src/pool.ts:10"],
  ["a small table", table("  |  ", "**Severity** | High", "Status | Fixed", "Location | src/pool.ts:10")],
  ["headings of its own", "### Severity\nHigh\n### Status\nFixed\n### Location\n- src/pool.ts:10"],
])("a heading with %s under it is a finding", async (_, details) => {
  const { records } = await importing(document("# Audit", "## 7. The pool leaks", details, "", "Sockets stay open."));
  expect(Object.values(records)).toMatchObject([
    {
      id: "F-7",
      title: "The pool leaks",
      severity: "High",
      status: "fixed",
      evidence: [{ text: "src/pool.ts:10" }],
      body: "Sockets stay open.",
    },
  ]);
});

test("headings that group findings, or are about something else, are none", async () => {
  const result = await importing(
    document(
      "# Technical debt",
      "## Medium priority\n### 1. The pool leaks\nWords.\n### 2. Test coverage gaps\nWords.",
      "## Low priority / polish\n### 3. Names are long\nWords.",
      "## House patterns\n### Naming a test\nWords.",
    ),
  );
  expect(summarise(result, "severity", "title")).toEqual([
    "F-1 Medium The pool leaks",
    "F-2 Medium Test coverage gaps",
    "F-3 Low Names are long",
  ]);
  expect(result.notes).toEqual(['12: The prose under "Naming a test".']);
});

test("bare headings are findings only in a document that says that it lists some", async () => {
  const sections = "## No lock file\nInstalls differ.\n## The port is not checked\nIt may be text.";
  expect((await importing(document("# Technical debt", sections))).created).toEqual(["F-1", "F-2"]);
  expect(await refusalOf(document("# Setting up", sections))).toContain("no record was found");
});

test("a checklist gives ids, severities, places and statuses, and nested lines are the body", async () => {
  const result = await importing(
    document(
      "# Review",
      "- [x] **QU-1: The pool leaks** (High) — see `src/pool.ts:12`",
      "  - It never closes.",
      "- [ ] QU-2\u00A0[Low]\u00A0Names are long",
    ),
  );
  expect(summarise(result, "severity", "status", "title")).toEqual([
    "QU-1 High fixed The pool leaks",
    "QU-2 Low open Names are long",
  ]);
  expect(result.records["QU-1"].evidence).toMatchObject([{ text: "src/pool.ts:12" }]);
  expect(result.records["QU-1"].body).toContain("It never closes.");
});

test("the items of a list are the findings, and not the headings over them", async () => {
  const rated = await importing(
    document("# Bugs", "Send a patch.", "# Unsolved [major]", "* [B-2] It hangs", "# Fixed", "* [B-1] It crashes"),
  );
  expect(summarise(rated, "severity", "status")).toEqual(["B-1 unrated fixed", "B-2 Major open"]);

  const nested = await importing(
    document(
      "# Debt",
      "## v2",
      "### Storage",
      "- **No index** on jobs",
      "- **`ts: string`**",
      "### CLI",
      "- No colours",
    ),
  );
  expect(nested.created).toHaveLength(3);
});

test("a legend's list and a remark beside a table are no findings", async () => {
  const { created } = await importing(
    document(
      "# Bugs",
      "## Priority guide\n- **P0**: data is lost\n- **P1**: broken\n- **P2**: slow\n- **P3**: ugly\n- **P4**: a typo",
      "## How the pool came to leak (resolved)\nA long story.",
      `## All\n${table("ID | Title | Status", "Q-1 | The pool leaks | Fixed")}`,
    ),
  );
  expect(created).toEqual(["Q-1"]);
});

test("a row with a dash for an id is a finding, and is listed for review", async () => {
  const result = await importing(document(table("ID | Title", "Q-1 | One", "— | Two")));
  expect(summarise(result, "title")).toEqual(["F-1 Two", "Q-1 One"]);
  expect(result.guesses).toEqual(["F-1 no-id"]);
});

test("a summary's row and a section with no id make one record", async () => {
  const result = await importing(
    document(
      "# Audit",
      table("Finding | Severity", "The pool leaks sockets | High", "Writers race on save | Low"),
      "## Writers race on save\n**File:** src/save.ts:3\n\nBoth win.",
    ),
  );
  expect(summarise(result, "severity", "title")).toEqual([
    "F-1 High The pool leaks sockets",
    "F-2 Low Writers race on save",
  ]);
  expect(result.records["F-2"]).toMatchObject({ body: "Both win.", evidence: [{ text: "src/save.ts:3" }] });
});

test("a folder of tasks with another tool's frontmatter keeps their fields and dependencies", async () => {
  const task = (id, fields) => `---\nid: task-${id}\ntitle: Task ${id}\n${fields}\n---\n\n## Description\n\nWords.\n`;
  const { records } = await importing({
    "backlog/tasks/task-1 - One.md": task(1, "status: Done\nassignee: ['@ops']\ncreated_date: '2026-01-05 09:30'"),
    "backlog/tasks/task-1.1 - Two.md": task(
      1.1,
      "status: To Do\npriority: high\nlabels: [cli]\ndependencies: [task-1]",
    ),
  });
  expect(Object.values(records)).toMatchObject([
    { id: "task-1", status: "fixed", owner: "@ops", opened: "2026-01-05", body: "## Description\n\nWords." },
    { id: "task-1-1", status: "open", severity: "high", tags: ["cli"], blockedBy: ["task-1"] },
  ]);
});

test("GitHub's issues take severity and runtimes from their labels, and pull requests are left out", async () => {
  const labels = ["priority: high", "runtime: node", "docs"].map((name) => ({ name }));
  const result = await importing({
    "issues.json": JSON.stringify([
      { number: 1, title: "One", state: "open", labels, body: "**Very**" },
      { number: 2, title: "Two", state: "closed", state_reason: "not_planned" },
      { number: 3, title: "Three", state: "closed", state_reason: "completed" },
      { number: 4, title: "Four", state: "open", state_reason: "reopened" },
      { number: 5, title: "Five", state: "open", pull_request: {} },
    ]),
  });
  expect(summarise(result, "status")).toEqual(["F-1 open", "F-2 withdrawn", "F-3 fixed", "F-4 open"]);
  expect(result.records["F-1"]).toMatchObject({
    severity: "high",
    runtimes: ["node"],
    tags: ["docs"],
    body: "**Very**",
  });
  expect(result.notes).toEqual(["1: #5 is a pull or merge request."]);
});

test.each([
  ["issues.csv", "Title,Issue ID,URL,State,Confidential\nOne,1,u,Open,No\nA hidden key,2,u,Open,Yes\n"],
  [
    "issues.json",
    JSON.stringify([
      { id: 901, iid: 1, title: "One", state: "opened", confidential: false },
      { id: 902, iid: 2, title: "A hidden key", state: "opened", confidential: true },
    ]),
  ],
])("a confidential issue in GitLab's %s is named and left out, unless it is asked for", async (name, text) => {
  const { created, notes, repository, again } = await importing({ [name]: text });
  expect(created).toEqual(["F-1"]);
  expect(notes).toContainEqual(expect.stringContaining("F-2 is confidential. Pass --include-confidential"));
  expect(JSON.stringify(repository.snapshot("findings"))).not.toContain("hidden");
  expect((await again({ [name]: text }, { includeConfidential: true })).created).toEqual(["F-2"]);
});

test("each sheet of a workbook is read, with its name as a heading", async () => {
  const result = await importing({ "register.xlsx": readFileSync(new URL("register.xlsx", import.meta.url)) });
  expect(summarise(result, "severity", "status", "opened")).toEqual([
    "QU-1 High open 2026-01-05",
    "QU-2 Low fixed 2026-02-03",
  ]);
  expect(result.records["QU-1"].evidence).toMatchObject([{ text: "src/pool.ts:12" }]);
  expect(await refusalOf({ "register.xlsx": "No zip file." })).toContain("This workbook can't be read");
});

test("a status is read to the end of its sentence, over wrapped lines", async () => {
  const status = "**Status: Fixed (2026-01-05)** — the pool now closes\nits sockets.";
  const result = await importing(
    document("# Bugs", `## 1. One (High) [P1/D2]\n${status}`, `## 2. Two\n${status}\nThe files are still open.`),
  );
  expect(summarise(result, "severity", "status")).toEqual(["F-1 High fixed", "F-2 unrated open"]);
});

test("an id stays an id when a status follows it in the heading", async () => {
  const result = await importing(
    document("# Bugs", "## B-7 🟢 Fixed 2026-01-05 — One", "Words.", "## B-9 🔴 Open — Two"),
  );
  expect(summarise(result, "status", "title")).toEqual(["B-7 fixed One", "B-9 open Two"]);
});

test("a table with no ids or ratings is a register if its heading says so", async () => {
  const result = await importing(
    document(
      `# Technical debt\n${table("Area | Current limitation", "Jobs | One may be lost")}`,
      `## Resolved\n${table("Date | Item", "2026-01-05 | The pool leaks")}`,
    ),
  );
  expect(summarise(result, "status")).toEqual(["F-1 open", "F-2 fixed"]);
});

test.each(["Open issues", "Networking"])("a run of labelled items under %j is one finding", async (heading) => {
  const form = (id, title, status) => `- ID: ${id}\n- Title: ${title}\n- Status: ${status}\n- Seen on: ARM\n`;
  const result = await importing(
    document("# Notes", `## ${heading}`, form("Q-1", "The pool leaks", "Open"), form("Q-2", "Writers race", "Closed")),
  );
  expect(summarise(result, "status", "title")).toEqual(["Q-1 open The pool leaks", "Q-2 fixed Writers race"]);
  expect(result.records["Q-1"].body).toBe("- Seen on: ARM");
});

test("a caption over a list works as its heading", async () => {
  const result = await importing(
    document(
      "# Technical debt\n",
      "Low priority\n- Names are long\n",
      "Fixed:\n\n- The pool leaks\n",
      "Recent changes\n- Moved to a new host",
    ),
  );
  expect(summarise(result, "severity", "status")).toEqual(["F-1 Low open", "F-2 unrated fixed"]);
  expect(result.notes).toHaveLength(1);
});

test("tags that are set as code give the status and the id", async () => {
  const result = await importing(document("# Bugs", "- `[FIXED] [QU-1]` One", "- `[OPEN] [QU-2]` Two"));
  expect(summarise(result, "status", "title")).toEqual(["QU-1 fixed One", "QU-2 open Two"]);
});

test("bold words before a dash are a description's title", async () => {
  const result = await importing(
    document(table("ID | Issue", "Q-1 | **The pool leaks** — sockets stay open", "Q-2 | **Pool** — it leaks")),
  );
  expect(summarise(result, "title")).toEqual(["Q-1 The pool leaks", "Q-2 Pool — it leaks"]);
});

test("beside a table, one section with a status makes no finding of the next", async () => {
  const result = await importing(
    document(
      `# Debt\n## High\n${table("ID | Title", "Q-1 | One")}`,
      "## Old flags\n**Status:** Open\n## Slow builds by folder\nWords.",
    ),
  );
  expect(summarise(result, "title")).toEqual(["F-1 Old flags", "Q-1 One"]);
});

test("a heading with no labels is reported before labelled findings, and listed for review between them", async () => {
  const result = await importing(
    document(
      "# Known issues",
      "## Automated checks\n- The tests pass\n- The linter fails",
      "## The pool leaks\n- Location: src/pool.ts:1",
      "## Where we stand\nMostly well.",
      "## Writers race\n- Location: src/save.ts:1",
    ),
  );
  expect(summarise(result, "title")).toEqual(["F-1 The pool leaks", "F-2 Where we stand", "F-3 Writers race"]);
  expect(result.guesses).toEqual(["F-2 maybe-no-finding"]);
  expect(result.notes).toEqual(['3: The prose under "Automated checks".']);
});

test.each([
  `## High\n${table("ID | Title", "Q-1 | One", "Q-2 | Two")}\n## Sign-off\n> **Resolved** — all were removed.`,
  "## High\n### Q-1 One\nWords.\n### Q-2 Two\nWords.\n## Sign-off ✅\nWords.",
])("a section that only says that something is done is reported, beside %j", async (text) => {
  const { created, notes } = await importing(document("# Audit", text));
  expect(created).toEqual(["Q-1", "Q-2"]);
  expect(notes).toEqual([expect.stringContaining('The prose under "Sign-off')]);
});

test("a checklist's boxes are the findings, under a ticked heading or a category too", async () => {
  const result = await importing(
    document("# Plan", "## Setup ✅\n- [x] One", "## Backend\n- Storage\n  - [ ] Two\n  - [x] Three\n- [ ] Four"),
  );
  expect(summarise(result, "status", "title")).toEqual([
    "F-1 fixed One",
    "F-2 open Two",
    "F-3 fixed Three",
    "F-4 open Four",
  ]);
});

test("the heading over a finding is kept with it", async () => {
  const { records } = await importing(document("# Bugs", "## Storage\n- Q-1 One", "## Low\n- Q-2 Two"));
  expect(Object.values(records).map(({ extra }) => extra?.["Listed under"])).toEqual(["Storage", undefined]);
});

test("a numbered heading needs nothing under it, and no other section goes unreported", async () => {
  const { created, notes } = await importing(
    document("# Review", "## Storage\nIt leaks.", "## High\n### 1. One\n**File:** a.ts:1\n### 2. Two", "## Slow start"),
  );
  expect(created).toEqual(["F-1", "F-2"]);
  expect(notes).toEqual(['3: The prose under "Storage".', '8: The heading "Slow start", which has nothing under it.']);
});

test("ids that differ only in case are two findings, each with its own row", async () => {
  const result = await importing(
    document(
      "# Review",
      "## M1 — The pool leaks\nWords.\n## m1 — Names are cut\nWords.\n## m2 — A typo\nWords.",
      `## Outcome\n${table("ID | Title | Status", "M1 | The pool leaks | Open", "m1 | Names are cut | Fixed")}`,
    ),
  );
  expect(summarise(result, "status").sort()).toEqual(["M1 open", "m1x fixed", "m2 open"]);
});
