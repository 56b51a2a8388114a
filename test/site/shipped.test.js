// The daily jobs, on the shipped catalogue, under /group/project/.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { clipboard, describeInBrowser, flawsOf, rowIds, visit } from "../support/browser.js";
import { countsIn, wrongCounts } from "../support/counts.js";
import { deadLinks } from "../support/crawl.js";
import { project, ROOT } from "../support/project.js";
import { publish } from "../support/server.js";

const team = project();
let url;
let findings;

beforeAll(async () => {
  cpSync(join(ROOT, "findings"), team.path("findings"), { recursive: true });
  url = await publish(team);
  ({ findings } = await team.json("export"));
});

const isOn = ({ runtimes }, runtime) => runtimes === "all" || runtimes.includes(runtime);
const isOpen = ({ status }) => status === "open" || status === "untested";
/** In the table's own order. */
const idsOf = (test) =>
  findings
    .filter(test)
    .sort((a, b) => isOpen(b) - isOpen(a) || a.severity.localeCompare(b.severity))
    .map(({ id }) => id);
const query = (page) => new URL(page.url()).search;

async function choose(page, facet, value) {
  if (!(await page.locator(`[data-facet=${facet}][open]`).count())) await page.click(`[data-facet=${facet}] summary`);
  await page.click(`input[name=${facet}][value="${value}"]`);
}

async function search(page, term) {
  await page.fill("#page-search input", term);
  await page.waitForSelector("#page-search ul[aria-busy=false]");
  return page.locator("#page-search .result .id").allTextContents();
}

test("a crawl finds no dead link or anchor", () => {
  expect(deadLinks(team.path("site"), "/group/project/")).toEqual([]);
});

test("/catalogue.json is the export, without the text of catalogue.yaml", async () => {
  const { files: _, ...records } = await team.json("export");
  expect(JSON.parse(team.read("site/catalogue.json"))).toEqual(records);
});

describeInBrowser("the table", () => {
  test("filters to open S1 on Temporal, survives a reload, and leads to RM-10, its links and its backlinks", async () => {
    const page = await visit(url);
    expect(await rowIds(page)).toHaveLength(186);
    await choose(page, "runtime", "temporal");
    await choose(page, "severity", "S1");
    await choose(page, "status", "open");
    const expected = idsOf((each) => isOn(each, "temporal") && each.severity === "S1" && each.status === "open");
    expect([query(page), await rowIds(page)]).toEqual(["?runtime=temporal&severity=S1&status=open", expected]);
    expect(await page.textContent("findings-table output")).toBe(`${expected.length} of 186 findings`);

    await page.reload();
    expect(await rowIds(page)).toEqual(expected);
    await page.click("tr[data-id=RM-10] .c-title a");
    await page.waitForURL(`${url}RM-10/`);
    await page.click(".links .lines a:text-is('RM-29')");
    await page.waitForURL(`${url}RM-29/`);
    await page.click(".evidence a:text-is('RM-10')");
    await page.waitForURL(`${url}RM-10/`);
  });

  test("it lists every finding, the open ones first and the most severe on top", async () => {
    expect(await rowIds(await visit(url))).toEqual(idsOf(() => true));
  });

  test("the counts on every kind of page link to exactly their rows", async () => {
    const counts = countsIn(team.path("site"), url);
    const pages = ["", "runtimes/", "runtimes/cf-do/", "components/", "components/core/", "files/", "decisions/"];
    expect(counts.map(({ on }) => on.slice(url.length))).toEqual(expect.arrayContaining(pages));
    // Each costs a drawing of the table, so this takes an even spread. lists.test.js follows every one of its own.
    const asked = pages.flatMap((page) => {
      const own = counts.filter(({ on }) => on === url + page);
      return own.filter((_, index) => index % Math.ceil(own.length / 12) === 0);
    });
    expect(await wrongCounts(await visit(url), asked)).toEqual([]);
  });

  test("facets take several values, count live, and come off as chips; back and forward retrace it", async () => {
    const page = await visit(`${url}?area=MA`);
    await choose(page, "severity", "S1");
    await choose(page, "severity", "S3");
    const inArea = (severity) => idsOf((each) => each.area === "MA" && severity.includes(each.severity));
    expect(await page.locator("[data-facet=severity] .count").allTextContents()).toEqual(
      ["S1", "S2", "S3"].map((each) => `${inArea(each).length}`),
    );
    await page.keyboard.press("Escape");
    await page.click(".chip:has-text('S1')");
    expect(await rowIds(page)).toEqual(inArea("S3"));
    await page.goBack();
    expect(await rowIds(page)).toEqual(inArea("S1 S3"));
    await page.goForward();
    expect(query(page)).toBe("?severity=S3&area=MA");
  });

  test("it answers what fails on Temporal and not on DBOS, and on Temporal alone", async () => {
    const page = await visit(url);
    await choose(page, "runtime", "temporal");
    await page.click("button[name=not-runtime][value=dbos]");
    expect(await rowIds(page)).toEqual(idsOf((each) => isOn(each, "temporal") && !isOn(each, "dbos")));
    await page.click("input[name=only]");
    expect(await rowIds(page)).toEqual(idsOf(({ runtimes }) => String(runtimes) === "temporal"));
  });

  test("text filters by all of a record's words, as list does", async () => {
    const page = await visit(url);
    await page.locator("[name=q]").pressSequentially("checkpoint");
    const expected = (await team.json("list", "--text", "checkpoint", "--sort", "open-first")).findings.map(
      ({ id }) => id,
    );
    expect([query(page), await rowIds(page)]).toEqual(["?q=checkpoint", expected]);
    await page.reload();
    expect(await rowIds(page)).toEqual(expected);
  });

  test("it sorts and groups, and its header stays in view", async () => {
    const page = await visit(url);
    await page.click("[data-sort=severity]");
    await page.click("[data-sort=severity]");
    expect((await rowIds(page)).slice(0, 28)).toEqual(idsOf(({ severity }) => severity === "S3").sort());
    await page.selectOption("[name=group]", "severity");
    expect([query(page), await page.locator("tr.group").allTextContents()]).toEqual([
      "?sort=-severity&group=severity",
      ["S1 72", "S2 86", "S3 28"],
    ]);
    await page.evaluate(() => scrollTo(0, 2000));
    expect((await page.locator(".rows thead th").first().boundingBox()).y).toBe(0);
  });

  test("with no rows, it says which condition to drop", async () => {
    const page = await visit(`${url}?status=untested&severity=S1`);
    expect(await page.locator(".empty li").allTextContents()).toEqual([
      "Without “severity: S1” 1",
      "Without “status: untested” 72",
      "Clear all filters",
    ]);
    await page.click(".empty a");
    expect(await rowIds(page)).toEqual(["RM-24"]);
  });

  test("the current rows copy as markdown and download as CSV", async () => {
    const page = await visit(`${url}?status=untested`);
    await page.click("[data-action=markdown]");
    await expect.poll(() => clipboard(page)).toContain(`| [RM-24](${url}RM-24/) | S3 |`);
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("[data-action=csv]")]);
    const lines = readFileSync(await download.path(), "utf8")
      .trim()
      .split("\r\n");
    expect(lines).toEqual([
      "ID,Severity,Finding,Runtimes,Status,Verification",
      expect.stringMatching(/^RM-24,S3,.*,untested,verified$/),
    ]);
  });

  test("rows are cards on a phone, and the first is on the first screen", async () => {
    const page = await visit(url, { viewport: { width: 360, height: 740 } });
    const [id, title] = await Promise.all(
      ["id", "title"].map((name) => page.locator(`td.c-${name}`).first().boundingBox()),
    );
    expect([title.x === id.x, title.y > id.y, title.y < 740]).toEqual([true, true, true]);
  });

  test("without JavaScript, rows and records are still readable", async () => {
    const page = await visit(url, { javaScriptEnabled: false });
    expect([await page.locator("tr[data-id]:visible").count(), await page.isVisible(".filters")]).toEqual([186, false]);
    await page.click("tr[data-id=RM-10] .c-title a");
    expect(await page.textContent(".kind-source")).toContain("runtime-temporal/src/workflow.ts:84-104");
  });

  test("in print, the controls are gone and the rows stay", async () => {
    const page = await visit(url);
    await page.emulateMedia({ media: "print", colorScheme: "dark" });
    expect([
      await page.isVisible(".filters"),
      await page.isVisible(".top nav"),
      await page.isVisible("tr[data-id=RM-10]"),
    ]).toEqual([false, false, true]);
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(255, 255, 255)");
  });
});

describeInBrowser("a runtime's page", () => {
  test("keeps its own findings apart from inherited and shared ones, and leads to the files cited most", async () => {
    const page = await visit(`${url}runtimes/cf-do/`);
    const under = async (label) => {
      await page.click(`.tallies li:has-text("${label}") .bar a`);
      return rowIds(page);
    };
    const open = (test) => idsOf((each) => isOpen(each) && test(each));
    expect(await page.locator("tr.group").allTextContents()).toEqual([
      expect.stringMatching(/^Its own/),
      expect.stringMatching(/^Inherited from JS/),
      expect.stringMatching(/^In shared code/),
    ]);
    expect(await under("Its own")).toEqual(open((each) => isOn(each, "cf-do")));
    expect(await under("Inherited from JS")).toEqual(open((each) => isOn(each, "js") && !isOn(each, "cf-do")));
    expect(await under("In shared code")).toEqual(open(({ runtimes }) => runtimes.length === 0));

    await page.click(".cited-most a");
    await page.waitForURL(`${url}files/runtime-cloudflare/src/do/durable-object-agent-base.ts/`);
    const lines = (await page.locator("td.c-lines").allTextContents()).map((text) => Number.parseInt(text, 10) || 0);
    expect(lines).toEqual(lines.toSorted((a, b) => a - b));
    await page.click("text=All of runtime-cloudflare");
    expect(await page.textContent("h1")).toBe("runtime-cloudflare");
  });
});

describeInBrowser("search and keys", () => {
  test("an exact id comes first, in any case, and Enter opens it", async () => {
    const page = await visit(`${url}decisions/`);
    await page.keyboard.press("/");
    expect((await search(page, "d-m2-35-1")).slice(0, 2)).toEqual(["D-M2-35-1", "D-M2-35-10"]);
    expect((await search(page, "rm-10"))[0]).toBe("RM-10");
    await page.keyboard.press("Enter");
    await page.waitForURL(`${url}RM-10/`);
  });

  test("functions, files and parts of names find their records, which can be narrowed", async () => {
    const page = await visit(`${url}RM-29/`);
    await page.keyboard.press("Control+k");
    expect(await search(page, "getMessages")).toContain("RM-01");
    expect(await search(page, "leeway")).toEqual(["D-M2-35-1"]);
    const citing = idsOf((each) => JSON.stringify(each).includes("run-loop.ts"));
    expect(citing).toEqual(expect.arrayContaining(await search(page, "run-loop.ts")));
    expect(await page.textContent("#page-search output")).toBe(`${citing.length} results`);

    await page.selectOption("#page-search [name=status]", "fixed");
    await expect
      .poll(async () => (await page.locator("#page-search .result .id").allTextContents()).sort())
      .toEqual(idsOf(({ id, status }) => citing.includes(id) && status === "fixed").sort());
    expect(await page.locator("#page-search .result:has-text('RM-29') .badges").first().textContent()).toMatch(
      /S[12] fixed/,
    );
  });

  test("j, k and Enter walk the table, and ? lists the keys", async () => {
    const page = await visit(url);
    await page.keyboard.press("?");
    expect(await page.textContent("dialog[open]")).toContain("Next and previous row");
    for (const key of ["Escape", "j", "j", "j", "k", "Enter"]) await page.keyboard.press(key);
    await page.waitForURL(`${url}CP-02/`);
  });

  test("a page loads at most 25 kB of gzipped JavaScript before search opens", async () => {
    const page = await visit(url);
    const scripts = await page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .filter((name) => name.endsWith(".js")),
    );
    const bytes = scripts.reduce((sum, name) => sum + gzipSync(team.read(`site/${name.slice(url.length)}`)).length, 0);
    expect(bytes).toBeGreaterThan(0);
    expect(bytes).toBeLessThanOrEqual(25_000);
  });
});

describeInBrowser("every kind of page, light and dark, wide and at 360 px", () => {
  test.each([
    "?area=MA&group=severity",
    "?status=untested&severity=S1",
    "RM-29/",
    "CP-24/",
    "D-M2-35-26/",
    "decisions/",
    "runtimes/",
    "runtimes/cf-workflows/",
    "components/",
    "files/",
    "components/store-redis/",
    "files/store-redis/src/redis-state.ts/",
    "legend/",
    "404.html",
  ])("/%s has no axe violation and doesn't scroll sideways", async (path) => {
    expect(await flawsOf(await visit(url + path))).toEqual([]);
  });

  test("the conformance matrix shows its last runtime at 1280 px", async () => {
    const matrix = (await visit(`${url}conformance/`)).locator(".matrix.scrolls");
    expect(await matrix.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  });

  test.each([
    ["a facet's menu", (page) => choose(page, "runtime", "temporal")],
    ["search", async (page) => [await page.keyboard.press("/"), await search(page, "leeway")]],
    ["the list of keys", (page) => page.keyboard.press("?")],
  ])("nor does %s", async (_, open) => {
    const page = await visit(`${url}?area=MA`);
    await open(page);
    expect(await flawsOf(page)).toEqual([]);
  });
});
