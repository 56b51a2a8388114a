import axe from "axe-core";
import { afterAll, describe, expect, onTestFinished } from "vitest";
import { CHROMIUM, launchChromium } from "./chromium.js";

export const describeInBrowser = describe.skipIf(!CHROMIUM);

let browser;
afterAll(async () => (await browser)?.close());

/**
 * Opens an address in a new browser context, with Playwright's `options`. The test fails if the page logs an error,
 * breaks its Content-Security-Policy or asks another host for anything.
 */
export async function visit(url, { expectedErrors = [], ...options } = {}) {
  browser ??= launchChromium();
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await (await browser).newContext({ viewport: { width: 1280, height: 800 }, permissions, ...options });
  const page = await context.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await context.route(
    (address) => address.origin !== new URL(url).origin,
    (route) => {
      problems.push(`asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  onTestFinished(async () => {
    await context.close();
    expect(problems.filter((problem) => !expectedErrors.some((pattern) => pattern.test(problem)))).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** The ids in the table, once it has what it needs. */
export async function rowIds(page) {
  await page.locator("findings-table[aria-busy]").waitFor({ state: "detached" });
  return page.locator("tr[data-id]").evaluateAll((rows) => rows.map((row) => row.dataset.id));
}

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** What axe finds, and any sideways scroll, in light and dark, on a desktop and on a 360 px phone. */
export async function flawsOf(page) {
  await page.evaluate(axe.source);
  const flaws = [];
  // A colour scheme changes nothing but colours, so at each width only these rules run twice.
  const colours = { runOnly: ["color-contrast", "link-in-text-block"] };
  for (const [colorScheme, width, rules] of [
    ["light", 1280],
    ["dark", 1280, colours],
    ["dark", 360, colours],
    ["light", 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate(
      (only) => window.axe.run({ resultTypes: ["violations"], ...only }),
      rules,
    );
    flaws.push(...violations.map(({ id, nodes }) => `${colorScheme} ${width}px: ${id} at ${nodes[0].html}`));
    const overflow = await page.evaluate(
      () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
    );
    if (overflow > 0) flaws.push(`${colorScheme} ${width}px: scrolls sideways by ${overflow}px`);
  }
  return flaws;
}
