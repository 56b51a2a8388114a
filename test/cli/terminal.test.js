import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { BIN, ENV, finding, project } from "../support/project.js";

const ESCAPE = "\u001b";
const HOSTILE = `${ESCAPE}]0;title\u0007${ESCAPE}[2J\u202Eend`;

const team = project();
team.commit("Start", { "findings/QU-2.md": finding("QU-2") });
team.commit("Add", {
  "findings/QU-1.md": finding("QU-1", { title: HOSTILE, owner: HOSTILE, tags: [HOSTILE], body: HOSTILE }),
});

const hasScript = spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux");

/** What a command writes to a real terminal, 100 columns wide. */
function onTerminal(line, columns = 100) {
  const { NO_COLOR, ...env } = ENV;
  return spawnSync("script", ["--quiet", "--command", `stty cols ${columns}; "$NODE" "$BIN" ${line}`, "/dev/null"], {
    cwd: team.dir,
    env: { ...env, TERM: "xterm", NODE: process.execPath, BIN },
    encoding: "utf8",
  }).stdout;
}

test
  .skipIf(!hasScript)
  .each(["list", "show QU-1", "triage --since HEAD~1", "export --format csv", "set QU-1 owner=core --dry-run"])(
  "a record's text can't steer the terminal through %s",
  (line) => {
    const output = onTerminal(line);
    expect(output).toContain("\uFFFD]0;title\uFFFD\uFFFD[2J\uFFFDend");
    expect(output).not.toContain(`${ESCAPE}[2J`);
  },
);

test.skipIf(!hasScript).each([100, 0])("long work shows progress on a terminal of %i columns", (columns) => {
  expect(onTerminal("build", columns)).toMatch(
    /Checking the catalogue….*Building the site of 2 findings and 0 decisions….*Built/s,
  );
});

test("in a pipe or a log there is no progress and no colour", () => {
  expect(team.bin("check").stderr).toBe("2 findings and 0 decisions: no problems.\n");
});
