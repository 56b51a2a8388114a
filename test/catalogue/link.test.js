import { expect, test } from "vitest";
import { areaOf, compareIds, sortNaturally } from "../../src/catalogue/model/ids.ts";
import { findRecord } from "../../src/catalogue/model/model.ts";
import { assemble } from "../support/catalogue.js";
import { decision, finding } from "../support/project.js";

const OTHERS = {
  "QU-1.md": finding("QU-1", { aliases: "OLD-7" }),
  "QU-10.md": finding("QU-10"),
  "QU-100.md": finding("QU-100"),
};
const linksOf = (fields) =>
  findRecord(assemble({ ...OTHERS, "QU-2.md": finding("QU-2", fields) }).catalogue, "QU-2").links;

test.each([
  ["QU-10, and QU-2 itself", ["QU-10"]],
  ["QU-1/QU-100's (qu-10)", ["QU-1", "QU-10", "QU-100"]],
  ["pre-QU-1 and QU-10-like", ["QU-1", "QU-10"]],
  ["FU-QU-10-SETTLE, XQU-1, QU-1000, QU-10_a, QU-10-2", []],
  ["`QU-1`\n\n    QU-10\n\nhttps://host.test/QU-100", []],
  ["OLD-7", ["QU-1"]],
  ["[the cause](QU-10.md#top)", ["QU-10"]],
])("the body %j links to %j", (body, expected) => {
  expect(linksOf({ body })).toEqual(expected);
});

test("every kind of text links", () => {
  expect(linksOf({ title: "Like QU-1", resolution: "See QU-10", evidence: [{ related: "QU-100" }] })).toEqual([
    "QU-1",
    "QU-10",
    "QU-100",
  ]);
});

test("a relation is written on one side and known on both", () => {
  const { catalogue } = assemble({
    "D-1.md": decision("D-1", { status: "superseded", related: "D-2" }),
    "D-2.md": decision("D-2", { supersedes: "d-1", related: "D-1" }),
  });
  expect(catalogue.decisions.map(({ relations }) => relations.map(({ type, id }) => `${type} ${id}`))).toEqual([
    ["related D-2", "supersededBy D-2"],
    ["related D-1", "supersedes D-1"],
  ]);
  expect(catalogue.decisions[0].backlinks).toEqual(["D-2"]);
});

test.each([
  ["QU-07", "QU"],
  ["F001", "F"],
  ["D-M2-35-10", "D-M2-35"],
  ["ADR-20201016-use-slugs", "ADR"],
])("%s is in the area %s", (id, area) => {
  expect(areaOf(id)).toBe(area);
});

test("the longest declared prefix names the area", () => {
  expect(["D-M2-1", "D-7", "DB-1"].map((id) => areaOf(id, ["D", "D-M2"]))).toEqual(["D-M2", "D", "DB"]);
});

const RUNTIMES = `runtimes:
  node: {paths: node/, backends: node-*}
  edge: {paths: edge/, backends: edge-*}
  worker: {paths: edge/worker/, embeds: node}`;

test.each([
  [{ evidence: ["edge/worker/a.ts:1"] }, ["worker"]],
  [{ evidence: ["edge/a.ts:1", { contrast: "node/a.ts:1" }] }, ["edge"]],
  [{ evidence: [{ conformance: "retry.late on edge-* fails, and passes on node-redis" }] }, ["edge"]],
  [{ witnessedBy: "retry.late|node-redis" }, ["node"]],
  [{ evidence: ["core/a.ts:1"] }, []],
])("the runtimes of %j are derived as %j", (fields, runtimes) => {
  const { catalogue } = assemble({ "catalogue.yaml": RUNTIMES, "QU-1.md": finding("QU-1", fields) });
  expect(catalogue.findings[0]).toMatchObject({ runtimes, runtimesDerived: true });
});

test("stated runtimes win over the evidence", () => {
  const { catalogue } = assemble({
    "catalogue.yaml": RUNTIMES,
    "QU-1.md": finding("QU-1", { runtimes: [], evidence: "node/a.ts:1" }),
  });
  expect(catalogue.findings[0]).toMatchObject({ runtimes: [], runtimesDerived: false, components: ["node"] });
});

test("an id in an HTML comment is a mention, although a page hides it", () => {
  const { catalogue } = assemble({
    "QU-1.md": finding("QU-1", { body: "<!-- like QU-2 -->" }),
    "QU-2.md": finding("QU-2"),
  });
  expect(catalogue.findings.map(({ backlinks }) => backlinks)).toEqual([[], ["QU-1"]]);
});

test("ids and names are in the order that a collator gives them", () => {
  const names =
    "QU-10 qu-9 QU-7k2f QU-100 QU QUA-1 Q-1 D-M2-35-1 D-M10-2 F001 F2 2.10 2.9 v2 Émile emma a/b a.b a-b".split(" ");
  const expected = names.toSorted(new Intl.Collator("en", { numeric: true }).compare);
  expect([names.toSorted(compareIds), sortNaturally(names, String)]).toEqual([expected, expected]);
});

test("names that differ only in case or padding have one order, whichever comes first", () => {
  const names = ["QU-01", "QU-1", "qu-1"];
  expect([sortNaturally(names, String), sortNaturally(names.toReversed(), String)]).toEqual([names, names]);
});
