import { statSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { describeInBrowser, flawsOf, rowIds, visit } from "../support/browser.js";
import { finding, project } from "../support/project.js";
import { publish } from "../support/server.js";

// Every finding cites one file and names QU-1, and all but 500 are S1. One is on two of nine runtimes.
const ids = Array.from({ length: 620 }, (_, index) => `QU-${index + 1}`);
const runtimes = Array.from({ length: 9 }, (_, index) => `r${index + 1}: {}`);
const team = project({
  "findings/catalogue.yaml": `runtimes: {${runtimes.join(", ")}}`,
  ...Object.fromEntries(
    ids.map((id, index) => [
      `findings/${id}.md`,
      finding(id, {
        severity: index < 120 ? "S1" : "S2",
        body: "Like QU-1.",
        runtimes: id === "QU-3" ? ["r2", "r9"] : [],
      }),
    ]),
  ),
});

let url;
beforeAll(async () => {
  url = await publish(team);
});

test("a record's page stays small, however many cite its file or name it", () => {
  expect(statSync(team.path("site/QU-2/index.html")).size).toBeLessThan(8_000);
  expect(statSync(team.path("site/QU-1/index.html")).size).toBeLessThan(30_000);
  expect(team.read("site/QU-1/index.html")).toContain("And 569 more");
});

describeInBrowser("a table of more than 500 findings", () => {
  test("reaches every one without JavaScript", async () => {
    const page = await visit(url, { javaScriptEnabled: false });
    const seen = [];
    for (const href of await page.locator(".pager a").evaluateAll((links) => links.map((link) => link.href))) {
      await page.goto(href);
      seen.push(...(await rowIds(page)));
    }
    expect(seen).toEqual(ids);
  });

  test("filters them all, shows 500 unpaged, and keeps its page in the address", async () => {
    const page = await visit(url);
    await page.click("[data-facet=severity] summary");
    await page.click("input[name=severity][value=S2]");
    expect([await rowIds(page), await page.isVisible(".pager")]).toEqual([ids.slice(120), false]);
    await page.waitForSelector("tr[data-id=QU-620]");
    await page.waitForSelector("input[name=severity][value=S2][checked]");

    await page.goto(`${url}?sort=-id`);
    await rowIds(page);
    await page.press(".pager a:text-is('7')", "Enter");
    expect(await page.getAttribute("tr:focus-within", "data-id")).toBe("QU-20");
    await page.reload();
    expect(await rowIds(page)).toEqual(ids.slice(0, 20).reverse());
  });

  test("names the runtimes when there are more than eight, and compares any two of them", async () => {
    const page = await visit(`${url}runtimes/`);
    await page.selectOption("[name=compare] >> nth=1", "r9");
    await page.click("button:text-is('Compare')");
    await page.waitForSelector(".chip");
    expect(await page.locator("tr.group, td.c-runtime, td.mark").allTextContents()).toEqual(["Only on r9 1", "r2, r9"]);

    await page.selectOption("[name=group]", "severity");
    await page.reload();
    await page.selectOption("[name=group]", "side");
    await page.reload();
    await rowIds(page);
    expect(await page.locator("tr.group").allTextContents()).toEqual(["Only on r9 1"]);
  });

  test("has no axe violation on a later page", async () => {
    expect(await flawsOf(await visit(`${url}page/7/`))).toEqual([]);
  });
});
