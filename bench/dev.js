// How long an edit takes to show in Chromium under `findings dev`, beside the released version's.
import { program } from "commander";
import { launchChromium } from "../test/support/chromium.js";
import { retitle } from "./generate.js";
import { median } from "./measure.js";
import { describeRatio, positive } from "./ratios.js";
import { RELEASED, releasedFindings } from "./released.js";
import { withScratch, withServer } from "./serve.js";

const TARGETS = { 1860: 0.5 };
/** Long enough for a server and a page to fall idle. */
const PAUSE_MS = 1000;

const { sizes, runs, released } = program
  .name("node bench/dev.js")
  .option("--sizes <findings>", "such as 186,1860", (list) => list.split(",").map(positive), [1860])
  .option("--runs <count>", "edits to take the median of", positive, 7)
  .option("--released <folder>", `a built checkout of ${RELEASED} (default: build one)`)
  .parse()
  .opts();

const browser = await launchChromium();
try {
  await withScratch(async (scratch) => {
    const old = releasedFindings(released, scratch);
    for (const size of sizes)
      await withServer(size, "dev", (ours) => withServer(size, "dev", (theirs) => compare(size, ours, theirs), old));
  });
} finally {
  await browser.close();
}

async function compare(size, ...servers) {
  const [ours, theirs] = [await editor(servers[0]), await editor(servers[1])];
  const turns = [];
  // In turns, so that a slow spell of the machine falls on both alike.
  for (let run = 1; run <= runs; run++) turns.push([await ours(`Edit ${run}`), await theirs(`Edit ${run}`)]);
  const [ourTime, theirTime] = [0, 1].map((side) => median(turns.map((turn) => turn[side])).toFixed(0));
  console.log(
    `${size} findings in git, from saving to seeing, median of ${runs}: ${ourTime} ms (${RELEASED}: ${theirTime} ms)`,
  );
  console.log(describeRatio(`dev against ${RELEASED} at ${size}`, median(turns.map(([a, b]) => a / b)), TARGETS[size]));
}

/** Opens a record's page, and gives a function that times an edit of its title. */
async function editor({ url, dir }) {
  const page = await browser.newPage();
  await page.goto(`${url}QU-01/`, { waitUntil: "networkidle" });
  return async (title) => {
    await page.waitForTimeout(PAUSE_MS);
    const start = performance.now();
    retitle(dir, title);
    await page.waitForFunction((text) => document.querySelector("h1")?.textContent.endsWith(text), title);
    return performance.now() - start;
  };
}
