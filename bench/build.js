// Times our cold build, our rebuilds and `check` beside Starlight, and Hugo followed by Pagefind, on the same text.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { InvalidArgumentError, Option, program } from "commander";
import { commitCatalogue, retitle } from "./generate.js";
import { describe, findings, measureOnce, median } from "./measure.js";
import { describeRatio, positive } from "./ratios.js";
import { RELEASED, releasedFindings } from "./released.js";
import { hugo } from "./rivals/hugo.js";
import { starlight } from "./rivals/starlight.js";
import { CACHE, node24, versionOf } from "./rivals/toolbox.js";

const BUILD = ["build", "--out", "site"];

/** Each lays out its input under a scratch folder, and says how to run there. `caches` are removed before each run. */
const PARTS = {
  build: (total, scratch) =>
    ours("`findings build`, cold", findings(...BUILD), total, scratch, { out: "site", caches: ["cache"] }),
  unchanged: (total, scratch) => ours("Rebuild, nothing changed", findings(...BUILD), total, scratch),
  edit: (total, scratch) => ours("Rebuild, one title edited", findings(...BUILD), total, scratch, { edits: true }),
  check: (total, scratch) => ours("`findings check`, no cache", findings("check"), total, scratch, { cache: "off" }),
  starlight,
  hugo: (total, scratch) => hugo(total, join(scratch, "hugo")),
  released: (total, scratch) =>
    ours(
      `\`findings build\` of ${RELEASED}`,
      releasedFindings(released, scratch)("build", "--out", "old"),
      total,
      scratch,
      { out: "old" },
    ),
};

/** `most` is the target at each size that has one. */
const RATIOS = [
  { part: "build", rival: "hugo", most: { 10000: 1.25 } },
  { part: "build", rival: "starlight", most: { 186: 0.8, 1860: 0.4, 10000: 0.8 } },
  { part: "build", rival: "released", figure: "megabytes", most: { 10000: 1 } },
  { part: "build", rival: "starlight", figure: "megabytes", most: { 186: 1, 1860: 1, 10000: 1 } },
  { part: "build", rival: "hugo", figure: "bytes", most: {} },
  { part: "edit", rival: "hugo", most: { 1860: 1.5, 10000: 0.6 } },
  { part: "edit", rival: "starlight", most: {} },
  { part: "unchanged", rival: "check", most: { 186: 1.5, 1860: 1.5, 10000: 1.5 } },
  { part: "check", rival: "hugo", most: { 1860: 0.6 } },
];
const FIGURES = { seconds: "time", megabytes: "memory", bytes: "output" };

const { sizes, runs, parts, released } = program
  .name("npm run bench --")
  .description(`Needs GNU time and micromamba. Node 24, Starlight and Hugo are installed into ${CACHE}.`)
  .option("--sizes <findings>", "such as 186,1860", (list) => list.split(",").map(positive), [186, 1860, 10_000])
  .option("--runs <count>", "runs to take the median of", positive, 3)
  .addOption(new Option("--parts <names>", "what to time").argParser(partNames).default(Object.keys(PARTS)))
  .option("--released <folder>", `a built checkout of ${RELEASED} (default: build one)`)
  .parse()
  .opts();

const results = new Map(sizes.map((size) => [size, measureSize(size)]));
console.log([machine(), table(), [...ratios(), ...growth()].join("\n")].join("\n\n").trimEnd());

/** In the order of PARTS, since a rebuild needs the cold build before it. */
function partNames(list) {
  const names = list.split(",");
  if (!names.every((name) => Object.hasOwn(PARTS, name)))
    throw new InvalidArgumentError(`Choose from ${Object.keys(PARTS).join(",")}.`);
  if (names.includes("unchanged") || names.includes("edit")) names.push("build");
  return Object.keys(PARTS).filter((name) => names.includes(name));
}

/** All of our parts share one catalogue. */
function ours(label, command, total, scratch, { cache = "cache", ...more } = {}) {
  const cwd = join(scratch, "ours");
  if (!existsSync(cwd)) commitCatalogue(cwd, total);
  const { node, env } = node24();
  return { label, command: command.with(0, node), cwd, env: { ...env, FINDINGS_CACHE: cache }, ...more };
}

function measureSize(size) {
  const scratch = mkdtempSync(join(tmpdir(), "findings-bench-"));
  try {
    const jobs = Object.fromEntries(parts.map((part) => [part, { samples: [], ...PARTS[part](size, scratch) }]));
    // In turns, so that a slow spell of the machine falls on all alike.
    for (let run = 1; run <= runs; run++) {
      for (const job of Object.values(jobs)) {
        job.samples.push(job.edits ? runEdited(job, `Edit ${run}`) : runCold(job, size));
        console.error(`${size} findings, run ${run} of ${runs}: ${job.label}: ${describe(job.samples.at(-1))}`);
      }
    }
    return jobs;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function runEdited({ label, command, cwd, env }, title) {
  const id = retitle(join(cwd, "findings"), title);
  const sample = measureOnce(command, { cwd, env });
  if (!readFileSync(join(cwd, "site", id, "index.html"), "utf8").includes(title))
    throw new Error(`${label} left out the edit, so its time means nothing.`);
  return sample;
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

function machine() {
  const hardware = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const method = `Median time of ${runs}, peak memory of the largest process, size of the site`;
  return `${hardware}, Node ${versionOf(node24().node)}. ${method}. A ratio is the median of those within each turn.`;
}

function table() {
  const cell = ({ samples }) => {
    const seconds = median(samples.map((sample) => sample.seconds));
    const megabytes = Math.max(...samples.map((sample) => sample.megabytes));
    const { bytes } = samples.at(-1);
    return describe({ seconds, megabytes }) + (bytes ? `, ${(bytes / 1e6).toFixed(1)} MB out` : "");
  };
  const rows = [
    ["Findings", ...sizes.map((size) => size.toLocaleString("en"))],
    ["---", ...sizes.map(() => "---")],
    ...parts.map((part) => [results.get(sizes[0])[part].label, ...sizes.map((size) => cell(results.get(size)[part]))]),
  ];
  return rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
}

function ratioOf(job, rival, figure) {
  return median(job.samples.map((sample, run) => sample[figure] / rival.samples[run][figure]));
}

function ratios() {
  return RATIOS.filter(({ part, rival }) => parts.includes(part) && parts.includes(rival)).flatMap(
    ({ part, rival, figure = "seconds", most }) =>
      [...results].map(([size, jobs]) =>
        describeRatio(
          `${part} ${FIGURES[figure]} against ${rival} at ${size}`,
          ratioOf(jobs[part], jobs[rival], figure),
          most[size],
        ),
      ),
  );
}

function growth() {
  return sizes.flatMap((size, index) => {
    const smaller = sizes[index - 1];
    if (!parts.includes("build") || !(smaller < size)) return [];
    return ["seconds", "bytes"].map((figure) => {
      const ratio = ratioOf(results.get(size).build, results.get(smaller).build, figure);
      return describeRatio(
        `build ${FIGURES[figure]} from ${smaller} to ${size}`,
        ratio,
        Math.round((11 * size) / smaller) / 10,
      );
    });
  });
}
