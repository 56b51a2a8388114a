import { symlinkSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { createCache } from "../../src/base/cache/cache.ts";
import { at, load } from "../../src/index.ts";
import { routine, routines } from "../support/code.js";
import { decision, finding, project } from "../support/project.js";

const RETRY = routines("retry", "cancel", "resume", "pause");
const HEADER = "// One\n// Two\n";
const lines = ({ path, start, end, state }) => `${path}${start ? `:${start}-${end}` : ""} ${state}`;
const places = ({ findings, decisions }) =>
  [...findings, ...decisions].map(({ id, citations }) => `${id} ${citations.map(lines).join(", ")}`);

describe("code that was renamed twice, shifted, and joined by lines of another file", () => {
  const work = project();
  const NOW = HEADER + RETRY.replace("deadlines.pause", "limits.pause") + routine("two");

  beforeAll(() => {
    const commit = work.commit("Start", { "old/first.ts": RETRY, "lib/b.ts": routines("one", "two", "three") });
    const record = (id, evidence, fields) => ({ [`findings/${id}.md`]: finding(id, { commit, evidence, ...fields }) });
    work.commit("Rename", {
      old: null,
      "mid/second.ts": RETRY,
      ...record("QU-1", ["old/first.ts:7-11"]),
      ...record("QU-2", ["lib/b.ts:7-11", "lib/b.ts:2"], { severity: "S1" }),
      ...record("QU-3", ["old/first.ts:20"], { status: "fixed", resolution: "Done." }),
      ...record("QU-4", ["old/first.ts:8"], { status: "withdrawn", resolution: "No defect." }),
      ...record("QU-5", [{ contrast: "old/first.ts:8" }]),
    });
    work.commit("Rename again", { mid: null, "src/a.ts": HEADER + RETRY });
    work.commit("Move and fix", {
      "src/a.ts": NOW,
      "lib/b.ts": routines("one", "three"),
      "findings/ADR-1.md": decision("ADR-1", { evidence: ["src/ (all of it)"] }),
    });
  });

  test("a file has its open findings, the fixes in it and the decisions on its folder", async () => {
    expect(await work.run("at", "src/a.ts")).toEqual({
      status: 0,
      stdout: `Open findings
  QU-2  S1  open  Retry drops the deadline  :27-31
  QU-1  S2  open  Retry drops the deadline  :9-13

Fixes that an edit could undo
  QU-3  S2  fixed  Retry drops the deadline  :22 (changed)

Decisions
  ADR-1  accepted  Retry at most three times  src/
`,
      stderr: "",
    });
  });

  test.each([
    ["src/a.ts:9", ["QU-1", "ADR-1"]],
    ["src/a.ts:13:5", ["QU-1", "ADR-1"]],
    ["src/a.ts:14-21", ["ADR-1"]],
    ["./src/a.ts#L13-L22", ["QU-1", "QU-3", "ADR-1"]],
    ["lib", ["QU-2"]],
    ["src/", ["QU-2", "QU-1", "QU-3", "ADR-1"]],
    [".", ["QU-2", "QU-1", "QU-3", "ADR-1"]],
  ])("%s has %j", async (place, ids) => {
    const { findings, decisions } = await work.json("at", place);
    expect([...findings, ...decisions].map(({ id }) => id)).toEqual(ids);
  });

  test("the path may be absolute, through a link, or relative to a subfolder", async () => {
    const outside = project();
    symlinkSync(work.dir, outside.path("link"));
    const expected = { path: "src/a.ts", findings: [{ id: "QU-1" }], elsewhere: ["QU-2", "QU-3"] };
    expect(await work.json("at", outside.path("link/src/a.ts:9"))).toMatchObject(expected);
    expect(await work.json("at", "../src/a.ts:9", "--dir", "../findings", { cwd: work.path("lib") })).toMatchObject(
      expected,
    );
    expect(at(work.path("src/a.ts:9"), { catalogue: work.path("findings") })).toMatchObject(expected);
  });

  test.each([
    ["src/a.ts:0", 2, "Lines count from 1."],
    ["src/a.ts:9-3", 2, "ends before it starts. Write 3-9."],
    ["src/a.ts:nine", 2, "Write PATH, PATH:LINE or PATH:LINE-LINE."],
    ["src:3", 2, "src is a folder, which has no lines."],
    ["../a.ts", 2, "../a.ts lies outside"],
    ["lib/typo.ts", 0, "There is no lib/typo.ts."],
  ])("%s is told plainly", async (place, status, message) => {
    expect(await work.run("at", place)).toMatchObject({ status, stderr: expect.stringContaining(message) });
  });

  test("one cache serves through an unsaved buffer, edits, a rename, a commit and a new record", () => {
    const cache = {};
    const ask = (path, text) =>
      places(at({ path: work.path(path) }, { catalogue: load(work.path("findings")), text, cache })).filter(
        (each) => !each.startsWith("ADR"),
      );
    const shifted = (path, by) => [
      `QU-2 ${path}:${27 + by}-${31 + by} moved`,
      `QU-1 ${path}:${9 + by}-${13 + by} moved`,
      `QU-3 ${path}:${22 + by}-${22 + by} changed`,
    ];
    expect(ask("src/a.ts", "\n".repeat(10) + NOW)).toEqual(shifted("src/a.ts", 10));
    expect(ask("src/a.ts", NOW.replace('  schedule("cancel"', '  log();\n  schedule("cancel"'))[1]).toBe(
      "QU-1 src/a.ts:9-14 changed",
    );
    expect(ask("src/a.ts")).toEqual(shifted("src/a.ts", 0));

    work.write({ "src/a.ts": NOW.replace(routine("cancel"), ""), "lib/b.ts": routines("cancel", "one", "three") });
    expect(ask("lib/b.ts")).toEqual(["QU-2 lib/b.ts:8-8 moved", "QU-1 lib/b.ts:1-5 moved"]);
    work.write({ "src/a.ts": null, "src/new name.ts": HEADER + NOW, "lib/b.ts": routines("one", "three") });
    expect(ask("src/new name.ts")).toEqual(shifted("src/new name.ts", 2));
    work.commit("Rename once more");
    expect(ask("src/new name.ts")).toEqual(shifted("src/new name.ts", 2));

    work.write({
      "lib/b.ts": HEADER + routine("one"),
      "findings/QU-6.md": finding("QU-6", { evidence: ["lib/b.ts:5"] }),
    });
    expect(ask("lib/b.ts")).toEqual(["QU-2 lib/b.ts:4-4 moved", "QU-6 lib/b.ts:5-5 unknown"]);
    expect(ask("lib/b.ts", HEADER + HEADER + routine("one"))[1]).toBe("QU-6 lib/b.ts:7-7 unknown");

    const [catalogue, place] = [load(work.path("findings")), work.path("src/new name.ts")];
    expect(at(place, { catalogue, cache })).toEqual(at(place, { catalogue }));
  });
});

test("code in another repository is found under its root, and a finding is fixed there by its runtime", async () => {
  const code = project();
  const commit = code.commit("Start", { "pkg/a/x.ts": RETRY, "pkg/b/x.ts": routine("other") });
  code.write({ "pkg/b/x.ts": HEADER + routine("other") });
  const work = project({
    "findings/catalogue.yaml": "repositories: {sdk: {root: pkg}}\nruntimes: {a: {paths: [a/]}, b: {paths: [b/]}}\n",
    "findings/QU-1.md": finding("QU-1", {
      commit,
      evidence: ["a/x.ts:2, b/x.ts:2"],
      byRuntime: { a: { status: "fixed" } },
    }),
    "findings/QU-2.md": finding("QU-2", { imported: true, evidence: ["b/x.ts:3"] }),
  });
  const ask = (path) => work.json("at", code.path(path), "--repo", code.dir);
  expect((await ask("pkg/a/x.ts")).findings).toMatchObject([{ open: false, runtimes: { a: "fixed", b: "open" } }]);
  expect(places(await ask("pkg/b/x.ts"))).toEqual(["QU-1 pkg/b/x.ts:4-4 moved", "QU-2 pkg/b/x.ts:5-5 unknown"]);
});

test("without git, lines are taken as written, and a broken record that names the file is an error", async () => {
  const work = project({
    "src/a.ts": RETRY,
    "src/b.ts": RETRY,
    "src/c.ts": RETRY,
    "findings/QU-1.md": finding("QU-1", { evidence: ["a.ts:2"] }),
    "findings/QU-2.md": finding("QU-2", { severity: "S9", evidence: ["src/b.ts:2"] }),
  });
  expect((await work.run("at", "src/a.ts:2")).stdout).toContain("QU-1  S2  open  Retry drops the deadline  :2 †");
  expect(await work.run("at", "src/b.ts")).toMatchObject({ status: 1, stderr: expect.stringContaining("S9") });
  work.write({ "findings/QU/QU-1.md": finding("QU-1") });
  expect(await work.run("at", "src/c.ts")).toMatchObject({ status: 1, stderr: expect.stringContaining("QU-1") });
});

test("a pin that is fetched while HEAD stays is used by the next question, with the same cache", () => {
  const [work, other] = [project(), project()];
  const commit = other.commit("On a branch", { "a.ts": RETRY });
  work.commit("Squash", {
    "a.ts": HEADER + RETRY,
    "findings/QU-1.md": finding("QU-1", { commit, evidence: "a.ts:2" }),
  });
  const options = { catalogue: load(work.path("findings")), cache: {} };
  expect(places(at(work.path("a.ts"), options))).toEqual(["QU-1 a.ts:2-2 unknown"]);
  work.git("fetch", "--quiet", other.dir, "main:other");
  expect(places(at(work.path("a.ts"), options))).toEqual(["QU-1 a.ts:4-4 moved"]);
});

test("a pin that a shallow clone fetches is used by the next question, with the same cache", () => {
  const [origin, clone] = [project(), project()];
  origin.commit("Start", { "a.ts": "" });
  origin.git("switch", "--quiet", "--create", "topic");
  const commit = origin.commit("On a branch", { "a.ts": RETRY });
  clone.git("clone", "--quiet", "--depth=1", "--branch=main", `file://${origin.dir}`, ".");
  clone.commit("Squash", {
    "a.ts": HEADER + RETRY,
    "findings/QU-1.md": finding("QU-1", { commit, evidence: "a.ts:2" }),
  });
  const options = { catalogue: load(clone.path("findings")), cache: {} };
  expect(places(at(clone.path("a.ts"), options))).toEqual(["QU-1 a.ts:2-2 unknown"]);
  clone.git("fetch", "--quiet", "origin", "topic:topic");
  expect(places(at(clone.path("a.ts"), options))).toEqual(["QU-1 a.ts:4-4 moved"]);
});

test("citations in a missing submodule count for every line, until it is checked out", () => {
  const [library, work] = [project(), project()];
  library.commit("Start", { "a.ts": RETRY });
  work.commit("Start");
  work.git("-c", "protocol.file.allow=always", "submodule", "add", library.dir, "lib");
  const commit = work.commit("Add the library");
  work.commit("File it", { "findings/QU-1.md": finding("QU-1", { commit, evidence: "lib/a.ts:2" }) });
  work.git("submodule", "deinit", "--all");
  const options = { catalogue: load(work.path("findings")), cache: {} };
  expect(places(at(work.path("lib/a.ts:9"), options))).toEqual(["QU-1 lib/a.ts:2-2 unknown"]);
  work.git("submodule", "update", "--init");
  expect(places(at(work.path("lib/a.ts"), options))).toEqual(["QU-1 lib/a.ts:2-2 intact"]);
});

test("a replaced commit is read anew, with the same cache", () => {
  const work = project();
  const commit = work.commit("Start", { "a.ts": RETRY });
  const head = work.commit("File it", { "findings/QU-1.md": finding("QU-1", { commit, evidence: "a.ts:2" }) });
  const options = { catalogue: load(work.path("findings")), cache: createCache() };
  expect(places(at(work.path("a.ts"), options))).toEqual(["QU-1 a.ts:2-2 intact"]);
  work.write({ "a.ts": RETRY.replace("deadlines.retry", "limit") }).git("commit", "--all", "--amend", "--no-edit");
  work.git("replace", head, "HEAD");
  work.git("reset", "--soft", head);
  expect(places(at(work.path("a.ts"), options))).toEqual(["QU-1 a.ts:2-2 changed"]);
});
