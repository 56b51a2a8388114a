import { expect, test } from "vitest";
import { readStatus } from "../../src/import/tables/words/status.ts";
import { assemble } from "../support/catalogue.js";
import { importing, summarise, table } from "../support/importing.js";
import { project } from "../support/project.js";

const read = (text, options) => importing({ "audit.md": `# Audit\n${text}\n` }, options);
const titles = ({ records }) => Object.values(records).map(({ title }) => title);
const bugs = (...statuses) => statuses.map((status, at) => `## Q-${at + 1} Panne\n**Status:** ${status}`).join("\n");
const LEAK = "The pool leaks its sockets";
const RACE = "Two writers race on save";
const form = (title) => `- ${title}\n  - File: src/a.ts:1\n  - Owner: ops`;

test.each([
  ["items with fields under numbered topics", `## 1. Storage\n${form(LEAK)}\n## 2. Saving\n${form(RACE)}`],
  ["items with uneven indents", `## Bugs\n- [TODO] ${LEAK}\n - [TODO] ${RACE}`],
  ["paragraphs with a bold lead", `## Bugs\n**${LEAK}.** See a.ts:1.\n\n**${RACE}.** See b.ts:2.`],
  ["chapters with long titles", `## 1. How we store the data\n### 1.1 ${LEAK}\nIn a.ts:1.\n### 1.2 ${RACE}\nWords.`],
  [
    "a table under Fixed",
    `## Open\n### ${LEAK}\n**Severity:** Low\n## Fixed\n${table("Issue | Was", `${RACE} | Bad`)}`,
  ],
  [
    "a plan that refers to them",
    `## Q-1 ${LEAK}\n## Q-2 ${RACE}\n## Soon\n- [ ] Q-1 Close\n- [ ] Q-2 Lock\n- [ ] Both`,
  ],
  ["a template", `## Q-1 ${LEAK}\n**Status:** Open\n## Q-2 ${RACE}\n## Q-NNN: Title\n**Status:** Open\n**Owner:** you`],
  ["a lone id of another series", `## C1. ${LEAK}\nWords.\n## L6. ${RACE}\nWords.`],
  ["ids before wide brackets", `## Q-1【P0】${LEAK}\nWords.\n## Q-2【P1】${RACE}\nWords.`],
])("the findings are found among %s", async (_, text) => {
  expect(titles(await read(text))).toEqual([LEAK, RACE]);
});

test("a summary with no ids and as many sections in its order make one record each", async () => {
  const summary = table("Finding | Status", "Pool leaks sockets | Fixed", "Writers race | Open", "Old TLS | Open");
  const sections = [LEAK, RACE, "It still offers TLS 1.0"].map(
    (title, at) => `### ${at + 1}. ${title}\nIn a.ts:${at + 1}.`,
  );
  const result = await read(`${summary}\n## Details\n${sections.join("\n")}`);
  expect(summarise(result, "status", "body").map((text) => text.replace(/ (fixed|open) .*In/s, " $1 In"))).toEqual([
    "F-1 fixed In a.ts:1.",
    "F-2 open In a.ts:2.",
    "F-3 open In a.ts:3.",
  ]);
});

test("a rule on the first line opens no frontmatter", async () => {
  expect(titles(await importing({ "a.md": `---\n\n## Q-1: ${LEAK}\n\n---\n\n## Q-2: ${RACE}\n` }))).toEqual([
    LEAK,
    RACE,
  ]);
});

test("one answer covers a value with its remarks, and several values, but no hedge", async () => {
  const text = bugs("Résolu", "Résolu (web)", "Corrigé en v2.1", "Résolu ?", "Ouvert");
  const { tallies, guesses } = await read(text, { status: { "Résolu ...|Corrigé": "fixed", Ouvert: "open" } });
  expect([tallies.status, guesses]).toEqual([{ fixed: 3, open: 2 }, ["Q-4 unclear-status"]]);
});

test("an answer may name one finding", async () => {
  const result = await read(bugs("Fixed", "Fixed"), { status: { "Q-2": "open" } });
  expect(summarise(result, "status")).toEqual(["Q-1 fixed", "Q-2 open"]);
});

test("each run that was left out is offered, and one answer takes several", async () => {
  const text = `## Core\n### Q-1: ${LEAK}\n## Ideas\n- Colours\n- Fonts\n## Later\n1. Sound\n\n${table("Task | Item", "A | Video")}`;
  const offered = (await read(text)).seen[0].alternatives.filter(({ flag }) => flag === "includeSection");
  expect(offered.map(({ value }) => value).sort()).toEqual([
    "Ideas",
    "Ideas > h2|Later > h2",
    "Later > list:1",
    "Later > table:Task,Item",
  ]);
  const answered = await read(text, { includeSection: ["Ideas|Later > list:1"] });
  expect(titles(answered).sort()).toEqual(["Colours", "Fonts", "Sound", LEAK]);
});

test("what the user includes displaces the heading around it, and no other", async () => {
  const result = await read(`## Q-1 ${LEAK}\n## Q-2 Small things\n- Colours\n- Fonts`, {
    includeSection: ["Q-2 Small things"],
  });
  expect(titles(result).sort()).toEqual(["Colours", "Fonts", LEAK]);
});

test("the report counts by heading, and offers the other type where nothing shows it", async () => {
  const log = "# Choix\n## Avant\n### 1. Une file\nMots.\n## Après\n### 2. Un cache\nMots.\n";
  const { stdout } = await project({ "a.md": log }).run("import", "a.md", "--dry-run");
  expect(stdout).toContain('By heading: 1 "Avant", 1 "Après"');
  expect(stdout).toContain("As decisions: --type decision");
});

test("the other type replaces the records that nobody edited", async () => {
  const files = { "a.md": "# Choix\n## 1. Une file\nMots.\n## 2. Un cache\nMots.\n" };
  const result = await (await importing(files)).again(files, { update: true, type: "decision" });
  expect(Object.keys(result.records)).toEqual(["ADR-1", "ADR-2"]);
});

test.each([
  ["🔴 Open · 🟢 Fixed", ["Q-1 fixed", "Q-2 open"]],
  [table("Sign | Meaning", "🟢 | Fixed", "🔴 | Open"), ["Q-1 fixed", "Q-2 open"]],
  ["🔴 High · 🟢 Low", ["Q-1 open", "Q-2 open"]],
  ["🔴 Open · 🟢 Fixed\n\n🟠 High · 🟢 Low", ["Q-1 open", "Q-2 open"]],
])("the legend %j says what a sign means, unless it has two meanings", async (legend, statuses) => {
  expect(summarise(await read(`${legend}\n## Q-1 🟢 ${LEAK}\n## Q-2 🔴 ${RACE}`), "status")).toEqual(statuses);
});

test("a legend's sign in a column that is no status closes nothing", async () => {
  const result = await read(`🔴 Open · 🟢 Fixed\n\n${table("ID | Title | Tests", "Q-1 | One | 🟢")}`);
  expect(summarise(result, "status")).toEqual(["Q-1 open"]);
});

test.each([
  ["Fixed", "Open", ["Q-1 fixed", "Q-2 open"]],
  ["Done", "Done", ["Q-1 open", "Q-2 open"]],
])("a column of any name with %s and %s is the status only if they speak of defects", async (a, b, statuses) => {
  const result = await read(table("ID | Title | Stand", `Q-1 | One | ${a}`, `Q-2 | Two | ${b}`));
  expect(summarise(result, "status")).toEqual(statuses);
});

test.each([
  "Fixed: the read path. The write path leaks too",
  "Fixed: the read path; the write path leaks too",
  "Fixed. Le problème revient",
  "Fixed (on my machine)",
  "Fixed (Linux)",
])("%j says more than a reason, and closes nothing", (cell) => {
  expect(readStatus(assemble({}).catalogue.config, cell)).toBeUndefined();
});

test.each(["**Internal notes:** the key is hunter2", "### Internal notes\nThe key is\n\nhunter2"])(
  "%j stays out of the body",
  async (notes) => {
    const { records, notes: report } = await read(`## Q-1: ${LEAK}\nWords.\n\n${notes}`);
    expect(records["Q-1"].body).toBe("Words.");
    expect(report).toEqual([expect.stringContaining("Comments that are internal")]);
  },
);
