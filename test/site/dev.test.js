import { expect, test } from "vitest";
import { describeInBrowser, visit } from "../support/browser.js";
import { routines } from "../support/code.js";
import { finding, project } from "../support/project.js";
import { serve } from "../support/server.js";

const PATIENT = { timeout: 60_000 };

test("dev keeps timelines and cited lines true through edits and commits", async () => {
  const team = project();
  const record = (fields) => ({ "findings/QU-1.md": finding("QU-1", { evidence: "a.ts:2", ...fields }) });
  team.commit("Start", {
    "a.ts": routines("retry"),
    ...record(),
    "findings/QU-2.md": finding("QU-2", { evidence: "a.ts:3" }),
  });
  const { url } = await serve(team, "dev");
  const text = (id) => async () => (await (await fetch(`${url}${id}/`)).text()).replace(/<[^>]*>/g, "");

  team.write(record({ severity: "S1" }));
  await expect.poll(text("QU-1"), PATIENT).toContain("severity: S2 → S1");
  team.write(record({ severity: "S3" }));
  await expect.poll(text("QU-1"), PATIENT).toContain("severity: S2 → S3");
  expect(await text("QU-2")()).not.toContain("Now at");

  team.commit("Shift", { "a.ts": routines("start", "retry") });
  team.write(record({ severity: "S1" }));
  await expect.poll(text("QU-1"), PATIENT).toContain("severity: S3 → S1");
  expect(await text("QU-2")()).toContain("Now at a.ts:9");
});

describeInBrowser("dev", () => {
  test("shows an edit, a new file and a diagnostic without a restart, on loopback", async () => {
    const team = project({ "findings/QU-1.md": finding("QU-1") });
    const { url, output } = await serve(team, "dev", "--base", "g/p");
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/g\/p\/$/);
    const page = await visit(`${url}qu-1`);
    page.setDefaultTimeout(PATIENT.timeout);

    team.write({ "findings/QU-1.md": finding("QU-1", { title: "Edited" }) });
    await page.waitForSelector("h1:has-text('Edited')");

    team.write({ "findings/new/QU-2.md": finding("QU-2", { body: "A zebra, as in QU-1." }) });
    await page.click(".links .lines a:text-is('QU-2')");
    await page.waitForURL(`${url}QU-2/`);
    await page.keyboard.press("/");
    await page.keyboard.type("zebra");
    await page.waitForSelector("#page-search .result:has-text('QU-2')");

    expect(await (await fetch(`${url}QU-2/badge.svg`)).text()).toContain("<title>QU-2: S2 open</title>");

    team.write({ "findings/QU-1.md": finding("QU-1", { severity: "S4" }) });
    await page.waitForSelector(".diagnostics li:has-text('findings/QU-1.md:4:11')");
    await expect.poll(output, PATIENT).toContain('"S4" is not a severity');
  });
});
