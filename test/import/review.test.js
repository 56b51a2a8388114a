import { expect, test } from "vitest";
import { table } from "../support/importing.js";
import { project } from "../support/project.js";

const sheet = (count) => {
  const rows = Array.from({ length: count }, (_, index) => `Q-${index + 1},Job ${index + 1} is lost,With vendor\n`);
  return { "register.csv": `ID,Title,Status\n${rows.join("")}` };
};

test("the report groups guesses by reason, with a count and a command", async () => {
  expect((await project(sheet(30)).run("import", "register.csv")).stdout).toBe(`Read:
  register.csv: 30 rows like Q-1, from "Job 1 is lost" (line 2) to "Job 30 is lost" (line 31)
  By status: 30 open
  By severity: 30 unrated

Questions:
  30 say "With vendor". Which status is that?
    findings import register.csv --update --status "With vendor=fixed"
    or --status "With vendor=withdrawn", or --status "With vendor=open"

To review:
  30  The source's status was unclear: Q-1 "With vendor", Q-2 and 28 more
      findings review --kind unclear-status [--accept]

catalogue.yaml is new.
findings: 30 records created, 0 updated, 0 unchanged, 0 kept that differ, 0 parts not imported.
`);
});

test("the report opens with it when much of a document is left out", async () => {
  const text = `# Audit\n\n${table("ID | Title", "Q-1 | One")}\n## Afterwards\n\n${"More went wrong. ".repeat(60)}\n`;
  const { stdout } = await project({ "audit.md": text }).run("import", "audit.md");
  expect(stdout).toMatch(
    /^The count may be wrong:\n {2}9\d% of audit\.md went into no record\..*audit\.md:9 {2}The prose under "Afterwards"/s,
  );
});

test("a guess waits in triage until it is corrected or accepted, and an update doesn't bring it back", async () => {
  const repository = project(sheet(3));
  await repository.run("import", "register.csv");
  await repository.run("set", "Q-1", "status=withdrawn", "resolution=Theirs");
  expect((await repository.run("review", "Q-2", "--accept")).stderr).toBe("Accepted 1 guess.\n");
  await repository.run("import", "register.csv", "--update");

  expect((await repository.json("review")).review).toMatchObject([
    { id: "Q-3", kind: "unclear-status", value: 'open, from "With vendor"' },
  ]);
  expect((await repository.run("triage")).stdout).toMatch(/Imported with a guess.*Q-3/s);
});
