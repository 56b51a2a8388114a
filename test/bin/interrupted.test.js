import { spawnSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { routines } from "../support/code.js";
import { BIN, ENV, finding, project } from "../support/project.js";

const KILLER = new URL("../support/kill-at-step.js", import.meta.url);
/** More than a page of the disk, so that a write can stop partway. */
const LONG = "It goes wrong. ".repeat(1000);

const original = project();
original.commit("Start", {
  "src/job.ts": routines("retry", "cancel"),
  "register.md": `| ID | Finding | Status |\n|---|---|---|\n| NE-1 | Like NE-2. ${LONG} | Duplicate of NE-2 |\n| NE-2 | ${LONG} | open |\n`,
  "findings/QU-1.md": finding("QU-1", { evidence: "src/job.ts:2-3", body: LONG }),
  "findings/QU-2.md": finding("QU-2", { evidence: "src/job.ts:8-9", related: "QU-1", body: LONG }),
});
original.commit("Move the code", { "src/job.ts": routines("start", "retry", "cancel") });

function copy() {
  const team = project();
  cpSync(original.dir, team.dir, { recursive: true });
  return team;
}

const canMount =
  spawnSync("unshare", ["--map-root-user", "--mount", "mount", "-t", "tmpfs", "none", original.dir]).status === 0;

/** Runs a command with the project on a small disk of its own, which has only `kilobytes` left. */
function runOnFullDisk(team, kilobytes, args) {
  const script = `
    mount -t tmpfs -o size=16m none "$DISK" && cp -a . "$DISK/project" && cd "$DISK/project" || exit 99
    head -c ${kilobytes}k /dev/zero > ../spare; cat /dev/zero > ../filler 2> /dev/null; rm ../spare
    "$@"; status=$?
    find "$PROJECT" -mindepth 1 -delete; cp -a . "$PROJECT"; exit $status`;
  return spawnSync(
    "unshare",
    ["--map-root-user", "--mount", "sh", "-c", script, "sh", process.execPath, BIN, ...args],
    {
      cwd: team.dir,
      env: { ...ENV, DISK: project().dir, PROJECT: team.dir },
      encoding: "utf8",
    },
  );
}

describe.each([["import register.md"], ["set QU-1 QU-2 owner=core tags+=retry"], ["renumber QU-1"], ["drift --fix"]])(
  "%s",
  (line) => {
    const args = line.split(" ");
    const before = original.snapshot("findings");
    const undisturbed = copy();
    undisturbed.bin(...args);
    const after = undisturbed.snapshot("findings");

    test("killed at any step leaves each file old or new, and a second run finishes the job", () => {
      let step = 1;
      for (; ; step++) {
        const team = copy();
        if (team.bin(...args, { env: { NODE_OPTIONS: `--import=${KILLER}`, KILL_AT: String(step) } }).status === 0)
          break;
        for (const [path, text] of Object.entries(team.snapshot("findings")))
          if (!path.includes("/.")) expect([before[path], after[path]], `${path} at step ${step}`).toContain(text);

        const again = team.bin(...args);
        expect(again.status, again.stderr).toBe(0);
        expect(team.snapshot("findings"), `after step ${step}`).toEqual(after);
      }
      expect(step).toBeGreaterThan(4);
    });

    test.skipIf(!canMount)("on a full disk changes nothing and names the cause, and a second run does the job", () => {
      const team = copy();
      expect(runOnFullDisk(team, 24, args)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/Nothing was written, because findings\/\S+ could not be saved .*no space left/),
      });
      expect(team.snapshot("findings")).toEqual(before);
      team.bin(...args);
      expect(team.snapshot("findings")).toEqual(after);
    });
  },
);

test.skipIf(!canMount)("wherever the disk fills during a build, the last site stays and the cause is named", () => {
  const team = copy();
  team.bin("build");
  const [names, site] = [readdirSync(team.dir), team.snapshot("site")];
  let kilobytes = 0;
  for (; ; kilobytes += 200) {
    const { status, stderr } = runOnFullDisk(team, kilobytes, ["build"]);
    expect(readdirSync(team.dir)).toEqual(names);
    expect(team.snapshot("site"), `with ${kilobytes} kB`).toEqual(site);
    if (status === 0) break;
    expect({ kilobytes, status, stderr }).toEqual({
      kilobytes,
      status: 2,
      stderr: expect.stringMatching(/^error .*no space left.*\n$/i),
    });
  }
  expect(kilobytes).toBeGreaterThan(400);
});
