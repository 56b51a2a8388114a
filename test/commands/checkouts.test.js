import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { finding, project } from "../support/project.js";
import { toolsOf } from "../support/tools.js";

const CODE = Array.from({ length: 30 }, (_, at) => `const attempt${at + 1} = retry(${at});\n`).join("");

/** A main checkout, and a work tree in which the cited lines are two lower. */
function withWorkTree(place = (main) => main.path(".worktrees/task"), dir = "findings") {
  const main = project();
  main.commit("Start", {
    ".gitignore": ".worktrees\n",
    "src/a.ts": CODE,
    [`${dir}/QU-1.md`]: finding("QU-1", { evidence: ["src/a.ts:10"] }),
  });
  const tree = place(main);
  main.git("worktree", "add", "--quiet", "-b", "task", tree);
  main.write({ [join(...Array(main.dir.split("/").length).fill(".."), tree, "src/a.ts")]: `// One\n// Two\n${CODE}` });
  const filedIn = () => [main.dir, tree].filter((top) => existsSync(join(top, dir, "QU-2.md")));
  return { main, tree, filedIn };
}

const report = (evidence) => ({ area: "QU", title: "The sum overflows", evidence });

test.each([
  ["inside the main checkout", undefined],
  ["beside it", () => project().path("task")],
  ["with a space in its name", () => project().path("my task")],
])("a path in a work tree %s is looked up there, and filed there", async (_, place) => {
  const { main, tree, filedIn } = withWorkTree(place);
  const { call } = await toolsOf(main);
  expect((await call("at", { path: `${tree}/src/a.ts:12` })).text).toMatch(/^Open findings\n {2}QU-1 .* :12$/);
  await call("new", report([`${tree}/src/a.ts:22 (adds 1/2)`]));
  expect(filedIn()).toEqual([tree]);
  expect((await call("show", { id: "QU-2" })).text).toContain("source  src/a.ts:20 (adds 1/2)");
});

test("a relative path, a link and a file URL lead into a work tree too", async () => {
  const { main, tree } = withWorkTree();
  const link = project().path("link");
  symlinkSync(tree, link);
  for (const path of [".worktrees/task/src/a.ts", `${link}/src/a.ts`])
    expect((await (await toolsOf(main)).call("at", { path })).text).toContain("  :12");
  for (const place of [".worktrees/task/src/a.ts:22", `file://${tree}/src/a.ts:22`])
    expect((await (await toolsOf(main)).call("set", { ids: "QU-1", changes: `evidence=${place}` })).isError).toBe(
      undefined,
    );
  expect(main.git("status", "--porcelain")).toBe("");
  expect((await main.json("show", "QU-1", "--dir", `${tree}/findings`)).evidence).toMatchObject([
    { text: "src/a.ts:22" },
  ]);
});

test("a relative path into a work tree is not rewritten inside an absolute one, or in a title", async () => {
  const { main, tree } = withWorkTree();
  const [relative, title] = [".worktrees/task/src/a.ts", "In .worktrees/task/src/a.ts"];
  await (await toolsOf(main)).call("new", { ...report([`${relative}:22`, `${tree}/src/a.ts:25`]), title });
  expect(await main.json("show", "QU-2", "--dir", `${tree}/findings`)).toMatchObject({
    title,
    evidence: [{ text: "src/a.ts:20" }, { text: "src/a.ts:23" }],
  });
});

test("a test report in a work tree says where a finding is closed", async () => {
  const { main, tree } = withWorkTree();
  main.write({ ".worktrees/task/junit.xml": '<testsuite><testcase name="a"/></testsuite>' });
  await (await toolsOf(main)).call("close", { ids: "QU-1", by: "HEAD", junit: `${tree}/junit.xml` });
  expect(main.git("status", "--porcelain")).toBe("");
  expect((await main.json("show", "QU-1", "--dir", `${tree}/findings`)).status).toBe("fixed");
});

test("once two checkouts are in use, a change that names neither is refused with its cure", async () => {
  const { main, tree, filedIn } = withWorkTree();
  const { call, listing } = await toolsOf(main);
  expect(listing().every(({ inputSchema }) => inputSchema.properties.checkout)).toBe(true);
  await call("at", { path: `${tree}/src/a.ts` });
  expect((await call("at", { path: "src/a.ts" })).text).toContain(`  :12\nThis is about ${tree}.`);

  expect(await call("new", report("src/a.ts:22"))).toEqual({
    isError: true,
    text: `It is unclear which checkout you mean. Call again with checkout set to "${tree}" or "${main.dir}".`,
  });
  expect((await call("new", report([`${tree}/src/a.ts:3`, main.path("src/a.ts:3")]))).text).toContain(
    "of one checkout",
  );
  expect((await call("new", { ...report("a.ts"), checkout: project().dir })).text).toContain(
    "is not the absolute path",
  );
  expect(filedIn()).toEqual([]);
  await call("new", { ...report("src/a.ts:22"), checkout: `${tree}/src` });
  expect(filedIn()).toEqual([tree]);
});

test("the client's root decides, also when it moves, and two roots don't", async () => {
  const { main, tree, filedIn } = withWorkTree();
  const { call } = await toolsOf(main);
  expect((await call("at", { path: "src/a.ts" }, [main.dir])).text).toContain("  :10");
  expect((await call("list", {}, [main.dir, tree])).text).toContain("It is unclear");
  await call("new", report("src/a.ts:22"), [tree, project().dir]);
  expect(filedIn()).toEqual([tree]);
});

test("a catalogue of another name is found from a root that is a subfolder", async () => {
  const { main, tree, filedIn } = withWorkTree(undefined, "docs/defects");
  await (await toolsOf(main, { dir: "docs/defects" })).call("new", report("src/a.ts:22"), [`${tree}/src`]);
  expect(filedIn()).toEqual([tree]);
});

test("with no catalogue of its own and no root, the server goes by the path", async () => {
  const { main, tree, filedIn } = withWorkTree(undefined, "defects");
  const { call } = await toolsOf(main, { dir: "defects" });
  expect((await call("list")).text).toContain("There is no catalogue");
  expect((await call("at", { path: `${tree}/src/a.ts` })).text).toContain("  :12");
  await call("new", report("src/a.ts:22"));
  expect(filedIn()).toEqual([tree]);
});

test("a path in another clone is refused, also when that clone lies inside this one", async () => {
  const { main, filedIn } = withWorkTree(undefined, "defects");
  main.git("clone", "--quiet", ".", "clones/task");
  const { call } = await toolsOf(main, { dir: "defects" });
  for (const [tool, given] of [
    ["at", { path: "clones/task/src/a.ts" }],
    ["new", report(main.path("clones/task/src/a.ts:3"))],
  ])
    expect((await call(tool, given, [main.dir])).text).toContain("clones/task has a catalogue of its own");
  expect(filedIn()).toEqual([]);
});

test("with clones of two repositories, affected asks which one holds the change", async () => {
  const [own, lib] = [project(), project()];
  const commit = lib.commit("Start", { "lib.ts": CODE });
  own.commit("Start", { "a.ts": CODE });
  own.commit("File", {
    "findings/catalogue.yaml": "repositories: {app: {}, lib: {}}\n",
    "findings/QU-1.md": finding("QU-1", { evidence: ["a.ts:2"] }),
    "findings/QU-2.md": finding("QU-2", { evidence: [{ text: "lib.ts:2", repo: "lib", commit }] }),
  });
  own.write({ "a.ts": CODE.replace("retry(1)", "stop()") });
  lib.write({ "lib.ts": CODE.replace("retry(1)", "stop()") });
  const { call } = await toolsOf(own, { repos: [`lib=${lib.dir}`] });
  expect(await call("affected")).toMatchObject({ isError: true, text: expect.stringContaining("Set repository") });
  expect((await call("affected", { repository: "app" })).text.match(/QU-\d/g)).toEqual(["QU-1"]);
  expect((await call("affected", { repository: "lib" })).text.match(/QU-\d/g)).toEqual(["QU-2"]);
});

test.each(["reports", "reports/*.xml"])("close reads no report through a link in %s", async (junit) => {
  const { main } = withWorkTree();
  main.write({ "reports/own.xml": "<testsuite/>" });
  symlinkSync(project({ "other.xml": "<testsuite/>" }).path("other.xml"), main.path("reports/other.xml"));
  expect((await (await toolsOf(main)).call("close", { ids: "QU-1", junit })).text).toContain("other.xml lies outside");
});

test("a work tree of the cited code stands in for its clone", async () => {
  const { main, tree } = withWorkTree();
  const commit = main.git("rev-parse", "HEAD").trim();
  const register = project({ "findings/ST-1.md": finding("ST-1", { commit, evidence: ["src/a.ts:10"] }) });
  const { call } = await toolsOf(register, { repos: [main.dir] });
  expect((await call("at", { path: `${tree}/src/a.ts` })).text).toMatch(/ST-1 .* :12/);
  expect((await call("at", { path: main.path("src/a.ts") })).text).toMatch(/ST-1 .* :10/);
});
