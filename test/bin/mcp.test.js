import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { connect, connectAs } from "../support/mcp.js";
import { decision, finding, project, ROOT } from "../support/project.js";

const RETRY = "worker/src/retry.ts";
const CODE = Array.from({ length: 120 }, (_, at) => `const attempt${at + 1} = retry(${at});\n`).join("");

function repository(files = {}) {
  const team = project();
  team.commit("Start", {
    "findings/catalogue.yaml": "areas: {QU: Queues}\n",
    "findings/QU-1.md": finding("QU-1"),
    [RETRY]: CODE,
    ...files,
  });
  return team;
}

async function serverIn(cwd, ...flags) {
  const server = await connect(cwd, ...flags);
  onTestFinished(() => server.client.close());
  return server;
}

test("an agent looks up a line, files a finding, is warned of its duplicate, and closes it", async () => {
  const team = repository();
  const { call } = await serverIn(team.dir);
  expect(await call("at", { path: RETRY, line: 90 })).toBe(
    "Open findings\n  QU-1  S2  open  Retry drops the deadline  :84-104",
  );

  const report = {
    area: "QU",
    title: "A retry loses its deadline",
    severity: "S1",
    evidence: [`${team.path(RETRY)}:90`],
  };
  expect(await call("new", { ...report, dryRun: true })).toMatch(/^Would create QU-2.\nwarning +It may repeat QU-1/);
  expect(await call("new", report)).toMatch(
    /^Created QU-2.\nwarning +It may repeat QU-1 .*`findings merge QU-2 --into QU-1`.\nfindings\/QU-2.md$/s,
  );
  expect(await call("show", { id: "qu-2" })).toMatch(/^QU-2 +A retry loses its deadline\n.*Severity +S1/s);
  expect((await team.json("show", "QU-2")).evidence).toMatchObject([{ text: `${RETRY}:90` }]);

  expect(await call("merge", { ids: ["QU-2"], into: "QU-1" })).toMatch(/QU-2 +status +open → withdrawn/);
  expect(await call("list")).toBe("1 open of 2 findings.\nQU-1  S1  open  shared  Retry drops the deadline");
  expect(await call("verify", { ids: "QU-1", note: "Read it." })).toMatch(/^Verified 1 finding.\nQU-1 +verified on/);

  team.write({ [RETRY]: CODE.replace("retry(89)", "retry(89, deadline)") });
  expect(await call("affected")).toContain("Open findings whose cited lines it touches\n  QU-1  S1  open");
  await call("set", { ids: ["QU-1"], status: "fixed", changes: ["provenBy+=keeps the deadline"] });
  expect(await call("at", { path: RETRY })).toContain("Fixes that an edit could undo\n  QU-1");
  expect(await call("check")).toBe("2 findings and 0 decisions: no problems.");
  expect(await team.json("show", "QU-1")).toMatchObject({ status: "fixed", provenBy: ["keeps the deadline"] });
});

test("a running server notices an edited record, a commit and new vocabularies, wherever it was started", async () => {
  const team = repository();
  const { client, call, refusal } = await serverIn(project().dir, "--dir", team.path("findings"));
  const severities = async () =>
    (await client.listTools()).tools.find(({ name }) => name === "new").inputSchema.properties.severity;
  expect((await severities()).enum).toEqual(["S1", "S2", "S3", "unrated"]);
  expect(await call("at", { path: RETRY })).toContain("  :84-104");

  team.commit("Add a header", { [RETRY]: `// One\n// Two\n${CODE}` });
  team.write({ "findings/D-1.md": decision("D-1", { evidence: RETRY }), "findings/QU-7.md": "---\nid: [\n---\n" });
  expect(await call("at", { path: RETRY })).toMatch(
    /:86-106\n\nDecisions\n {2}D-1 {2}accepted.*\nThis may be incomplete/s,
  );
  expect(await call("check")).toMatch(/: 1 error.*\n.*QU-7.md/);

  const told = new Promise((resolve) => client.setNotificationHandler("notifications/tools/list_changed", resolve));
  team.write({ "findings/catalogue.yaml": "severities: {blocker: Stops a release., S2: }\n" });
  expect(await refusal("set", { ids: "QU-1", severity: "S1" })).toContain("Use blocker, S2 or unrated");
  await told;
  expect(await severities()).toMatchObject({
    enum: ["blocker", "S2", "unrated"],
    description: "blocker: Stops a release.",
  });
});

test.each(["legacy", "auto"])("a server that was started at home follows the roots of a %s client", async (mode) => {
  const projects = [repository(), repository({ "findings/QU-2.md": finding("QU-2") })];
  const client = new Client(
    { name: "test", version: "1" },
    { capabilities: { roots: {} }, versionNegotiation: { mode } },
  );
  client.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(projects[0].dir).href }] }));
  const { call } = await connectAs(client, project().dir);
  onTestFinished(() => client.close());
  expect(await call("list")).toMatch(/^1 open of/);
  projects.shift();
  expect(await call("list")).toMatch(/^2 open of/);
});

test("--read-only offers no tool that writes, and takes no call to one", async () => {
  const team = repository();
  const { client, refusal } = await serverIn(team.dir, "--read-only");
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["list", "show", "search", "at", "check", "affected"]);
  expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
  expect(await refusal("set", { ids: "QU-1", severity: "S1" })).toContain('There is no tool "set"');
  expect(team.git("status", "--porcelain")).toBe("");
});

test("without a catalogue the server starts and says what to do, and it ends with its input", async () => {
  const folder = project();
  expect(await (await serverIn(folder.dir)).refusal("list")).toContain("`findings init`");
  expect(folder.bin("mcp", { input: "" })).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("no call reaches outside the repository", async () => {
  const team = repository();
  const outside = project({
    "secret.ts": "one\ntwo\n",
    "settings.yaml": "title: Secret\n",
    "SE-1.md": finding("SE-1"),
  });
  const before = outside.snapshot();
  symlinkSync(outside.dir, team.path("out"));
  symlinkSync(outside.dir, team.path("findings/NEW"));
  team.write({ "findings/catalogue.yaml": "title: Ours\n" });
  const { call, refusal } = await serverIn(team.dir);

  for (const path of [outside.path("secret.ts"), "../secret.ts", "worker/../../secret.ts", "out/secret.ts", "out"])
    expect(await refusal("at", { path })).toContain("lies outside");
  const flag = `--output=${outside.path("written")}`;
  expect(await refusal("affected", { base: flag })).toContain("is not a commit");
  expect(await refusal("set", { ids: "QU-1", changes: [`commit=${flag}`] })).toContain("is not a commit");
  expect(await refusal("new", { area: "QU", title: "A", fields: { commit: flag } })).toContain("is not a commit");
  expect(await refusal("new", { area: "QU", title: "A", fields: { dir: outside.dir } })).toContain("not a field");
  expect(await refusal("new", { area: "../..", title: "A" })).toContain("is not an area");
  expect(await refusal("new", { area: "NEW", title: "A" })).toContain("is a symbolic link");
  expect(await refusal("list", { dir: outside.dir })).toContain('"dir" is not an argument');
  for (const id of ["SE-1", "../out/SE-1"]) expect(await refusal("show", { id })).toContain("No record");
  const filed = await call("new", {
    area: "QU",
    title: "A",
    evidence: ["out/secret.ts:9", `${outside.path("secret.ts")}:9`],
  });
  expect(filed).not.toContain("2 lines");

  team.write({ "findings/catalogue.yaml": null });
  symlinkSync(outside.path("settings.yaml"), team.path("findings/catalogue.yaml"));
  expect(await refusal("check")).toContain("leads out of");
  team.write({ findings: null });
  symlinkSync(outside.dir, team.path("findings"));
  expect(await refusal("set", { ids: "SE-1", severity: "S1" })).toContain("leads out of");
  expect(outside.snapshot()).toEqual(before);
});

describe("on the shipped catalogue", () => {
  let server;
  beforeAll(async () => {
    const team = project();
    cpSync(join(ROOT, "findings"), team.path("findings"), { recursive: true });
    server = await connect(team.dir);
  });
  afterAll(() => server.client.close());
  const idsIn = (text) => text.match(/(?<=^ *)[A-Z]+-[\w-]+(?= \[| {2})/gm) ?? [];

  test("eighteen hits and more take under 5 kB", async () => {
    const result = await server.client.callTool({
      name: "at",
      arguments: { path: "runtime-temporal/src/workflow.ts" },
    });
    expect(idsIn(result.content[0].text).length).toBeGreaterThanOrEqual(18);
    expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThan(5000);
  });

  test("pages stay under 5 kB, and hold every finding once", async () => {
    const ids = [];
    for (let offset = 0; offset !== undefined; ) {
      const text = await server.call("list", { state: "all", offset });
      expect(Buffer.byteLength(text)).toBeLessThan(5000);
      ids.push(...idsIn(text));
      offset = /call again with offset (\d+)/.exec(text)?.[1];
    }
    expect([ids.length, new Set(ids).size]).toEqual([186, 186]);
  });

  test("a search takes a sentence, and finds decisions too", async () => {
    const first = async (query) => idsIn(await server.call("search", { query }))[0];
    expect(await first("the model never gets the conversations on Temporal")).toBe("RM-10");
    expect(await first("compact when a run fills its context")).toMatch(/^D-/);
    expect(await server.call("search", { query: "zebra crossing" })).toContain("No record matches");
  });

  test.each([
    ["at", { file: "a.ts" }, '"file" is not an argument. Use path, line, endLine or offset.'],
    ["at", { path: "a.ts", line: 9, endLine: 3 }, "Write 3-9."],
    ["list", { runtime: "tempral" }, 'Did you mean "temporal"?'],
    ["list", { offset: 999 }, "Start again at 0."],
    ["show", { id: "RM-1000" }, 'Did you mean "RM-10"?'],
    ["new", { area: "XX", title: "A" }, "Use RM, MA, CP, DI"],
    ["set", { ids: ["RM-10"] }, "Say what to change"],
    ["set", { ids: ["RM-10"], status: "fixed" }, 'Add "provenBy"'],
    ["set", { ids: ["RM-10"], runtime: "temporal", severity: "S3" }, "every runtime. runtime sets status"],
  ])("%s %j fails with its cure", async (name, input, cure) => {
    expect(await server.refusal(name, input)).toContain(cure);
  });
});
