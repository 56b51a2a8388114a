// Precision, recall and speed of the search for duplicates. `node bench/duplicates.js [INPUTS]`, where INPUTS holds
// public/tables/commitsage-rerun.md and public/shapes/kterminus.md. Without it, those two registers are left out.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { createComparer } from "../dist/src/authoring/similarity/compare.js";
import { isWorthMerging, rankMatches } from "../dist/src/authoring/similarity/duplicates.js";
import { assembleCatalogue, loadCatalogue } from "../dist/src/catalogue/load/load.js";
import { readEvidence } from "../dist/src/catalogue/model/evidence.js";
import { generateCatalogue } from "./generate.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const [inputs] = process.argv.slice(2);
const labelled = parse(readFileSync(here("duplicates.yaml"), "utf8"));

function draft([original, title, body = "", citation]) {
  const evidence = readEvidence(citation ? [{ kind: "source", text: citation }] : []);
  return { original, title, body, evidence, witnessedBy: [], provenBy: [], relations: [], links: [], backlinks: [] };
}

/** A match of a second report is right if it is the original. Pairs among the register's own findings are counted apart. */
function judge(name, catalogue, reports) {
  const drafts = reports.map(draft);
  const compareKnown = createComparer(catalogue, { of: catalogue.findings });
  const compare = (report) => (report.id ? compareKnown : createComparer(catalogue, { of: [report] }))(report);
  for (const [use, isKept] of Object.entries({ queue: isWorthMerging, hint: () => true })) {
    const matchesOf = (report) => rankMatches(compare(report).filter((each) => isKept(report, each)));
    const found = drafts.flatMap((each) => matchesOf(each).map(({ finding }) => finding.id === each.original));
    const right = found.filter(Boolean).length;
    const own = catalogue.findings.filter((each) => matchesOf(each).length > 0).length;
    const figures = `precision ${right}/${found.length}, recall ${right}/${drafts.length}`;
    console.log(`${name}, ${use}: ${figures}; ${own} of the register's ${catalogue.findings.length} match another`);
  }
}

function imported(file) {
  const dir = mkdtempSync(join(tmpdir(), "findings-bench-"));
  execFileSync(process.execPath, [here("../dist/src/cli/bin.js"), "import", file, "--dir", dir], { stdio: "pipe" });
  const { catalogue } = loadCatalogue(dir);
  rmSync(dir, { recursive: true });
  return catalogue;
}

/** The register's later tables repeat its findings in the author's other words. */
function rewordings(file, { findings }) {
  const idOf = (number) => findings.find(({ id }) => Number(/\d+$/.exec(id)) === Number(number)).id;
  const rows = readFileSync(file, "utf8").matchAll(/^\| (\d+) \| (.*?) \|/gm);
  return Array.from(rows, ([, number, title]) => [idOf(number), title]);
}

const shipped = loadCatalogue(here("../findings")).catalogue;
judge("Shipped, tuning", shipped, labelled.tuning);
judge("Shipped, held out", shipped, labelled.heldOut);
if (inputs) {
  judge("CommitSage", imported(join(inputs, "public/tables/commitsage-rerun.md")), labelled.public);
  const file = join(inputs, "public/shapes/kterminus.md");
  const kterminus = imported(file);
  judge("kTerminus", kterminus, rewordings(file, kterminus));
}

const files = Object.entries(generateCatalogue(10_000)).map(([path, text]) => ({ path, file: path, text }));
const large = assembleCatalogue(".", files).catalogue;
for (const [name, of] of Object.entries({
  "one draft": [draft(labelled.tuning[0])],
  "every finding": large.findings,
})) {
  const [start, before] = [performance.now(), process.cpuUsage()];
  of.map(createComparer(large, { of })).map(rankMatches);
  const [wall, cpu] = [performance.now() - start, process.cpuUsage(before).user / 1000];
  console.log(`10,000 findings, ${name}: ${Math.round(wall)} ms, ${Math.round(cpu)} ms of CPU`);
}
