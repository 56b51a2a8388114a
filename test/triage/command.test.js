import { beforeAll, expect, test } from "vitest";
import { readPeriod } from "../../src/catalogue/history/period.ts";
import { finding, project } from "../support/project.js";

const TODAY = "2026-01-20";
const env = { SOURCE_DATE_EPOCH: String(Date.parse(TODAY) / 1000) };
const OWN_WORDS = { "QU-02": { title: "Cancel leaves a timer", body: "Nobody clears it." } };
const file = (id, fields) => ({
  [`findings/${id}.md`]: finding(id, { evidence: [`src/${id}.ts:1`], ...OWN_WORDS[id], ...fields }),
});
const repo = project();
const triage = (...args) => repo.run("triage", ...args, { env });
const changed = async (...args) =>
  (await repo.json("triage", ...args, { env })).changes.map(({ id, field }) => `${id} ${field}`);

beforeAll(() => {
  repo.commit("Start", { ...file("QU-01"), ...file("QU-02") });
  repo.commit("Own", file("QU-02", { owner: "storage" }), "2026-01-12T23:59:00Z");
  repo.git("tag", "1.2.24");
  repo.commit("Escalate", file("QU-01", { severity: "S1" }), "2026-01-13T00:00:00Z");
  repo.write(file("QU-03", { title: "A <b> and a *star* for @all\n/close" }));
});

test("the text report tells the last seven days, the queues and the trend", async () => {
  expect(await triage()).toEqual({
    status: 0,
    stderr: "",
    stdout: `What changed since 2026-01-13
=============================

New (1)
  QU-03  A <b> and a *star* for @all /close
         S2, open (not committed)

Escalated (1)
  QU-01  Retry drops the deadline
         severity: S2 → S1 (2026-01-13, Test author)

What needs a decision
=====================

New: 1. S1 with no owner: 1.

Agenda (2)
  QU-03  A <b> and a *star* for @all /close
         New on 2026-01-20
  QU-01  Retry drops the deadline
         S1, and nobody owns it

Trend
=====

Week      Open  S1  S2  S3  unrated  Opened  Closed
2026-W02  2     0   2   0   0        0       0
2026-W03  2     1   1   0   0        0       0
2026-W04  2     1   1   0   0        0       0
`,
  });
});

test("markdown links to the site, keeps titles as text that notifies no one, and shows the import as one line", async () => {
  const { stdout } = await triage("--since", "2026-01-01", "--format", "markdown", "--site", "https://example.test/f");
  expect(stdout).toContain(
    "## What changed since 2026-01-01\n\nAdded 2 findings (2026-01-05, Test author).\n\n### New (1)",
  );
  expect(stdout).toContain(
    "- **[QU-03](https://example.test/f/QU-03/)** A \\<b> and a \\*\u2060star\\* for @\u2060all /close — S2, open (not committed)\n",
  );
});

test("a revision leaves out its own changes as the start, and keeps them as the end", async () => {
  expect(await changed("--since", "1.2.24")).toEqual(["QU-01 severity", "QU-03 added"]);
  expect(await changed("--since", "HEAD~2", "--until", "1.2.24")).toEqual(["QU-02 owner"]);
});

test("revisions in the wrong order are refused", async () => {
  expect((await triage("--since", "1.2.24", "--until", "HEAD~2")).stderr).toContain(
    "is later than --until HEAD~2. Swap them.",
  );
});

test("with only an end, the period is the seven days before it", () => {
  expect(readPeriod(repo.dir, TODAY, { until: "2026-01-10" }).since.day).toBe("2026-01-03");
  expect(readPeriod(repo.dir, TODAY, { until: "1.2.24" }).since.day).toBe("2026-01-05");
});

test("a long queue shows its head, unless all is asked for", async () => {
  const many = project(
    Object.assign({}, ...Array.from({ length: 69 }, (_, n) => file(`QU-${n + 1}`, { severity: "S1" }))),
  );
  expect((await many.run("triage")).stdout).toMatch(/Agenda \(68\)\n(?:.+\n){42} {2}and 48 more, which --all shows\n/);
  expect((await many.run("triage", "--all")).stdout).toContain("QU-69");
});

test.each([
  ["12 Jan 2026", "2026-01-12"],
  ["13/01/2026", "2026-01-13"],
  ["2026-01-12T18:00:00Z", "2026-01-12"],
  ["2026-w3", "2026-01-12"],
  ["3d", "2026-01-17"],
  ["2 weeks ago", "2026-01-06"],
  ["yesterday", "2026-01-19"],
])("--since %s is %s", (since, day) => {
  expect(readPeriod(repo.dir, TODAY, { since }).since.day).toBe(day);
});

test.each([
  [{ since: "01/02/2026" }, '`since` "01/02/2026" could be day first or month first. Write it as YYYY-MM-DD.'],
  [{ until: "2026-02-30" }, '`until` "2026-02-30" is not a day of the calendar.'],
  [{ since: "2025-W53" }, "2025 has no week 53."],
  [{ since: "2026-01-12", until: "2026-01-11" }, "`since` 2026-01-12 is later than `until` 2026-01-11."],
  [{ since: "--all" }, '`since` "--all" is neither a date nor a revision.'],
])("%j is refused", (typed, message) => {
  expect(() => readPeriod(repo.dir, TODAY, typed)).toThrow(message);
});

test("an unknown revision is a usage error", async () => {
  expect(await triage("--since", "nowhere")).toEqual({
    status: 2,
    stdout: "",
    stderr:
      'error  --since "nowhere" is neither a date nor a revision. Write YYYY-MM-DD, a week such as 2026-W02, a span such as 14d, or a commit, branch or tag.\n',
  });
});
