import { beforeAll, describe, expect, test } from "vitest";
import { routines, summarise } from "../support/code.js";
import { finding, project } from "../support/project.js";

const RETRY = routines("retry", "cancel");
const HEADER = "// One\n// Two\n";

describe("in a shallow clone", () => {
  const [work, clone] = [project(), project()];
  const refusal = { status: 2, stderr: expect.stringContaining("git fetch --unshallow") };

  beforeAll(() => {
    const commit = work.commit("Start", {
      "a.ts": RETRY,
      "b.ts": RETRY,
      "findings/QU-2.md": finding("QU-2", { evidence: ["b.ts:2"] }),
    });
    work.commit("File it", { "findings/QU-1.md": finding("QU-1", { commit, evidence: ["a.ts:2"] }) });
    work.commit("Shift", { "a.ts": HEADER + RETRY });
    work.commit("Edit", { "a.ts": HEADER + RETRY.replace("deadlines.retry", "limit") });
    clone.git("clone", "--depth=2", `file://${work.dir}`, ".");
  });

  test.each([
    ["drift QU-1"],
    ["drift QU-2"],
    ["drift --fix"],
    ["affected --base HEAD~1"],
    ["verify QU-1"],
    ["export --format sarif"],
  ])("%s exits with 2 and names the cure", async (line) => {
    expect(await clone.run(...line.split(" "))).toMatchObject(refusal);
    expect(clone.git("status", "--short")).toBe("");
  });

  test("drift still reports what it saw, and a change to no cited file passes", async () => {
    expect(summarise(await clone.json("drift"))).toEqual(["a.ts:2-2 unknown", "b.ts:2-2 unknown"]);
    expect((await clone.run("affected", "--base", "HEAD")).status).toBe(0);
  });

  test("at lists a citation for every line of its file, since it may be at any", async () => {
    expect((await clone.json("at", "a.ts:4")).findings).toMatchObject([{ id: "QU-1" }]);
  });

  test("triage counts the citations that it could not follow", async () => {
    expect((await clone.run("triage")).stderr).toContain("2 citations could not be followed");
  });
});

test.each([
  ["a pin that the clone lacks", { commit: "abcdef1", imported: true }, 2],
  ["a pin in a repository that is not at hand", { evidence: [{ text: "a.ts:2", repo: "sdk", commit: "abcdef1" }] }, 2],
  ["a file that is not there, and no pin, as in the example that init writes", { evidence: ["src/b.ts:2"] }, 0],
  ["lines that its file never had", { evidence: ["a.ts:2", "a.ts:99"] }, 1],
  ["an import with no pin", { imported: true }, 0],
  ["a word that only looks like a path", { evidence: ["a.ts:2 and/or missing/b.ts"] }, 0],
  ["a fixed finding's missing pin", { commit: "abcdef1", imported: true, status: "fixed", fixedIn: ["!1"] }, 0],
])("for %s, drift's exit code says whether it could look", async (_, fields, status) => {
  const work = project();
  work.commit("Start", {
    "a.ts": RETRY,
    "findings/catalogue.yaml": "repositories: {app: {}, sdk: {}}\n",
    "findings/QU-1.md": finding("QU-1", { evidence: ["a.ts:2"], ...fields }),
  });
  expect((await work.run("drift", "--closed")).status).toBe(status);
});

test("where indentation carries meaning, lines at another depth have changed, and another width is no change", async () => {
  const python = "def close(job):\n    if job.done:\n        log(job)\n        release(job)\n    return job\n";
  const edits = {
    "dedented.py": [python, python.replace("        release", "    release")],
    "indented.py": [python, python.replace("    return", "        return")],
    "narrower.py": [python, python.replaceAll("    ", "  ")],
    script: [`#!/usr/bin/python3\n\n${python}`, `#!/usr/bin/python3\n\n${python.replace("        log", "    log")}`],
    "a.yaml": ["retry:\n  wait:\n    a: 1\n    most: 3\nb: 2\n", "retry:\n  wait:\n    a: 1\n  most: 3\nb: 2\n"],
    "a.mk": ["a:\n\tb\nc:\n\tcc c.c\nd:\n", "a:\n\tb\nc:\n    cc c.c\nd:\n"],
    "a.ts": [python, python.replace("        release", "    release")],
  };
  const version = (index) => Object.fromEntries(Object.entries(edits).map(([path, both]) => [path, both[index]]));
  const evidence = Object.keys(edits).map((path) => ({ path, text: ":4-5" }));
  const work = project();
  work.commit("Start", { ...version(0), "findings/QU-1.md": finding("QU-1", { evidence }) });
  const edit = work.commit("Indent", version(1));

  const { citations } = await work.json("drift");
  expect(citations.filter(({ state }) => state === "intact").map(({ path }) => path)).toEqual(["narrower.py", "a.ts"]);
  expect(citations[0]).toMatchObject({
    state: "changed",
    diff: "-        release(job)\n+    release(job)\n     return job",
    commits: [{ commit: edit }],
  });
});

test("the SARIF export gives today's lines, and the record's own file where they are gone", async () => {
  const work = project();
  const commit = work.commit("Start", { "src/a.ts": RETRY, "src/b.ts": routines("one", "two"), "c.ts": "gone();\n" });
  const record = (id, site) => ({ [`findings/${id}.md`]: finding(id, { commit, evidence: [site] }) });
  work.commit("Move things", {
    ...record("QU-1", "src/a.ts:2-3"),
    ...record("QU-2", "src/a.ts:8"),
    ...record("QU-3", "b.ts:2"),
    ...record("QU-4", "c.ts:1"),
    "src/a.ts": HEADER + RETRY.replace("deadlines.cancel", "limit"),
    "src/b.ts": null,
    "lib/b.ts": routines("one", "two"),
    "c.ts": null,
  });
  const { results } = JSON.parse((await work.run("export", "--format", "sarif")).stdout).runs[0];
  const places = results.map(({ locations: [{ physicalLocation }] }) => physicalLocation);
  expect(places.map(({ artifactLocation, region }) => `${artifactLocation.uri}:${region.startLine}`)).toEqual([
    "src/a.ts:4",
    "src/a.ts:10",
    "lib/b.ts:2",
    "findings/QU-4.md:1",
  ]);
});
