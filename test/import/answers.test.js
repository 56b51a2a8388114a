import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { choose } from "../../src/cli/terminal.ts";
import { createContext } from "../../src/commands/context.ts";
import { execute } from "../../src/commands/execute.ts";
import importCommand from "../../src/commands/import.ts";
import { importing, refusalOf, summarise, table } from "../support/importing.js";
import { project } from "../support/project.js";

const offers = ({ questions }) => questions.map(({ choices: [{ flag, value }] }) => `${flag} ${value}`);
const bugs = (...statuses) => ({
  "bugs.md": `# Bugs\n${statuses.map((status, at) => `## Q-${at + 1} Panne ${at + 1}\n**Status:** ${status}\n`).join("")}`,
});

test("each unknown value is one question, with its remarks, and a hedge sets a value apart", async () => {
  const result = await importing(bugs("✅ Résolu", "Résolu (2026-01-05)", "Résolu (web)", "Résolu ?", "Open"));
  expect(result.questions.map(({ text }) => text)).toEqual([
    '3 say "Résolu", 1 with a remark as in "Résolu (web)". Which status is that?',
    '1 says "Résolu ?". Which status is that?',
  ]);
  const answered = await result.again(
    {},
    { paths: [result.repository.path("bugs.md")], update: true, status: { Résolu: "fixed" } },
  );
  expect(answered.tallies.status).toEqual({ open: 3, fixed: 2 });
  expect(answered.guesses).toEqual(["Q-3 unclear-status", "Q-4 unclear-status"]);
});

test("an update needs no answer again, also when the source has a new name", async () => {
  const first = await importing(bugs("Résolu", "Open"), { status: { Résolu: "fixed" } });
  expect(summarise(await first.again(bugs("Résolu", "Résolu"), { update: true }), "status")).toEqual([
    "Q-1 fixed",
    "Q-2 fixed",
  ]);
  const renamed = await first.again({ "later.md": bugs("Résolu", "Résolu", "Résolu")["bugs.md"] }, { update: true });
  expect(renamed).toMatchObject({ created: ["Q-3"], updated: [], tallies: { status: { fixed: 3 } } });
});

test.each([
  [
    "a column",
    table(
      "Nr | Befund | Stand",
      "Q-1 | Der Pool leckt | Behoben",
      "Q-2 | Der Job fehlt | Behoben",
      "Q-3 | Ein Name fehlt | Offen",
    ),
  ],
  [
    "a label",
    ["Behoben", "Behoben", "Offen"].map((value, at) => `## Q-${at + 1} Fehler\n**Stand:** ${value}`).join("\n"),
  ],
  ["the end of a heading", "## Q-1 Der Pool leckt — Behoben\n## Q-2 Der Job fehlt (Behoben)\n## Q-3 Ein Name fehlt"],
  ["the heading above", "## Behoben\n- Q-1 Der Pool leckt\n- Q-2 Der Job fehlt\n## Offen\n- Q-3 Ein Name fehlt"],
])("a status in another language is offered from %s", async (_, text) => {
  const files = { "fehler.md": `# Fehler\n${text}\n` };
  expect(offers(await importing(files))).toEqual(["status Behoben=fixed"]);
  const answered = await importing(files, { status: { Behoben: "fixed" } });
  expect(summarise(answered, "status")).toEqual(["Q-1 fixed", "Q-2 fixed", "Q-3 open"]);
});

test("severities and decisions are asked about in the same way", async () => {
  const rated = { "a.csv": "ID,Title,Severity\nQ-1,One,Grave\nQ-2,Two,Grave\n" };
  expect(offers(await importing(rated))).toEqual(["severity Grave=Critical"]);
  expect((await importing(rated, { severity: { Grave: "High" } })).tallies.severity).toEqual({ High: 2 });

  const log = { "a.csv": "ID,Decision,Status\nD-1,Poll,Verworfen\n" };
  expect((await importing(log)).questions[0].choices).toContainEqual({ flag: "status", value: "Verworfen=rejected" });
  expect(summarise(await importing(log, { status: { Verworfen: "rejected" } }), "status")).toEqual(["D-1 rejected"]);
});

const CHAPTERS = {
  "audit.md": [
    "# Audit",
    "## 1. The storage layer has grown large\n- Writers race on save\n- The pool leaks sockets",
    "## 2. The command line is hard to script\n- Names are cut\n- Colours clash",
  ].join("\n"),
};

test("a doubtful reading says so first, and its command takes back the records that nobody edited", async () => {
  const repository = project(CHAPTERS);
  const { stdout } = await repository.run("import", "audit.md");
  expect(stdout).toMatch(
    /^The count may be wrong:.*4 list items.*\n +findings import audit.md --update --unit list\n/s,
  );
  await repository.run("set", "F-2", "owner=ops");

  const corrected = await repository.json("import", "audit.md", "--update", "--unit", "list");
  expect(corrected.removed).toEqual(["F-1"]);
  expect(corrected.created).toHaveLength(4);
  expect(corrected.notes).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining("F-2 is no longer read") }),
  );
  expect((await repository.json("import", "audit.md", "--update")).unchanged).toHaveLength(4);
});

test("a section is taken in or left out by its heading", async () => {
  const files = {
    "a.md": `# Audit\n## Core\n### Q-1 One\n## Old\n### Q-2 Two\n## Later\n- Names are cut, in a.ts:1\n- It is slow, in b.ts:2\n`,
  };
  const result = await importing(files, { includeSection: ["later"], excludeSection: ["Old", "Olde"] });
  expect(result.created).toEqual(["Q-1", "F-1", "F-2"]);
  expect(result.notes).toContainEqual(expect.stringContaining('No heading here is "Olde".'));
});

test.each([
  [{ unit: ["h5"] }, 'Nothing here has the shape "h5". Use '],
  [{ status: { Résolu: "fixd" } }, '"fixd" is not a status. Did you mean "fixed"?'],
])("the answer %j is refused", async (options, message) => {
  expect(await refusalOf(CHAPTERS, options)).toContain(message);
});

test("a printed command keeps the source's words as text", async () => {
  const { stdout } = await project(bugs("Ran $(it's)")).run("import", "bugs.md", "--dry-run", "--prefix", "B");
  expect(stdout).toContain(`findings import bugs.md --update --prefix B --status 'Ran $ ...=fixed'`);
});

test("the report quotes nothing of a confidential row", async () => {
  const sheet = "ID,Title,Status,Confidential\nQ-1,A secret key,Parked: secret vendor,Yes\nQ-2,Two,Open,No\n";
  expect((await project({ "a.csv": sheet }).run("import", "a.csv")).stdout).not.toContain("secret");
});

test("at a terminal, the questions come before anything is written", async () => {
  const repository = project(bugs("Résolu", "Ouvert"));
  const asked = [];
  const pick = async (question) => {
    asked.push([question, Object.keys(repository.snapshot())]);
    return question.includes("Résolu") ? 0 : undefined;
  };
  const context = createContext({ dir: repository.path("findings"), choose: pick });
  const { result } = await execute(importCommand, { paths: [repository.path("bugs.md")] }, context);
  expect(asked).toEqual(["Résolu", "Ouvert"].map((value) => [`1 says "${value}". Which status is that?`, ["bugs.md"]]));
  expect(result.report.tallies.status).toEqual({ fixed: 1, open: 1 });
});

test.each([
  ["9\n2\n", 1],
  ["\n", undefined],
  ["", undefined],
])("typing %j picks the choice %s", async (typed, index) => {
  const io = { stdin: new PassThrough().end(typed), stderr: new PassThrough() };
  expect(await choose(io, "Which?", ["one", "two"])).toBe(index);
});
