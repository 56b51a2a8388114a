// The first page, the first rows, a filter and a search in Chromium. `node bench/browser.js [FINDINGS]`, by default 10,000.
import { gzipSync } from "node:zlib";
import { launchChromium } from "../test/support/chromium.js";
import { median } from "./measure.js";
import { withServer } from "./serve.js";

const RUNS = 5;
const total = Number(process.argv[2] ?? 10_000);

/** Milliseconds from the address being asked for until a row is painted. */
async function firstRows(page, url) {
  await page.goto(url, { waitUntil: "commit" });
  return page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const isReady = () => !location.search || document.querySelector(".chip");
    while (!document.querySelector("tr[data-id]") || !isReady()) await frame();
    await frame();
    return performance.now();
  });
}

/** Milliseconds from using a control until the first screen of new rows is laid out. */
async function answerTime(page, selector, text) {
  // A person takes a moment to choose, in which the browser paints the menu.
  await page.locator(selector).waitFor();
  await page.waitForTimeout(300);
  return page.locator(selector).evaluate((control, text) => {
    const start = performance.now();
    if (text) Object.assign(control, { value: text }).dispatchEvent(new Event("input", { bubbles: true }));
    else control.click();
    document.querySelector("table.rows").getBoundingClientRect();
    return performance.now() - start;
  }, text);
}

/** Milliseconds from typing into the search dialog until it has its answer. */
async function searchTime(page, query) {
  const start = performance.now();
  await page.fill("#page-search input", query);
  await page.waitForSelector("#page-search ul[aria-busy=false] .result");
  return performance.now() - start;
}

async function measureOnce(browser, url) {
  const page = await browser.newPage();
  const bodies = [];
  page.on("response", (response) => bodies.push(response.body().catch(() => "")));
  const figures = { "First rows, ms": await firstRows(page, url) };
  await page.waitForLoadState("networkidle");
  figures["First page with all it loads, kB gzipped"] =
    (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;

  await page.click("[data-facet=runtime] summary");
  figures["Choosing a runtime, ms"] = await answerTime(page, "input[name=runtime][value=edge]");
  await page.click("[data-facet=severity] summary");
  await page.click("input[name=severity][value=S1]");
  await page.click("[data-facet=status] summary");
  figures["Narrowing until the rows are unpaged, ms"] = await answerTime(page, "input[name=status][value=open]");
  await page.goto(url);
  const words = page.waitForResponse(/words\.json/);
  await page.focus("[name=q]");
  await words;
  await page.waitForTimeout(2000);
  await page.keyboard.press("Escape");
  figures["Filtering by text, ms"] = await answerTime(page, "[name=q]", "checkpoint lease");
  await page.close();

  const linked = await browser.newPage();
  figures["First rows of a filtered link, ms"] = await firstRows(linked, `${url}?runtime=edge&severity=S1&status=open`);
  await linked.click("[data-open-search]");
  figures["The first search, which loads the index, ms"] = await searchTime(linked, "checkpoint lease");
  figures["Another search, ms"] = await searchTime(linked, "journal quota");
  await linked.close();
  return figures;
}

await withServer(total, "preview", async ({ url }) => {
  const browser = await launchChromium();
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await measureOnce(browser, url));
  await browser.close();
  console.log(`${total} findings, median of ${RUNS}`);
  for (const name of Object.keys(runs[0]))
    console.log(`${name}: ${median(runs.map((figures) => figures[name])).toFixed(0)}`);
});
