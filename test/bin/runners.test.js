/** `prove` on the reports that real test runners write. */
import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { describe, expect, test } from "vitest";
import { ENV, finding, project, ROOT } from "../support/project.js";

/** Runs a test runner in a new project, where it is to write junit.xml. */
function runTests(files, ...args) {
  const work = project({ "package.json": "{}", ...files });
  symlinkSync(`${ROOT}node_modules`, work.path("node_modules"));
  const env = Object.fromEntries(Object.entries(ENV).filter(([name]) => !/^(?:VITEST|NODE_TEST)/.test(name)));
  spawnSync(process.execPath, args, { cwd: work.dir, env });
  return work;
}

const nodeTest = (source) =>
  runTests(
    {
      "a.test.mjs": `import { describe, test } from "node:test";\nconst fail = () => { throw new Error("lost"); };\n${source}`,
    },
    ...["--test", "--test-reporter=junit", "--test-reporter-destination=junit.xml", "a.test.mjs"],
  );

/** The exit code and the verdicts, for a catalogue with one finding for each set of fields. */
async function prove(work, ...fields) {
  work.write(
    Object.fromEntries(fields.map((each, index) => [`findings/QU-${index + 1}.md`, finding(`QU-${index + 1}`, each)])),
  );
  const { status, stdout } = await work.run("prove", "junit.xml", "--format", "json");
  work.write({ findings: null });
  const { findings, unaccounted } = JSON.parse(stdout);
  return { status, verdicts: findings.map(({ verdict }) => verdict), unaccounted: unaccounted.length };
}

const provenBy = (name) => ({ status: "fixed", provenBy: [name] });

const suite = (expectFailure) => `
  test("holds", () => {});
  test("breaks", () => { throw new Error("\\u001b[31mlost\\u001b[0m"); });
  test.skip("waits", () => {});
  ${expectFailure("still broken")} () => { throw new Error("lost"); });
  ${expectFailure("mended")} () => {});
`;

async function expectVerdicts(work) {
  const result = await prove(
    work,
    provenBy("*holds"),
    { status: "fixed", witnessedBy: ["*breaks"] },
    provenBy("*waits"),
    { expectedToFail: ["*still broken"] },
    { expectedToFail: ["*mended"] },
  );
  expect(result).toEqual({
    status: 1,
    verdicts: ["proven", "regressed", "unproven", "reproduced", "maybe-fixed"],
    unaccounted: 0,
  });
}

test("Vitest, with test.fails", async () => {
  const files = { "a.test.js": suite((name) => `test.fails("${name}",`) };
  const vitest = `${ROOT}node_modules/vitest/vitest.mjs`;
  await expectVerdicts(
    runTests(files, vitest, "run", "--globals", "--no-cache", "--reporter=junit", "--outputFile=junit.xml"),
  );
});

test("Jest, with test.failing", async () => {
  const files = { "a.test.js": suite((name) => `test.failing("${name}",`) };
  const jest = `${ROOT}node_modules/jest/bin/jest.js`;
  await expectVerdicts(
    runTests(files, jest, "--reporters=jest-junit", "--transform={}", "--cacheDirectory=cache", "--no-watchman"),
  );
});

describe("node --test", () => {
  test.runIf("expectFailure" in createRequire(import.meta.url)("node:test"))("with expectFailure", async () => {
    await expectVerdicts(nodeTest(suite((name) => `test("${name}", { expectFailure: true },`)));
  });

  test("a parent ends as its subtests do, and a failing todo reproduces a finding", async () => {
    const work = nodeTest(`
      test("good", (t) => t.test("a", () => {}));
      test("bad", (t) => t.test("b", fail));
      test("later", { todo: true }, fail);
    `);
    expect(await prove(work, provenBy("good"), { witnessedBy: ["b"] }, { witnessedBy: ["later"] })).toEqual({
      status: 0,
      verdicts: ["proven", "reproduced", "reproduced"],
      unaccounted: 0,
    });
    expect((await prove(work, provenBy("bad"))).verdicts).toEqual(["regressed"]);
  });

  test("skipped groups don't make a passing parent look failed", async () => {
    const work = nodeTest(`
      describe.skip("one", () => {}); describe.skip("two", () => {});
      test("good", (t) => t.test("a", () => {}));
      test("bad", (t) => t.test("b", fail));
    `);
    expect((await prove(work, provenBy("good"))).verdicts).not.toContain("regressed");
  });

  const failingParent = 'test("parent", async (t) => { await t.test("child", () => {}); fail(); });';

  test("a parent that fails while its subtests pass is a failure", async () => {
    const work = nodeTest(failingParent);
    expect(await prove(work, provenBy("parent"))).toEqual({ status: 1, verdicts: ["regressed"], unaccounted: 0 });
    expect(await prove(work, provenBy("child"))).toEqual({ status: 0, verdicts: ["proven"], unaccounted: 1 });
  });

  test("where the report can't tell which parent failed, none proves a fix and the command fails", async () => {
    const work = nodeTest(`${failingParent} describe("group", () => test("c", () => {}));`);
    expect(await prove(work, provenBy("parent"))).toEqual({ status: 1, verdicts: ["unproven"], unaccounted: 1 });
  });
});
