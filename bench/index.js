// The one benchmark. Each part measures some work, and reports it beside its peer and its target.
import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { availableParallelism, cpus, totalmem } from "node:os";
import { join } from "node:path";
import { InvalidArgumentError, program } from "commander";
import { withScratch } from "./measure.js";
import { describeRow, HEADING } from "./report.js";
import { CACHE, node24 } from "./rivals/toolbox.js";

/** Each is a file here, whose default export takes `{ quick, runs, scratch, report }`. */
const PARTS = ["commands", "servers", "build", "dev", "search", "merging"];

const { quick, runs, only } = program
  .name("npm run bench --")
  .description(`Needs GNU time, micromamba and Chromium. Node 24 and the peers are installed into ${CACHE}.`)
  .option("--quick", "only the work that has a target, with fewer runs")
  .option("--runs <count>", "turns to take the median of (default: 5, or 3 with --quick)", positive)
  .option("--only <parts>", `some of ${PARTS}`, partNames, PARTS)
  .parse()
  .opts();

// Starlight needs a newer Node than some machines have, and all must run on the same one.
const { node, env } = node24();
if (process.execPath !== node) {
  const { status } = spawnSync(node, process.argv.slice(1), { stdio: "inherit", env: { ...process.env, ...env } });
  process.exit(status ?? 1);
}

const hardware = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`${hardware}, Node ${process.version}. A ratio is the median of those within each turn.\n\n${HEADING}`);
for (const name of only) {
  const { default: part } = await import(`./${name}.js`);
  await withScratch((folder) => {
    const scratch = join(folder, name);
    mkdirSync(scratch);
    return part({ quick, runs: runs ?? (quick ? 3 : 5), scratch, report: (row) => console.log(describeRow(row)) });
  });
}

function positive(text) {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError(`"${text}" is not a positive whole number.`);
}

function partNames(list) {
  if (list.split(",").every((name) => PARTS.includes(name))) return list.split(",");
  throw new InvalidArgumentError(`Choose from ${PARTS}.`);
}
