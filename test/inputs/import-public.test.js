import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { input } from "../support/inputs.js";
import { project } from "../support/project.js";

function tally(records, key) {
  const counts = {};
  for (const record of records) counts[record[key]] = (counts[record[key]] ?? 0) + 1;
  return counts;
}

async function imported(path) {
  const repository = project();
  const { notes } = await repository.json("import", input(`public/${path}`));
  return { repository, notes, ...(await repository.json("export")) };
}

test.each([
  ["tables/commitsage.md", { Critical: 1, High: 7, Medium: 8, Low: 17 }, { fixed: 32, withdrawn: 1 }],
  ["tables/commitsage-rerun.md", { Critical: 1, High: 8, Medium: 12, Low: 26 }, { fixed: 46, withdrawn: 1 }],
  ["tables/kalshi.md", { unrated: 84 }, { fixed: 81, withdrawn: 3 }],
  ["tables/trade-analyst.md", { High: 4, Medium: 3, Low: 2 }, { open: 9 }],
  ["tables/scc-decisions.md", {}, { accepted: 47, superseded: 1 }],
  ["shapes/quester.md", { critical: 2, high: 7, medium: 9 }, { fixed: 10, open: 8 }],
  ["shapes/kterminus.md", { CRITICAL: 7, HIGH: 9, MEDIUM: 12, LOW: 7 }, { fixed: 35 }],
  ["shapes/claw-spawn.md", { unrated: 10 }, { fixed: 6, open: 4 }],
  ["shapes/fo-issues.json", { P0: 2, P1: 2, P2: 8, P3: 4, P4: 3, unrated: 17 }, { fixed: 29, open: 7 }],
  ["adr/madr", {}, { accepted: 18, "on hold": 1 }],
  ["adr/log4brains", {}, { accepted: 8, superseded: 1 }],
  ["sarif/codeql.sarif", { warning: 13, note: 22 }, { open: 35 }],
  ["sarif/sfdx-multirun.sarif", { error: 1, warning: 12 }, { open: 13 }],
])("%s gives its records, changes nothing on a repeat, and builds", async (path, severities, statuses) => {
  const { repository, findings, decisions } = await imported(path);
  const records = [...findings, ...decisions];
  expect(tally(findings, "severity")).toEqual(severities);
  expect(tally(records, "status")).toEqual(statuses);
  expect((await repository.json("import", input(`public/${path}`), "--update")).unchanged).toHaveLength(records.length);
  // A build runs `check` first.
  expect(repository.bin("build", "--out", "site").status).toBe(0);
  expect(records.filter(({ id }) => !existsSync(repository.path("site", id, "index.html")))).toEqual([]);
});

test("a later register updates the first, and keeps an owner set in between", async () => {
  const { repository } = await imported("tables/commitsage.md");
  await repository.run("set", "F001", "owner=platform");
  await repository.run("import", input("public/tables/commitsage-rerun.md"), "--update");
  const { findings } = await repository.json("export");
  expect(findings).toHaveLength(47);
  expect(findings[0]).toMatchObject({ id: "F001", owner: "platform" });
});

test("decisions written as prose are each reported with their line", async () => {
  const lines = readFileSync(input("public/tables/scc-decisions.md"), "utf8").split("\n");
  const headings = lines.flatMap((line, index) => (/^## D-?\d/.test(line) ? [index + 1] : []));
  const { notes } = await imported("tables/scc-decisions.md");
  expect(notes.filter(({ kind }) => kind === "skipped").map(({ line }) => line)).toEqual(headings);
});

test("a dated ADR supersedes another", async () => {
  const { decisions } = await imported("adr/log4brains");
  const pairs = decisions.flatMap(({ id, supersedes }) => supersedes.map((old) => [id.slice(0, 12), old.slice(0, 12)]));
  expect(pairs).toEqual([["ADR-20201016", "ADR-20200926"]]);
});

test.each(["codeql", "sfdx-multirun"])(
  "the %s scan keeps its ids when every line moves and the order turns",
  async (name) => {
    const { repository, findings } = await imported(`sarif/${name}.sarif`);
    const text = readFileSync(input(`public/sarif/${name}.sarif`), "utf8").replace(/^\uFEFF/, "");
    const log = JSON.parse(text, (key, value) => (["startLine", "endLine"].includes(key) ? value + 7 : value));
    for (const run of log.runs) run.results.reverse();
    await repository.write({ "later.sarif": JSON.stringify(log) }).run("import", "later.sarif", "--update");
    const starts = (records, shift) => records.map(({ id, evidence }) => [id, evidence[0].citations[0].start + shift]);
    expect(starts((await repository.json("export")).findings, 0)).toEqual(starts(findings, 7));
  },
);
