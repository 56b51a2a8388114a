import { expect, test } from "vitest";
import { editYaml } from "../../src/base/yaml/edit.ts";
import { readYaml } from "../../src/base/yaml/read.ts";

test.each([
  ["tags: [retry, #flaky]", 2, '"#" as the start of a comment'],
  ["extra: {colour: #fff, size: 1}", 2, '"#" as the start of a comment'],
  ["tags: [a, b # why]", 2, "comment hides the closing bracket"],
  ["tags: [a, b", 2, "bracket is never closed"],
  ["title: 'Slow", 2, "quote is never closed"],
  ['title: "Retry" is slow', 2, "goes on after its closing quote"],
  ['title: "C:\\dir"', 2, "backslash"],
  ["title: [WIP] Slow", 2, "starts with a bracket"],
  ["title: > 5 retries", 2, "start of a block"],
  ["title: - Slow", 2, "can't start with this character"],
  ["title:Slow", 2, "a colon and a space"],
  ["title: Slow\n  milestone: 2", 3, "indent"],
  ["evidence:\n  - a\n - b", 4, "indent"],
  ["tags: [a]\n  - b", 3, "belongs to no list"],
  ["title: Slow\nwhen it retries", 3, "continues the line above"],
  ["title: Slow: very", 2, "A colon and a space inside a value"],
  ["title: Slow\n...", 4, "would not be read"],
])("%j is reported at its own line, with its cause", (typed, line, cause) => {
  const text = `id: QU-1\n${typed}\nowner: core\nstatus: "open"\n`;
  const [{ span, message }] = readYaml(text).problems;
  expect([text.slice(0, span.from).split("\n").length, message]).toEqual([line, expect.stringContaining(cause)]);
});

test("a last line of dashes hides nothing, and is no error", () => {
  expect(readYaml("title: Ours\n---\n")).toEqual({ data: { title: "Ours" } });
});

test.each([
  ["[a, # c\n  b]", ["b"], "[ # c\n  b]"],
  ["[a # c\n  , b]", ["b"], "[ # c\n  b]"],
  ["[a, b, # c\n  c]", ["c"], "[ # c\n  c]"],
  ["[a, b, # c\n  c]", ["a", "c"], "[a, # c\n  c]"],
])("an item leaves %j, and the comment stays", (before, value, after) => {
  expect(editYaml(`tags: ${before}\n`, [{ path: ["tags"], value }])).toBe(`tags: ${after}\n`);
});
