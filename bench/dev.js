// How long an edit takes to show in Chromium under `findings dev`.
import { launchChromium } from "../test/support/chromium.js";
import { retitle } from "./generate.js";
import { inTurns, timed } from "./measure.js";
import { withServer } from "./serve.js";

/** Long enough for a server and a page to fall idle. */
const PAUSE_MS = 1000;

export default async function ({ quick, runs, report }) {
  const browser = await launchChromium();
  try {
    for (const total of quick ? [1860] : [186, 1860, 10_000]) {
      await withServer(total, "dev", async ({ url, dir }) => {
        const page = await browser.newPage();
        await page.goto(`${url}QU-01/`, { waitUntil: "networkidle" });
        const { ours } = await inTurns(2 * runs + 1, { ours: (turn) => edit(page, dir, `Edit ${turn}`) });
        const what = `An edit in \`dev\` at ${total.toLocaleString("en")}, from saving to seeing`;
        report({ what, ours, target: total === 1860 ? 0.3 : undefined });
        await page.close();
      });
    }
  } finally {
    await browser.close();
  }
}

async function edit(page, dir, title) {
  await page.waitForTimeout(PAUSE_MS);
  return timed(() => {
    retitle(dir, title);
    return page.waitForFunction((text) => document.querySelector("h1")?.textContent.endsWith(text), title);
  });
}
