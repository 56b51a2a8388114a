import { expect, test } from "vitest";
import { finding, project, ROOT } from "../support/project.js";

const flawed = () => project({ "findings/QU-07.md": finding("QU-07", { severity: "S4" }) });
const MESSAGE = '"S4" is not a severity. Use S1, S2, S3 or unrated, or add it to catalogue.yaml.';

test("a problem shows its place, its line and what would be right", async () => {
  expect(await flawed().run("check")).toEqual({
    status: 1,
    stdout: `findings/QU-07.md:4:11  error  schema\n  4 | severity: S4\n    |           ^^\n  ${MESSAGE}\n\n`,
    stderr: "1 finding and 0 decisions: 1 error, 0 warnings.\n",
  });
});

test("json gives each diagnostic's place, level, rule and message", async () => {
  expect((await flawed().json("check")).diagnostics).toMatchObject([
    { file: "findings/QU-07.md", line: 4, column: 11, severity: "error", rule: "schema", message: MESSAGE },
  ]);
});

test("gitlab gets paths from the top of the repository, and a fingerprint for each problem", async () => {
  const repository = project();
  repository.commit("Start", { "app/findings/QU-1.md": finding("QU-1", { body: "QU-9\n\nQU-9" }) });
  const report = JSON.parse(
    (await repository.run("check", "--format", "gitlab", { cwd: repository.path("app") })).stdout,
  );
  expect(report).toMatchObject(
    [11, 13].map((begin) => ({
      check_name: "unknown-mention",
      severity: "minor",
      location: { path: "app/findings/QU-1.md", lines: { begin } },
    })),
  );
  expect(report[0].fingerprint).not.toBe(report[1].fingerprint);
});

test("github annotations escape what would end them", async () => {
  const { stdout } = await project({ "findings/a,b/QU-1.md": finding("QU-1", { commit: "5%\n::x" }) }).run(
    "check",
    "--format",
    "github",
  );
  expect(stdout).toBe(
    '::error file=findings/a%2Cb/QU-1.md,line=9,col=9,title=schema::"5%25%0A::x" is not a commit. Write at least 7 digits of its hash.\n',
  );
});

test("a warning fails only with --strict", async () => {
  const { run } = project({ "findings/QU-1.md": finding("QU-1", { evidence: undefined }) });
  expect([(await run("check")).status, (await run("check", "--strict")).status]).toEqual([0, 1]);
});

test("wrong usage exits with 2, and no stack trace", async () => {
  const { run } = project();
  expect(await run("check")).toEqual({
    status: 2,
    stdout: "",
    stderr:
      "error  There is no catalogue at findings. Name its folder with --dir, or start one with `findings init`.\n",
  });
  expect([
    (await run("check", "--format", "xml")).status,
    (await run("chekc")).status,
    (await run("--help")).status,
  ]).toEqual([2, 2, 0]);
});

test("the shipped catalogue has no problem", async () => {
  expect(await project().run("check", "--strict", { cwd: ROOT })).toMatchObject({
    status: 0,
    stderr: "186 findings and 28 decisions: no problems.\n",
  });
});

test.each([
  ["catalogue.yml", "catalogue.yaml"],
  ["QU-1.markdown", "QU-1.md"],
])("%s is not passed over in silence", async (name, right) => {
  const { diagnostics } = await project({ [`findings/${name}`]: "" }).json("check");
  expect(diagnostics).toMatchObject([{ severity: "error", message: `This file is not read. Rename it to ${right}.` }]);
});

test("a logo or a stylesheet that is missing is named where catalogue.yaml names it", async () => {
  const config = "logo: logo.svg\ncustomCss:\n  - here.css\n  - gone.css\n";
  const work = project({ "findings/catalogue.yaml": config, "findings/here.css": "" });
  expect((await work.json("check")).diagnostics).toMatchObject([
    { line: 1, severity: "warning", message: expect.stringContaining("no file logo.svg") },
    { line: 4, severity: "warning", message: expect.stringContaining("no file gone.css") },
  ]);
});

test.each([
  ["resolution: Guards the #include of a header", ["#include"]],
  ["evidence:\n  - w/a.rs:3 lacks #[must_use]", ["#[must_use]"]],
  ['resolution: "Guards the #include"', []],
  ["resolution: Guarded # in 2.1, see #ops", []],
  ["owner: ana #until May", []],
])("in %j, the words that YAML would drop as a comment are %j", async (line, words) => {
  const text = finding("QU-1", line.startsWith("evidence") ? { evidence: undefined } : {});
  const { diagnostics } = await project({ "findings/QU-1.md": text.replace("\n---", `\n${line}\n---`) }).json("check");
  expect(diagnostics.map(({ message }) => /takes "(.*?)"/.exec(message)?.[1])).toEqual(words);
});
