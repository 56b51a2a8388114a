import { describe, expect, test } from "vitest";
import { load, query } from "../../src/index.ts";
import { decision, finding, project } from "../support/project.js";

const FIXED = { status: "fixed", fixedIn: ["!7"] };
const files = (findings) =>
  Object.fromEntries(Object.entries(findings).map(([id, fields]) => [`findings/${id}.md`, finding(id, fields)]));
const idsOf = (team, filter) => query(load(team.path("findings")), filter).map(({ id }) => id);

test("a finding is ready unless it is closed, in progress, deferred or waits for something open", async () => {
  const team = project({
    ...files({
      "A-1": {},
      "A-2": { blockedBy: ["A-1"] },
      "A-3": { blockedBy: ["A-4"], deferUntil: "2020-01-01" },
      "A-4": FIXED,
      "A-5": { deferUntil: "2999-01-01" },
      "A-6": { runtimes: ["a", "b"], byRuntime: { a: { inProgress: ["!8"] } } },
      "A-7": { status: "withdrawn", duplicateOf: "A-1" },
      "A-8": { blockedBy: ["A-7", "D-1", "D-2"] },
      "A-9": { causedBy: ["A-1"] },
    }),
    "findings/D-1.md": decision("D-1", { status: "proposed" }),
    "findings/D-2.md": decision("D-2"),
  });
  expect(idsOf(team, "ready=1")).toEqual(["A-1", "A-3", "A-9"]);
  expect(idsOf(team, { ready: true, include: { runtime: ["b"] } })).toEqual(["A-6"]);
  expect(idsOf(team, "stage=deferred,in-progress")).toEqual(["A-5", "A-6"]);
  expect((await team.run("list", "--stage", "blocked")).stdout).toMatch(
    /\(blocked by A-1\)\n.*\(blocked by A-1, D-1\)\n$/,
  );
  expect((await team.json("list", "--stage", "blocked")).findings[1].blockers).toEqual(["A-1", "D-1"]);
});

describe("impact and age", () => {
  const team = project();
  team.commit(
    "Start",
    files({
      "A-1": { severity: "S1", opened: "2025-06-01" },
      "A-2": { severity: "S1", opened: "2025-01-01" },
      "A-3": { severity: "S3" },
      "A-4": { severity: "S2", causedBy: ["A-3"] },
      "A-5": { severity: "S2", causedBy: ["A-3", "A-4"] },
      "A-6": { severity: "S1", blockedBy: ["A-5"] },
      "A-7": { severity: "S1", causedBy: ["A-3"], ...FIXED },
    }),
  );
  team.write(files({ "A-0": { severity: "S1" } }));

  test("impact counts each open finding once through any chain, the worst severity first, and then the oldest", async () => {
    expect(idsOf(team, "sort=impact")).toEqual(["A-3", "A-4", "A-5", "A-2", "A-1", "A-6", "A-0", "A-7"]);
    expect((await team.run("list", "--ready", "--sort", "impact")).stdout).toMatch(
      /^A-3 .*\(settles 2, unblocks an S1\)\n/,
    );
  });

  test("age goes by the day that a finding was opened, or else committed", () => {
    expect(idsOf(team, "severity=S1&state=open&sort=age")).toEqual(["A-2", "A-1", "A-6", "A-0"]);
  });

  test("blockers that wait for each other end the count", () => {
    const circle = project(files({ "A-1": {}, "A-2": { blockedBy: ["A-3"] }, "A-3": { blockedBy: ["A-2"] } }));
    expect(idsOf(circle, "sort=impact")).toEqual(["A-2", "A-3", "A-1"]);
  });
});

test("a milestone holds a release while it has open findings, and one that never was is an error", async () => {
  const team = project();
  const plans = { runtimes: ["a", "b"], byRuntime: { b: { milestone: "2.3" } } };
  const partly = { ...plans, milestone: "2.6", byRuntime: { b: { milestone: "2.5", ...FIXED } } };
  team.commit("Plan", files({ "A-1": { milestone: "2.4" }, "A-2": { milestone: "2.5" }, "A-3": plans }));
  team.commit("Slip", files({ "A-1": { milestone: "2.6" }, "A-2": { milestone: "2.5", ...FIXED }, "A-3": partly }));
  const gate = (milestone) => team.run("list", "--milestone", milestone, "--state", "open", "--exit-code");
  const statuses = [];
  for (const milestone of ["2.6", "2.5", "2.4", "2.3", "2.7", "2.5,2.7"]) statuses.push((await gate(milestone)).status);
  expect(statuses).toEqual([1, 0, 0, 0, 2, 2]);
  expect((await gate("v2.6")).stderr).toContain('No finding has ever had the milestone "v2.6". Did you mean "2.6"?');
  expect((await team.run("list", "--milestone", "2.6")).status).toBe(0);
});

test("a cycle of causes is refused, and closing a cause closes no symptom", async () => {
  const team = project(files({ "A-1": {}, "A-2": { causedBy: ["A-1"] }, "A-3": { causedBy: ["A-2"] } }));
  expect(await team.run("set", "A-1", "causedBy+=A-3")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("cycle"),
  });
  const { stderr } = await team.run("set", "A-1", "status=fixed", "fixedIn+=!7");
  expect(stderr).toContain("Look again at what A-1 caused, which stays open: A-2, A-3.");
  expect(idsOf(team, "state=open")).toEqual(["A-2", "A-3"]);
});
