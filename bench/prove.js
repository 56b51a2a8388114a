// Times `prove` on 10,000 findings and 50,000 test results, and how wildcards scale. `node bench/prove.js [RUNS]`
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";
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

const WILDCARDS = {
  "a test with a wildcard": (job) => `job-${job}.keeps on *`,
  "a cell with wildcards": (job) => `job-${job}.*|shard-*`,
};

/** A fixed finding for each job, and five tests of it. */
function writeWildcardRun(size, entry) {
  rmSync(join(cwd, "findings"), { recursive: true });
  mkdirSync(join(cwd, "findings"));
  const testcases = [];
  for (let job = 1; job <= size; job++) {
    const fields = {
      id: `QU-${job}`,
      title: `Job ${job} is lost`,
      severity: "S2",
      verification: "verified",
      status: "fixed",
    };
    writeFileSync(join(cwd, `findings/QU-${job}.md`), `---\n${stringify({ ...fields, provenBy: [entry(job)] })}---\n`);
    for (let shard = 1; shard <= 5; shard++) testcases.push(`<testcase name="job-${job}.keeps on shard-${shard}"/>`);
  }
  writeFileSync(join(cwd, "junit.xml"), `<testsuite>${testcases.join("\n")}</testsuite>`);
}

try {
  writeCatalogue(join(cwd, "findings"), FINDINGS);
  writeFileSync(join(cwd, "junit.xml"), `<testsuite>${tests.join("\n")}</testsuite>`);
  const time = (label, status, ...args) =>
    console.log(`${label}: ${describe(measure(findings(...args), { cwd, runs, status }))}`);
  console.log(`${FINDINGS} findings, ${TESTS} tests`);
  time("list, which only reads the catalogue", 0, "list");
  // Some of the failures are those of fixed findings, so it exits with 1.
  time("prove", 1, "prove", "junit.xml");
  appendFileSync(join(cwd, "findings/catalogue.yaml"), 'testPattern: "{scenario} on {backend}"\n');
  time("prove, with a testPattern", 1, "prove", "junit.xml");

  for (const [kind, entry] of Object.entries(WILDCARDS)) {
    for (const size of [FINDINGS / 10, FINDINGS]) {
      writeWildcardRun(size, entry);
      time(`prove, ${size} findings that each name ${kind}`, 0, "prove", "junit.xml");
    }
  }
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
