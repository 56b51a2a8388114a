import { existsSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { finding, project } from "../support/project.js";

const KILLER = new URL("../support/kill-at-step.js", import.meta.url);
const change = (from, to) => ({ from, to });
const SPLIT = { id: "QU-1", runtime: "js", split: { title: "On js" }, set: { owner: change(null, "core") } };
const MERGE = { id: "QU-2", merge: { into: "QU-3" }, set: { severity: change("S2", "S1") } };
const FIX = { id: "QU-1", set: { status: change("open", "fixed") }, note: "Shipped." };

function team(decisions) {
  return project({
    "outcome.json": JSON.stringify({ version: 1, date: "2026-11-03", decisions }),
    "findings/QU-1.md": finding("QU-1", { runtimes: ["js", "temporal"] }),
    "findings/QU-2.md": finding("QU-2"),
    "findings/QU-3.md": finding("QU-3"),
  });
}

/** Each project that a kill can leave behind. */
function* killedRuns(decisions) {
  for (let step = 1; ; step++) {
    const killed = team(decisions);
    const env = { NODE_OPTIONS: `--import=${KILLER}`, KILL_AT: String(step) };
    if (killed.bin("apply", "outcome.json", { env }).status === 0) return;
    // Spares the wait for the lock to go stale.
    utimesSync(killed.path("findings/.findings.lock"), 0, 0);
    yield killed;
  }
}

test("killed at any step and run again, `apply` leaves the records and minutes of an undisturbed run", async () => {
  const decisions = [SPLIT, MERGE, FIX];
  const undisturbed = team(decisions);
  const expected = await undisturbed.run("apply", "outcome.json");
  let runs = 0;
  for (const killed of killedRuns(decisions)) {
    expect(await killed.run("apply", "outcome.json")).toEqual(expected);
    expect(killed.snapshot()).toEqual(undisturbed.snapshot());
    runs++;
  }
  expect(runs).toBeGreaterThan(8);
});

test("an edit between the kill and the second run is kept, and the split is made once", async () => {
  let runs = 0;
  for (const killed of killedRuns([SPLIT])) {
    if (!existsSync(killed.path("findings/QU-4.md"))) continue;
    await killed.run("set", "QU-1", "tags+=later");
    expect(await killed.run("apply", "outcome.json")).toMatchObject({ status: 0 });
    expect(await killed.json("show", "QU-1")).toMatchObject({ tags: ["later"], runtimes: ["temporal"] });
    expect(await killed.json("show", "QU-4")).toMatchObject({ owner: "core", runtimes: ["js"] });
    expect(killed.read("findings/meetings/2026-11-03.md")).toMatch(/created: QU-4/);
    runs++;
  }
  expect(runs).toBeGreaterThan(1);
});
