import { expect, test } from "vitest";
import { decisionLinks } from "../../src/import/tables/words/relations.ts";
import { importing, summarise, table } from "../support/importing.js";

const read = (...lines) => importing({ "audit.md": `# Audit\n${lines.join("\n")}\n` });
const titles = ({ records }) => Object.values(records).map(({ title }) => title);
const LEAK = "The pool leaks its sockets";
const RACE = "Two writers race on save";

test.each([
  ["numbered chapters", `## 1. Storage\n### 1.1 ${LEAK}\nIn a.ts:1.\n## 2. Saving\n### 2.1 ${RACE}\nIn b.ts:2.`],
  [
    "their own bullets",
    `## 1. ${LEAK}\n- a.ts:1 opens\n- a.ts:9 returns\n- a.ts:12 throws\n## 2. ${RACE}\n- b.ts:2 reads\n- b.ts:4 writes`,
  ],
  [
    "a plan",
    `## Q-1 ${LEAK}\n## Q-2 ${RACE}\n## Next steps\n1. Close the sockets in a.ts:1\n2. Lock b.ts:2\n3. Release`,
  ],
  ["a top five", `## Top five\n1. **Q-2** is worst\n2. **Q-1** is next\n## All\n### Q-1 ${LEAK}\n### Q-2 ${RACE}`],
  ["a tally", `## Q-1 ${LEAK}\n## Q-2 ${RACE}\n## Zahlen\n- 🔴 Kritisch: 0 offen, 2 erledigt\n- 🟡 Mittel: 1`],
  [
    "a section of another kind",
    `## Mental model\nLayers call down.\n## ${LEAK}\n**Ursache:** x\n## ${RACE}\n**Ursache:** y`,
  ],
  ["a chapter with an id", `## PR4 — Storage\n### Q-1 ${LEAK}\n### Q-2 ${RACE}`],
  ["a heading a level off", `## Core\n### 1. ${LEAK}\n**Severity:** High\n#### 2. ${RACE}\n**Severity:** Low`],
  ["nothing, as paragraphs that open alike", `**Bug:** ${LEAK}. It is old.\n\n**Bug:** ${RACE}. Both win.`],
  ["nothing, as paragraphs with ids", `Q-1: ${LEAK}. It is old.\n\nQ-2: ${RACE}. Both win.`],
  ["nothing, under numbers with a hyphen", `### 2-1. ${LEAK}\nIn a.ts:1.\n### 2-2. ${RACE}\nIn b.ts:2.`],
  [
    "nothing, in a table with no known label",
    `## Debt\n${table("Area | Deferred", `Pool | ${LEAK}`, `Save | ${RACE}`)}`,
  ],
  [
    "nothing, in another language",
    table("Nr. | Befund | Datei", `1 | ${LEAK} | src/a.ts:1`, `2 | ${RACE} | src/b.ts:2`),
  ],
])("the findings are told from %s", async (_, text) => {
  expect(titles(await read(text))).toEqual([LEAK, RACE]);
});

test("a second kind comes in where it goes on counting, or has ids of its own", async () => {
  const result = await read(
    `## High\n### 1. ${LEAK}\nIn a.ts:1.\n### 2. ${RACE}\nIn b.ts:2.`,
    `## Small\n${table("# | Issue", "3 | Names are cut")}`,
    `## Tests\n${table("# | Smell", "T1 | One sleeps for long", "T2 | One reads the clock")}`,
  );
  expect(result.created).toEqual(["F-1", "F-2", "F-3", "T1", "T2"]);
});

test("terse findings between numbered chapters are part of the run", async () => {
  const full = (number) => `## ${number}. Core\n### ${number}.1 ${LEAK} (${number})\nIn a.ts:1.\n**Fix:** close it.`;
  expect((await read(full(1), "## 2. Extras\n### 2.1 No fonts\n- Wanted", full(3))).created).toEqual([
    "F-1-1",
    "F-2-1",
    "F-3-1",
  ]);
});

test("a second series of the same form comes in, and one that only shares a letter doesn't", async () => {
  const rated = (id) => `### ${id} — HIGH: ${LEAK} (${id})\n**File:** a.ts:1`;
  const others =
    "## Build\n### CI-1 Slow\nWords.\n### CI-2 Flaky\nWords.\n## Hosts\n### B1: Cloud\nWords.\n### B2: Rack\nWords.";
  expect((await read("## Core", rated("B-01"), rated("B-02"), others)).created).toEqual([
    "B-01",
    "B-02",
    "CI-1",
    "CI-2",
  ]);
});

test("a heading with no labels between findings can be left out by the offered flag", async () => {
  const text = `# Audit\n## ${LEAK}\n**Severity:** High\n## Patterns\nWords.\n## ${RACE}\n**Severity:** Low\n`;
  expect((await importing({ "a.md": text })).questions[0].choices).toEqual([
    { flag: "excludeSection", value: "Patterns" },
  ]);
  expect(titles(await importing({ "a.md": text }, { excludeSection: ["Patterns"] }))).toEqual([LEAK, RACE]);
});

test("a file's name says that it holds decisions", async () => {
  const { records } = await importing({ "DECISIONS.md": "# Choix\n## 1. Une file\nMots.\n## 2. Un cache\nMots.\n" });
  expect(Object.keys(records)).toEqual(["ADR-1", "ADR-2"]);
});

test("an item with no id belongs to the list that it stands in", async () => {
  expect(titles(await read(`- Q-1 ${LEAK}\n- Names are cut\n- Q-2 ${RACE}`))).toEqual(["Names are cut", LEAK, RACE]);
});

test("a title that opens with a closing word is no status", async () => {
  const result = await read("## Bugs\n- **Fixed buffer size**: it overflows\n- **Fixed-width names**: they are cut");
  expect(summarise(result, "status", "title")).toEqual(["F-1 open Fixed buffer size", "F-2 open Fixed-width names"]);
});

test("numbered findings that are left out for their heading are asked about", async () => {
  const { questions } = await read(
    `## Core\n### 1.1 ${LEAK}\nIn a.ts:1.\n## Release notes\n### 2.1 ${RACE}\nIn b.ts:2.`,
  );
  expect(questions).toContainEqual(
    expect.objectContaining({ text: expect.stringContaining('too? Under "Release notes"') }),
  );
});

test("an id of the run that opens something and got no record is named", async () => {
  const result = await read(`## Q-1 ${LEAK}\n- Q-7 is like it\n## Q-2 ${RACE}`);
  expect(result.seen[0].doubts).toEqual(["These ids got no record: Q-7."]);
  expect(result.notes).toEqual(["3: Q-7 opens this line, and got no record."]);
});

test("a box and a severity in a heading leave its title, and a label with only a path is cited", async () => {
  const result = await read(`### A1. \`[x]\` HIGH — ${LEAK}\n- **Ort:** \`src/a.ts\`\n### A2. [ ] LOW — ${RACE}`);
  expect(summarise(result, "status", "severity", "title")).toEqual([`A1 fixed HIGH ${LEAK}`, `A2 open LOW ${RACE}`]);
  expect(result.records.A1.evidence[0].citations[0].path).toBe("src/a.ts");
});

test("an entry of a one-file log that opens with its successor is superseded", async () => {
  const log =
    "# Decisions\n## D-1 Poll\n**Superseded by\nD-2.**\n## D-2 Push\nThe cache was replaced by D-1's timer.\n";
  expect(summarise(await importing({ "log.md": log }), "status")).toEqual(["D-1 superseded", "D-2 accepted"]);
});

test.each([
  ["Superseded\nby D-2", "supersedes by"],
  ["Superseded on 2026-03-01 by D-2", "supersedes by"],
  ["Deprecated, and later superseded by the newer D-2", "supersedes by"],
  ["This decision has been **superseded** by: D-2", "supersedes by"],
  ["Partially\nsuperseded by D-2", "amends by"],
  ["Superseded for uploads by D-2", "amends by"],
  ["Superseded by D-2 (in part)", "amends by"],
  ["Supersedes the retry\nlimits of D-2", "amends"],
  ["Accepted\nSupersedes\nD-2", "supersedes"],
  ["Not superseded by D-2", undefined],
  ["May be superseded by D-2", undefined],
  ["Replaces polling with the queue from D-2", undefined],
])("%j states the relation %s", (text, relation) => {
  expect(decisionLinks(text).map(({ field, inverse }) => (inverse ? `${field} by` : field))[0]).toBe(relation);
});

test("a merge request that the evidence calls open is in progress", async () => {
  const { records } = await read(
    table("ID | Title | Evidence", "Q-1 | One | a.ts:1; the open MR !7 mends it; !5 broke it"),
  );
  expect(records["Q-1"].inProgress).toEqual(["!7"]);
});
