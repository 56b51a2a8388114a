// Clones as people really have them: partial, sparse, with submodules, and with whatever lies around in them.
import { chmodSync, renameSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { routines, summarise } from "../support/code.js";
import { finding, project } from "../support/project.js";

const RETRY = routines("retry", "cancel");
const EDITED = RETRY.replace("deadlines.retry", "limit");
const HEADER = "// One\n// Two\n";
const idsIn = ({ findings }) => findings.map(({ id }) => id);

describe("a partial clone", () => {
  const NAMES = ["a", "b", "c", "d", "e", "f"];
  const sources = (header) => Object.fromEntries(NAMES.map((name) => [`src/${name}.ts`, header + routines(name)]));

  function partialClone() {
    const origin = project();
    const commit = origin.commit("Start", sources(""));
    const evidence = NAMES.map((name) => `src/${name}.ts:2`);
    origin.commit("Shift", { ...sources(HEADER), "findings/QU-1.md": finding("QU-1", { commit, evidence }) });
    origin.git("config", "uploadpack.allowFilter", "true");
    const clone = project();
    clone.git("clone", "--filter=blob:none", `file://${origin.dir}`, ".");
    return { origin, clone, packs: () => Number(/packs: (\d+)/.exec(clone.git("count-objects", "-v"))[1]) };
  }

  test("fetches the old texts together", async () => {
    const { clone, packs } = partialClone();
    const before = packs();
    expect((await clone.json("drift")).citations.map(({ state }) => state)).toEqual(NAMES.map(() => "moved"));
    expect(packs()).toBe(before + 1);
  });

  test("compares uncommitted code with a base that it has not fetched", async () => {
    const { clone } = partialClone();
    clone.write({ "src/a.ts": "gone();\n" });
    expect(idsIn(await clone.json("affected", "--base", "HEAD~1", "--uncommitted"))).toEqual(["QU-1"]);
  });

  test("says so when its remote can't be reached", async () => {
    const { origin, clone } = partialClone();
    renameSync(origin.path(".git"), origin.path("away"));
    expect(await clone.run("drift")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("is a partial clone"),
    });
  });
});

test("outside a sparse checkout, a file can be cited and asked about, which a deleted one can't", async () => {
  const work = project();
  work.commit("Start", {
    "src/a.ts": RETRY,
    "lib/b.ts": RETRY,
    "findings/QU/QU-1.md": finding("QU-1", { evidence: ["src/a.ts:2"] }),
  });
  work.git("sparse-checkout", "set", "findings", "lib");
  work.write({ "lib/b.ts": null });
  expect((await work.run("new", "QU", "Other", "evidence+=src/a.ts:8")).stderr).toBe("Created QU-2.\n");
  expect(work.read("findings/QU/QU-2.md")).toContain("commit: ");
  expect(await work.json("at", "src/a.ts:8")).toMatchObject({ exists: true, findings: [{ id: "QU-2" }] });
  expect(await work.json("at", "src")).toMatchObject({ exists: true, findings: [{}, {}] });
  expect((await work.json("at", "lib/b.ts")).exists).toBe(false);
  expect(idsIn(await work.json("affected", "--uncommitted"))).toEqual([]);
});

test("nothing else that lies in the work tree stops affected --uncommitted", async () => {
  const work = project();
  work.commit("Start", { "src/a.ts": RETRY, "findings/QU-1.md": finding("QU-1", { evidence: ["src/a.ts:2"] }) });
  work.git("sparse-checkout", "set", "src", "findings");
  for (const setting of [
    "core.autocrlf input",
    "core.safecrlf true",
    "filter.broken.clean false",
    "filter.broken.required true",
  ])
    work.git("config", ...setting.split(" "));
  work.git("init", "experiment");
  work.write({ "notes/todo.txt": "x\r\n", ".gitattributes": "*.bin filter=broken\n", "a.bin": "x", secret: "x" });
  chmodSync(work.path("secret"), 0);
  work.write({ "src/a.ts": null, "src/b.ts": EDITED });
  const { findings } = await work.json("affected", "--uncommitted");
  expect(findings).toMatchObject([{ id: "QU-1", touch: "lines", citations: [{ at: { path: "src/b.ts", line: 2 } }] }]);
});

test("lines in a submodule are pinned and followed through its commits", async () => {
  const [library, work] = [project(), project()];
  library.commit("Start", { "sum.ts": RETRY });
  work.commit("Start", { "findings/QU/QU-1.md": finding("QU-1", { evidence: ["note: none"] }) });
  work.git("-c", "protocol.file.allow=always", "submodule", "add", library.dir, "vendor/lib");
  work.commit("Add the library");
  const filed = await work.run(
    "new",
    "QU",
    "Overflows",
    "evidence+=vendor/lib/sum.ts:2",
    "evidence+=vendor/lib/sum.ts:8",
  );
  expect(filed.stderr).toBe("Created QU-2.\n");
  work.commit("File it");
  library.commit("Change", { "sum.ts": HEADER + EDITED });
  work.git("-C", "vendor/lib", "pull");
  work.commit("Update the library");

  expect(summarise(await work.json("drift"))).toEqual([
    "vendor/lib/sum.ts:2-2 changed",
    "vendor/lib/sum.ts:8-8 moved → vendor/lib/sum.ts:10-10",
  ]);
  expect(idsIn(await work.json("at", "vendor/lib/sum.ts:10"))).toEqual(["QU-2"]);
  expect((await work.json("affected", "--base", "HEAD~1")).findings).toMatchObject([{ id: "QU-2", touch: "lines" }]);
  work.git("submodule", "deinit", "--all");
  expect(await work.run("drift")).toMatchObject({ status: 2, stderr: expect.stringContaining("submodule update") });
});

test.each([
  ["NFC", "NFD"],
  ["NFD", "NFC"],
])("a path that git has as %s is found when it is typed as %s", async (stored, form) => {
  const [path, typed] = [stored, form].map((each) => "données/café.ts".normalize(each));
  const work = project();
  work.commit("Start", { [path]: RETRY, "findings/QU/QU-1.md": finding("QU-1", { evidence: [`${typed}:2`] }) });
  expect((await work.run("new", "QU", "Other", `evidence+=${typed}:8`)).stderr).toBe("Created QU-2.\n");
  work.commit("Edit", { [path]: HEADER + EDITED });

  expect((await work.json("drift")).citations.map(({ state }) => state)).toEqual(["changed", "moved"]);
  for (const each of [path, typed]) expect(idsIn(await work.json("at", `${each}:10`))).toEqual(["QU-2"]);
  expect((await work.json("affected", "--base", "HEAD~1")).findings[0]).toMatchObject({ id: "QU-1", touch: "lines" });
});
