import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readCatalogueFiles, readText } from "../../src/catalogue/load/read-files.ts";
import { assemble } from "../support/catalogue.js";
import { finding, project } from "../support/project.js";

describe("with one id in two files", () => {
  const files = {
    "findings/catalogue.yaml": "rules: {duplicate-id: off}\n",
    "findings/QU-1.md": finding("QU-1"),
    "findings/other/QU-1.md": finding("qu-1"),
    "findings/QU-2.md": finding("QU-2"),
  };
  const team = project(files);

  test.each([
    ...["check", "list", "export", "build", "triage", "drift", "at a.ts", "show QU-1", "show QU-2"],
    ...["set QU-2 owner=core", "new QU Slow", "merge QU-2 --into QU-1"],
  ])("%s names the id and exits with 1", async (line) => {
    const { status, stdout, stderr } = await team.run(...line.split(" "));
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining("QU-1 is held by both")]);
    expect(team.snapshot()).toEqual(files);
  });
});

test.each([
  ["Windows-1252", "QU-1.md", Buffer.from(finding("QU-1", { title: "Café" }), "latin1"), 3],
  ["UTF-16", "QU-1.md", Buffer.from(`\uFEFF${finding("QU-1")}`, "utf16le"), 1],
  ["Windows-1252", "catalogue.yaml", Buffer.from("version: 1\ntitle: Café\n", "latin1"), 2],
])("%s in %s is one error, which names the encoding", async (_, path, bytes, line) => {
  const team = project({ [`findings/${path}`]: bytes });
  expect((await team.json("check")).diagnostics).toMatchObject([{ rule: "encoding", severity: "error", line }]);
  expect((await team.run("export")).status).toBe(1);
});

test.each([
  ["QU-1.md", "carriage return alone", finding("QU-1").replaceAll("\n", "\r")],
  ["catalogue.yaml", "carriage return alone", "version: 1\rtitle: Ours\r"],
  ["catalogue.yaml", "code fence", "```yaml\nversion: 1\n```\n"],
])("in %s, a %s is named as the cause", (path, cause, text) => {
  expect(assemble({ [path]: text }).diagnostics).toMatchObject([{ message: expect.stringContaining(cause) }]);
});

test("a linked catalogue.yaml is read, and any other link is named and left alone", async () => {
  const team = project({
    "shared.yaml": "severities: [high]\n",
    "elsewhere/QU-2.md": "Not for the report",
    "findings/QU-1.md": finding("QU-1", { severity: "high" }),
  });
  const links = { "catalogue.yaml": "../shared.yaml", "QU-2.md": "../elsewhere/QU-2.md", more: "../elsewhere" };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, team.path("findings", path));
  expect((await team.json("check")).diagnostics).toMatchObject(
    ["findings/more", "findings/QU-2.md"].map((file) => ({ file, severity: "warning" })),
  );
  team.write({ "shared.yaml": null });
  expect((await team.run("check")).stdout).toContain("This symbolic link leads to no .yaml file");
});

const conflict = (ours, theirs) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> 1a2b3c4 (Give it away)\n`;

test.each([
  ["frontmatter", "QU-1.md", finding("QU-1").replace("\n---", `\n${conflict("owner: a", "owner: b")}---`), 9],
  ["a body, with CRLF", "QU-1.md", finding("QU-1", { body: conflict("One.", "All.") }).replaceAll("\n", "\r\n"), 11],
  ["a half-resolved body", "QU-1.md", finding("QU-1", { body: "All.\n>>>>>>> topic" }), 12],
  ["a half-resolved stash", "QU-1.md", finding("QU-1", { body: "All.\n>>>>>>> Stashed changes" }), 12],
  ["a body that kept the base", "QU-1.md", finding("QU-1", { body: "All.\n||||||| 1a2b3c4\nOne." }), 12],
  ["catalogue.yaml", "catalogue.yaml", conflict("title: A", "title: B"), 1],
  ["the introduction", "README.md", conflict("One.", "All."), 1],
])("a conflict in %s is named", (_, path, text, line) => {
  expect(assemble({ [path]: text }).diagnostics).toMatchObject([
    { severity: "error", line, message: expect.stringContaining("merge conflict") },
  ]);
});

test("a heading's underline, a quote and markers in a code block are no error", () => {
  const body = `Heading\n=======\n\n> Said.\n\n~~~\n${conflict("a", "b")}~~~`;
  expect(assemble({ "QU-1.md": finding("QU-1", { body }) }).diagnostics).toMatchObject([
    { severity: "warning", rule: "conflict-in-code" },
  ]);
});

test("a file that is removed while the catalogue is being read is left out", () => {
  const folder = project({ "QU-1.md": finding("QU-1"), "QU-2.md": finding("QU-2") });
  const { files, refusals } = readCatalogueFiles(folder.dir, (target, file) => {
    folder.write({ "QU-2.md": null });
    return readText(target, file);
  });
  expect([files.map(({ path }) => path), refusals]).toEqual([["QU-1.md"], []]);
});
