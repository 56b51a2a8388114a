import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, utimesSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { parseEdit } from "../../src/authoring/edit/parse-edit.ts";
import { planSet } from "../../src/authoring/edit/set.ts";
import { setFields } from "../../src/authoring/edit/set-fields.ts";
import { changeCatalogue } from "../../src/catalogue/change-catalogue.ts";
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

const killedAt = (step) => ({ env: { NODE_OPTIONS: `--import=${KILLER}`, KILL_AT: String(step) } });

test("a killed command's lock passes to those that wait, one at a time", async () => {
  const team = copy();
  team.bin("set", "QU-1", "owner=lost", killedAt(1));
  expect(existsSync(team.path("findings/.findings.lock"))).toBe(true);

  const dir = team.path("findings");
  await Promise.all(
    ["a", "b", "c"].map((tag) => setFields({ dir, ids: ["QU-1"], edits: [parseEdit(`tags+=${tag}`)] })),
  );
  expect((await team.json("show", "QU-1")).tags.sort()).toEqual(["a", "b", "c"]);
  expect(readdirSync(dir)).toEqual(["QU-1.md", "QU-2.md"]);
});

test("a writer whose thread is busy for longer than a lock lasts still keeps another process out", async () => {
  const team = copy();
  let other;
  await changeCatalogue(team.path("findings"), {}, (loaded, save) => {
    other = once(spawn(process.execPath, [BIN, "set", "QU-1", "tags+=second"], { cwd: team.dir, env: ENV }), "exit");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 7500);
    save(planSet(loaded, ["QU-1"], [parseEdit("tags+=first")]).files);
  });
  expect(await other).toEqual([0, null]);
  expect((await team.json("show", "QU-1")).tags).toEqual(["first", "second"]);
});

describe.each([["import register.md"], ["set QU-1 QU-2 owner=core tags+=retry"], ["renumber QU-1"], ["drift --fix"]])(
  "%s",
  (line) => {
    const args = line.split(" ");
    const before = original.snapshot("findings");
    let after;
    beforeAll(async () => {
      const undisturbed = copy();
      await undisturbed.run(...args);
      after = undisturbed.snapshot("findings");
    });

    test("killed at any step leaves each file old or new, and a second run finishes the job", async () => {
      let step = 1;
      for (; ; step++) {
        const team = copy();
        if (team.bin(...args, killedAt(step)).status === 0) break;
        for (const [path, text] of Object.entries(team.snapshot("findings")))
          if (!path.includes("/.")) expect([before[path], after[path]], `${path} at step ${step}`).toContain(text);

        // Spares the wait for the lock to go stale.
        utimesSync(team.path("findings/.findings.lock"), 0, 0);
        const again = await team.run(...args);
        expect(again.status, again.stderr).toBe(0);
        expect(team.snapshot("findings"), `after step ${step}`).toEqual(after);
      }
      expect(step).toBeGreaterThan(4);
    });

    test.skipIf(!canMount)(
      "on a full disk changes nothing and names the cause, and a second run does the job",
      async () => {
        const team = copy();
        expect(runOnFullDisk(team, 24, args)).toMatchObject({
          status: 2,
          stderr: expect.stringMatching(
            /Nothing was written, because findings\/\S+ could not be saved .*no space left/,
          ),
        });
        expect(team.snapshot("findings")).toEqual(before);
        await team.run(...args);
        expect(team.snapshot("findings")).toEqual(after);
      },
    );
  },
);

test.skipIf(!canMount)("wherever the disk fills during a build, the last site stays and the cause is named", () => {
  const team = copy();
  team.bin("build");
  const [names, site] = [readdirSync(team.dir), team.snapshot("site")];
  let kilobytes = 0;
  for (; ; kilobytes = kilobytes * 3 + 200) {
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
