import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeHtml } from "../../src/site/text/html.ts";
import { markdownHtml } from "../../src/site/text/markdown.ts";
import { markdownToText, summaryOf } from "../../src/site/text/summary.ts";

const html = (text) =>
  markdownHtml({ linkify: escapeHtml }, { text, path: "QU-1.md" })
    .replace(/&(?:#60|lt);/g, "‹")
    .replace(/&(?:#62|gt);/g, "›")
    .replace(/&(?:#34|quot);/g, '"')
    .replaceAll("\n", "");

test.each([
  ["a<br>b<br/>c<BR />d", "<p>a<br>b<br>c<br>d</p>"],
  ["<kbd>C</kbd> H<sub>2</sub> x<sup>2</sup>", "<p><kbd>C</kbd> H<sub>2</sub> x<sup>2</sup></p>"],
  ['<kbd class="top" id="page-main" onclick="go()">C</kbd> c', "<p><kbd>C</kbd> c</p>"],
  [
    "<details open>\n<summary>A &amp; b</summary>\n\n*c*\n\n</details>",
    "<details open><summary>A &amp; b</summary><p><em>c</em></p></details>",
  ],
  ["<details>\n\na\n\n</details>\n\n<details>\n\nb", "<details><p>a</p></details><details><p>b</p></details>"],
  ['<b style="color: red">a</b> <i>b</i> <code>c</code>', "<p><b>a</b> <i>b</i> <code>c</code></p>"],
  ['<a href="https://example.test" onclick="go()">a</a>', '<p><a href="https://example.test">a</a></p>'],
  ['<a href="java&#115;cript:go()">a</a>', "<p>a</p>"],
  [
    '<img alt="a > b" src="https://example.test/a.png" onerror="go()">',
    '<a href="https://example.test/a.png">a › b</a>',
  ],
  [
    '<table><tr><td colspan=2 align="right">a<tr><td>b</table>',
    '<div class="scrolls" tabindex="0"><table><tbody><tr><td colspan="2" class="right">a</td></tr><tr><td>b</td></tr></tbody></table></div>',
  ],
  ["</div></div>\n\na", "<p>a</p>"],
  ["a <!-- hint --> b\n\n<!--\nmore\n\nhints -->", "<p>a  b</p>"],
])("harmless tags work and comments are hidden: %j", (text, expected) => {
  expect(html(text)).toBe(expected);
});

test.each([
  ["Promise<T> and List<Summary>", "<p>Promise‹T› and List‹Summary›</p>"],
  ["a <sub> that is never closed", "<p>a ‹sub› that is never closed</p>"],
  ["a <!-- that is never closed", "<p>a ‹!-- that is never closed</p>"],
  ["`<br>` and `<!-- a -->`", "<p><code>‹br›</code> and <code>‹!-- a --›</code></p>"],
  ["a <kbd><iframe src=x></iframe></kbd>", "<p>a <kbd>‹iframe src=x›‹/iframe›</kbd></p>"],
  ["Either<A, B>, Box<B> and <b>b</b>", "<p>Either‹A, B›, Box‹B› and <b>b</b></p>"],
  ["an <img> in a <span>, as in `</span>`", "<p>an ‹img› in a ‹span›, as in <code>‹/span›</code></p>"],
  ["<details><script>go()</script></details>", "<details>‹script›go()‹/script›</details>"],
  ['<details a=">\n\nkept\n\n</details>', '‹details a="›<p>kept</p>'],
])("anything else shows as typed: %j", (text, expected) => {
  expect(html(text)).toBe(expected);
});

test.each([
  ["> [!NOTE]\n> Mind *it*.", "note", "Note", "<p>Mind <em>it</em>.</p>"],
  ["> [!caution] Data loss\n>\n> Back up.", "caution", "Data loss", "<p>Back up.</p>"],
])("%j is an alert", (text, kind, title, rest) => {
  expect(html(text)).toBe(`<div class="alert alert-${kind}"><p class="alert-title">${title}</p>${rest}</div>`);
});

test("a quotation with an unknown marker stays a quotation", () => {
  expect(html("> [!TODO]\n> a")).toBe("<blockquote><p>[!TODO]a</p></blockquote>");
});

test("a typed tag takes nothing away from the markdown around it", () => {
  const text = "## Steps\n\n- [x] a[^1] ~~b~~\n\n3. [c](https://example.test)\n\n| d |\n|--:|\n| e |\n\n[^1]: f\n\n";
  const withoutData = (each) => each.replace(/ data-[\w-]+(?:="[^"]*")?/g, "");
  expect(withoutData(html(`<br>\n\n${text}`))).toBe(`<br>${withoutData(html(text))}`);
});

test("a preview holds no comment, tag or alert marker", () => {
  const text = "<!-- hint -->\n\n> [!NOTE]\n> Press <kbd>C</kbd> for a Promise<T>.";
  expect(summaryOf(text)).toBe("Press C for a Promise<T>.");
  expect(summaryOf("H<sub>2</sub>O<br>and <kbd>Ctrl</kbd>+<kbd>C</kbd>.")).toBe("H2O and Ctrl+C.");
});

test("plain text reads the same whether it is parsed or not", () => {
  const pieces = [..."aaaa    ``\n\n()!#+-.1:=>\té\\", "`a_b`", "`` ", "https://a.test/", "www.", "a@b.test", "\r"];
  const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 20 });
  // An empty heading adds no text, but needs the parser.
  const isSame = (rest) => markdownToText(`A ${rest}`) === markdownToText(`#\n\nA ${rest}`);
  fc.assert(fc.property(text, isSame), { seed: 1, numRuns: 500, examples: [["https://a.test/(`b`"]] });
});

test("a heading takes no id of the page around it", () => {
  expect(html("# Page search\n\n# Page load").match(/id="[^"]+"/g)).toEqual(['id="page-search-1"', 'id="page-load"']);
});
