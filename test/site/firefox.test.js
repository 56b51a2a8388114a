import { mkdirSync, readdirSync } from "node:fs";
import { launch } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { available, findProgram } from "../support/programs.js";
import { finding, project } from "../support/project.js";
import { publish } from "../support/server.js";

const FIREFOX = findProgram("firefox-esr", "firefox");

// Playwright drives only its own build of Firefox.
describe.skipIf(!available("Firefox", FIREFOX))("in Firefox", () => {
  const team = project({
    "findings/QU-1.md": finding("QU-1", { severity: "S1", body: "```mermaid\ngraph LR; A-->B\n```" }),
    "findings/QU-2.md": finding("QU-2", { title: "A lease outlives its holder" }),
  });
  const errors = [];
  let [url, browser, page] = [];
  const texts = (selector) => page.$$eval(selector, (all) => all.map(({ textContent }) => textContent));

  beforeAll(async () => {
    url = await publish(team);
    mkdirSync(team.path("downloads"));
    const extraPrefsFirefox = { "browser.download.folderList": 2, "browser.download.dir": team.path("downloads") };
    browser = await launch({ browser: "firefox", executablePath: FIREFOX, extraPrefsFirefox, timeout: 120_000 });
    page = await browser.newPage();
    page.on("pageerror", ({ message }) => errors.push(message));
    await page.setViewport({ width: 1280, height: 800 });
  });
  afterAll(async () => {
    await browser?.close();
    expect(errors).toEqual([]);
  });

  test("a filter narrows the table, and outlives a reload", async () => {
    await page.goto(url);
    await page.locator("[data-facet=severity] summary").click();
    await page.locator("input[name=severity][value=S2]").click();
    await page.reload();
    await expect.poll(() => texts("td.c-id")).toEqual(["QU-2"]);
  });

  test("search finds a record by a word", async () => {
    await page.goto(url);
    await page.keyboard.type("/leases");
    await expect.poll(() => texts("#page-search .result .id")).toEqual(["QU-2"]);
  });

  test("a diagram is drawn with its styles", async () => {
    await page.goto(`${url}QU-1/`);
    const image = await page.waitForSelector("mermaid-diagram img");
    const darkShare = await image.evaluate(async (picture) => {
      const canvas = new OffscreenCanvas(100, 40).getContext("2d");
      canvas.drawImage(picture, 0, 0, 100, 40);
      const pixels = new Uint32Array(canvas.getImageData(0, 0, 100, 40).data.buffer).filter(Boolean);
      return pixels.filter((pixel) => pixel === 0xff000000).length / pixels.length;
    });
    // A box with no style is black.
    expect(darkShare).toBeLessThan(0.1);
  });

  test("a meeting's download applies", async () => {
    await page.goto(`${url}triage/`);
    await page.keyboard.type("j3");
    await page.locator("#page-outcome .primary[data-finish=download]").click();
    await expect.poll(() => readdirSync(team.path("downloads")).join()).toMatch(/^triage-[\d-]+\.json$/);
    const apply = () => team.run("apply", `downloads/${readdirSync(team.path("downloads"))}`);
    await expect.poll(async () => (await apply()).status).toBe(0);
    expect(team.read("findings/QU-1.md")).toContain("severity: S3");
  });
});
