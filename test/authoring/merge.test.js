import { describe, expect, test } from "vitest";
import { planMerge } from "../../src/authoring/merge/merge.ts";
import { assemble } from "../support/catalogue.js";
import { decision, finding, project } from "../support/project.js";

const CONFIG = "runtimes:\n  node: {paths: [node/]}\n  deno: {paths: [deno/]}\n  bun: {paths: [bun/]}\n";
const FIXED = { status: "fixed", fixedIn: ["!1"] };

/** Merges QU-2 into QU-1. The result must have no error, hide nothing, and stay as it is when merged again. */
function merged(survivor, duplicate) {
  const files = {
    "catalogue.yaml": CONFIG,
    "QU-1.md": finding("QU-1", survivor),
    "QU-2.md": finding("QU-2", duplicate),
  };
  const request = { ids: ["QU-2"], into: "QU-1" };
  const plan = planMerge(assemble(files), request);
  const after = assemble({ ...files, ...Object.fromEntries(plan.files.map(({ path, text }) => [path, text])) });
  expect(after.diagnostics).toEqual([]);
  expect(planMerge(after, request).files).toEqual([]);
  const [first, second] = after.catalogue.findings;
  return { survivor: first, duplicate: second, advice: plan.advice };
}

test("the survivor takes the highest severity, and all runtimes, tests and evidence", () => {
  const { survivor, duplicate } = merged(
    { severity: "S3", runtimes: ["node"], witnessedBy: ["a"], evidence: ["node/a.ts:1"], owner: "core" },
    {
      severity: "S1",
      runtimes: ["deno"],
      witnessedBy: ["a", "b"],
      evidence: ["deno/a.ts:2", "node/a.ts:1"],
      owner: "x",
    },
  );
  expect(survivor).toMatchObject({
    severity: "S1",
    runtimes: ["node", "deno"],
    witnessedBy: ["a", "b"],
    evidence: [{ text: "node/a.ts:1" }, { text: "deno/a.ts:2" }],
    owner: "core",
  });
  expect(duplicate).toMatchObject({ status: "withdrawn", duplicateOf: "QU-1", severity: "S1" });
});

// biome-ignore format: a table
test.each([
  ["derived ones stay derived", { evidence: "node/a.ts:1" }, { evidence: "deno/a.ts:1" }, ["node", "deno"], true],
  ["a stated one joins derived ones", { evidence: "node/a.ts:1" }, { runtimes: ["bun"] }, ["node", "bun"], false],
  ["all stays all", { runtimes: ["node"] }, { runtimes: "all" }, "all", false],
  ["shared code is not narrowed", { runtimes: [] }, { runtimes: ["bun"] }, "all", false],
])("of runtimes, %s", (_name, survivor, duplicate, runtimes, runtimesDerived) => {
  expect(merged(survivor, duplicate).survivor).toMatchObject({ runtimes, runtimesDerived });
});

describe("it is open wherever either was", () => {
  test("a fix on one runtime stays a fix there", () => {
    const { survivor } = merged({ runtimes: ["node"] }, { runtimes: ["deno", "bun"], byRuntime: { deno: FIXED } });
    expect([survivor.status, survivor.byRuntime]).toEqual(["open", { deno: FIXED }]);
  });

  test("an open duplicate undoes the survivor's fix on its runtime", () => {
    const { survivor } = merged({ runtimes: ["node", "deno"], byRuntime: { deno: FIXED } }, { runtimes: ["deno"] });
    expect([survivor.status, survivor.byRuntime]).toEqual(["open", {}]);
  });

  test("a fixed survivor opens again, and only for the duplicate's runtime", () => {
    const fixed = { status: "fixed", resolution: "Drained." };
    const { survivor, advice } = merged({ runtimes: ["node"], ...fixed }, { runtimes: ["deno"] });
    expect([survivor.status, survivor.resolution, survivor.byRuntime]).toEqual(["open", undefined, { node: fixed }]);
    expect(advice).toEqual(["QU-1 was fixed, and is open again."]);
  });

  test("the duplicate is left open on no runtime", () => {
    const open = { runtimes: ["deno"], ...FIXED, byRuntime: { deno: { status: "open" } } };
    const { survivor, duplicate } = merged({ runtimes: ["node"], ...FIXED }, open);
    expect([survivor.status, survivor.byRuntime.deno.status, duplicate.byRuntime]).toEqual(["fixed", "open", {}]);
  });

  test("a hand-written duplicate doesn't bring its withdrawal along", () => {
    const { survivor } = merged(
      { runtimes: ["node"] },
      { runtimes: ["deno"], status: "withdrawn", duplicateOf: "QU-1" },
    );
    expect(survivor).toMatchObject({ status: "open", runtimes: ["node", "deno"] });
    expect(survivor.byRuntime).toEqual({});
  });
});

test("a fix in shared code still holds on the runtimes where the duplicate is not", () => {
  const { survivor, advice } = merged(FIXED, { evidence: "deno/a.ts:1", runtimes: ["deno"] });
  const fixed = { status: "fixed" };
  expect([survivor.status, survivor.runtimes, survivor.byRuntime]).toEqual([
    "open",
    "all",
    { node: fixed, bun: fixed },
  ]);
  expect(advice).toContain("QU-1 was fixed, and is open again.");
});

test("a defect site in shared code keeps reaching every runtime", () => {
  expect(merged({}, { evidence: "deno/a.ts:1" }).survivor).toMatchObject({ runtimesDerived: true, inSharedCode: true });
  expect(merged({ runtimes: ["node"], evidence: "node/a.ts:1" }, {}).survivor.runtimes).toBe("all");
});

test("the survivor isn't blocked by its own duplicate, and a deferral that hides a higher severity is told", () => {
  const { survivor, advice } = merged({ blockedBy: ["QU-2"], deferUntil: "2999-01-01" }, { severity: "S1" });
  expect(survivor.blockedBy).toEqual([]);
  expect(advice).toEqual([expect.stringContaining("is now S1, and stays out of the queues until 2999-01-01.")]);
});

test("moved evidence keeps its pin and its file, and gives up an anchor that is taken", () => {
  const { survivor } = merged(
    { commit: "1111111", evidence: [{ id: "loop", text: "node/a.ts:1" }, "deno/b.ts:1"] },
    { commit: "2222222", evidence: [{ id: "loop", text: "deno/a.ts:2" }, "a.ts:3", "deno/b.ts:1", ":9"] },
  );
  expect(survivor.evidence.map(({ id, commit, citations: [{ path, start }] }) => [id, commit, path, start])).toEqual([
    ["loop", undefined, "node/a.ts", 1],
    [expect.any(String), undefined, "deno/b.ts", 1],
    [undefined, "2222222", "deno/a.ts", 2],
    [undefined, "2222222", "deno/a.ts", 3],
    [undefined, "2222222", "deno/b.ts", 1],
    [undefined, "2222222", "deno/b.ts", 9],
  ]);
});

test("the survivor's pin doesn't claim lines that the duplicate cited with none", () => {
  const { survivor } = merged(
    { commit: "1111111", evidence: ["node/a.ts:1", { live: "seen" }] },
    { evidence: "node/b.ts:2" },
  );
  expect(survivor.commit).toBeUndefined();
  expect(survivor.evidence.map(({ commit }) => commit)).toEqual(["1111111", undefined, undefined]);
});

test("the reason for a fix doesn't stay under the duplicate's new status", () => {
  const fixed = { status: "fixed", resolution: "Drained." };
  expect(merged({}, fixed).duplicate.resolution).toBeUndefined();
  expect(merged({}, { runtimes: ["node", "deno"], byRuntime: { deno: fixed } }).duplicate.byRuntime).toEqual({});
  expect(merged({}, { resolution: "The same race." }).duplicate.resolution).toBe("The same race.");
  expect(merged({}, { status: "withdrawn", resolution: "Not ours." }).duplicate.resolution).toBe("Not ours.");
});

describe("the command", () => {
  test.each([
    ["has changed between their pins, both stay", "zero\none\n", 2],
    ["is the same at both pins, one is enough", "one\n", 1],
  ])("when two findings cite the same numbers in a file that %s", async (_name, later, items) => {
    const team = project();
    team.commit("One", { "src/a.ts": "one\n", "findings/QU-1.md": finding("QU-1", { evidence: "src/a.ts:1" }) });
    team.commit("Two", { "src/a.ts": later, "findings/QU-2.md": finding("QU-2", { evidence: "src/a.ts:1" }) });
    await team.run("merge", "QU-2", "--into", "QU-1");
    expect((await team.json("show", "QU-1")).evidence).toHaveLength(items);
  });

  test("pins moved evidence where the duplicate's history did", async () => {
    const team = project();
    const filed = team.commit("File", {
      "src/a.ts": "one\n",
      "findings/QU-1.md": finding("QU-1"),
      "findings/QU-2.md": finding("QU-2", { severity: "S1", evidence: "src/a.ts:1" }),
    });
    team.commit("Edit", { "src/a.ts": "zero\none\n" });
    expect(await team.run("merge", "qu-2", "--into", "QU-1")).toEqual({
      status: 0,
      stdout: `QU-1  severity     S2 → S1
QU-1  evidence     1 item → 2 items
QU-2  status       open → withdrawn
QU-2  duplicateOf  none → QU-1
`,
      stderr: "Merged QU-2 into QU-1.\n",
    });
    expect((await team.json("show", "QU-1")).evidence[1].commit).toBe(filed.slice(0, 10));
  });

  const team = project({
    "findings/QU-1.md": finding("QU-1"),
    "findings/QU-2.md": finding("QU-2", { status: "withdrawn", duplicateOf: "QU-1" }),
    "findings/QU-3.md": finding("QU-3", { severity: "S9" }),
    "findings/D-1.md": decision("D-1"),
  });
  test.each([
    ["QU-1 --into QU-1", 2, "can't be merged into itself"],
    ["QU-1 --into QU-2", 2, "QU-2 is itself a duplicate. Merge into QU-1"],
    ["D-1 --into QU-1", 2, "D-1 is a decision"],
    ["QU-3 --into QU-1", 1, '"S9" is not a severity'],
  ])("refuses %s", async (line, status, message) => {
    const result = await team.run("merge", ...line.split(" "), "--dry-run");
    expect(result).toMatchObject({ status, stderr: expect.stringContaining(message) });
  });
});

test("check names all that a hand-written duplicate hides", () => {
  const duplicate = {
    severity: "S1",
    evidence: "deno/a.ts:1",
    witnessedBy: "b",
    status: "withdrawn",
    duplicateOf: "QU-1",
  };
  const { diagnostics } = assemble({
    "catalogue.yaml": CONFIG,
    "QU-1.md": finding("QU-1", { evidence: "node/a.ts:1" }),
    "QU-2.md": finding("QU-2", duplicate),
  });
  expect(diagnostics.map(({ message }) => message)).toEqual([
    "QU-1 lacks what its duplicate QU-2 has: the severity S1; the runtime deno; the test b; evidence in deno/a.ts. Run `findings merge QU-2 --into QU-1`.",
  ]);
});
