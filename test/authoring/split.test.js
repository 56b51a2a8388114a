import { expect, test } from "vitest";
import { planSplit } from "../../src/authoring/split/split.ts";
import { assemble } from "../support/catalogue.js";
import { finding, project } from "../support/project.js";

const CONFIG = "runtimes:\n  node: {paths: [node/]}\n  deno: {paths: [deno/], label: Deno Deploy}\n  bun:\n";

function split(fields, runtime = "deno") {
  const files = { "catalogue.yaml": CONFIG, "QU-1.md": finding("QU-1", fields) };
  const plan = planSplit(assemble(files), { id: "QU-1", title: "On Deno", runtime, day: "2026-01-05" });
  const after = assemble({ ...files, ...Object.fromEntries(plan.files.map(({ path, text }) => [path, text])) });
  expect(after.diagnostics).toEqual([]);
  const [original, created] = after.catalogue.findings;
  return { original, created, advice: plan.advice };
}

const textsOf = ({ evidence }) => evidence.map(({ text }) => text);

test("a runtime moves with its status, evidence and tests, and what names both is in both", () => {
  const { original, created, advice } = split({
    severity: "S1",
    commit: "1111111",
    runtimes: ["node", "deno"],
    byRuntime: { deno: { status: "fixed", fixedIn: ["!7"], milestone: "2.4" } },
    witnessedBy: ["retry|node", "retry|deno-kv", "retry|*", "retries twice"],
    evidence: ["node/a.ts:1", "deno/a.ts:2", ":5", "node/b.ts:1, deno/b.ts:1", { live: "seen" }],
  });
  expect(created).toMatchObject({
    ...{ id: "QU-2", title: "On Deno", splitFrom: "QU-1", severity: "S1", runtimes: ["deno"], commit: "1111111" },
    ...{ status: "fixed", fixedIn: ["!7"], milestone: "2.4", witnessedBy: ["retry|deno-kv", "retry|*"] },
  });
  expect(textsOf(created)).toEqual(["deno/a.ts:2", ":5", "node/b.ts:1, deno/b.ts:1"]);
  expect(original).toMatchObject({ runtimes: ["node"], witnessedBy: ["retry|node", "retry|*", "retries twice"] });
  expect([original.status, original.byRuntime]).toEqual(["open", {}]);
  expect(textsOf(original)).toEqual(["node/a.ts:1", "node/b.ts:1, deno/b.ts:1", "seen"]);
  expect(advice).toEqual(["These tests name no runtime, and stay with QU-1: retries twice."]);
});

test("an item that stays still cites its file when the item that named it has left", () => {
  const { original } = split({ evidence: ["node/b.ts:1", "deno/a.ts:2", { contrast: "a.ts:40" }] });
  expect(original.evidence[1].citations).toMatchObject([{ path: "deno/a.ts", start: 40 }]);
});

test("all runtimes but one are spelt out, and evidence in shared code is copied when there is no other", () => {
  const { original, created } = split({ runtimes: "all" }, "deno deploy");
  expect(original.runtimes).toEqual(["node", "bun"]);
  expect([textsOf(original), textsOf(created)]).toEqual([
    ["worker/src/retry.ts:84-104"],
    ["worker/src/retry.ts:84-104"],
  ]);
});

test.each([
  [{ runtimes: ["deno"] }, "QU-1 is only on deno, and a split needs two runtimes."],
  [{ runtimes: [] }, "QU-1 lies in shared code"],
  [{ runtimes: ["node", "bun"] }, 'QU-1 is not on "deno". Use node or bun.'],
])("%j is refused", (fields, message) => {
  expect(() => split(fields)).toThrow(message);
});

test("the command puts the new finding beside the original", async () => {
  const team = project({ "findings/queue/QU-1.md": finding("QU-1", { runtimes: ["a", "b"] }) });
  expect(await team.json("split", "QU-1", "On b", "--runtime", "b")).toEqual({
    id: "QU-2",
    file: "findings/queue/QU-2.md",
    from: "QU-1",
    runtime: "b",
    changes: [{ id: "QU-1", field: "runtimes", from: ["a", "b"], to: ["a"] }],
  });
  expect(await team.json("show", "QU-2")).toMatchObject({ splitFrom: "QU-1", body: "It goes wrong." });
});

test("a run that was killed after writing the new finding is finished by the next", () => {
  const request = { id: "QU-1", title: "On b", runtime: "b" };
  const files = { "QU-1.md": finding("QU-1", { runtimes: ["a", "b"] }) };
  const [created, original] = planSplit(assemble(files), request).files;
  const again = planSplit(assemble({ ...files, [created.path]: created.text }), request);
  expect([again.id, again.files]).toEqual(["QU-2", [original]]);
});
