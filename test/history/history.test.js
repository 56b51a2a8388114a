import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { createCache } from "../../src/base/cache/cache.ts";
import { changesOf } from "../../src/catalogue/history/changes.ts";
import { historyWarnings, readHistory } from "../../src/catalogue/history/history.ts";
import { loadCatalogue } from "../../src/catalogue/load/load.ts";
import { describeImport, groupEvents } from "../../src/triage/events.ts";
import { weeksOf } from "../../src/triage/trend.ts";
import { decision, finding, project } from "../support/project.js";

const noon = (day) => `${day}T12:00:00Z`;
const file = (id, fields) => ({ [`findings/${id}.md`]: finding(id, fields) });
const FIXED = { status: "fixed", fixedIn: ["!7"] };

/** A repository whose first commit, on Monday 2026-01-05, holds QU-01 and QU-02. */
function started(files = {}) {
  const repo = project();
  repo.commit("Start", { ...file("QU-01"), ...file("QU-02", { title: "Lease is lost" }), ...files });
  return repo;
}

const historyOf = (repo, dir = "findings") => readHistory(loadCatalogue(repo.path(dir)).catalogue);

function changesIn(repo, dir) {
  const edits = historyOf(repo, dir).edits.filter(({ imported }) => !imported);
  return edits.flatMap(changesOf).map(({ id, field, from, to, date }) => [id, field, from, to, date]);
}

function reportOf(repo) {
  const { config, edits } = historyOf(repo);
  return groupEvents(config, edits).sections.flatMap(({ title, items }) =>
    items.map(({ id, detail }) => `${title}: ${id} ${detail}`),
  );
}

const importsIn = (repo) => groupEvents(historyOf(repo).config, historyOf(repo).edits).imports.map(describeImport);

/** Commits two severities for QU-01 on a branch, and comes back to main. */
function branch(repo) {
  repo.git("switch", "--create", "topic");
  repo.commit("Lower", file("QU-01", { severity: "S3" }), noon("2026-01-06"));
  repo.commit("Escalate", file("QU-01", { severity: "S1" }), noon("2026-01-07"));
  repo.git("switch", "main");
  repo.commit("Other work", { "code.txt": "x" }, noon("2026-01-08"));
}

test.each([
  ["merge", ["--no-ff", "--no-commit"]],
  ["squash", ["--squash"]],
])("a %s counts once, on the day that it reached the branch", (_, flags) => {
  const repo = started();
  branch(repo);
  repo.git("merge", ...flags, "topic");
  const commit = repo.commit("Take topic", {}, noon("2026-01-14"));
  expect(historyOf(repo).edits.slice(2).flatMap(changesOf)).toEqual([
    { id: "QU-01", field: "severity", from: "S2", to: "S1", date: "2026-01-14", commit, author: "Test author" },
  ]);
});

test("a file that moves is no change, whatever its folder is called", () => {
  const repo = started();
  repo.commit("Move", { "findings/QU-01.md": null, "findings/größe :x/QU-01.md": finding("QU-01") });
  expect(changesIn(repo)).toEqual([]);
});

test("history goes on across a move of the whole catalogue", () => {
  const repo = started({ "docs/index.txt": "x" });
  repo.commit("Own", file("QU-01", { owner: "storage" }), noon("2026-01-06"));
  repo.git("mv", "findings", "docs/defects");
  repo.commit("Move", {}, noon("2026-01-07"));
  expect(changesIn(repo, "docs/defects")).toEqual([["QU-01", "owner", null, "storage", "2026-01-06"]]);
});

test("a catalogue may be the whole repository, whatever the user's git settings", () => {
  const repo = project();
  repo.commit("Start", { "QU-01.md": finding("QU-01"), "README.md": "Hello" });
  repo.commit("Own", { "QU-01.md": finding("QU-01", { owner: "storage" }) });
  for (const setting of ["log.follow true", "log.showRoot false", "log.decorate full", "diff.renames copies"])
    repo.git("config", ...setting.split(" "));
  expect(changesIn(repo, ".")).toEqual([["QU-01", "owner", null, "storage", "2026-01-05"]]);
});

test("a renumbered record is no new finding, and its past goes under its new id", () => {
  const repo = started();
  repo.commit("Own", file("QU-01", { owner: "storage" }), noon("2026-01-06"));
  const renumbered = file("ST-09", { owner: "storage", aliases: ["QU-01"] });
  repo.commit("Renumber", { "findings/QU-01.md": null, ...renumbered }, noon("2026-01-07"));
  expect(changesIn(repo)).toEqual([
    ["ST-09", "owner", null, "storage", "2026-01-06"],
    ["ST-09", "id", "QU-01", "ST-09", "2026-01-07"],
  ]);
});

test("a record that gives up an id that two took does not remove the other", () => {
  const repo = started();
  repo.commit("Clash", { "findings/b/QU-01.md": finding("QU-01", { title: "Second" }) });
  repo.commit("Renumber", { "findings/b/QU-01.md": null, ...file("QU-03", { title: "Second" }) });
  expect(changesIn(repo).at(-1)).toEqual(["QU-03", "id", "QU-01", "QU-03", "2026-01-05"]);
  expect(reportOf(repo).filter((line) => line.startsWith("Removed"))).toEqual([]);
});

test("a deleted record is removed, and one added beside it is new", () => {
  const repo = started();
  repo.commit("Replace", { "findings/QU-01.md": null, ...file("QU-03") }, noon("2026-01-06"));
  expect(changesIn(repo)).toEqual([
    ["QU-01", "removed", "Retry drops the deadline", null, "2026-01-06"],
    ["QU-03", "added", null, "Retry drops the deadline", "2026-01-06"],
  ]);
});

test("a finding's life gives each kind of event", () => {
  const repo = started();
  let fields = { severity: "unrated", verification: "unverified", runtimes: ["js", "temporal"] };
  const edit = (more) => {
    fields = { ...fields, ...more };
    repo.commit("Edit", file("QU-03", fields));
  };
  edit({});
  edit({ severity: "S2" });
  edit({ severity: "S1", verification: "verified" });
  edit({ byRuntime: { temporal: FIXED } });
  edit({ byRuntime: { js: { status: "open" } }, ...FIXED });
  edit({ byRuntime: {}, status: "open", severity: "S3" });
  edit({ status: "withdrawn", resolution: "As designed." });
  edit({ owner: "storage", body: "Longer." });
  repo.commit("Propose", { "findings/D-1.md": decision("D-1", { status: "proposed" }) });
  repo.commit("Accept", { "findings/D-1.md": decision("D-1") });
  expect(reportOf(repo)).toEqual([
    "New: QU-03 unrated, open",
    "Fixed: QU-03 status on temporal: open → fixed; fixed in: !7",
    "Fixed: QU-03 status: open → fixed, except on js; fixed in: !7",
    "Reopened: QU-03 status: fixed → open",
    "Withdrawn: QU-03 status: open → withdrawn; resolution: As designed.",
    "Escalated: QU-03 severity: S2 → S1",
    "Lowered: QU-03 severity: S1 → S3",
    "Rated: QU-03 severity: unrated → S2",
    "Newly verified: QU-03 verification: unverified → verified",
    "New decisions: D-1 proposed",
    "Decisions with a new status: D-1 status: proposed → accepted",
    "Other edits: QU-03 owner: storage; description edited",
  ]);
});

test("the report tells every change of a commit, and goes by the status in force on each runtime", () => {
  const both = { runtimes: ["a", "b"], byRuntime: { a: FIXED, b: FIXED } };
  const repo = started({
    ...file("QU-03", both),
    ...file("QU-04", both),
    ...file("QU-05", { ...both, ...FIXED, byRuntime: { a: FIXED } }),
  });
  repo.commit("Edit", {
    ...file("QU-01", { severity: "S1", owner: "storage", milestone: "v2" }),
    ...file("QU-03", { ...both, ...FIXED }),
    ...file("QU-04", { ...both, runtimes: ["a", "b", "c"] }),
    ...file("QU-05", { ...both, byRuntime: { a: FIXED } }),
  });
  expect(reportOf(repo)).toEqual([
    "Reopened: QU-04 runtimes: added c",
    "Reopened: QU-05 status: fixed → open, except on a; fixed in: removed !7",
    "Escalated: QU-01 severity: S2 → S1; owner: storage; milestone: v2",
    "Other edits: QU-03 status: open → fixed; fixed in: !7",
  ]);
});

test("another spelling, order or line end is no change", () => {
  const loose = { severity: "s1", status: "Open", runtimes: "Durable Object, js", opened: "5 Jan 2026", mood: "odd" };
  const repo = started({
    "findings/catalogue.yaml": "runtimes: {js: {}, cf-do: {label: Durable Object}}",
    "findings/QU-01.md": finding("QU-01", { ...loose, body: "One.\nTwo." }).replaceAll("\n", "\r\n"),
  });
  const clean = { severity: "S1", runtimes: ["js", "cf-do"], opened: "2026-01-05", body: "One.\nTwo." };
  repo.commit("Tidy", file("QU-01", clean));
  expect(changesIn(repo)).toEqual([]);
  expect(historyOf(repo).skipped).toEqual([]);
});

test("old evidence is read whole, however its YAML is laid out", () => {
  const withEvidence = (yaml) => ({
    "findings/QU-01.md": finding("QU-01", { evidence: undefined }).replace("status:", `${yaml}\nstatus:`),
  });
  const repo = started(withEvidence("evidence:\n- a.ts:1\n\n# Checked\n- b.ts:2"));
  repo.commit("Restyle", withEvidence("evidence: [\n  a.ts:1,\n  b.ts:2\n]"));
  repo.commit("Own", withEvidence("evidence: [\n  a.ts:1,\n  b.ts:2\n]\nowner: storage"));
  repo.commit("Drop one", withEvidence("evidence:\n- a.ts:1\nowner: storage"));
  const [a, b] = ["a.ts:1", "b.ts:2"].map((text) => ({ kind: "source", text }));
  expect(changesIn(repo)).toEqual([
    ["QU-01", "owner", null, "storage", "2026-01-05"],
    ["QU-01", "evidence", [a, b], [a], "2026-01-05"],
  ]);
});

test("a word that catalogue.yaml has since lost keeps the meaning that it had", () => {
  const repo = started({
    "findings/catalogue.yaml": "statuses: {open: {}, wontfix: {state: closed}}",
    ...file("QU-01", { status: "wontfix", severity: "s1" }),
  });
  repo.commit("Reopen", { "findings/catalogue.yaml": null, ...file("QU-01", { severity: "S1" }) });
  expect(reportOf(repo)).toEqual(["Reopened: QU-01 status: wontfix → open"]);
});

test("a revision that doesn't parse is skipped with a warning, even if the file moved with it", () => {
  const repo = started();
  const broken = repo.commit("Break", { "findings/QU-01.md": null, "findings/QU/QU-01.md": "No frontmatter" });
  const slip = repo.commit("Slip", file("QU-02", { title: "Lease is lost", severity: undefined }));
  const mended = {
    "findings/QU/QU-01.md": finding("QU-01", { severity: "S1" }),
    ...file("QU-02", { title: "Lease is lost" }),
  };
  repo.commit("Mend", mended, noon("2026-01-09"));
  expect(changesIn(repo)).toEqual([["QU-01", "severity", "S2", "S1", "2026-01-09"]]);
  expect(historyWarnings(historyOf(repo))).toEqual([
    `History skips what it can't read in QU/QU-01.md at ${broken.slice(0, 8)}. This file has no frontmatter. Start it with ---, its fields and another ---.`,
    expect.stringContaining(`in QU-02.md at ${slip.slice(0, 8)}. `),
  ]);
});

test("uncommitted edits, additions and deletions have no date", () => {
  const repo = started().write({ ...file("QU-01", { severity: "S1" }), "findings/QU-02.md": null, ...file("QU-03") });
  expect(changesIn(repo)).toEqual([
    ["QU-01", "severity", "S2", "S1", null],
    ["QU-02", "removed", "Lease is lost", null, null],
    ["QU-03", "added", null, "Retry drops the deadline", null],
  ]);
});

test("the first records are one import, and so is a register that comes later, but not an audit's findings", () => {
  const batch = (area, fields) =>
    Object.assign({}, ...Array.from({ length: 20 }, (_, n) => file(`${area}-${n}`, fields)));
  const repo = project();
  repo.commit("Configure", { "findings/catalogue.yaml": "title: Ours" });
  repo.commit("Start", { ...file("QU-01"), "findings/D-1.md": decision("D-1") });
  repo.commit("Import", batch("OLD", { imported: true }), noon("2026-02-02"));
  repo.commit("Audit", batch("NEW"), noon("2026-02-03"));
  expect(importsIn(repo)).toEqual(["Added 1 finding and 1 decision", "Imported 20 findings"]);
  expect(reportOf(repo)).toEqual(Array.from({ length: 20 }, (_, n) => `New: NEW-${n} S2, open`));
});

test("in a repository with no commit, the catalogue is one uncommitted import", async () => {
  const repo = project(file("QU-01"));
  repo.git("init", "--quiet");
  expect((await repo.json("triage")).imports).toEqual([{ findings: 1, decisions: 0, date: null, commit: null }]);
});

test("a week runs across New Year, and a day is UTC's in any time zone", async () => {
  const repo = project();
  repo.commit("Start", file("QU-01"), noon("2026-12-27"));
  repo.commit("Add", file("QU-02", { severity: "S1" }), noon("2026-12-28"));
  repo.commit("Fix", file("QU-01", FIXED), "2027-01-04T01:00:00+02:00");
  repo.commit("Reopen", file("QU-01"), "2027-01-03T23:00:00-05:00");
  const env = { TZ: "Pacific/Kiritimati", SOURCE_DATE_EPOCH: String(Date.parse("2027-01-12") / 1000) };
  const { stdout } = await repo.run("triage", "--since", "2026-W53", "--until", "2026-W53", "--format", "json", {
    env,
  });
  const { since, until, changes, trend } = JSON.parse(stdout);
  expect([since, until]).toEqual(["2026-12-28", "2027-01-03"]);
  expect(changes.map(({ field, date }) => `${field} ${date}`)).toEqual([
    "added 2026-12-28",
    "status 2027-01-03",
    "fixedIn 2027-01-03",
  ]);
  expect(trend.map(({ week, open, opened, closed }) => [week, open.S1, open.S2, opened, closed])).toEqual([
    ["2026-W52", 0, 1, 0, 0],
    ["2026-W53", 1, 0, 1, 1],
    ["2027-W01", 1, 1, 1, 0],
    ["2027-W02", 1, 1, 0, 0],
  ]);
});

test("a shallow clone tells what it knows, invents no addition, and names the cure", async () => {
  const repo = started();
  repo.commit("Own", file("QU-01", { owner: "storage" }), noon("2026-01-13"));
  repo.commit("Escalate", file("QU-01", { owner: "storage", severity: "S1" }), noon("2026-01-20"));
  const clone = project();
  clone.git("clone", "--depth=2", pathToFileURL(repo.dir).href, ".");

  const { status, stdout, stderr } = await clone.run("triage", "--since", "2025-01-01", "--format", "json");
  const { imports, changes, queues } = JSON.parse(stdout);
  expect([status, imports, changes.map(({ field, date }) => [field, date])]).toEqual([
    0,
    [],
    [["severity", "2026-01-20"]],
  ]);
  expect(queues.stale).not.toContain("QU-02");
  expect(stderr).toBe(
    "warning  History is cut short, because this is a shallow clone. Run `git fetch --unshallow`, or set `GIT_DEPTH: 0` on GitLab or `fetch-depth: 0` on GitHub.\n",
  );
  expect(weeksOf(historyOf(clone), "2026-01-20").map(({ week, open }) => [week, open[0].count, open[1].count])).toEqual(
    [
      ["2026-W03", 0, 2],
      ["2026-W04", 1, 1],
    ],
  );
});

test.each([
  ["no repository", () => [project(file("QU-01", { severity: "S1" })), {}]],
  ["no git program", () => [started(file("QU-01", { severity: "S1" })), { PATH: "" }]],
])("with %s, the queues still work and one message says why there is no history", async (_, prepare) => {
  const [folder, env] = prepare();
  const { status, stdout, stderr } = await folder.run("triage", "--format", "json", { env });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ changes: [], trend: [], queues: { unowned: ["QU-01"], stale: [] } });
  expect(stderr).toMatch(/^warning {2}There is no history, because .*git init.*\n$/);
});

test("the number of git processes doesn't grow with the records or the commits", async () => {
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const processes = async (repo) => {
    const spy = project({ git: `#!/bin/sh\necho >> "$(dirname "$0")/calls"\nexec "${real}" "$@"\n` });
    chmodSync(spy.path("git"), 0o755);
    await repo.run("triage", { env: { PATH: spy.dir + delimiter + process.env.PATH } });
    return spy.read("calls").length;
  };
  const repo = started();
  const few = await processes(repo);
  for (let number = 3; number < 9; number++) repo.commit("Add", file(`QU-0${number}`));
  expect(await processes(repo)).toBe(few);
});

test("a repository with SHA-256 hashes has the same history, and what is committed counts as committed", () => {
  const repo = project();
  repo.git("init", "--quiet", "--object-format=sha256");
  repo.commit("Start", file("QU-01", { title: "Größe" }));
  repo.commit("Own", file("QU-01", { title: "Größe", owner: "storage" }), noon("2026-01-06"));
  expect(changesIn(repo)).toEqual([["QU-01", "owner", null, "storage", "2026-01-06"]]);
});

test("two files that hold one id, and change in one commit, each keep their own past", () => {
  const both = (fields) => ({
    "findings/a/QU-03.md": finding("QU-03", { title: "First", ...fields }),
    "findings/b/QU-03.md": finding("QU-03", { title: "Second", ...fields }),
  });
  const repo = started(both());
  repo.commit("Own", both({ owner: "storage" }));
  expect(changesIn(repo).map(([id, field]) => `${id} ${field}`)).toEqual(["QU-03 owner", "QU-03 owner"]);
});

test("after each commit, the history that the cache pieces together is the one that git gives whole", () => {
  const [repo, cache] = [started(), createCache()];
  // The cache keeps the log up to a hash that ends in 0.
  for (let step = 0, since = -1; since < 2; step++) {
    const head = repo.commit("Hand it on", file("QU-01", { owner: `team-${step}` }));
    if (since >= 0 || head.endsWith("0")) since++;
    if (since >= 0) expect(readHistory(loadCatalogue(repo.path("findings"), cache).catalogue)).toEqual(historyOf(repo));
  }
});
