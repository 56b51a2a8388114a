// How often search puts a half-remembered record in the top three, and how long a search takes on the site.
// FINDINGS_INPUTS names a folder with public registers, which make a catalogue that the ranking was not tuned to.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { rankRecords } from "../dist/src/catalogue/search/rank.js";
import { indexWords } from "../dist/src/catalogue/search/word-index.js";
import { recordJson } from "../dist/src/export/json.js";
import { load, run } from "../dist/src/index.js";
import { launchChromium } from "../test/support/chromium.js";
import { knownItemQueries } from "./known-items.js";
import { withServer } from "./serve.js";

const SHIPPED = fileURLToPath(new URL("../findings", import.meta.url));
const PUBLIC = join(process.env.FINDINGS_INPUTS ?? "../shared/inputs", "public");
const LEAST_SHARE = 0.96;
const SEARCHES = [
  "checkpoint lease",
  "journal quota",
  "worker drops deadline",
  "sesion cursor leaks",
  "stream buffer forgets offset",
  "shard",
];

async function importPublic(dir) {
  for (const folder of ["tables", "shapes", "adr"])
    for (const name of readdirSync(join(PUBLIC, folder)))
      await run("import", { dir, paths: [join(PUBLIC, folder, name)] });
  return dir;
}

async function reportShares(name, dir, report) {
  const { records } = load(dir);
  const index = indexWords({ records });
  for (const [kind, queries] of Object.entries(knownItemQueries(records.map(recordJson), 150))) {
    let found = 0;
    for (const { id, query } of queries) {
      const { positions } = await rankRecords(index, query);
      if (positions.slice(0, 3).some((position) => records[position].id === id)) found++;
    }
    const share = found / queries.length;
    const percent = (part) => `${(100 * part).toFixed(1)}%`;
    const what = `Search, in the top three: ${kind}, ${queries.length} queries of ${name}`;
    report({ what, value: percent(share), target: percent(LEAST_SHARE), met: share >= LEAST_SHARE });
  }
}

/** Runs in the page: from typing until the results and their excerpts are there. */
async function timeSearch(query) {
  const [input, list] = ["input", "ul"].map((tag) => document.querySelector(`#page-search ${tag}`));
  const started = performance.now();
  Object.assign(input, { value: query }).dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((done) => {
    new MutationObserver(() => list.ariaBusy === "false" && done()).observe(list, { attributes: true });
  });
  return { seconds: (performance.now() - started) / 1000 };
}

export default async function searchPart({ scratch, report }) {
  await reportShares("the shipped catalogue", SHIPPED, report);
  if (existsSync(PUBLIC)) await reportShares("public registers", await importPublic(join(scratch, "public")), report);

  await withServer(10_000, "preview", async ({ url }) => {
    const browser = await launchChromium();
    const page = await browser.newPage();
    await page.goto(`${url}legend/`);
    await page.keyboard.press("/");
    await page.waitForSelector("#page-search select", { state: "attached" });
    const samples = [];
    for (const query of SEARCHES) samples.push(await page.evaluate(timeSearch, query));
    await browser.close();
    report({ what: "The first search, 10,000 findings", ours: samples.slice(0, 1) });
    report({ what: "A later search, 10,000 findings", ours: samples.slice(1), target: 0.2 });
  });
}
