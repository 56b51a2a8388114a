// How long an edit takes to show in Chromium under `findings dev`. `node bench/dev.js [FINDINGS]`, by default 1,860.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "../test/support/chromium.js";
import { median } from "./measure.js";
import { withServer } from "./serve.js";

const EDITS = 7;
const total = Number(process.argv[2] ?? 1860);

await withServer(total, "dev", async ({ url, dir }) => {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(`${url}QU-01/`, { waitUntil: "networkidle" });

  const file = join(dir, "QU/QU-01.md");
  const times = [];
  for (let edit = 1; edit <= EDITS; edit++) {
    await page.waitForTimeout(1000);
    const start = performance.now();
    writeFileSync(file, readFileSync(file, "utf8").replace(/^title: .*/m, `title: Edit ${edit}`));
    await page.waitForFunction((title) => document.querySelector("h1")?.textContent.endsWith(title), `Edit ${edit}`);
    times.push(performance.now() - start);
  }
  await browser.close();
  console.log(`${total} findings in git, from saving to seeing, median of ${EDITS}: ${median(times).toFixed(0)} ms`);
});
