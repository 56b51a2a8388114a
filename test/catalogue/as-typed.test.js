import { expect, test } from "vitest";
import { readDate } from "../../schema/date.ts";
import { assemble } from "../support/catalogue.js";
import { finding } from "../support/project.js";

function read(text, config = "") {
  const { catalogue, diagnostics } = assemble({ "QU-1.md": text, "catalogue.yaml": config });
  expect(diagnostics).toEqual([]);
  return catalogue.records[0].fields;
}

/** A sound record with these lines in place of its own for the same key. */
function typed(lines, config) {
  const key = lines.split(":")[0];
  return read(finding("QU-1", { [key]: undefined }).replace("\n---\n", `\n${lines}\n---\n`), config)[key];
}

test.each([
  ["a byte order mark", (text) => `\uFEFF${text}`],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["no-break spaces", (text) => text.replace(/(?<=:|-|^ *) /gm, "\u00A0")],
  ["blank lines above it", (text) => `\n\n${text}`],
  ["spaces after the dashes", (text) => text.replaceAll("---", "--- ")],
  ["no body and no last line end", (text) => text.replace(/\n\nIt goes wrong.\n$/, "")],
])("a file saved with %s reads as the clean one", (_, change) => {
  expect(read(change(finding("QU-1")))).toEqual(read(finding("QU-1")));
});

test.each([
  ["severity: s1", "S1"],
  ["title: &str is copied on every call", "&str is copied on every call"],
  ["title: &str leaks", "&str leaks"],
  ["title: &'a str", "&'a str"],
  ["title: &self", "&self"],
  ["title: ! is ignored", "! is ignored"],
  ["title: R &D and more", "R &D and more"],
  ["tags: [&str, &mut self]", ["&str", "&mut self"]],
  ["title: &same Used twice\nresolution: *same", "Used twice"],
  ["status: &unused open", "open"],
  ["status: Open", "open"],
  ["verification: Partly inferred", "partly-inferred"],
  ["verification: PARTLY_INFERRED", "partly-inferred"],
  ["provenance: Source, Live repro", ["source", "live-repro"]],
  ["runtimes: Temporal", ["temporal"]],
  ["runtimes: All", "all"],
  ["runtimes: [all]", "all"],
  ["runtimes: []", []],
  ["tags: [C, C++, C#, no, 1.10]", ["C", "C++", "C#", "no", "1.10"]],
  ["tags:", []],
  ["owner:", undefined],
  ["commit: 0123456", "0123456"],
  ["commit: 1234e56", "1234e56"],
  ["commit: 1234567", "1234567"],
  ["commit: 12345678901234567890", "12345678901234567890"],
  ["commit: F5C8A14", "f5c8a14"],
  ["title: 404", "404"],
  ["title: Crash in #12 after !257 # a comment", "Crash in #12 after !257"],
  ["fixedIn:\n  - !257\n  - #12", ["!257", "#12"]],
  ["fixedIn: [!257, #12]", ["!257", "#12"]],
  ["fixedIn: !257", ["!257"]],
  ["opened: 2026-10-24T23:30:00-08:00", "2026-10-24"],
  ["extra: {points: 3, done: true, build: 007}", { points: 3, done: true, build: "007" }],
])("%j reads as %j", (lines, expected) => {
  expect(typed(lines)).toEqual(expected);
});

test.each([
  ["a/b.ts:1", "source", "a/b.ts:1"],
  ["contrast: a/b.ts:1", "contrast", "a/b.ts:1"],
  ['"Contrast: a/b.ts:1"', "contrast", "a/b.ts:1"],
  ["{kind: Live, text: seen twice}", "live", "seen twice"],
  ["a/b.ts:1 (sets limit: 50)", "source", "a/b.ts:1 (sets limit: 50)"],
  ['"TypeError: x is undefined"', "source", "TypeError: x is undefined"],
])("the evidence item %s is %s", (item, kind, text) => {
  expect(typed(`evidence:\n  - ${item}`)).toEqual([{ kind, text }]);
});

test("a runtime may be named by its label, in the list and in an override", () => {
  const config = "runtimes:\n  cf-do: {label: Durable Object}";
  expect(typed("runtimes: durable object", config)).toEqual(["cf-do"]);
  expect(typed("byRuntime: {CF-DO: {status: Open}}", config)).toEqual({ "cf-do": { status: "open" } });
});

test.each([
  "2026-10-24",
  "2026/10/24",
  "20261024",
  "2026-10-24 00:30:00 +14:00",
  "24.10.2026",
  "24/10/2026",
  "10/24/2026",
  "24 October 2026",
  "Oct 24, 2026",
  "Saturday, October 24th, 2026",
  "24/Oct/26 9:26 AM",
])("%s is 24 October", (written) => {
  expect(readDate(written)).toEqual({ date: "2026-10-24" });
});

test("a month's whole name may come first, whatever its length", () => {
  expect(["June 4, 2026", "Sept 4 2026"].map((written) => readDate(written).date)).toEqual([
    "2026-06-04",
    "2026-09-04",
  ]);
});

test("a number in catalogue.yaml may stand in quotes", () => {
  const { catalogue, diagnostics } = assemble({ "catalogue.yaml": 'version: "1"\ntriage: {staleAfterDays: "45"}' });
  expect([diagnostics, catalogue.config.triage.staleAfterDays]).toEqual([[], 45]);
});

test("true and false in catalogue.yaml may be in any letter case", () => {
  const text = "repositories: {a: {publishSource: True}, b: {publishSource: FALSE}}";
  const { repositories } = assemble({ "catalogue.yaml": text }).catalogue.config;
  expect([repositories.a.publishSource, repositories.b.publishSource]).toEqual([true, false]);
});
