// Times `prove` on 10,000 findings and 50,000 test results. `node bench/prove.js [RUNS]`
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { dice, generateFindings, writeCatalogue } from "./generate.js";
import { describe, findings, measure } from "./measure.js";

const FINDINGS = 10_000;
const TESTS = 50_000;
const runs = Number(process.argv[2] ?? 3);

const cells = generateFindings(FINDINGS).flatMap(({ fields }) => fields.witnessedBy ?? []);
const roll = dice(1);
const tests = Array.from({ length: TESTS }, (_, index) => {
  const name = `${roll.pick(cells).replace("|", " on ")} &gt; case-${index}`;
  return `<testcase classname="cells.test.ts" name="${name}">${roll.chance(0.05) ? "<failure/>" : ""}</testcase>`;
});

const cwd = mkdtempSync(join(tmpdir(), "findings-bench-"));
try {
  writeCatalogue(join(cwd, "findings"), FINDINGS);
  writeFileSync(join(cwd, "junit.xml"), `<testsuite>${tests.join("\n")}</testsuite>`);
  const time = (label, ...args) => console.log(`${label}: ${describe(measure(findings(...args), { cwd, runs }))}`);
  console.log(`${FINDINGS} findings, ${TESTS} tests`);
  time("list, which only reads the catalogue", "list");
  time("prove", "prove", "junit.xml");
  appendFileSync(join(cwd, "findings/catalogue.yaml"), 'testPattern: "{scenario} on {backend}"\n');
  time("prove, with a testPattern", "prove", "junit.xml");
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
