// A catalogue just large enough for its search index to be in two parts.
import { existsSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { searchFolders } from "../../src/site/text/search-parts.ts";
import { describeInBrowser, visit } from "../support/browser.js";
import { decision, project } from "../support/project.js";
import { publish } from "../support/server.js";

const record = (n, fields) => [`findings/D-${n}.md`, decision(`D-${n}`, { title: "Padding", ...fields })];
const IN_TITLES = [1, 2, 3, 4, 5, 6];
const IN_BODIES = [7, 8, 9, 10, 11, 14];
const team = project(
  Object.fromEntries([
    ...Array.from({ length: 2501 }, (_, index) => record(index + 1)),
    ...IN_TITLES.map((n) => record(n, { title: "Renew the lease", body: "Other words make this long. ".repeat(20) })),
    ...IN_BODIES.map((n) => record(n, { body: "Lease, lease, lease.", status: "proposed" })),
  ]),
);

let url;
beforeAll(async () => {
  url = await publish(team);
});

test("the number of parts follows from the number of records alone", () => {
  expect([0, 2500, 2501, 5001, 10_000, 10_001].map((records) => searchFolders(records).length)).toEqual([
    1, 1, 2, 4, 4, 8,
  ]);
});

test("each part holds about half of the records, and only the first has the scripts", () => {
  for (const folder of searchFolders(2501))
    expect(JSON.parse(team.read(`site/${folder}pagefind-entry.json`)).languages.en.page_count).toBeGreaterThan(1100);
  expect(searchFolders(2501).map((folder) => existsSync(team.path("site", folder, "pagefind.js")))).toEqual([
    true,
    false,
  ]);
});

describeInBrowser("search in parts", () => {
  test("finds every record, puts titles first, and narrows", async () => {
    const page = await visit(`${url}legend/`);
    const shown = async () =>
      (await page.locator("#page-search .id").allTextContents()).map((id) => Number(id.slice("D-".length)));
    const sorted = (numbers) => numbers.toSorted((a, b) => a - b);
    await page.keyboard.press("/");
    await page.fill("#page-search input", "lease");
    await page.waitForSelector("#page-search output:text-is('12 results')");
    const found = await shown();
    expect([sorted(found.slice(0, 6)), sorted(found.slice(6))]).toEqual([IN_TITLES, IN_BODIES]);

    await page.selectOption("#page-search [name=status]", "proposed");
    await expect.poll(async () => sorted(await shown())).toEqual(IN_BODIES);
    await page.fill("#page-search input", "padding");
    await page.selectOption("#page-search [name=status]", "");
    await page.waitForSelector("#page-search output:text-matches('^2,?495 results$')");
  });
});
