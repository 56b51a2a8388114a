import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createRecord } from "../../src/authoring/filing/create-record.ts";
import { applyOutcome } from "../../src/triage/apply/apply.ts";
import { finding, project } from "../support/project.js";

const lines = (name, length = 30) =>
  Array.from({ length }, (_, at) => `const ${name}Step${at + 1} = run(${at});\n`).join("");
const CODE = {
  "packages/worker/retry.ts": lines("retry"),
  "packages/worker/odd name.ts": lines("odd"),
  "docs/a.md": "A\n",
};
const ROOTED = "repositories: {sdk: {root: packages, topLevel: [docs/]}}\n";

function repository(files = {}) {
  const team = project();
  const head = team.commit("Start", { "findings/catalogue.yaml": ROOTED, ...CODE, ...files }).slice(0, 10);
  /** Files a finding, and gives the result with the record as it was stored. */
  const file = async (...args) => {
    const result = await team.json("new", "QU", "Slow", ...args);
    return {
      ...result,
      ...(await team.json("show", result.id)),
      problems: result.warnings?.map(({ message }) => message),
    };
  };
  return { team, head, file };
}

describe("in a repository with no uncommitted code", () => {
  const { team, head, file } = repository();
  const outside = project({ "secret.ts": "one\n" });
  symlinkSync(team.dir, outside.path("link"));
  symlinkSync(outside.dir, team.path("packages/out"));

  // biome-ignore format: a table
  test.each([
    ["as cited", "worker/retry.ts:3-5", ".", "worker/retry.ts:3-5"],
    ["absolute", "TOP/packages/worker/retry.ts:3-5", ".", "worker/retry.ts:3-5"],
    ["in a stack trace", "at run (file://TOP/packages/worker/retry.ts:3:9), TOP/docs/a.md:1", ".", "at run (worker/retry.ts:3:9), docs/a.md:1"],
    ["through a link to the repository", "LINK/packages/worker/retry.ts:3", ".", "worker/retry.ts:3"],
    ["from a subfolder", "retry.ts:3 (the loop), :9", "packages/worker", "worker/retry.ts:3 (the loop), :9"],
    ["from a sibling folder", "../packages/worker/retry.ts:3", "docs", "worker/retry.ts:3"],
  ])("a path %s is stored as records cite it, and pinned", async (_name, typed, cwd, text) => {
    const item = typed.replaceAll("TOP", team.dir).replace("LINK", outside.path("link"));
    const record = await file(`evidence+=${item}`, { cwd: team.path(cwd) });
    expect(record).toMatchObject({ commit: head, evidence: [{ text }], components: ["worker"], problems: undefined });
  });

  test.each(["TOP/packages/worker", "worker"])(
    "a file in %s whose name prose can't hold is still cited",
    async (folder) => {
      const { evidence, commit } = await file(`evidence+=${folder.replace("TOP", team.dir)}/odd name.ts:3-4`);
      expect(evidence[0].citations).toMatchObject([{ path: "worker/odd name.ts", start: 3, end: 4 }]);
      expect(commit).toBe(head);
    },
  );

  test.each([
    ["worker/rerty.ts:3", 'There is no worker/rerty.ts. Did you mean "retry.ts"?'],
    ["queue/retry.ts:3", 'There is no queue/retry.ts. Did you mean "worker/retry.ts"?'],
    ["queue/", "There is no queue/. Check the path."],
    ["worker/retry.ts:29-31", "worker/retry.ts has 30 lines, so there is no line 31."],
    ["out/secret.ts:7", "There is no out/secret.ts. Check the path."],
    ["OUT/secret.ts:7", expect.stringMatching(/secret.ts lies outside the repository/)],
  ])("%s is filed with a warning, and without a pin", async (item, message) => {
    const record = await file(`evidence+=${item.replace("OUT", outside.dir)}`);
    expect(record.problems).toEqual([message]);
    expect(record.commit).toBeUndefined();
  });

  test("a dependency's file is no mistake", async () => {
    expect((await file("evidence+=node_modules/ai/index.js:4")).problems).toBeUndefined();
  });

  test("an editor's unsaved text says which lines are meant", async () => {
    const path = team.path("packages/worker/retry.ts");
    const buffers = { [path]: `// a\n// b\n${lines("retry")}` };
    const request = { area: "QU", title: "Slow", fields: { evidence: `${path}:31-32` }, buffers };
    const { id } = await createRecord({ dir: team.path("findings"), ...request });
    expect(await team.json("show", id)).toMatchObject({ commit: head, evidence: [{ text: "worker/retry.ts:29-30" }] });
  });
});

test("lines below an uncommitted edit are pinned where the commit has them, and uncommitted lines get no pin", async () => {
  const { team, head, file } = repository();
  team.write({ "packages/worker/retry.ts": lines("fresh", 10) + lines("retry") });
  const record = await file("evidence+=worker/retry.ts:13-15", "evidence+=worker/retry.ts:2");
  expect(record.commit).toBeUndefined();
  expect(record.evidence.map(({ text, commit }) => [text, commit])).toEqual([
    ["worker/retry.ts:3-5", head],
    ["worker/retry.ts:2", undefined],
  ]);
  expect(record.advice).toEqual([
    "worker/retry.ts:13-15 is written as worker/retry.ts:3-5, its place in the last commit.",
    "worker/retry.ts:2 is not committed yet, so it has no pin. Commit it with the record.",
  ]);
  expect((await team.json("at", "packages/worker/retry.ts:14")).findings).toMatchObject([{ id: "QU-01" }]);
});

test("a commit that the author names is kept, and the lines are looked up in it", async () => {
  const { team, head, file } = repository();
  team.commit("Grow", { "packages/worker/retry.ts": lines("retry", 50) });
  expect(await file("commit=HEAD~1", "evidence+=worker/retry.ts:40")).toMatchObject({
    commit: head,
    problems: [`worker/retry.ts has 30 lines in commit ${head}, so there is no line 40.`],
  });
});

test("a catalogue that is kept apart from its code asks for the clone, and uses it", async () => {
  const code = repository();
  const evidence = ["a/a.ts:1", "a/b.ts:1", "a/c.ts:1", "a/d.ts:1"];
  const team = project({ "findings/catalogue.yaml": ROOTED, "findings/QU-1.md": finding("QU-1", { evidence }) });
  const alone = await team.json("new", "QU", "Slow", "evidence+=worker/retry.ts:3", "--dry-run");
  expect(alone).toEqual({ id: "QU-2", file: "findings/QU-2.md", advice: [expect.stringContaining("--repo")] });
  await team.run(
    "new",
    "QU",
    "Slow",
    `evidence+=${code.team.path("packages/worker/retry.ts")}:3`,
    "--repo",
    code.team.dir,
  );
  expect(await team.json("show", "QU-2")).toMatchObject({
    commit: code.head,
    evidence: [{ text: "worker/retry.ts:3" }],
  });
});

test("a likely duplicate is named, with the lines that both cite today", async () => {
  const { team } = repository({
    "findings/QU-1.md": finding("QU-1", { evidence: "worker/retry.ts:3-5" }),
    "findings/QU-2.md": finding("QU-2", { title: "Logs hold passwords", evidence: "docs/a.md:1" }),
  });
  team.commit("Shift", { "packages/worker/retry.ts": lines("fresh", 10) + lines("retry") });
  const { status, stdout, stderr } = await team.run(
    "new",
    "QU",
    "The deadline is dropped on a retry",
    "evidence+=worker/retry.ts:14",
  );
  expect([status, stdout]).toEqual([0, "findings/QU-3.md\n"]);
  expect(stderr).toMatch(/may repeat QU-1 \(open\): Retry drops the deadline\n.*both cite `worker\/retry.ts:14`/);
  expect(stderr).toContain("findings merge QU-3 --into QU-1");
  expect(stderr).not.toContain("QU-2");
});

test("work trees that file at the same moment take different ids", async () => {
  const { team } = repository();
  const other = project().path("tree");
  team.git("worktree", "add", "--quiet", other);
  const folders = [team.path("findings"), `${other}/findings`];
  const filed = await Promise.all(
    [...folders, ...folders].map((dir) => createRecord({ dir, area: "QU", title: "Slow" })),
  );
  expect(filed.map(({ id }) => id).sort()).toEqual(["QU-01", "QU-02", "QU-03", "QU-04"]);
});

test("meetings that split findings in two work trees at the same moment take different ids", async () => {
  const { team } = repository({ "findings/QU-01.md": finding("QU-01", { runtimes: ["node", "deno"] }) });
  const other = project().path("tree");
  team.git("worktree", "add", "--quiet", other);
  const outcome = {
    version: 1,
    date: "2026-11-03",
    decisions: [{ id: "QU-01", runtime: "deno", split: { title: "On Deno" } }],
  };
  const results = await Promise.all(
    [team.path("findings"), `${other}/findings`].map((dir) => applyOutcome({ dir, outcome })),
  );
  expect(results.map(({ applied }) => applied[0].created).sort()).toEqual(["QU-02", "QU-03"]);
});

describe("a whole record as JSON", () => {
  const team = project({ "findings/catalogue.yaml": "runtimes: {node: {}, deno: {}}\n", "a.ts": "one\n" });
  const file = (input, ...args) => team.run("new", "-", ...args, { input });

  test("holds any field, in any form that a file may", async () => {
    const fields = {
      runtimes: ["node", "deno"],
      byRuntime: { deno: { milestone: "2.5" } },
      extra: { cost: 3 },
      body: "Very.",
    };
    const evidence = ["a.ts:1", { live: "seen twice" }];
    await file(
      `\uFEFF${JSON.stringify({ area: "qu", title: "Slow", severity: "s1", owner: null, evidence, ...fields })}`,
      "tags=x",
    );
    expect(await team.json("show", "QU-01")).toMatchObject({
      ...fields,
      severity: "S1",
      tags: ["x"],
      evidence: [{ kind: "source" }, { kind: "live", text: "seen twice" }],
    });
  });

  test.each([
    ["", "The input is empty"],
    ['{"area": "QU"', "not valid JSON"],
    ["[{}]", "Give one record as an object"],
    ['{"area": "QU"}', '"title" is missing'],
    ['{"id": "QU-9", "title": "Slow"}', 'Leave out "id"'],
    ['{"area": "QU", "title": "Slow", "type": "bug"}', "Use finding or decision"],
    ['{"area": "QU", "title": "Slow", "severty": "S1"}', 'Did you mean "severity"?'],
    ['{"area": "QU", "title": "Slow", "severity": "high"}', 'severity: "high" is not a severity. Use S1, S2, S3'],
  ])("%j is refused with its cause", async (input, cause) => {
    const before = team.snapshot();
    expect(await file(input)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expect(team.snapshot()).toEqual(before);
  });
});

test("set writes the paths of new evidence as new does, and warns of a place that isn't there", async () => {
  const { team } = repository({ "findings/QU-1.md": finding("QU-1") });
  const items = [`contrast: ${team.path("packages/worker/retry.ts")}:3`, "packages/worker/retry.ts:31"];
  const { stderr } = await team.run("set", "QU-1", ...items.map((item) => `evidence+=${item}`));
  const { evidence } = await team.json("show", "QU-1");
  expect(evidence.slice(1)).toMatchObject([
    { kind: "contrast", text: "worker/retry.ts:3" },
    { text: "worker/retry.ts:31" },
  ]);
  expect(stderr.match(/no-such-place/g)).toHaveLength(1);
  expect(stderr).toContain("there is no line 31");
});

test("lines that set adds to a pinned record are counted in HEAD, and a file may be newer than the pin", async () => {
  const { team, head } = repository({ "findings/QU-1.md": finding("QU-1", { imported: true }) });
  team.write({ "packages/worker/retry.ts": lines("fresh", 10) + lines("retry"), "packages/worker/a.test.ts": "" });
  const moved = await team.run("set", "QU-1", "evidence+=worker/retry.ts:13, see worker/a.test.ts");
  expect(moved.stderr).not.toContain("no-such-place");
  expect((await team.json("show", "QU-1")).evidence[1]).toMatchObject({
    text: "worker/retry.ts:3, see worker/a.test.ts",
    commit: head,
  });
});

test("verify counts the lines of its note in HEAD, and refuses those that HEAD lacks", async () => {
  const { team, head } = repository({ "findings/QU-1.md": finding("QU-1", { evidence: "docs/a.md:1" }) });
  team.write({ "packages/worker/retry.ts": lines("fresh", 10) + lines("retry") });
  expect((await team.run("verify", "QU-1", "--note", "See worker/retry.ts:2")).stderr).toContain("uncommitted lines");
  await team.run("verify", "QU-1", "--note", `See ${team.path("packages/worker/retry.ts")}:13`);
  expect((await team.json("show", "QU-1")).evidence[1]).toMatchObject({
    text: expect.stringMatching(/: See worker\/retry.ts:3$/),
    commit: head,
  });
});

describe("in a file with uncommitted edits, set", () => {
  async function pinned() {
    const { team, head: old } = repository();
    const evidence = ["worker/retry.ts:20", { live: "seen" }];
    const record = finding("QU-1", { commit: old, evidence });
    const head = team.commit("File", { "findings/QU-1.md": record }).slice(0, 10);
    team.write({ "packages/worker/retry.ts": lines("fresh", 10) + lines("retry") });
    const set = async (...assignments) => {
      team.write({ "findings/QU-1.md": record });
      expect(await team.run("set", "QU-1", ...assignments)).toMatchObject({ status: 0 });
      return team.json("show", "QU-1");
    };
    return { team, old, head, set };
  }

  test("counts new lines in HEAD, however they are assigned, unless it is told their commit", async () => {
    const { team, head, set } = await pinned();
    const converted = { text: "worker/retry.ts:3", commit: head };
    for (const key of ["evidence", "evidence.1", "evidence.1.text"])
      expect((await set(`${key}=${team.path("packages/worker/retry.ts")}:13`)).evidence[0]).toMatchObject(converted);
    expect((await set("evidence+=:13")).evidence[2]).toMatchObject({ text: ":3", commit: head });

    for (const others of [["commit=HEAD~1"], ["evidence.1.commit=HEAD~1"]]) {
      const [{ text, commit }] = (await set("evidence.1=worker/retry.ts:13", ...others)).evidence;
      expect([text, commit === head]).toEqual(["worker/retry.ts:13", false]);
    }
  });

  test("leaves uncommitted lines under no pin, so that they are found before and after their commit", async () => {
    const { team, old, set } = await pinned();
    const { commit, evidence } = await set("evidence+=worker/retry.ts:2");
    expect([commit, ...evidence.map((item) => item.commit)]).toEqual([undefined, old, undefined, undefined]);
    const starts = async () => (await team.json("at", "packages")).findings[0].citations.map(({ start }) => start);
    expect(await starts()).toEqual([30, 2]);
    team.commit("Fix");
    expect(await starts()).toEqual([30, 2]);
  });
});
