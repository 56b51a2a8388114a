import { expect, test } from "vitest";
import { assemble } from "../support/catalogue.js";
import { decision, finding } from "../support/project.js";

const problems = (files) =>
  assemble(files).diagnostics.map(
    ({ file, line, column, rule, message }) => `${file.slice(9)}:${line}:${column} ${rule} ${message}`,
  );
const typed = (lines) => ({ "QU-1.md": finding("QU-1").replace("\n---\n", `\n${lines}\n---\n`) });

test.each([
  [{ severity: "S4" }, '4:11 schema "S4" is not a severity. Use S1, S2, S3 or unrated, or add it to catalogue.yaml.'],
  [
    { status: "opne" },
    '6:9 schema "opne" is not a status. Did you mean "open"? Use open, untested, fixed or withdrawn, or add it to catalogue.yaml.',
  ],
  [{ title: undefined }, '1:1 schema "title" is missing. Add it.'],
  [{ severity: undefined }, '1:1 schema "severity" is missing. Use S1, S2, S3 or unrated.'],
  [{ severity: undefined, severty: "S1" }, '8:1 schema "severty" is not a field here. Did you mean "severity"?'],
  [{ sprint: 4 }, '9:1 schema "sprint" is not a field here. Put fields of your own under "extra".'],
  [{ opened: "2026-02-30" }, '9:9 schema "2026-02-30" is not a day of the calendar. Write a real one as YYYY-MM-DD.'],
  [{ opened: "01/02/2026" }, '9:9 schema "01/02/2026" could be day first or month first. Write it as YYYY-MM-DD.'],
  [{ commit: "main" }, '9:9 schema "main" is not a commit. Write at least 7 digits of its hash.'],
  [
    { title: ["a"] },
    '4:3 schema "title" takes text. Put it in double quotes if it holds a colon or starts with a bracket.',
  ],
  [{ evidence: [{ contrsat: "a.ts:1" }] }, '8:5 schema "contrsat" is not a kind of evidence. Did you mean "contrast"?'],
  [
    { evidence: ["src/a.ts:10 and :1204-18"] },
    "8:22 backwards-range The line range 1204-18 runs backwards. Did you mean src/a.ts:1204-1218?",
  ],
  [
    { related: ["QU-01"] },
    '10:5 unknown-relation No record has the id QU-01. Did you mean "QU-1"? Correct it, or remove it from "related".',
  ],
  [
    { duplicateOf: "QU-1", status: "withdrawn" },
    '9:14 relation-cycle "duplicateOf" runs in a cycle: QU-1 → QU-1. Remove one of these.',
  ],
  [
    { byRuntime: { deno: { status: "withdrawn" } } },
    `11:13 missing-reason QU-1 is withdrawn, and doesn't say why. Add "resolution" with the reason.`,
  ],
])("a record with %j is told where, what, and what would be right", (fields, expected) => {
  expect(problems({ "QU-1.md": finding("QU-1", fields) })).toEqual([`QU-1.md:${expected}`]);
});

test.each([
  ["owner: a: b", "9:8 yaml A colon and a space inside a value start a new key. Put the whole value in double quotes."],
  ["owner: @ada", "9:8 yaml A value can't start with this character. Put the whole value in double quotes."],
  [
    "owner: !important",
    '9:8 yaml YAML takes a leading "!" as a tag, and would drop it. Put the whole value in double quotes.',
  ],
  [
    "owner: *star",
    '9:8 yaml YAML takes a leading "*" as an alias, and nothing has that name. Put the whole value in double quotes.',
  ],
  ["status: fixed", "9:1 yaml This key is already set above. Keep one of the two."],
])("the YAML %j gets advice in plain words", (line, expected) => {
  expect(problems(typed(line))).toEqual([`QU-1.md:${expected}`]);
});

test("a file without whole frontmatter says what it lacks", () => {
  expect(problems({ "a.md": "# Notes", "b.md": "---\nid: QU-1\n" })).toEqual([
    "a.md:1:1 frontmatter This file has no frontmatter. Start it with ---, its fields and another ---.",
    "b.md:1:1 frontmatter This frontmatter never ends. Close it with a line that holds only ---.",
  ]);
});

test.each(["js", "JS", "javascript", " js"])("frontmatter opened with ---%s is refused and never run", (language) => {
  const [problem] = problems({ "QU-1.md": `---${language}\n{ id: (globalThis.ran = true) }\n---\n` });
  expect(problem).toContain("frontmatter Frontmatter must be YAML");
  expect(globalThis.ran).toBeUndefined();
});

test("a duplicate id names both files, whatever its case", () => {
  expect(problems({ "a/QU-1.md": finding("QU-1"), "b/qu-1.md": finding("qu-1") })[0]).toBe(
    "a/QU-1.md:2:5 duplicate-id QU-1 is held by both findings/a/QU-1.md and findings/b/qu-1.md. Give one of them another id, with `findings renumber`.",
  );
});

test("a cycle of supersedes is reported once, with its route", () => {
  const ring = [1, 2, 3].map((n) => [`D-${n}.md`, decision(`D-${n}`, { supersedes: `D-${(n % 3) + 1}` })]);
  expect(problems(Object.fromEntries(ring))).toEqual([
    'D-1.md:6:13 relation-cycle "supersedes" runs in a cycle: D-1 → D-2 → D-3 → D-1. Remove one of these.',
  ]);
});

test("one run reports a record's schema errors and what the rules find in it", () => {
  const flawed = finding("QU-1", {
    severity: "S9",
    related: ["not an id", "QU-7"],
    evidence: [{ kind: "x", text: "y" }, "a/b.ts:9-2"],
  });
  const found = assemble({ "QU-1.md": flawed }).diagnostics.map(({ line, rule }) => `${line} ${rule}`);
  expect(found).toEqual(["4 schema", "8 schema", "10 backwards-range", "12 schema", "13 unknown-relation"]);
});

test("naming a record whose file is broken is no second error", () => {
  const found = assemble({
    "QU-1.md": "---\nid: [\n---\n",
    "QU-2.md": finding("QU-2", { related: "QU-1" }),
  }).diagnostics;
  expect(found.map(({ file }) => file)).toEqual(["findings/QU-1.md"]);
});

test("a missing id is found on its own line of the body, and not in code", () => {
  const body = "`QU-5`\n\n```\nQU-6\n```\n\nFirst line,\nthen QU-44 and TURN-2.";
  expect(problems({ "QU-1.md": finding("QU-1", { body }) })).toEqual([
    'QU-1.md:18:6 unknown-mention No record has the id QU-44. Did you mean "QU-1"? Correct it, or put it in backticks if it names something else.',
  ]);
});

test.each([
  ["version: 2", '1:10 schema This release reads format 1, not "2". Upgrade findings-catalogue.'],
  ["severites: [High]", '1:1 schema "severites" is not a field here. Did you mean "severities"?'],
  ["rules:\n  no-evidense: off", '2:3 schema "no-evidense" is not a rule. Did you mean "no-evidence"?'],
  ["runtimes:\n  node:\n  worker: {embeds: nod}", '3:20 schema "nod" is not a runtime. Did you mean "node"?'],
  ["links: [{pattern: '(', url: 'https://a.test/$0'}]", '1:19 schema "(" is not a regular expression.'],
])("the catalogue.yaml %j is located and explained", (text, expected) => {
  expect(problems({ "catalogue.yaml": text })).toEqual([`catalogue.yaml:${expected}`]);
});

test("a broken catalogue.yaml doesn't make every record's own words an error", () => {
  const found = assemble({
    "catalogue.yaml": "severities: [High",
    "QU-1.md": finding("QU-1", { severity: "High" }),
  }).diagnostics;
  expect(found.map(({ file }) => file)).toEqual(["findings/catalogue.yaml"]);
});
