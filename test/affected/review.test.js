import { expect, test } from "vitest";
import { routines } from "../support/code.js";
import { decision, finding, project } from "../support/project.js";

const RETRY = routines("retry", "cancel", "resume");
const FIXED = { status: "fixed", fixedIn: ["!1"] };
const edit = (name) => RETRY.replace(`deadlines.${name}`, "limit");

/** What `affected` says of a branch that makes these changes. */
function branch(files, changes) {
  const work = project();
  work.commit("Start", { "a.ts": RETRY, "b.ts": RETRY, ...files });
  work.commit("Change", changes);
  return async (format = "text") => (await work.run("affected", "--base", "HEAD~1", "--format", format)).stdout;
}

const record = (id, fields) => ({ [`findings/${id}.md`]: finding(id, { evidence: ["a.ts:2"], ...fields }) });

test("a branch that closes a finding is told of each defect site that it leaves as it was", async () => {
  const evidence = ["a.ts:2", "a.ts:14", "b.ts:2", "b.ts:8", { contrast: "b.ts:14" }];
  const guarded = RETRY.replace("  const cancel", "  if (!job) return;\n  const cancel");
  const report = branch(
    { ...record("QU-1", { evidence }), ...record("QU-2", { evidence: ["b.ts:14"] }) },
    {
      "a.ts": edit("retry"),
      "b.ts": guarded,
      ...record("QU-1", { evidence, ...FIXED }),
      ...record("QU-2", { evidence: ["b.ts:14"], status: "withdrawn", resolution: "Meant." }),
    },
  );
  expect(JSON.parse(await report("json")).untouched.map(({ id, path, start }) => `${id} ${path}:${start}`)).toEqual([
    "QU-1 a.ts:14",
    "QU-1 b.ts:2",
  ]);
  expect(await report()).toContain("QU-1 is marked as fixed, but its defect site b.ts:2 is untouched.");
  expect(await report("markdown")).toContain("**Untouched:** `QU-1` is marked as fixed");
  expect(await report("github")).toContain("::warning file=b.ts,line=2,");
});

test("a fix of one runtime answers only for that runtime's sites", async () => {
  const fields = { evidence: ["a.ts:2", "b.ts:2"], runtimes: ["a", "b"] };
  const report = branch(
    { "findings/catalogue.yaml": "runtimes: {a: {paths: [a.ts]}, b: {paths: [b.ts]}}\n", ...record("QU-1", fields) },
    record("QU-1", { ...fields, byRuntime: { a: FIXED } }),
  );
  expect(JSON.parse(await report("json")).untouched).toMatchObject([{ path: "a.ts" }]);
});

test("decisions are named for their lines, and findings elsewhere in the file are only counted", async () => {
  const report = branch(
    {
      "findings/ADR-1.md": decision("ADR-1", { evidence: [{ note: "a.ts:8" }] }),
      "findings/ADR-2.md": decision("ADR-2", { evidence: ["a.ts:14", "a.ts"] }),
      ...record("QU-1"),
      ...record("QU-2", { evidence: ["a.ts:14"] }),
    },
    { "a.ts": edit("cancel") },
  );
  expect(await report()).toBe(`Decisions whose cited lines it touches
  ADR-1  accepted  Retry at most three times  a.ts:8

Elsewhere in the same files: 2 findings.
`);
  expect(JSON.parse(await report("json"))).toMatchObject({ decisions: [{ id: "ADR-1" }], findings: [{}, {}] });
  expect(JSON.parse(await report("gitlab"))[0].description).toContain("the decision ADR-1 (accepted)");
});

test("the catalogue's changes say what was added, removed or re-pointed, and what weakens a finding is first", async () => {
  const edits = {
    "QU-1": [{}, { owner: "ann", evidence: ["a.ts:2 drops it", "b.ts:8"] }],
    "QU-2": [{ evidence: ["a.ts:2", "b.ts:2"] }, { evidence: ["a.ts:3", "c.ts:9"] }],
    "QU-3": [{ witnessedBy: ["a", "b"] }, { owner: "ann", severity: "S3", witnessedBy: ["a"] }],
    "QU-4": [{ evidence: ["a.ts:2", "live: Seen twice."] }, {}],
    "QU-5": [{ evidence: ["a.ts:2, b.ts:2", "b.ts:8"] }, { evidence: ["a.ts:2", "b.ts:9"] }],
    "QU-6": [{ severity: "S1" }, { severity: "S1", evidence: [{ note: "a.ts:2" }] }],
  };
  const side = (index) => Object.assign({}, ...Object.entries(edits).map(([id, both]) => record(id, both[index])));
  expect(await branch(side(0), side(1))()).toContain(`Changes to the catalogue
  QU-5  removed defect site b.ts:2; evidence reworded; re-pointed b.ts:8 → b.ts:9
  QU-6  removed defect site a.ts:2; no defect site is left; added note evidence a.ts:2
  QU-3  severity: S2 → S3; witnessed by: removed b; owner: ann
  QU-4  removed live evidence "Seen twice."
  QU-1  `);
});
