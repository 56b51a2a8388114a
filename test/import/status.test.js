import { expect, test } from "vitest";
import { readStatus, statusUnder } from "../../src/import/tables/words/status.ts";
import { assemble } from "../support/catalogue.js";
import { importing, summarise, table } from "../support/importing.js";

const { config } = assemble({}).catalogue;
const listed = (text) => text.trim().split(/\s*(?:\||\n)\s*/);

test.each(
  listed(`
    Fixed? No | Merged, then reverted | Fixed, partially | Invalid input still crashes | Closed - reopened 3 May
    Done except iOS | Fixed on Linux; open on Windows | Fixed on node-20 | Fixed in staging | Fixed locally
    Fixed in a future release | Fixed (unverified) | Fixed in PR #12 (open) | Resolved? | Closed by mistake | Done 50%
    Fixed 2/5 | Done by 2027-01-01 | Won't fix in v1 | Won't fix for now | Fixed* | Fixed ❌ | ✅ Verified
    ✅ Acknowledged | Closed: moved to #12 | Fixed: added logging to diagnose it | Possible duplicate | Fix rejected
    Duplicate rows appear | Dropped packets | Half fixed | To be fixed | Open → Fixed → Open | Mitigated | ~~Fixed~~
    Fixed (reintroduced by #44) | Fixed - reappeared in v2 | Fixed (the retest failed) | Fixed; the fix was backed out
    Fixed. Update: the bug is back | Fixed (unconfirmed) | Fixed (QA rejected) | Fixed: ETA 2027-03-01 | Removed
    Withdrawn (by mistake) | Won't fix: overruled | Fixed (undone in #12) | Fixed: added a test, no code change`),
)("the status %j closes nothing", (cell) => {
  expect(readStatus(config, cell)?.status ?? "open").toBe("open");
});

test.each([
  ...listed(`
    Done ✅ | Closed (2026-01-02) | Fixed in v1.2 | Fixed on 2026-01-02 | Fixed Feb. 12, 2026 | Resolved by #12
    Fixed in commit \`4cbd4d9\`. | Fixed & verified | Fixed — added a retry | Closed as completed | [x]`).map(
    (cell) => [cell, "fixed"],
  ),
  ...listed("Won't Fix | NOT_PLANNED | Duplicate of Q-1 | By design: the caller retries | Closed (outdated)").map(
    (cell) => [cell, "withdrawn"],
  ),
])("the status %j is %s", (cell, status) => {
  expect(readStatus(config, cell)?.status).toBe(status);
});

test.each([
  ...listed(`
    Dropped messages | Merged config | Issues that were never fixed | Fixed-width fonts | Closed captions | Dropped tasks
    Invalid items | Complete findings | Fixed or deferred | Resolved (needs retest) | ✅ Action items`).map(
    (heading) => [heading, "open"],
  ),
  ["3. Recently fixed bugs (12)", "fixed"],
  ["Fixed in 2.1", "fixed"],
  ["False positives", "withdrawn"],
])("rows under the heading %j are %s", (heading, status) => {
  expect(statusUnder(config, [heading])?.status ?? "open").toBe(status);
});

test("an unclear status is open, keeps its words and is listed for review", async () => {
  const result = await importing({
    "audit.md": [
      "# Audit",
      table("ID | Title | Status", "Q-1 | One | Merged, then reverted", "Q-2 | Two | In progress"),
      `## Dropped messages\n${table("ID | Title", "Q-3 | Three")}`,
    ].join("\n"),
  });
  expect(summarise(result, "status")).toEqual(["Q-1 open", "Q-2 open", "Q-3 open"]);
  expect(result.records["Q-1"].extra).toEqual({ "Original status": "Merged, then reverted" });
  expect(result.review).toMatchObject([
    { id: "Q-1", field: "status", reason: "The source's status was unclear" },
    { id: "Q-3", field: "status", words: "Dropped messages" },
  ]);
});

test("a tracker's resolution that puts the work off leaves a closed issue open", async () => {
  const rows = ["Later", "Known Error", "Fixed"].map((words, index) => `W-${index},Title ${index},Closed,${words}`);
  const result = await importing({ "jira.csv": `Issue key,Summary,Status,Resolution\n${rows.join("\n")}` });
  expect(summarise(result, "status")).toEqual(["W-0 open", "W-1 open", "W-2 fixed"]);
  expect(result.guesses).toEqual(["W-0 unclear-status", "W-1 unclear-status"]);
});

test("a summary that says fixed doesn't close a finding whose section says open", async () => {
  const summary = table("ID | Title | Status", "Q-1 | The pool leaks | Fixed");
  const result = await importing({ "audit.md": `# Audit\n${summary}\n## Q-1 The pool leaks\n**Status:** Open\n` });
  expect(summarise(result, "status")).toEqual(["Q-1 open"]);
  expect(result.guesses).toEqual(["Q-1 unclear-status"]);
});

test.each([
  "## Q-1: One\n**Resolved:** —",
  "## Q-1: One\n**Status:** Fixed\nbut only on Linux",
  "## Q-1: One\n**Status:** Fixed\n\n**Update:** reopened on 3 May",
  "## Q-1: ✅ Confirmed: the pool leaks\nWords.",
  "## Q-1: A failed job reports: COMPLETED\nWords.",
  "## Fixed\n- Q-1: The queue stalls, still open on Windows",
])("the finding in %j is open", async (text) => {
  expect(summarise(await importing({ "audit.md": `# Bugs\n${text}\n` }), "status")).toEqual(["Q-1 open"]);
});

test("a title that opens with a closing word keeps it", async () => {
  const result = await importing({ "audit.md": "# Bugs\n## Q-1: Done button: does nothing\nWords.\n" });
  expect(summarise(result, "status", "title")).toEqual(["Q-1 open Done button: does nothing"]);
});

const rows = (...lines) => table("ID | Title", ...lines);

test.each([
  "- Q-1 One\n\n**Still open**\n- Q-2 Two",
  "### Q-1 One\nWords.\n\n**Remaining**\n\n### Q-2 Two\nWords.",
  "- Q-1 One\n\nOutstanding\n- Q-2 Two",
  "- Q-1 One\n\nWe have seen these come back since.\n\n- Q-2 Two",
  `${rows("Q-1 | One")}\n\nNot done:\n\n${rows("Q-2 | Two")}`,
  table("ID | Title | Stand", "Q-1 | One | Passed", "Q-2 | Two | Open"),
  table("ID | Title | Notes", "Q-1 | The retry still fails | In 2.1", "Q-2 | Two | Reopened on 3 May"),
  "- Q-1 One\n- Q-2 Two is only partly fixed",
  "- Q-1 One: we reverted the upgrade\n- Q-2 Two (reverted in 2.1)",
  "- Q-1 One\n- Q-2 Two (partial)",
  "- Q-1 One\n- Q-2 Two — pending deploy",
  "- Q-1 One\n- ⏳ Q-2 Two",
  "### Q-1 One\nWords.\n### ❌ Q-2 Two\nWords.",
  "### Q-1 One\n**Fix:** Open the file once.\n### Q-2 Two\n**Fix:** **Partial** — only on login.",
  table("ID | Title | Status | Retest", "Q-1 | One | Fixed | Passed", "Q-2 | Two | Fixed | Failed"),
  `${table("ID | Title | Status", "Q-1 | One | Fixed", "Q-2 | Two | Fixed")}\n## Reopened\n- Q-2 It is back`,
  "- [√] Q-1 One\n- [x] Q-2 Two\n  - [x] Linux\n  - [ ] Windows",
])("under a closing heading, %j closes only the first", async (text) => {
  const result = await importing({ "audit.md": `# Bugs\n## Fixed\n${text}\n` });
  expect(summarise(result, "status")).toEqual(["Q-1 fixed", "Q-2 open"]);
});

test("an opening sentence and a caption that names a part leave a closing heading in force", async () => {
  const text = "# Bugs\n## Fixed\nThese are kept only as history.\n\n- Q-1 One\n\n**Parser**\n- Q-2 Two\n";
  expect(summarise(await importing({ "audit.md": text }), "status")).toEqual(["Q-1 fixed", "Q-2 fixed"]);
});

test("a bare closing word between two items closes neither", async () => {
  const result = await importing({ "audit.md": "# Bugs\n- Q-1 One\n\nFixed in 2.1\n\n- Q-2 Two\n" });
  expect(summarise(result, "status")).toEqual(["Q-1 open", "Q-2 open"]);
});

test("a column that is named for fixes and holds some is offered as the status", async () => {
  const text = table(
    "ID | Title | When resolved",
    "Q-1 | One | Fixed in 2.1",
    "Q-2 | Two | Spring",
    "Q-3 | Three | Q4",
  );
  const { questions } = await importing({ "audit.md": text });
  expect(questions.map(({ choices }) => choices[0])).toEqual([{ flag: "map", value: "When resolved=status" }]);
});

test("a resolution closes a workflow's own step only if that step is a pass", async () => {
  const rows = ["QA passed", "QA failed", "Rework"].map((step, index) => `W-${index},Title ${index},${step},Fixed`);
  const result = await importing({ "jira.csv": `Issue key,Summary,Status,Resolution\n${rows.join("\n")}` });
  expect(summarise(result, "status")).toEqual(["W-0 fixed", "W-1 open", "W-2 open"]);
});

test("a label says that a closed issue was not fixed, and closes no open one", async () => {
  const issues = ["closed", "opened"].map((state, at) => ({ iid: at + 1, title: state, state, labels: ["wontfix"] }));
  const result = await importing({ "issues.json": JSON.stringify(issues) });
  expect(summarise(result, "status")).toEqual(["F-1 withdrawn", "F-2 open"]);
});

test.each(
  listed(`
    Resolved: it now hangs | Closed: added to the roadmap | Archived | Done: created OPS-12 | Closed (backlog sweep)
    Completed - switched the alert off | Resolved (updated the runbook) | Closed by moving it to the wiki
    Merged: renamed the flag | Implemented: logs now show the crash | Rejected: the patch breaks Windows`),
)("the word about the ticket in %j closes nothing", (cell) => {
  expect(readStatus(config, cell)).toBeUndefined();
});

test.each([
  ["Fixed: the handle is closed if the second write fails", "fixed"],
  ["Fixed — dropped the cache", "fixed"],
  ["Fixed: removed the cache, with no change to the API", "fixed"],
  ["✅ Removed", "fixed"],
  ["Withdrawn: filed in error", "withdrawn"],
  ["Fixed by selecting exactly the columns it needs", "fixed"],
  ["Withdrawn: the caller never passes null", "withdrawn"],
  ["Won't fix, the module is being retired", "withdrawn"],
  ["Fixed: crashes on Windows", undefined],
  ["Fixed — the patch is not deployed", undefined],
  ["Fixed (in review)", undefined],
  ["Fixed, 2 of 5 cases", undefined],
  ["Fixed; came back in 2.3", undefined],
  ["Withdrawn, but may come back", undefined],
])("the verdict %j with its reason is %s", (cell, status) => {
  expect(readStatus(config, cell)?.status).toBe(status);
});

test.each([
  "### Q-1 One\n## Q-2 Two\n### Q-3 Three\n**Status:** Fixed",
  "### Q-1 One\n## Q-2 Two\n#### Q-3 Three\n**Status:** Fixed",
  "## Q-1 One\nWords.\n## Q-2 Two\nWords.\n\n**Q-3: Three is late**\nStatus: Fixed",
  "## Q-1 One\n## Q-3 Three (fixed)\n### Q-2 Two\nWords.",
  "## Q-1 One\n## Q-2 Two\n- Q-3 Three\n  - Status: Fixed\n## Q-3 Three\n**Status:** Fixed",
  "## Q-1 One\n## Q-2 Two\n### An older crash\n**Status:** Fixed\n## Q-3 Three\n**Status:** Fixed",
])("in %j, the status of one finding closes no other", async (text) => {
  const result = await importing({ "audit.md": `# Bugs\n${text}\n` });
  expect(summarise(result, "status").sort()).toEqual(["Q-1 open", "Q-2 open", "Q-3 fixed"]);
});

test.each([
  "**Resolution:** no calls to the old logger remain.",
  "**Resolution:** Added a retry",
  "Before the fix, the socket was still open after a timeout, and the job was reopened.",
  "**Fix:** Open handles are closed on exit.",
])("the prose %j reopens nothing", async (prose) => {
  const result = await importing({ "audit.md": `# Bugs\n## Q-1: One\n**Status:** Fixed\n\n${prose}\n` });
  expect(summarise(result, "status")).toEqual(["Q-1 fixed"]);
});
