import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { finding, project } from "../support/project.js";

test("a new catalogue passes a strict check, and a second run changes nothing", async () => {
  const folder = project();
  expect((await folder.run("init", "--dry-run")).stdout).toContain("created  findings/catalogue.yaml\n");
  expect(folder.snapshot()).toEqual({});

  await folder.run("init");
  const files = folder.snapshot();
  expect(Object.keys(files)).toEqual([
    ".vscode/settings.json",
    ".vscode/tasks.json",
    "findings/.schema/catalogue.json",
    "findings/.schema/record.json",
    "findings/EX/EX-01.md",
    "findings/catalogue.yaml",
  ]);
  expect((await folder.run("check", "--strict")).stderr).toBe("1 finding and 0 decisions: no problems.\n");
  expect(await folder.run("init")).toEqual({ status: 0, stdout: "", stderr: "Nothing to change.\n" });
  expect(folder.snapshot()).toEqual(files);
});

test("the schema follows the catalogue's own vocabularies, and a team's files are kept", async () => {
  const own = {
    ".vscode/settings.json": "{ // ours\n}\n",
    "findings/QU-1.md": finding("QU-1", { severity: "high" }),
    "findings/catalogue.yaml": "severities: [high, low]\n",
  };
  const folder = project({ ...own, "findings/.schema/record.json": "{}" });
  const { stdout } = await folder.run("init");
  expect(stdout).toContain("updated  findings/.schema/record.json\nkept     .vscode/settings.json\n");
  expect(folder.snapshot()).toMatchObject(own);
  const schema = JSON.parse(folder.read("findings/.schema/record.json"));
  expect(schema.else.properties.severity.enum).toEqual(["high", "low", "unrated"]);
});

test("no file is written through a link that leads out of its folder", async () => {
  const folder = project({ "notes.txt": "Mine\n", "findings/.schema/catalogue.json": "{}" });
  symlinkSync(folder.path("notes.txt"), folder.path("findings/.schema/record.json"));
  expect((await folder.run("init")).stdout).toContain("kept     findings/.schema/record.json\n");
  expect(folder.read("notes.txt")).toBe("Mine\n");
});

test.each([
  ["https://ci:secret@gitlab.example.com/team/code.git", "https://gitlab.example.com/team/code"],
  ["git@github.com:team/code.git", "https://github.com/team/code"],
  ["ssh://git@gitlab.example.com:2222/team/sub/code", "https://gitlab.example.com/team/sub/code"],
])("citations link to the origin %s", async (remote, url) => {
  const folder = project();
  folder.git("init", "--initial-branch=trunk");
  folder.git("remote", "add", "origin", remote);
  await folder.run("init", "--no-example");
  expect(parse(folder.read("findings/catalogue.yaml")).repositories).toEqual({ code: { url, branch: "trunk" } });
});

test("the editor's task reads what check prints", async () => {
  const folder = project({ "findings/QU-1.md": finding("QU-1", { title: "" }) });
  await folder.run("init");
  const [{ args, problemMatcher }] = JSON.parse(folder.read(".vscode/tasks.json")).tasks;
  const line = (await folder.run(...args.slice(2))).stdout.trim();
  expect(new RegExp(problemMatcher.pattern.regexp).exec(line).slice(1)).toEqual([
    "error",
    "findings/QU-1.md",
    "3",
    "8",
    "schema",
    '"title" is missing. Add it.',
  ]);
});

test("an existing GitLab pipeline is left alone, and the jobs follow the project's package manager", async () => {
  const folder = project({ ".gitlab-ci.yml": "build:\n  script: make\n", "pnpm-lock.yaml": "" });
  const { stderr } = await folder.run("init", "--ci", "gitlab", "--dir", "docs/no");
  expect(stderr).toContain("Add `- local: .gitlab/findings.yml` under `include:` in .gitlab-ci.yml.");
  expect(folder.read(".gitlab-ci.yml")).toBe("build:\n  script: make\n");
  expect(parse(folder.read(".gitlab/findings.yml"))[".findings"]).toMatchObject({
    variables: { FINDINGS_DIR: "docs/no" },
    before_script: [expect.stringContaining("rm -rf .findings-cache"), "corepack pnpm install --frozen-lockfile"],
  });
});

test.each([
  ["no .gitignore", {}, "/site/\n"],
  ["one with no last line end", { ".gitignore": "a\r\nb" }, "a\r\nb\r\n/site/\r\n"],
  ["one that ignores it already", { ".gitignore": "site\n" }, "site\n"],
  ["a site folder of the team's own", { "site/index.md": "Ours" }, undefined],
])("with %s, git ignores the built site and nothing of the team's", async (_, files, expected) => {
  const folder = project();
  folder.commit("Start", { "README.md": "Code", ...files });
  await folder.run("init");
  await folder.run("init");
  expect(folder.snapshot()[".gitignore"]).toBe(expected);
});
