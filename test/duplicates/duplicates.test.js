import { join } from "node:path";
import { expect, test } from "vitest";
import { createComparer } from "../../src/authoring/similarity/compare.ts";
import { rankMatches } from "../../src/authoring/similarity/duplicates.ts";
import { assembleCatalogue, loadCatalogue } from "../../src/catalogue/load/load.ts";
import { isOpenAnywhere } from "../../src/catalogue/model/status.ts";
import { findCheckouts } from "../../src/code/tracing/checkout.ts";
import { findDrift } from "../../src/code/tracing/drift.ts";
import { similarityQueues } from "../../src/triage/similar.ts";
import { assemble } from "../support/catalogue.js";
import { routines } from "../support/code.js";
import { finding, project, ROOT } from "../support/project.js";

const findDuplicates = (catalogue, subject, drifts) =>
  rankMatches(createComparer(catalogue, { of: [subject], drifts })(subject));

const shipped = loadCatalogue(join(ROOT, "findings")).catalogue;

function queueOf(catalogue, name) {
  const open = catalogue.findings.filter((each) => isOpenAnywhere(catalogue.config, each));
  return similarityQueues(catalogue, { of: open, among: open }).find((queue) => queue.name === name).entries;
}

const pairsOf = (catalogue) => queueOf(catalogue, "duplicates").map(({ id, other }) => `${id} ${other}`);
const groupsOf = (catalogue) =>
  queueOf(catalogue, "groups").map(({ id, symptoms }) => [id, ...symptoms.map((each) => each.id)].sort());

const catalogueOf = (records) =>
  assemble(Object.fromEntries(Object.entries(records).map(([id, fields]) => [`${id}.md`, finding(id, fields)])))
    .catalogue;

const LEAK = { title: "The pool leaks sockets on timeout", body: "A request that times out never returns its socket." };
const LEAK_AGAIN = { title: "Socket leak when requests time out", body: "After timeouts the pool is empty." };
const TYPO = { title: "Help text misspells a flag", body: "It says colour." };

test("the shipped catalogue gives a short queue, and groups its one real duplicate once the relation is removed", () => {
  const unlinked = (text) =>
    text.replace(/^(?:duplicateOf|related|resolution):.*\n/gm, "").replace("status: withdrawn", "status: open");
  const files = shipped.files.map((file) =>
    file.path === "CP/CP-81.md" ? { ...file, text: unlinked(file.text) } : file,
  );
  const { catalogue } = assembleCatalogue(shipped.dir, files);
  expect(groupsOf(catalogue)).toContainEqual(expect.arrayContaining(["CP-52", "CP-81"]));
  expect(pairsOf(catalogue).length).toBeLessThanOrEqual(20);
});

test("the same defect in other words is a pair, and another defect on the same lines and test is none", () => {
  const witnessedBy = ["pool.timeout|redis"];
  const records = { "QU-1": LEAK, "QU-2": LEAK_AGAIN, "QU-3": TYPO, "QU-4": { ...LEAK, status: "fixed" } };
  expect(pairsOf(catalogueOf(records))).toEqual(["QU-1 QU-2", "QU-2 QU-1"]);
  const elsewhere = ["worker/src/retry.ts:10"];
  expect(
    pairsOf(catalogueOf({ "QU-1": { ...LEAK, witnessedBy }, "QU-3": { ...TYPO, witnessedBy, evidence: elsewhere } })),
  ).toEqual([]);
});

test("naming one in the other's `related` settles a pair for both", () => {
  expect(pairsOf(catalogueOf({ "QU-1": LEAK, "QU-2": { ...LEAK, related: ["QU-1"] } }))).toEqual([]);
});

test("among equal words, shared tests, lines and files each rank higher, and a contrast does not", () => {
  const catalogue = catalogueOf({
    "QU-1": { ...LEAK, evidence: ["src/pool.ts:10-20"], witnessedBy: ["pool.timeout|redis"] },
    "QU-2": { ...LEAK_AGAIN, evidence: [{ contrast: "src/pool.ts:10" }] },
    "QU-3": { ...LEAK_AGAIN, evidence: ["src/pool.ts:90"] },
    "QU-4": { ...LEAK_AGAIN, evidence: ["src/pool.ts:20-30"] },
    "QU-5": { ...LEAK_AGAIN, evidence: ["src/pool.ts:20-30"], witnessedBy: ["pool.timeout|postgres"] },
  });
  const [first] = catalogue.findings;
  const matches = findDuplicates(catalogue, first);
  expect(matches.map(({ finding, reason }) => finding.id + reason.replace(/^\d+% alike in words/, ""))).toEqual([
    "QU-5, both cite `src/pool.ts:20`, both name the test `pool.timeout`",
    "QU-4, both cite `src/pool.ts:20`",
    "QU-3, both cite `src/pool.ts`",
  ]);
});

test("lines are compared where they are today, across a rename, and never across two pins", () => {
  const repo = project();
  const code = routines("retry", "cancel", "flush");
  const old = repo.commit("Start", { "src/job.ts": code });
  const commit = repo.commit("Move", { "src/job.ts": null, "src/task.ts": `// One\n// Two\n${code}` });
  repo.commit("File", {
    "findings/QU-1.md": finding("QU-1", { ...LEAK, commit: old, evidence: ["src/job.ts:2"] }),
    "findings/QU-2.md": finding("QU-2", { ...LEAK, commit, evidence: ["src/task.ts:4"] }),
    "findings/QU-3.md": finding("QU-3", { ...LEAK, commit, evidence: ["src/job.ts:2"] }),
  });
  const { catalogue } = loadCatalogue(repo.path("findings"));
  const [first] = catalogue.findings;
  const bestWith = (drifts) => findDuplicates(catalogue, first, drifts)[0];
  expect(bestWith([]).reason).toMatch(/both cite `src\/job.ts`$/);
  const followed = bestWith(findDrift(catalogue, catalogue.findings, findCheckouts(catalogue)));
  expect(followed).toMatchObject({ finding: { id: "QU-2" }, reason: expect.stringContaining("`src/task.ts:4`") });
});

test.each([
  ["Token totals are wrong: usage leaves out failed calls", "DI-10"],
  ["The logo is blurred in dark mode", undefined],
  ["", undefined],
])("the draft %j is like %s", (title, id) => {
  const [draft] = assemble({ "ZZ-1.md": finding("ZZ-1", { body: "", evidence: [] }) }).catalogue.findings;
  expect(findDuplicates(shipped, { ...draft, title })[0]?.finding.id).toBe(id);
});

test("text without spaces is compared too", () => {
  const titled = (title) => ({ title, body: "", evidence: [] });
  const records = {
    "QU-1": titled("连接池在超时后泄漏连接"),
    "QU-2": titled("请求超时导致连接池泄漏"),
    "QU-3": titled("帮助文本有错字"),
  };
  expect(pairsOf(catalogueOf(records))).toEqual(["QU-1 QU-2", "QU-2 QU-1"]);
});

test("each of more copies than the index holds for a term still finds another", () => {
  const copies = Object.fromEntries(Array.from({ length: 150 }, (_, at) => [`QU-${at + 1}`, LEAK]));
  expect(pairsOf(catalogueOf(copies))).toHaveLength(150);
});

const capped = (title, more) => ({ title, body: "", imported: true, evidence: [], ...more });
const CAP = {
  "QU-1": capped("Every store caps listJobs at a page of 50 rows"),
  "QU-2": capped("The dashboard calls listJobs and shows a page of 50 rows"),
  "QU-3": capped("Export stops after a page of 50 rows from listJobs"),
  "QU-4": TYPO,
};

test("siblings from one register are a group with its reasons, and no duplicates", () => {
  const catalogue = catalogueOf(CAP);
  expect([groupsOf(catalogue), pairsOf(catalogue)]).toEqual([[["QU-1", "QU-2", "QU-3"]], []]);
  expect(queueOf(catalogue, "groups")[0].reason).toMatch(/^May share a cause with QU-\d \(\d+% alike in words\), QU/);
});

test("a shared line tips a pair into a group, and never into a merge", () => {
  const one = { title: "The pool leaks sockets on timeout", body: "", evidence: ["src/pool.ts:10"] };
  const other = { ...one, title: "The pool logs passwords of sockets in plain text" };
  const together = catalogueOf({ "QU-1": one, "QU-2": other });
  expect([groupsOf(together), pairsOf(together)]).toEqual([[["QU-1", "QU-2"]], []]);
  expect(groupsOf(catalogueOf({ "QU-1": one, "QU-2": { ...other, evidence: [] } }))).toEqual([]);
});

test("a group that was accepted or turned down is not suggested again", () => {
  const linked = (field) => ({
    ...CAP,
    "QU-2": { ...CAP["QU-2"], [field]: ["QU-1"] },
    "QU-3": { ...CAP["QU-3"], [field]: field === "related" ? ["QU-1", "QU-2"] : ["QU-1"] },
  });
  expect(["causedBy", "related"].map((field) => groupsOf(catalogueOf(linked(field))))).toEqual([[], []]);
});
