import { expect, test } from "vitest";
import { nextId } from "../../src/authoring/ids/id-scheme.ts";
import { decision, finding, project } from "../support/project.js";

const NEW_YEAR = { env: { SOURCE_DATE_EPOCH: "1767225600" } };

test.each([
  [[], "QU", "QU-01"],
  [["QU-09", "qu-10", "QUE-50", "FU-QU-70"], "QU", "QU-11"],
  [["QU-9", "QU-2b"], "QU", "QU-10"],
  [["F001", "F007"], "F", "F008"],
  [["ADR-0004-use-slugs"], "ADR", "ADR-0005"],
  [["D-M2-35-28", "D-M2-351-90"], "D-M2-35", "D-M2-35-29"],
])("after %j, the next id of %s is %s", (taken, area, expected) => {
  expect(nextId(taken, area)).toBe(expected);
});

test("a new finding and a new decision are valid as written, in the team's own words, and lack only evidence", async () => {
  const config = "areas: {QU: Job queues}\nstatuses: {done: {state: closed}, todo: }\nverifications: [seen, heard]\n";
  const folder = project({ "findings/catalogue.yaml": config });
  expect(await folder.run("new", "job queues", "no: a=b", NEW_YEAR)).toEqual({
    status: 0,
    stdout: "findings/QU/QU-01.md\n",
    stderr: expect.stringMatching(/QU-01 has no evidence.*\nCreated QU-01.\n$/s),
  });
  expect(folder.read("findings/QU/QU-01.md")).toBe(`---
id: QU-01
title: "no: a=b"
severity: unrated
verification: heard
status: todo
opened: "2026-01-01"
evidence:
  - note: No evidence yet. Cite the code as path:lines, or say what was observed.
---
`);
  await folder.run("new", "--decision", "adr", "Retry three times", "related=QU-01");
  expect(folder.read("findings/decisions/ADR-01.md")).toContain("type: decision\nid: ADR-01\n");
  expect((await folder.json("check")).diagnostics).toMatchObject([{ rule: "no-evidence", severity: "warning" }]);
});

test("a record joins its neighbours, and takes fields as set does", async () => {
  const folder = project({ "findings/queue/QU-7.md": finding("QU-7"), "findings/D-1.md": decision("D-1") });
  await folder.run("new", "qu", "Slow", "severity=s1", "evidence+=a.ts:1", "--body", "Very.");
  expect(await folder.json("show", "qu-8")).toMatchObject({
    file: "queue/QU-8.md",
    severity: "S1",
    evidence: [{ kind: "source", text: "a.ts:1" }],
    body: "Very.",
  });
  expect(await folder.json("new", "D", "Keep it", "--dry-run")).toEqual({ id: "D-2", file: "findings/D-2.md" });
  expect((await folder.run("show", "D-2")).status).toBe(2);
});

const closed = { status: "fixed", resolution: "Drained." };

// biome-ignore format: a table
test.each([
  ["with the open findings", "QU", { "queue/QU-1.md": {}, "2025/QU-2.md": closed }, "queue/QU-3.md"],
  ["with the closed ones, if none is open", "QU", { "queue/QU-1.md": closed }, "queue/QU-2.md"],
  ["never in an archive", "QU", { "archive/QU/QU-1.md": closed }, "QU/QU-2.md"],
  ["in a folder that Windows allows", "aux", { "QU-1.md": {} }, "AUX_/AUX-01.md"],
  ["under a name that Windows allows", "COM", { "ports/COM1_.md": { id: "COM1" } }, "ports/COM2_.md"],
])("a new finding goes %s", async (_name, area, records, path) => {
  const files = Object.entries(records).map(([file, fields]) => [`findings/${file}`, finding(/\w+-\d/.exec(file)?.[0], fields)]);
  expect((await project(Object.fromEntries(files)).json("new", area, "Slow", "--dry-run")).file).toBe(`findings/${path}`);
});

test("ids on other branches, on remotes, of deleted records and of aliases are never given again", async () => {
  const folder = project({ "findings/QU-1.md": finding("QU-1", { aliases: ["QU-2"] }) });
  const next = async () => (await folder.json("new", "QU", "Slow", "--dry-run")).id;
  folder.git("init", "--initial-branch=main");
  expect(await next()).toBe("QU-3");

  folder.commit("Start", { "findings/QU-3.md": finding("QU-3") });
  folder.commit("Delete", { "findings/QU-3.md": null });
  expect(await next()).toBe("QU-4");

  folder.git("switch", "--create", "topic");
  folder.commit("Add", { "findings/deep/QU-4.md": finding("QU-4") });
  folder.git("switch", "--detach");
  folder.git("update-ref", "refs/remotes/origin/other", folder.commit("Add", { "findings/QU-5.md": finding("QU-5") }));
  folder.git("switch", "main");
  expect(await next()).toBe("QU-6");
  folder.git("update-ref", "-d", "refs/remotes/origin/other");
  expect(await next()).toBe("QU-5");
});

test("the id of a record that was deleted long ago stays taken, as does one on a branch from that time", async () => {
  const folder = project({ "findings/QU-1.md": finding("QU-1") });
  const next = async () => (await folder.json("new", "QU", "Slow", "--dry-run")).id;
  folder.commit("Start", { "findings/QU-2.md": finding("QU-2") });
  const start = folder.commit("Delete", { "findings/QU-2.md": null });
  // The history up to a hash that ends in 0 is read apart from the rest.
  for (let step = 0, head = ""; !head.endsWith("0"); step++) head = folder.commit("Go on", { "a.txt": `${step}\n` });
  expect(await next()).toBe("QU-3");

  folder.git("switch", "--create", "topic", start);
  folder.commit("Add", { "findings/QU-3.md": finding("QU-3") });
  folder.git("switch", "-");
  expect(await next()).toBe("QU-4");
});

test("show prints a record with what is derived about it", async () => {
  const byRuntime = { node: { status: "fixed", fixedIn: ["!279"] } };
  const folder = project({
    "findings/QU-1.md": finding("QU-1", {
      runtimes: ["node", "deno"],
      byRuntime,
      aliases: ["QU-9"],
      witnessedBy: "a|b",
    }),
    "findings/QU-2.md": finding("QU-2", { blockedBy: "QU-1" }),
    "findings/QU-3.md": finding("QU-3", { body: "Like QU-9." }),
  });
  expect((await folder.run("show", "qu-9")).stdout).toBe(`QU-1  Retry drops the deadline

Status        open (fixed on 1 of 2)
  on node     fixed; fixed in: !279
Runtimes      node, deno
Components    worker
Severity      S2
Verification  verified
Aliases       QU-9
File          findings/QU-1.md

It goes wrong.

Evidence
  source  worker/src/retry.ts:84-104

Links
  Blocks        QU-2 [S2, open, blocked by QU-1] Retry drops the deadline
  Mentioned by  QU-3 [S2, open] Retry drops the deadline

Witnessed by
  a|b
`);
});

test("a second title is refused, and nothing is written", async () => {
  const team = project({ "findings/catalogue.yaml": "" });
  const { status, stderr } = await team.run("new", "QU", "Slow", "title=Fast");
  expect([status, stderr]).toEqual([2, expect.stringContaining("Both title=Slow and title=Fast were given")]);
  expect(Object.keys(team.snapshot())).toEqual(["findings/catalogue.yaml"]);
});

test("a cited file that is too large to read is not called missing", async () => {
  const team = project({ "findings/catalogue.yaml": "", "src/bundle.js": "line\n".repeat(1_100_000) });
  expect(await team.json("new", "QU", "Slow", "evidence+=src/bundle.js:3")).toEqual({
    id: "QU-01",
    file: "findings/QU/QU-01.md",
  });
});
