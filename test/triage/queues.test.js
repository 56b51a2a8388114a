import { expect, test } from "vitest";
import { readHistory } from "../../src/catalogue/history/history.ts";
import { loadCatalogue } from "../../src/catalogue/load/load.ts";
import { triageQueues } from "../../src/triage/queues.ts";
import { finding, project } from "../support/project.js";

/** Findings by id, each with a title and a file of its own unless it says otherwise. */
function files(findings) {
  const own = (id) => ({ title: id.replace("-", ""), body: "", evidence: [`src/${id}.ts:1`] });
  const entry = ([id, fields]) => [`findings/${id}.md`, finding(id, { ...own(id), ...fields })];
  return Object.fromEntries(Object.entries(findings).map(entry));
}

function queuesOf(repo, today = "2026-06-01") {
  const { catalogue } = loadCatalogue(repo.path("findings"));
  const queues = triageQueues(catalogue, readHistory(catalogue), today);
  return Object.fromEntries(
    queues.map(({ name, entries }) => [name, entries.map(({ id, reason }) => `${id}: ${reason}`)]),
  );
}

test("open findings queue with their reasons, the oldest first, in the catalogue's own words", () => {
  const findings = files({
    "QU-01": { severity: "blocker", opened: "2026-03-01" },
    "QU-02": { severity: "blocker", opened: "2026-02-01", verification: "partly-inferred" },
    "QU-03": { severity: "blocker", owner: "storage" },
    "QU-04": { severity: "blocker", status: "fixed" },
    "QU-05": { severity: "blocker", status: "fixed", byRuntime: { js: { status: "open" } } },
    "QU-06": { severity: "unrated" },
    "QU-07": { severity: "minor", verification: "unverified" },
  });
  expect(queuesOf(project({ ...findings, "findings/catalogue.yaml": "severities: [blocker, minor]" }))).toEqual({
    unowned: ["QU-02", "QU-01", "QU-05"].map((id) => `${id}: blocker, and nobody owns it`),
    unverified: ["QU-02: blocker, and partly-inferred"],
    unrated: ["QU-06: It has no severity yet"],
    new: [],
    overdue: [],
    stale: [],
    "cause-closed": [],
    groups: [],
    duplicates: [],
    imported: [],
  });
});

test("a finding is overdue where it is open after its milestone's day or release", () => {
  const fixed = { status: "fixed", fixedIn: ["!7"] };
  const repo = project();
  repo.commit(
    "Start",
    files({
      "QU-01": { milestone: "2026-05-30" },
      "QU-02": { milestone: "2026-06-01" },
      "QU-03": { milestone: "2.4", runtimes: ["a", "b", "c"], byRuntime: { a: fixed, b: { milestone: "2.5" } } },
      "QU-04": { runtimes: ["a", "b"], byRuntime: { b: { milestone: "31 May 2026" } } },
      "QU-05": { milestone: "2.4", ...fixed },
      "QU-06": { milestone: "2026-05-30", reviewed: "2026-05-29" },
      "QU-07": { milestone: "2026-05-30", reviewed: "2026-05-31" },
      "QU-08": { milestone: "2026-05-30", deferUntil: "2026-07-01" },
      "QU-09": { milestone: "1.2.24" },
      "QU-10": { milestone: "2.4", byRuntime: { a: fixed } },
    }),
  );
  repo.git("tag", "v2.4.0");
  expect(queuesOf(repo).overdue).toEqual([
    "QU-01: It was due on 2026-05-30, 2 days ago, and it is still open",
    "QU-03: 2.4 was released on 2026-01-05, and it is still open on c",
    "QU-04: It was due on 2026-05-31, 1 day ago, and it is still open on b",
    "QU-06: It was due on 2026-05-30, 2 days ago, and it is still open",
    "QU-10: 2.4 was released on 2026-01-05, and it is still open",
  ]);
});

test("a finding that is fixed on each of its runtimes is in no queue, and one that was verified is not stale", () => {
  const fixed = { status: "fixed", fixedIn: ["!7"] };
  const repo = project();
  repo.commit(
    "Start",
    files({
      "QU-01": { severity: "S1", runtimes: ["a", "b"], byRuntime: { a: fixed, b: fixed } },
      "QU-02": { verifiedOn: "2026-05-01" },
      "QU-03": { verifiedOn: "2026-02-01" },
    }),
  );
  expect(queuesOf(repo)).toMatchObject({ unowned: [], stale: ["QU-03: Untouched for 120 days, since 2026-02-01"] });
});

test("a review or a deferral clears a finding until its last day", () => {
  const repo = project(
    files({
      "QU-01": { severity: "S1", reviewed: "2026-05-03" },
      "QU-02": { severity: "S1", reviewed: "2026-05-02" },
      "QU-03": { severity: "S1", deferUntil: "2026-06-02" },
      "QU-04": { severity: "S1", deferUntil: "2026-06-01" },
    }),
  );
  expect(queuesOf(repo).unowned).toEqual(["QU-02: S1, and nobody owns it", "QU-04: S1, and nobody owns it"]);
});

test("a finding goes stale unless someone edits it, and re-pointing its citations is no edit", () => {
  const repo = project({ "findings/catalogue.yaml": "triage: {staleAfterDays: 60}" });
  repo.commit("Start", files({ "QU-01": {}, "QU-02": {}, "QU-03": {}, "QU-04": { severity: "S1" } }));
  const later = { "QU-01": { body: "More." }, "QU-02": { evidence: ["src/moved.ts:40-41"], commit: "abcdef12" } };
  repo.commit("Edit", files(later), "2026-04-02T12:00:00Z");
  repo.write(files({ "QU-03": { owner: "storage" } }));
  const untouched = ["QU-04", "QU-02"].map((id) => `${id}: Untouched for 147 days, since 2026-01-05`);
  expect(queuesOf(repo).stale).toEqual(untouched);
  expect(queuesOf(repo, "2026-06-02").stale).toContain("QU-01: Untouched for 61 days, since 2026-04-02");
});

test("likely duplicates are open findings that are alike, however they spell a path, and a reason names at most three", () => {
  const same = { title: "The pool leaks sockets", evidence: ["src/a.ts:10-20"] };
  const findings = files({
    "QU-01": same,
    "QU-02": { ...same, evidence: ["packages/src/a.ts:20-30"] },
    "QU-03": { ...same, evidence: [{ text: "src/a.ts:10", repo: "app" }] },
    "QU-04": { ...same, evidence: [], reviewed: "2026-06-01" },
    "QU-05": { ...same, evidence: [] },
    "QU-06": { ...same, status: "fixed" },
    "QU-07": { evidence: same.evidence },
  });
  const config = "repositories: {sdk: {root: packages}, app: {root: packages}}";
  const duplicates = queuesOf(project({ ...findings, "findings/catalogue.yaml": config })).duplicates.sort();
  expect(duplicates.map((entry) => entry.slice(0, 5))).toEqual(["QU-01", "QU-02", "QU-03", "QU-05"]);
  expect(duplicates[0]).toContain("QU-02 (100% alike in words, both cite `src/a.ts:20`)");
  expect(duplicates[0]).toContain("QU-03 (100% alike in words)");
  expect(duplicates[0].match(/alike/g)).toHaveLength(3);
});
