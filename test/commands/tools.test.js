import { expect, test } from "vitest";
import { finding, project } from "../support/project.js";
import { toolsOf } from "../support/tools.js";

const start = (settings = "title: Ours\n") =>
  project({ "findings/catalogue.yaml": settings, "findings/QU-1.md": finding("QU-1") });

const KEYWORDS = ["type", "description", "enum", "items", "properties", "required"];
const TYPES = ["string", "integer", "boolean", "array", "object"];

function partsOf(schema) {
  return [schema, ...[schema.items ?? [], ...Object.values(schema.properties ?? {})].flat().flatMap(partsOf)];
}

test.each([
  ["the default settings", undefined],
  ["runtimes, areas and views", "runtimes: {node: , deno: }\nareas: {QU: Queues}\nviews: {urgent: severity=S1}\n"],
  ["words of a team's own", "severities: {blocker: Stops it., S2: }\nprovenances: {audit: , fuzzing: }\n"],
])("with %s, every part of every tool's schema is typed and plain", async (_, settings) => {
  const listing = JSON.parse(JSON.stringify((await toolsOf(start(settings))).listing()));
  const parts = listing.flatMap(({ inputSchema }) => partsOf(inputSchema));
  expect(parts.length).toBeGreaterThan(60);
  expect(parts.flatMap(Object.keys).filter((keyword) => !KEYWORDS.includes(keyword))).toEqual([]);
  expect(parts.filter(({ type }) => !TYPES.includes(type))).toEqual([]);
  expect(parts.filter(({ type, items }) => type === "array" && !items)).toEqual([]);
  expect(parts.filter((part) => part.enum && (part.type !== "string" || part.enum.length === 0))).toEqual([]);
});

test("a tool's schema says which arguments it needs", async () => {
  const required = (await toolsOf(start())).listing().map(({ name, inputSchema }) => [name, inputSchema.required]);
  expect(Object.fromEntries(required)).toMatchObject({ list: [], at: ["path"], set: ["ids"], merge: ["ids", "into"] });
});

const TWO = ["src/a.ts:1", "src/b.ts:2"];

test.each([
  ["as JSON text", { evidence: JSON.stringify(TWO) }],
  ["as JSON text on several lines", { evidence: JSON.stringify(TWO, null, 2) }],
  ["as JSON text inside a list", { evidence: [JSON.stringify(TWO)] }],
  ["as JSON text among the fields", { fields: { evidence: JSON.stringify(TWO) } }],
  ["among fields that are JSON text", { fields: JSON.stringify({ evidence: TWO }) }],
])("evidence sent %s is stored as its items", async (_, given) => {
  const team = start();
  await (await toolsOf(team)).call("new", { area: "QU", title: "Slow", ...given });
  expect((await team.json("show", "QU-2")).evidence.map(({ text }) => text)).toEqual(TWO);
});

test("ids, changes, numbers and booleans may come as text too", async () => {
  const team = start();
  const { call } = await toolsOf(team);
  const changes = JSON.stringify(['tags=["a", "b"]', `evidence=${JSON.stringify(TWO)}`]);
  expect((await call("set", { ids: '["QU-1"]', changes, dryRun: "true" })).text).toContain("Would change 1 record.");
  await call("set", { ids: '["QU-1"]', changes, dryRun: "false", status: null, runtime: "" });
  expect(await team.json("show", "QU-1")).toMatchObject({ tags: ["a", "b"], evidence: TWO.map((text) => ({ text })) });
  expect((await call("list", { severity: '["S2"]', offset: "0" })).text).toContain("QU-1  S2");
});

test("a list that was cut short is refused, and text that only starts with a bracket is kept", async () => {
  const team = start();
  const { call } = await toolsOf(team);
  expect(await call("new", { area: "QU", title: "A", evidence: '["src/a.ts:1", "src/b' })).toMatchObject({
    isError: true,
    text: expect.stringContaining("evidence: This looks like JSON, and is not valid"),
  });
  await call("new", { area: "QU", title: '["a"]', body: '{"a": 1}', evidence: "[QU-1] has the trace" });
  expect(await team.json("show", "QU-2")).toMatchObject({
    title: '["a"]',
    body: expect.stringContaining('{"a": 1}'),
    evidence: [{ text: "[QU-1] has the trace" }],
  });
});

test("the answer to a filing with many warnings still starts with the new id, and fits a page", async () => {
  const evidence = Array.from({ length: 40 }, (_, at) => `/outside/file${at}.ts:1`);
  const { text } = await (await toolsOf(start())).call("new", { area: "QU", title: "Slow", evidence });
  expect(text).toMatch(/^Created QU-2.*no-such-place.*\d+ more lines.$/s);
  expect(Buffer.byteLength(text)).toBeLessThan(5000);
});
