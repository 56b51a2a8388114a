import { expect, test } from "vitest";
import { importing, refusalOf, summarise, table } from "../support/importing.js";

const audit = (text) => ({ "audit.md": `# Audit\n${text}\n` });
const read = (text, options) => importing(audit(text), options);
const titles = ({ records }) => Object.values(records).map(({ title }) => title);
const doubtsIn = ({ questions }) => questions.filter(({ about }) => about === "unit").map(({ choices }) => choices[0]);
const LEAK = "The pool leaks its sockets";
const RACE = "Two writers race on save";
const CUT = "Long names lose their ends";
const rated = (heading) => `${heading}\n**Severity:** High\n**File:** src/a.ts:1\n`;
const TWO = `${rated(`## Q-1 ${LEAK}`)}${rated(`## Q-2 ${RACE}`)}`;

test.each([
  ["a heading beside them", `${TWO}## ${CUT}\nWords.`],
  ["a heading beside their chapter", `## Bugs\n${TWO.replaceAll("## ", "#### ")}## Later\n### Z-1 - ${CUT}\nWords.`],
])("%s is taken or doubted, and the offered answer brings it in", async (_, text) => {
  const answer = { includeSection: doubtsIn(await read(text)).map(({ value }) => value) };
  expect(titles(await read(text, answer)).sort()).toEqual([CUT, LEAK, RACE]);
});

test("a table with their form of id and no title is doubted, with the flag that brings it in", async () => {
  const text = `${TWO}## Later\n${table("ID | Fix", `Z-1 | ${CUT}`)}`;
  expect((await read(text)).seen[0].doubts).toEqual([expect.stringContaining("--map Fix=description")]);
  expect(titles(await read(text, { map: { Fix: "description" } }))).toEqual([LEAK, RACE, CUT]);
});

test("a lone line of another shape is not taken in silence", async () => {
  const text = `## High\n**All of these are behind us now**\n\nGood work.\n## Low\n### 1. ${LEAK}\nIn a.ts:1.\n### 2. ${RACE}\nIn b.ts:2.`;
  const result = await read(text);
  expect(doubtsIn(result).map(({ flag }) => flag)).toEqual(["excludeSection"]);
});

test("a summary, a plan and a finding's own bullets raise no doubt", async () => {
  const result = await read(`## Summary\nAll well.\n${TWO}- Seen twice\n## Next steps\n- Mend Q-1\n- Release`);
  expect([titles(result), doubtsIn(result)]).toEqual([[LEAK, RACE], []]);
});

test("an offer names the headings that were left out, and not the chapter beside them", async () => {
  const text = `## Storage\n${TWO.replaceAll("## ", "### ")}## ${CUT}\nWords.\n## Dates are off by one\nWords.`;
  const { seen } = await read(text);
  const { value } = seen[0].alternatives.find(({ flag }) => flag === "includeSection");
  expect(titles(await read(text, { includeSection: [value] }))).toEqual([CUT, "Dates are off by one", LEAK, RACE]);
});

test.each([
  ["a fence that nobody closed", `## Q-1 ${LEAK}\n\`\`\`js\nopen();\n## Q-2 ${RACE}\nWords.`],
  ["a fence that runs into the next", `## Q-1 ${LEAK}\n\`\`\`\nopen();\n## Q-2 ${RACE}\n\`\`\`js\nsave();\n\`\`\``],
  ["a comment that nobody closed", `## Q-1 ${LEAK}\n<!-- check this\n## Q-2 ${RACE}\nWords.`],
  ["a number that was put in later", `## 1) ${LEAK}\nWords.\n## 1.1) ${RACE}\nWords.`],
  [
    "a second table with notes for titles",
    `${table("ID | File | Issue", `H-1 | a.ts | ${LEAK}`)}\n## Also\n${table("ID | File | Note", `I-1 | b.ts | ${RACE}`)}`,
  ],
])("no finding is lost to %s", async (_, text) => {
  expect(titles(await read(text))).toEqual([LEAK, RACE]);
});

test("a heading within closed code is no finding", async () => {
  expect(titles(await read(`${TWO}\`\`\`md\n## Q-3 ${CUT}\n\`\`\`sh\nls\n\`\`\`\n\`\`\``))).toEqual([LEAK, RACE]);
});

test.each(["q-02", RACE, "Two writers…"])("%j names one finding, to drop or to close", async (name) => {
  expect(titles(await read(TWO, { excludeSection: [name] }))).toEqual([LEAK]);
  expect(summarise(await read(TWO, { status: { [name]: "fixed" } }), "status")).toEqual(["Q-1 open", "Q-2 fixed"]);
});

test("the opening of a title takes that heading, and not its bullets", async () => {
  const result = await read(`${TWO}## ${CUT}\n- In lists\n- In tabs`, { includeSection: ["Long names…"] });
  expect(titles(result).sort()).toEqual([CUT, LEAK, RACE]);
});

test("a star gives a status only to those that have none", async () => {
  const text = `${TWO}**Status:** Ouvert\n## Q-3 ${CUT}\n**Status:** Open\n## Still open\n### Q-4 Fonts blur\nWords.`;
  const result = await read(text, { status: { "*": "fixed" } });
  expect(summarise(result, "status")).toEqual(["Q-1 fixed", "Q-2 open", "Q-3 open", "Q-4 open"]);
});

test("a decision is given a status by its id, or by a star", async () => {
  const status = { "ADR-2": "rejected", "*": "proposed" };
  const result = await read("## ADR-1 A queue\nWords.\n## ADR-2 A cache\nWords.", { status });
  expect(summarise(result, "status")).toEqual(["ADR-1 proposed", "ADR-2 rejected"]);
});

test("an id that is used twice has the way in that the refusal names", async () => {
  const text = table("ID | Title", `Q-1 | ${LEAK}`, `Q-1 | ${RACE}`, `Q-2 | ${CUT}`);
  expect(await refusalOf(audit(text))).toContain("pass this row's title to --include-section");
  const result = await read(text, { includeSection: [RACE] });
  expect(summarise(result, "title").sort()).toEqual([`F-1 ${RACE}`, `Q-1 ${LEAK}`, `Q-2 ${CUT}`]);
});

test.each([
  ["text:paragraph", `${LEAK}. It is\nold.\nNobody minds.\n\n${RACE}. Both win.`],
  ["text:line", `${LEAK}\n${RACE}`],
])("unmarked text is refused, and then read with --unit %s", async (unit, text) => {
  expect(await refusalOf({ "a.txt": text })).toContain(`--unit ${unit}`);
  expect(titles(await importing({ "a.txt": text }, { unit: [unit] }))).toEqual([LEAK, RACE]);
});
