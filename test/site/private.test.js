// What must reach no published file and no message. Each input holds the word "Zebracorp".
import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { finding, project } from "../support/project.js";

// Each build listens for signals.
process.setMaxListeners(0);

const SECRET = /zebracorp/i;
const IMAGE = '<svg xmlns="http://www.w3.org/2000/svg"/>';

/** A repository in `repo`, beside private files. A value of `{ link }` makes a symbolic link. */
function machine(files) {
  const outer = project({
    "private.svg": "Zebracorp",
    "private.css": "a { content: 'Zebracorp' }",
    "broken.css": "Zebracorp {{ ] @",
    "private.yaml": "token: Zebracorp",
    "notes/README.md": "Zebracorp",
    "repo/.git/config": "Zebracorp",
    "repo/.env": "Zebracorp",
    "repo/credentials.json": "Zebracorp",
    "repo/findings/QU-1.md": finding("QU-1"),
  });
  for (const [path, value] of Object.entries(files)) {
    outer.write({ [`repo/${path}`]: "" });
    outer.write({ [`repo/${path}`]: typeof value === "string" ? value : null });
    if (typeof value !== "string") symlinkSync(value.link, outer.path("repo", path));
  }
  return outer;
}

async function build(team, folder = ".") {
  const env = { SOURCE_DATE_EPOCH: Date.parse("2026-01-09") / 1000 };
  const { status, stdout, stderr } = await team.run("build", { cwd: team.path(folder), env });
  const site = status === 0 ? team.snapshot(`${folder}/site`) : {};
  const texts = Object.entries({ ...site, messages: stdout + stderr });
  return { status, stderr, site, leaks: texts.filter(([, text]) => SECRET.test(text)).map(([path]) => path) };
}

const styled = (css, more) => ({ "findings/catalogue.yaml": "customCss: a.css", "findings/a.css": css, ...more });
const logo = (link) => ({ "findings/catalogue.yaml": "logo: logo.svg", "findings/logo.svg": { link } });
const attached = (name, link) => ({
  "findings/QU-1.md": finding("QU-1", { body: `[It](${name})` }),
  [`findings/${name}`]: { link },
});

describe("a file that is not the catalogue's to publish", () => {
  test.each([
    ["a linked logo", logo("../../private.svg"), "outside the repository"],
    ["a logo that links to git's settings", logo("../.git/config"), "may be private"],
    ["a logo by its path", { "findings/catalogue.yaml": "logo: ../../private.svg" }, "outside the repository"],
    ["a linked stylesheet", styled({ link: "../../private.css" }), "outside the repository"],
    ["a url()", styled("a { background: url(../../private.svg) }"), "outside the repository"],
    ["a url() to inline", styled("a { background: url(../../private.svg?inline) }"), "outside the repository"],
    ["a url() in a variable", styled("a { --x: url(../.env) }"), "may be private"],
    ["an image set", styled('a { background: image-set("../credentials.json" 1x) }'), "may be private"],
    ["an import", styled('@import "../../private.css";'), "outside the repository"],
    ["an import that can't be parsed", styled('@import "../../broken.css";'), "outside the repository"],
    ["linked settings", { "findings/catalogue.yaml": { link: "../../private.yaml" } }, "outside the repository"],
    ["a link in the public folder", { "findings/public/a.svg": { link: "../../../private.svg" } }, "outside the"],
    ["a linked catalogue", { "findings/QU-1.md": "" }, "leads out of the repository"],
  ])("is refused as %s", async (name, files, cause) => {
    const team = machine(files);
    if (name === "a linked catalogue")
      symlinkSync("../notes", team.write({ "repo/findings": null }).path("repo/findings"));
    const { status, stderr, leaks } = await build(team, "repo");
    expect(leaks).toEqual([]);
    expect([status > 0, stderr]).toEqual([true, expect.stringContaining(cause)]);
  });

  test.each([
    ["outside the repository", attached("a.svg", "../../private.svg")],
    ["beside the catalogue", attached("a.json", "../credentials.json")],
    [
      "in a record, under another name",
      { ...attached("a.txt", "QU-2.md"), "findings/QU-2.md": finding("QU-2", { body: "<!-- Zebracorp -->" }) },
    ],
    ["hidden in the public folder", { "findings/public/.env": "Zebracorp" }],
  ])("is left out when it lies %s", async (_, files) => {
    expect(await build(machine(files), "repo")).toMatchObject({ status: 0, leaks: [] });
  });
});

test("an import quotes nothing from behind a linked .imports", async () => {
  const team = machine({ "findings/.imports": { link: ".." }, "a.csv": "id,title\nQU-2,Slow\n" });
  const { status, stdout, stderr } = await team.run("import", "a.csv", { cwd: team.path("repo") });
  expect([status, stderr]).toEqual([2, expect.stringContaining("is a symbolic link")]);
  expect(stdout + stderr).not.toMatch(SECRET);
});

test("a logo, a stylesheet and what that names are published from anywhere in the repository", async () => {
  const team = machine({
    "findings/catalogue.yaml": "logo: ../.github/logo.svg\ncustomCss: a.css",
    ".github/logo.svg": IMAGE,
    "findings/a.css": '@import "fonts"; @import "../brand/b.css"; a { background: url(/own.png), url(#mask) }',
    "brand/b.css": ':root { --mark: url("my mark.svg#top"); background: image-set("my mark.svg" 2x) }',
    "brand/my mark.svg": IMAGE,
    "node_modules/fonts/package.json": '{ "main": "index.css" }',
    "node_modules/fonts/index.css": "@font-face { font-family: A; src: url(./a.woff2) }",
    "node_modules/fonts/a.woff2": "a font",
  });
  const { site } = await build(team, "repo");
  const named = (pattern) => Object.entries(site).find(([path]) => pattern.test(path)) ?? [];
  const urls = Array.from(named(/custom-.*css/)[1].matchAll(/url\("?(.*?)"?\)/g), ([, url]) => url);
  expect(urls.slice(-2)).toEqual(["/own.png", "#mask"]);
  expect(urls.slice(0, 2).map((url) => site[`repo/site/assets/${url.replace("#top", "")}`])).toEqual(["a font", IMAGE]);
  expect(named(/custom-.*css/)[1]).toMatch(/image-set\("my_mark-[\w-]{8}\.svg" 2x\)/);
  expect(named(/logo-/)[1]).toBe(IMAGE);
});

describe("text that a page hides is in no other file", () => {
  const minutes = (notes) => `---\ntype: meeting\ndate: 2026-01-05\n---\n\n${notes}\n`;
  const inBody = (body) => ({ "findings/QU-1.md": finding("QU-1", { body }) });

  test.each([
    ["a comment in a body", inBody("Seen <!-- at Zebracorp --> twice.")],
    ["a comment in a quotation", inBody("> <!-- at\n> Zebracorp -->")],
    ["a link definition that nothing uses", inBody("Seen.\n\n[//]: # (at Zebracorp)")],
    ["a footnote that nothing uses", inBody("Seen.\n\n[^a]: See [it].\n\n[it]: https://zebracorp.example.test")],
    ["a comment in minutes", { "findings/2026-01-05.md": minutes("<!-- Zebracorp -->") }],
    ["a comment in linked minutes", { ...inBody("[Notes](m.md)"), "findings/m.md": minutes("<!-- Zebracorp -->") }],
    ["a comment in a linked README", { ...inBody("[It](README.md)"), "findings/README.md": "<!-- Zebracorp -->" }],
  ])("%s", async (_, files) => {
    expect(await build(project({ ...inBody("Seen."), ...files }))).toMatchObject({ status: 0, leaks: [] });
  });

  test("an id in a comment makes no link, and a comment in code stays", async () => {
    const body = "<!-- like QU-2 -->\n\n`<!-- shown -->` [a][b]\n\n[b]: https://example.test";
    const { site } = await build(project({ ...inBody(body), "findings/QU-2.md": finding("QU-2") }));
    expect(JSON.parse(site["site/catalogue.json"]).findings).toMatchObject([
      { links: [], body: body.replace(" like QU-2 ", "") },
      { backlinks: [] },
    ]);
  });
});

describe("a deleted record's words are in no file", () => {
  const title = "Zebracorp's check can be skipped";
  const FILE = ["File it", { "findings/QU-2.md": finding("QU-2", { title }) }];
  const DELETE = ["Take it down", { "findings/QU-2.md": null }];
  const minutes = `---\ntype: meeting\ndate: 2026-01-06\ndecisions:\n  - {id: QU-2, title: "${title}", note: Later}\n---\n`;

  test.each([
    ["its title", [FILE, DELETE]],
    ["an earlier title", [FILE, ["Reword", { "findings/QU-2.md": finding("QU-2") }], DELETE]],
    [
      "its title under an earlier id",
      [
        FILE,
        ["Renumber", { ...DELETE[1], "findings/QU-3.md": finding("QU-3", { title, aliases: "QU-2" }) }],
        ["Drop", { "findings/QU-3.md": null }],
      ],
    ],
    ["its title, once the id is taken again", [FILE, DELETE, ["Another", { "findings/QU-2.md": finding("QU-2") }]]],
    ["its title in minutes", [FILE, ["Meet", { "findings/2026-01-06.md": minutes }], DELETE]],
    [
      "its title in minutes that a body links to",
      [
        FILE,
        ["Meet", { "findings/m.md": minutes, "findings/QU-1.md": finding("QU-1", { body: "[It](m.md)" }) }],
        DELETE,
      ],
    ],
    [
      "its title in a commit's subject",
      [[`File ${title}`, { ...FILE[1], "findings/QU-4.md": finding("QU-4") }], DELETE],
    ],
    [
      "its resolution",
      [
        FILE,
        ["Close", { "findings/QU-2.md": finding("QU-2", { status: "withdrawn", resolution: "Zebracorp left" }) }],
        DELETE,
      ],
    ],
  ])("%s", async (_, commits) => {
    const team = project({ "findings/QU-1.md": finding("QU-1") });
    team.commit("Start");
    for (const [subject, changes] of commits) team.commit(subject, changes, "2026-01-06T12:00:00Z");
    const { site, ...rest } = await build(team);
    expect(rest).toMatchObject({ status: 0, leaks: [] });
    expect(site["site/feed.xml"]).toMatch(/Removed: QU-\d/);
  });
});
