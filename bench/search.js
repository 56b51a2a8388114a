// How often the site's search puts a half-remembered record in the top three, and how long a search takes.
// FINDINGS_INPUTS names a folder of public registers, which make a catalogue that the ranking was not tuned to.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { launchChromium } from "../test/support/chromium.js";
import { commitCatalogue } from "./generate.js";
import { knownItemQueries } from "./known-items.js";
import { findings } from "./measure.js";
import { releasedFindings } from "./released.js";
import { serving } from "./serve.js";

/** The last release whose search needed every word. FINDINGS_RELEASED names a built copy of it. */
const COMPARED = "544cf2c";
const ROOT = fileURLToPath(new URL("..", import.meta.url));
const LATER_SEARCHES = [
  "journal quota",
  "worker drops deadline",
  "sesion cursor leaks",
  "stream buffer forgets offset",
  "shard",
];

const run = ([node, ...args], cwd) => execFileSync(node, args, { cwd, maxBuffer: 2 ** 30, stdio: "pipe" });

/** Builds the site in `cwd` with one version's command line, and hands `use` a function that searches it. */
function withSearch(browser, version, cwd, use) {
  run(version("build"), cwd);
  return serving(version("preview", "--port", "0"), { cwd }, async (url) => {
    const page = await browser.newPage();
    await page.goto(`${url}legend/`);
    await page.keyboard.press("/");
    await page.waitForSelector("#page-search select", { state: "attached" });
    const answer = await use((query) => page.evaluate(searchInPage, query));
    await page.close();
    return answer;
  });
}

async function searchInPage(query) {
  const [dialog, started] = [document.querySelector("#page-search"), performance.now()];
  Object.assign(dialog.querySelector("input"), { value: query }).dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((done) => {
    const list = dialog.querySelector("ul");
    new MutationObserver(() => list.ariaBusy === "false" && done()).observe(list, { attributes: true });
  });
  const ids = [...dialog.querySelectorAll(".result .id")].map(({ textContent }) => textContent);
  return { ids, seconds: (performance.now() - started) / 1000 };
}

async function shareInTopThree(search, queries) {
  let found = 0;
  for (const { id, query } of queries) if ((await search(query)).ids.slice(0, 3).includes(id)) found++;
  return found / queries.length;
}

/** Each catalogue's name, and what puts it in a folder in a form that both versions read. */
function catalogues(released) {
  const inputs = join(process.env.FINDINGS_INPUTS ?? "../shared/inputs", "public");
  const importPublic = (cwd) => {
    for (const folder of ["tables", "shapes", "adr"])
      for (const name of readdirSync(join(inputs, folder))) run(released("import", resolve(inputs, folder, name)), cwd);
  };
  return {
    "the shipped catalogue": (cwd) =>
      execFileSync("tar", ["-x"], { cwd, input: run(["git", "archive", COMPARED, "findings"], ROOT) }),
    ...(existsSync(inputs) && { "public registers": importPublic }),
  };
}

export default async function searchPart({ quick, scratch, report }) {
  const versions = { ours: findings, released: releasedFindings(process.env.FINDINGS_RELEASED, scratch, COMPARED) };
  const browser = await launchChromium();
  const inBoth = async (cwd, use) => ({
    released: await withSearch(browser, versions.released, cwd, use),
    ours: await withSearch(browser, versions.ours, cwd, use),
  });

  for (const [name, fill] of Object.entries(catalogues(versions.released))) {
    const cwd = join(scratch, name);
    mkdirSync(cwd);
    fill(cwd);
    const exported = JSON.parse(run(findings("export"), cwd));
    const kinds = Object.entries(knownItemQueries([...exported.findings, ...exported.decisions], quick ? 50 : 150));
    const { ours, released } = await inBoth(cwd, async (search) => {
      const shares = [];
      for (const [, queries] of kinds) shares.push(await shareInTopThree(search, queries));
      return shares;
    });
    for (const [index, [kind, queries]] of kinds.entries()) {
      const least = Math.max(released[index], kind.includes("wrong") ? 0.96 : 0);
      const percent = (share) => `${(100 * share).toFixed(1)}%`;
      report({
        what: `In the top three: ${kind}, ${queries.length} queries of ${name}`,
        value: `${percent(ours[index])} (released: ${percent(released[index])})`,
        target: percent(least),
        met: ours[index] >= least,
      });
    }
  }

  const cwd = join(scratch, "large");
  mkdirSync(cwd);
  commitCatalogue(cwd, 10_000);
  const { ours, released } = await inBoth(cwd, async (search) => {
    const samples = [];
    for (const query of ["checkpoint lease", ...LATER_SEARCHES]) samples.push(await search(query));
    return samples;
  });
  report({
    what: "The first search, 10,000 findings",
    ours: ours.slice(0, 1),
    peer: { name: "released", samples: released.slice(0, 1) },
  });
  report({ what: "A later search, 10,000 findings", ours: ours.slice(1), target: 0.2 });
  report({ what: "The same, released", ours: released.slice(1) });
  await browser.close();
}
