// One server serves all of these tests, and each edits records of its own.
import { beforeAll, expect, test } from "vitest";
import { describeInBrowser, visit } from "../support/browser.js";
import { routines } from "../support/code.js";
import { finding, project } from "../support/project.js";
import { serve } from "../support/server.js";

const PATIENT = { timeout: 60_000 };
const DIR = "docs/findings";
const record = (id, fields) => ({ [`${DIR}/${id}.md`]: finding(id, fields) });

const team = project();
let url;
let output;
beforeAll(async () => {
  team.commit("Before the catalogue", { "a.ts": routines("retry") });
  team.git("branch", "before");
  team.commit("Start", {
    ...record("ST-1", { evidence: "a.ts:2" }),
    ...record("ST-2", { evidence: "a.ts:3" }),
    ...record("QU-1"),
  });
  ({ url, output } = await serve(team, "dev", "--dir", DIR, "--base", "g/p"));
});

const text = (id) => async () => (await (await fetch(`${url}${id}/`)).text()).replace(/<[^>]*>/g, "");

test("dev keeps timelines and cited lines true through edits and commits", async () => {
  const rate = (severity) => team.write(record("ST-1", { evidence: "a.ts:2", severity }));
  rate("S1");
  await expect.poll(text("ST-1"), PATIENT).toContain("severity: S2 → S1");
  rate("S3");
  await expect.poll(text("ST-1"), PATIENT).toContain("severity: S2 → S3");
  expect(await text("ST-2")()).not.toContain("Now at");

  team.commit("Shift", { "a.ts": routines("start", "retry") });
  await expect.poll(text("ST-2"), PATIENT).toContain("Now at a.ts:9");
  expect(await text("ST-1")()).not.toContain("not committed");
  rate("S1");
  await expect.poll(text("ST-1"), PATIENT).toContain("severity: S3 → S1");
});

test("dev notices a tag, and a commit on a new branch after the refs were packed", async () => {
  team.write(record("ST-3", { milestone: "2.4" }));
  await expect.poll(text("ST-3"), PATIENT).toContain("not committed");
  team.git("pack-refs", "--all");
  team.git("switch", "--quiet", "--create", "topic/a");
  team.commit("File it");
  await expect.poll(text("ST-3"), PATIENT).not.toContain("not committed");
  team.git("tag", "v2.4");
  await expect.poll(text("triage/overdue"), PATIENT).toContain("2.4 was released");
  team.git("switch", "--quiet", "main");
});

test("a record that can't be read keeps its address, and says why", async () => {
  team.write({ [`${DIR}/ST-4.md`]: "---\nid: [\n---\n" });
  await expect.poll(text("ST-4"), PATIENT).toMatch(/findings\/ST-4\.md:\d.*ST-4 can.*t be read/s);
  team.write(record("ST-4", { title: "Mended" }));
  await expect.poll(text("ST-4"), PATIENT).toContain("Mended");
});

test.each([
  ["at once", async () => {}],
  ["later", () => expect.poll(output, PATIENT).toContain("There is no catalogue at")],
])("dev follows edits after a branch switch has removed the folder, and brought it back %s", async (when, pause) => {
  team.commit("Save");
  team.git("switch", "--quiet", "before");
  await pause();
  team.git("switch", "--quiet", "main");
  // The second edit can't be seen by the reload that the switch itself caused.
  for (const title of [`Back ${when}`, `Still followed ${when}`]) {
    team.write(record("ST-2", { title }));
    await expect.poll(text("ST-2"), PATIENT).toContain(title);
  }
});

describeInBrowser("dev", () => {
  test("shows a new stylesheet, and an edit to a file that it imports", async () => {
    const page = await visit(`${url}legend/`);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor).catch(() => "");
    team.write({
      "brand.css": ":root { --page: rgb(255, 250, 240) }",
      [`${DIR}/team.css`]: '@import "../../brand.css";',
      [`${DIR}/catalogue.yaml`]: "customCss: team.css",
    });
    await expect.poll(background, PATIENT).toBe("rgb(255, 250, 240)");
    team.write({ "brand.css": ":root { --page: rgb(240, 250, 255) }" });
    await expect.poll(background, PATIENT).toBe("rgb(240, 250, 255)");
  });

  test("shows an edit that was made while the page was loading", async () => {
    const page = await visit(`${url}legend/`);
    const editFirst = async (route) => {
      team.write(record("QU-1", { title: "Made meanwhile" }));
      await expect.poll(text("QU-1"), PATIENT).toContain("Made meanwhile");
      await route.continue();
    };
    await page.route("**/@vite/client", editFirst, { times: 1 });
    await page.goto(`${url}QU-1/`, { waitUntil: "commit" });
    await expect.poll(() => page.textContent("h1").catch(() => ""), PATIENT).toContain("Made meanwhile");
  });

  test("shows an edit, a new file and a diagnostic without a restart, on loopback", async () => {
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/g\/p\/$/);
    const page = await visit(`${url}qu-1`);
    page.setDefaultTimeout(PATIENT.timeout);
    await page.waitForURL(`${url}QU-1/`);

    team.write(record("QU-1", { title: "Edited" }));
    await page.waitForSelector("h1:has-text('Edited')");

    team.write({ [`${DIR}/new/QU-2.md`]: finding("QU-2", { body: "A zebra, as in QU-1." }) });
    await page.click(".links .lines a:text-is('QU-2')");
    await page.waitForURL(`${url}QU-2/`);
    await page.keyboard.press("/");
    await page.keyboard.type("zebra");
    await page.waitForSelector("#page-search .result:has-text('QU-2')");

    expect(await (await fetch(`${url}QU-2/badge.svg`)).text()).toContain("<title>QU-2: S2 open</title>");

    team.write(record("QU-1", { severity: "S4" }));
    await page.waitForSelector(".diagnostics li:has-text('findings/QU-1.md:4:11')");
    await expect.poll(output, PATIENT).toContain('"S4" is not a severity');
  });
});
