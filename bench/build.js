// Times our cold build and `check` beside Starlight, and Hugo followed by Pagefind, on the same generated text.
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { InvalidArgumentError, Option, program } from "commander";
import { commitCatalogue } from "./generate.js";
import { describe, findings, measureOnce, median } from "./measure.js";
import { hugo } from "./rivals/hugo.js";
import { starlight } from "./rivals/starlight.js";
import { CACHE, node24, versionOf } from "./rivals/toolbox.js";

/** Each lays out its input in an empty folder, and says how to run there. */
const PARTS = {
  build: (total, cwd) => ({ ...ours(total, cwd, "build", "--out", "site"), out: "site" }),
  check: (total, cwd) => ours(total, cwd, "check"),
  starlight,
  hugo,
};

const TARGETS = [
  { part: "build", rival: "starlight", figure: "seconds", most: 0.8 },
  { part: "build", rival: "starlight", figure: "megabytes", most: 1 },
  { part: "check", rival: "hugo", figure: "seconds", most: 0.6, size: 1860 },
];
const FIGURES = { seconds: "time", megabytes: "memory", bytes: "output" };

const { sizes, runs, parts } = program
  .name("npm run bench --")
  .description(`Needs GNU time and micromamba. Node 24, Starlight and Hugo are installed into ${CACHE}.`)
  .option("--sizes <findings>", "such as 186,1860", (list) => list.split(",").map(positive), [186, 1860, 10_000])
  .option("--runs <count>", "runs to take the median of", positive, 3)
  .addOption(new Option("--parts <names>", "what to time").argParser(partNames).default(Object.keys(PARTS)))
  .parse()
  .opts();

const results = new Map(sizes.map((size) => [size, measureSize(size)]));
console.log([machine(), table(), comparisons().join("\n")].join("\n\n").trimEnd());

function positive(text) {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError(`"${text}" is not a positive whole number.`);
}

function partNames(list) {
  if (list.split(",").every((name) => Object.hasOwn(PARTS, name))) return list.split(",");
  throw new InvalidArgumentError(`Choose from ${Object.keys(PARTS).join(",")}.`);
}

function ours(total, cwd, ...args) {
  commitCatalogue(cwd, total);
  const { node, env } = node24();
  return { label: `findings ${args[0]}`, command: findings(...args).with(0, node), cwd, env };
}

function measureSize(size) {
  const scratch = mkdtempSync(join(tmpdir(), "findings-bench-"));
  try {
    const jobs = parts.map((part) => ({ part, samples: [], ...PARTS[part](size, join(scratch, part)) }));
    // In turns, so that a slow spell of the machine falls on all alike.
    for (let run = 1; run <= runs; run++) {
      for (const job of jobs) {
        job.samples.push(runCold(job, size));
        console.error(`${size} findings, run ${run} of ${runs}: ${job.label}: ${describe(job.samples.at(-1))}`);
      }
    }
    return Object.fromEntries(jobs.map((job) => [job.part, summarise(job)]));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function runCold({ label, command, cwd, env, out, caches = [] }, size) {
  for (const folder of [...caches, out ?? []].flat()) rmSync(join(cwd, folder), { recursive: true, force: true });
  const sample = measureOnce(command, { cwd, env });
  if (!out) return sample;

  const paths = readdirSync(join(cwd, out), { recursive: true }).map((path) => join(cwd, out, path));
  const pages = paths.filter((path) => path.endsWith(".html")).length;
  if (pages < size || !existsSync(join(cwd, out, "pagefind")))
    throw new Error(`${label} left out pages or the search index, so its time means nothing.`);
  const files = paths.map((path) => statSync(path)).filter((stats) => stats.isFile());
  return { ...sample, bytes: files.reduce((sum, file) => sum + file.size, 0) };
}

function summarise({ label, samples }) {
  return {
    label,
    seconds: median(samples.map(({ seconds }) => seconds)),
    megabytes: Math.max(...samples.map(({ megabytes }) => megabytes)),
    bytes: samples.at(-1).bytes,
  };
}

function machine() {
  const hardware = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const method = `Median time of ${runs}, peak memory of the largest process, size of the site`;
  return `${hardware}, Node ${versionOf(node24().node)}. ${method}.`;
}

function table() {
  const cell = (result) => describe(result) + (result.bytes ? `, ${(result.bytes / 1e6).toFixed(1)} MB out` : "");
  const rows = [
    ["Findings", ...sizes.map((size) => size.toLocaleString("en"))],
    ["---", ...sizes.map(() => "---")],
    ...parts.map((part) => [results.get(sizes[0])[part].label, ...sizes.map((size) => cell(results.get(size)[part]))]),
  ];
  return rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
}

function comparisons() {
  const lines = [];
  const compare = (subject, ratio, most) =>
    lines.push(`- ${subject}: ${ratio.toFixed(2)}×, target ${most.toFixed(1)}×: ${ratio <= most ? "met" : "missed"}`);

  for (const [index, size] of sizes.entries()) {
    const here = results.get(size);
    for (const { part, rival, figure, most, size: only = size } of TARGETS) {
      if (!here[part] || !here[rival] || only !== size) continue;
      compare(`${part} ${FIGURES[figure]} against ${rival} at ${size}`, here[part][figure] / here[rival][figure], most);
    }
    const smaller = sizes[index - 1];
    if (!here.build || !(smaller < size)) continue;
    for (const figure of ["seconds", "bytes"]) {
      const growth = here.build[figure] / results.get(smaller).build[figure];
      compare(`build ${FIGURES[figure]} from ${smaller} to ${size}`, growth, (1.1 * size) / smaller);
    }
  }
  return lines;
}
