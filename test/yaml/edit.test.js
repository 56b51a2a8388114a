import { expect, test } from "vitest";
import { editYaml } from "../../src/base/yaml/edit.ts";

const edit = (text, path, value) => editYaml(text, [{ path, value }]);

// biome-ignore format: a table
const EDITS = [
  ["a value keeps its comment", "a:   x   # why\n", ["a"], "z", "a:   z   # why\n"],
  ["double quotes stay", 'a: "x"\n', ["a"], "two words", 'a: "two words"\n'],
  ["single quotes stay", "a: 'it''s a.ts:10'\n", ["a"], "it's a.ts:12", "a: 'it''s a.ts:12'\n"],
  ["folded text keeps its lines", "a: > # h\n  see\n  a.ts:10\n\nb: c\n", ["a"], "see a.ts:12", "a: > # h\n  see\n  a.ts:12\n\nb: c\n"],
  ["folded text gives way to other text", "a: > # h\n  one\n  two\n\nb: c\n", ["a"], "x", "a: x # h\n\nb: c\n"],
  ["the same text changes nothing", "a: |\n  x\n", ["a"], "x", "a: |\n  x\n"],
  ["an empty value is filled", "a: # who\nb: c\n", ["a"], "x", "a: x # who\nb: c\n"],
  ["a new key goes before a closing comment", "a: b\n# end\n", ["c"], "no", 'a: b\nc: "no"\n# end\n'],
  ["a new key brings its parents", "a: b\n", ["c", "d", "e"], ["!1"], 'a: b\nc:\n  d:\n    e: ["!1"]\n'],
  ["a text with only comments gets its first key", "# top\n", ["a"], "b", "# top\na: b\n"],
  ["an empty text gets its first key", "", ["a"], "b", "a: b\n"],
  ["a last line without an end stays so", "a: b", ["c"], "d", "a: b\nc: d"],
  ["the first key leaves the byte order mark", "\ufeffa: b\r\nc: d\r\n", ["a"], undefined, "\ufeffc: d\r\n"],
  ["unquoted references stay unquoted", "a: [!257, #12]\n", ["a", 2], "!3", 'a: [!257, #12, "!3"]\n'],
  ["a list keeps its indent", "a:\n- x # c\nb: c\n", ["a"], ["w", "x", "z"], "a:\n- w\n- x # c\n- z\nb: c\n"],
  ["a comment stays with its item", "a:\n  - p # 1\n  - q # 2\n", ["a"], ["q", "r"], "a:\n  - q # 2\n  - r\n"],
  ["the last items leave no comma", "a: [ p, q, r ]\n", ["a"], ["p"], "a: [ p ]\n"],
  ["the first items leave no comma", "a: [p, q, r]\n", ["a"], ["r"], "a: [r]\n"],
  ["brackets over lines get a line", "a: [\n  p # 1\n  ]\n", ["a", 9], "q", "a: [\n  p, # 1\n  q\n  ]\n"],
  ["an emptied list stays a list", "a: # c\n  - p\nb: c\n", ["a", 0], undefined, "a: [] # c\nb: c\n"],
  ["one value is item 0", "a: p # c\n", ["a", 0], "q", "a: q # c\n"],
  ["one value grows into a list", "a: p # c\n", ["a", 1], "q r", "a: # c\n  - p\n  - q r\n"],
  ["one mapping is item 0", "a:\n  text: p\n", ["a", 0, "id"], "q", "a:\n  text: p\n  id: q\n"],
  ["the next key moves up to the dash", "a:\n  - p: x\n    q: x\n    r: z # c\n", ["a", 0], { r: "z" }, "a:\n  - r: z # c\n"],
  ["an alias is written out", "a: &l [p]\nb: *l\n", ["b", 1], "q", "a: &l [p]\nb: [p, q]\n"],
  ["JSON stays valid", '{"a": "b"}\n', ["a"], "c", '{"a": "c"}\n'],
  ["removing what is absent changes nothing", "a: b\n", ["c", "d"], undefined, "a: b\n"],
];

test.each(EDITS)("%s", (_name, text, path, value, expected) => {
  expect(edit(text, path, value)).toBe(expected);
});

test("an edit that would also change another field through an anchor is refused", () => {
  expect(() => editYaml("a: &v x\nb: *v\n", [{ path: ["a"], value: "z" }], "QU-1.md")).toThrow(
    /^QU-1\.md can't be changed without changing more than was asked/,
  );
});

test("a key is never set on top of text", () => {
  expect(() => edit("a: [text]\n", ["a", 0, "commit"], "abc")).toThrow('Setting "commit" would overwrite "text"');
});
