import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseJunit } from "../../src/proof/parse-junit.ts";
import { input } from "../support/inputs.js";
import { finding, project } from "../support/project.js";

test.each([
  ["vitest.xml", [308, 0, 0]],
  ["pytest.xml", [3, 1, 1]],
  ["go.xml", [42, 13, 5]],
])("%s has its passes, failures and skips", (name, counts) => {
  const results = parseJunit(name, readFileSync(input(`public/junit/${name}`), "utf8"));
  const total = (wanted) => results.filter(({ outcome }) => outcome === wanted).length;
  expect(["passed", "failed", "skipped"].map(total)).toEqual(counts);
});

test("tests of three runners are found by the names that each prints", async () => {
  const fixed = (id, name) => [`findings/${id}.md`, finding(id, { status: "fixed", provenBy: [name] })];
  const work = project(
    Object.fromEntries([
      fixed("T-1", "src/cli.test.ts > cli > should handle version flag"),
      fixed("T-2", "test/test_spark.py::SparkTests::test_rsh_events"),
      fixed("T-3", "SparkTests.test_get_available_devices"),
      fixed("T-4", "TestNestedParallelFailures/a"),
      fixed("T-5", "good.TestPassed"),
    ]),
  );
  const { findings } = await work.json("prove", input("public/junit"));
  expect(findings.map(({ verdict }) => verdict)).toEqual(["proven", "regressed", "unproven", "regressed", "proven"]);
});
