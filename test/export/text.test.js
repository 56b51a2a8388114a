import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { csvText, withoutFormulaGuard } from "../../src/base/text/csv-text.ts";
import { markdownTable, markdownText } from "../../src/base/text/markdown-text.ts";
import { markdownText as writeText } from "../../src/base/text/write-markdown.ts";

test("CSV quotes separators and keeps formulas as text", () => {
  expect(csvText([["a,b", 'say "hi"', "x;=1", "=1+1", "@cmd", "-2", "plain"]])).toBe(
    `\uFEFF"a,b","say ""hi""","x;=1",'=1+1,'@cmd,'-2,plain\r\n`,
  );
});

test.each(["=1+1", "'=1+1", "'quoted'"])("the formula guard on %s can be undone", (cell) => {
  expect(withoutFormulaGuard(csvText([[cell]]).trim())).toBe(cell);
});

test.each([
  ["__finish__ and a.* in <x>", String.raw`\_\_finish\_\_ and a.\* in \<x>`],
  ["snake_case at https://example.test/_a_/b", "snake_case at https://example.test/_a_/b"],
  ["`a_*|b`-like, a|b, a lone `", "`a_*|b`-like, a\\|b, a lone \\`"],
  ["# one\n1. two\n- three", "\\# one\n1\\. two\n\\- three"],
  ["[a](b) &amp; c & d", String.raw`\[a\](b) \&amp; c & d`],
])("plain text %j shows as typed", (plain, markdown) => {
  expect(markdownText(plain)).toBe(markdown);
});

test.each([
  "__finish__ and a.* in <x>",
  "# one\n1. two\n\n- three\n===\n`code` first",
  "[a](b) &amp; ![c] ~~d~~ $e$ a|b\n:-|-",
  "snake_case at https://example.test/_a_/b",
])("remark writes %j so that it reads back as typed", (plain) => {
  const read = ({ type, value, children }) =>
    type === "inlineCode" ? `\`${value}\`` : (value ?? children.map(read).join(type === "root" ? "\n\n" : ""));
  expect(read(unified().use(remarkParse).use(remarkGfm).parse(writeText(plain)))).toBe(plain);
});

test("a table keeps pipes and line breaks within their cells", () => {
  expect(markdownTable([["Id"], [markdownText("`a|b` c|d\ne")], ["x|y"]])).toBe(
    "| Id |\n| --- |\n| `a\\|b` c\\|d<br>e |\n| x\\|y |",
  );
});
