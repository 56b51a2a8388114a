import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { installed } from "../support/programs.js";
import { BIN, ENV, finding, project, ROOT } from "../support/project.js";

// Only util-linux's `script` answers to --version, and only it takes these flags.
test.runIf(installed("script"))("long work shows progress on a real terminal", () => {
  const { NO_COLOR, ...env } = ENV;
  const { stdout } = spawnSync("script", ["--quiet", "--command", 'stty cols 100; "$NODE" "$BIN" build', "/dev/null"], {
    cwd: project({ "findings/QU-1.md": finding("QU-1") }).dir,
    env: { ...env, TERM: "xterm", NODE: process.execPath, BIN },
    encoding: "utf8",
  });
  expect(stdout).toMatch(/Checking the catalogue….*Building the site of 1 finding and 0 decisions….*Built/s);
});

test("a note follows a long result in a pipe that both streams share, also when the reader stops early", () => {
  const piped = (reader) =>
    spawnSync("sh", ["-c", `{ "$NODE" "$BIN" export --format csv 2>&1; echo $? >&2; } | ${reader}`], {
      cwd: ROOT,
      env: { ...ENV, NODE: process.execPath, BIN },
      encoding: "utf8",
    });
  expect(piped("tail -n 1").stdout).toMatch(/^This holds the findings/);
  expect(piped("head -n 1").stderr).toBe("0\n");
});
