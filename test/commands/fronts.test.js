import { readFileSync } from "node:fs";
import { join } from "node:path";
import fastGlob from "fast-glob";
import { expect, test } from "vitest";
import { COMMANDS, JOBS } from "../../src/commands/all.ts";
import { run } from "../../src/index.ts";
import { finding, project, ROOT } from "../support/project.js";
import { toolsOf } from "../support/tools.js";

const team = project({ "findings/QU-1.md": finding("QU-1", { runtimes: ["a"] }) });
const dir = team.path("findings");

test("the help lists every command under its job", async () => {
  const sections = (await team.run("--help")).stdout.split("\n\n");
  for (const [name, { job }] of Object.entries(COMMANDS))
    expect(sections.find((section) => section.startsWith(JOBS[job]))).toContain(`\n  ${name} `);
});

test("the library runs any command, and gives what the command line gives", async () => {
  const { data, notes, failed } = await run("list", { dir, severity: ["S2"], only: true });
  expect(data.findings.map(({ id }) => id)).toEqual(["QU-1"]);
  expect(notes).toEqual(["`only` has no effect without `runtime` or `view`."]);
  expect((await run("check", { dir })).notes).toEqual(["1 finding and 0 decisions: no problems."]);
  expect(failed).toBe(false);
  expect((await run("search", { dir, query: "deadline" })).data).toEqual(await team.json("search", "deadline"));
  await expect(run("lsit")).rejects.toThrow('There is no command "lsit".');
  await expect(run("list", { dir, severty: ["S2"] })).rejects.toThrow('"severty" is not an argument.');
});

test("each front spells an input in its own way, and leaves the user's words alone", async () => {
  const { call } = await toolsOf(team);
  expect((await team.run("set", "QU-1", "body=a", "--runtime", "a")).stderr).toContain("Leave out --runtime.");
  expect((await call("set", { ids: "QU-1", changes: "body=a", runtime: "a" })).text).toContain("Leave out runtime.");
  await expect(run("set", { dir, ids: "QU-1", body: "a", runtime: "a" })).rejects.toThrow("Leave out `runtime`.");
  expect((await call("set", { ids: "QU-1", changes: "severity=a --runtime" })).text).toContain('"a --runtime" is not');
  expect((await call("affected")).text).toContain("with the server's --repo.");
});

test("outside the command line, an error names no flag but in a whole command to run", () => {
  const files = fastGlob.sync("src/**/*.ts", { cwd: ROOT, ignore: ["src/cli", "src/base/git"] });
  const namesFlag = (statement) => /[\s"`]--[a-z]/.test(statement.replace(/`(?:findings|git) [^`]*`/g, ""));
  const errorsIn = (path) => readFileSync(join(ROOT, path), "utf8").match(/new \w+Error\(.*?\);$/gms) ?? [];
  expect(files.filter((path) => errorsIn(path).some(namesFlag))).toEqual([]);
});
