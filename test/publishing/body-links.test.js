import { symlinkSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { gatherSite } from "../../src/site/site.ts";
import { markdownHtml } from "../../src/site/text/markdown.ts";
import { finding, project } from "../support/project.js";
import { recordPages } from "../support/record-pages.js";

const HOST = "https://gitlab.example.test/team/code";
const UPLOAD = `/uploads/${"0f".repeat(16)}/shot.png`;
const shown = (src, more = "") => `<img src="/attachments/${src}" alt="x"${more} loading="lazy">`;
const linked = (href) => `<a href="${href}">x</a>`;

const CASES = [
  ['<img src="one.png" alt="x" width="600" />', shown("QU/one.png", ' width="600"')],
  ["![x](one.png){width=300 height=200}", shown("QU/one.png", ' width="300"')],
  ["![x](/docs/two.png)", shown("~up/docs/two.png")],
  ["![x](../../docs/two.png?raw=true)", shown("~up/docs/two.png")],
  ["<img src='/findings/QU/one.png' alt=x>", shown("QU/one.png")],
  [`![x](${UPLOAD})`, linked(HOST + UPLOAD)],
  ["[x](../../src/a.ts#L3)", linked(`${HOST}/-/blob/main/src/a.ts#L3`)],
  ['<a href="/src/look.css">x</a>', linked(`${HOST}/-/blob/main/src/look.css`)],
  ["[x](/src)", linked(`${HOST}/-/blob/main/src`)],
  ["[x](/findings/archive/QU-2.md#why)", linked("/QU-2/#why")],
  ["[x](QU-2.md)", linked("/QU-2/")],
  ["[x](/runtimes/)", linked("/runtimes/")],
  ["[x](../../src/gone.ts)", "x"],
  ["[x](/docs/gone.md)", "x"],
  ["![x](/docs/gone.png)", "x"],
  ["![x](../../../outside.png)", "x"],
  ["![x](/docs/secret.png)", linked(`${HOST}/-/blob/main/docs/secret.png`)],
];

let site;
beforeAll(async () => {
  const work = project({
    "findings/catalogue.yaml": `editUrl: ${HOST}/-/edit/main/findings`,
    "findings/QU/QU-1.md": finding("QU-1", { body: CASES.map(([typed]) => typed).join("\n\n") }),
    "findings/archive/QU-2.md": finding("QU-2", { body: "```diff\n-a\n+b\n```" }),
    ...Object.fromEntries(
      ["findings/QU/one.png", "docs/two.png", "src/a.ts", "src/look.css", ".env"].map((path) => [path, "."]),
    ),
  });
  symlinkSync("../.env", work.path("docs/secret.png"));
  work.commit("Start");
  site = await gatherSite({ dir: work.path("findings") }, { refuseErrors: true });
});
const html = (text) => markdownHtml(site, { text, path: "QU/QU-1.md" }).replace(/<\/?p>|\n/g, "");

test.each(CASES)("%s leads where it does on the code host", (typed, expected) => {
  expect(html(typed)).toBe(expected);
});

test("of the files outside the catalogue, only images are published", () => {
  expect([...site.attachments.keys()]).toEqual(["QU/one.png", "../docs/two.png"]);
});

test.each([
  ["```ts\nconst a = '<b>';\n```", '<span class="hljs-keyword">const</span>'],
  ["```diff\n-a\n+b\n```", '<span class="hljs-addition">+b</span>'],
  ["```nonsense\n<b>QU-2</b>\n```", "<code>&#60;b&#62;QU-2&#60;/b&#62;"],
])("fenced code is coloured, and stays text: %j", (text, expected) => {
  expect(html(text)).toContain(expected);
});

test.each([
  ["a second line is cited", ["src/a.ts:9"], ["src/a.ts:9", "src/a.ts:30"]],
  ["the second is taken away", ["src/a.ts:9", "src/a.ts:30"], ["src/a.ts:9"]],
  [
    "a third comes",
    ["src/a.ts:9 leaks", "src/a.ts:30 leaks"],
    ["src/a.ts:9 leaks", "src/a.ts:30 leaks", "src/a.ts:1 leaks"],
  ],
])("a link to an evidence item still leads to it when %s", async (_, before, after) => {
  const files = {
    "findings/QU-1.md": finding("QU-1", { evidence: before }),
    "findings/QU-2.md": finding("QU-2", { evidence: after }),
  };
  const pages = await recordPages(project(files));
  const { id } = pages["QU-1"].one(".evidence li");
  expect(pages["QU-2"].texts(`li:is(#${id}, :has(#${id})) .cite`)).toEqual(["src/a.ts:9"]);
});

test("a duplicate of a duplicate names the finding that is open", async () => {
  const duplicate = (id, duplicateOf) => finding(id, { status: "withdrawn", duplicateOf });
  const files = { "findings/QU-1.md": finding("QU-1"), "findings/QU-2.md": duplicate("QU-2", "QU-1") };
  const work = project({ ...files, "findings/QU-3.md": duplicate("QU-3", "QU-2") });
  const pages = await recordPages(work);
  expect((await work.run("show", "QU-3")).stdout).toMatch(/Tracked as +QU-1/);
  expect(pages["QU-3"].texts(".retired :is(.id, .status)")).toEqual(["QU-2", "withdrawn", "QU-1", "open"]);
});
