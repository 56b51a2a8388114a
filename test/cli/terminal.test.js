import { expect, test } from "vitest";
import { finding, project } from "../support/project.js";

const ESCAPE = "\u001b";
const HOSTILE = `${ESCAPE}]0;title\u0007${ESCAPE}[2J\u202Eend`;

const team = project();
team.commit("Start", { "findings/QU-2.md": finding("QU-2") });
team.commit("Add", {
  "findings/QU-1.md": finding("QU-1", { title: HOSTILE, owner: HOSTILE, tags: [HOSTILE], body: HOSTILE }),
});

test.each(["list", "show QU-1", "triage --since HEAD~1", "export --format csv", "set QU-1 owner=core --dry-run"])(
  "a record's text can't steer the terminal through %s",
  async (line) => {
    const { stdout, stderr } = await team.run(...line.split(" "), { terminal: { columns: 100 } });
    expect(stdout).toContain("\uFFFD]0;title\uFFFD\uFFFD[2J\uFFFDend");
    expect(stdout + stderr).not.toContain(`${ESCAPE}[2J`);
  },
);

test("a terminal that doesn't know its width still shows progress", async () => {
  expect((await team.run("check", { terminal: { columns: 0 } })).stderr).toMatch(
    /Checking the catalogue….*no problems/s,
  );
});

test("in a pipe or a log there is no progress and no colour", async () => {
  expect((await team.run("check")).stderr).toBe("2 findings and 0 decisions: no problems.\n");
});
