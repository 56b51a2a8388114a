import { expect, test } from "vitest";
import { parseJunit } from "../../src/proof/parse-junit.ts";
import { judgeFindings } from "../../src/proof/verdicts.ts";
import { conformancePage, gatherConformance } from "../../src/site/data/conformance.ts";
import { assemble } from "../support/catalogue.js";
import { junit } from "../support/junit.js";
import { finding } from "../support/project.js";

const RECORDS = {
  "QU-1.md": finding("QU-1", {
    status: "fixed",
    witnessedBy: ["order|js-memory"],
    provenBy: ["retry|js-memory", "retry|temporal-redis"],
    runtimes: ["js", "temporal"],
  }),
  "QU-2.md": finding("QU-2", { witnessedBy: ["order|*#kept", "order|*#stable"] }),
  "QU-3.md": finding("QU-3", { witnessedBy: ["order|js-memory#unique", "a test by name"] }),
};

function grid(records, page = 1) {
  const { rows, backends } = conformancePage(gatherConformance(assemble(records).catalogue), page);
  const describe = ({ finding, role, isInForce }) => `${finding.id} ${role}${isInForce ? "" : " no more"}`;
  const byBackend = (cells) => cells.map(({ references }, index) => [backends[index].name, references.map(describe)]);
  return Object.fromEntries(rows.map(({ scenario, cells }) => [scenario, Object.fromEntries(byBackend(cells))]));
}

test("each cell holds the findings that it witnesses or proves, with wildcards spelt out", () => {
  expect(grid(RECORDS)).toEqual({
    order: {
      "js-memory": ["QU-1 witnesses no more", "QU-2 witnesses", "QU-3 witnesses"],
      "temporal-redis": ["QU-2 witnesses"],
    },
    retry: { "js-memory": ["QU-1 proves"], "temporal-redis": ["QU-1 proves"] },
  });
});

test("a long matrix goes on over pages, and a wildcard that fits too much keeps its own row", () => {
  const witnessedBy = Array.from({ length: 101 }, (_, index) => `s${index + 1}|js`);
  const records = { "QU-1.md": finding("QU-1", { witnessedBy: [...witnessedBy, "s*|js"] }) };
  expect(Object.keys(grid(records))).toHaveLength(100);
  expect(Object.keys(grid(records))[0]).toBe("s*");
  expect(Object.keys(grid(records, 2))).toEqual(["s100", "s101"]);
});

function pageWithRun(files, outcomes) {
  const { catalogue } = assemble(files);
  const proof = judgeFindings(catalogue, parseJunit("r.xml", junit(outcomes)));
  return { ...conformancePage(gatherConformance(catalogue, proof), 1, proof), unaccounted: proof.unaccounted };
}

test.each([
  ["catalogue.yaml lists", "runtimes: {js: {backends: [js, edge]}}", ["retry > js"]],
  ["a runtime owns", "runtimes: {js: {backends: [js, ed*]}}", ["retry works on edge"]],
  ["has tests of the same shape", "", ["retry > js > fast", "retry > edge > fast", "retry > has a helper"]],
  ["fits the testPattern", 'testPattern: "cell[{scenario}-{backend}]"', ["cell[retry-js]", "cell[retry-edge]"]],
])("a backend that no finding names, and that %s, has a column", (_, config, names) => {
  const files = { "catalogue.yaml": config, "QU-1.md": finding("QU-1", { witnessedBy: ["retry|js"] }) };
  const { backends } = pageWithRun(files, Object.fromEntries(names.map((name) => [name, "passed"])));
  expect(backends.map(({ name }) => name)).toEqual(["edge", "js"]);
});

test("the failing witness of a fixed finding is a regression in its cell, with its message", () => {
  const { rows, unaccounted } = pageWithRun({ "QU-1.md": RECORDS["QU-1.md"] }, { "order > js-memory": "failed" });
  expect(rows[0].cells[0].references).toMatchObject([{ role: "witnesses", verdict: "regressed" }]);
  expect(rows[0].messages).toEqual([{ message: "expected 3, got 0", backends: ["js-memory"] }]);
  expect(unaccounted).toEqual([]);
});

test.each([
  ["in steps", "", "retry > js", "order > js > fast", "order"],
  ["after the backend", "", "js > retry", "js > order", "order"],
  ["under a suite, with a sentence between", "", "suite > retry > tries > js", "suite > order > is kept > js", "order"],
  ["in a sentence", "", "retry works on js", "order works on js", "order"],
  ["at the end of a path", "", "test/retry > on js", "test/order > on js", "order"],
  ["in several words", "", "retry > js", "Log in > js", "Log in"],
  ["where no named one ran", "", "other", "order > js", "order"],
  ["by a pattern", 'testPattern: "cell[{scenario}-{backend}]"', "cell[retry-js]", "cell[in-order-js]", "in-order"],
])("a failing scenario that no finding names has a row, if its tests name it %s", (_, config, known, failing, name) => {
  const files = { "catalogue.yaml": config, "QU-1.md": finding("QU-1", { witnessedBy: ["retry|js"] }) };
  const others = { [failing.replace(/order|Log in/, "green")]: "passed", "Parser > reads a js file": "failed" };
  const { rows } = pageWithRun(files, { [known]: "failed", [failing]: "failed", ...others });
  expect(rows.map(({ scenario }) => scenario)).toEqual([name, "retry"]);
  expect(rows[0].cells).toEqual([{ outcome: "failed", references: [] }]);
});
