import { readFileSync } from "node:fs";
import { visit } from "./browser.js";

export const textsOf = async (locator) =>
  (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

/** Opens a triage page at a given time, with the means to run a meeting on it. */
export async function meetingAt(url, time, options) {
  const page = await visit(url, options);
  await page.clock.setFixedTime(time);
  return {
    page,
    type: (text) => page.keyboard.type(text),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async download() {
      const button = page.getByRole("button", { name: "Download the outcome" });
      const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
      const path = await file.path();
      return { name: file.suggestedFilename(), path, outcome: JSON.parse(readFileSync(path, "utf8")) };
    },
  };
}
