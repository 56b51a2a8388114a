import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { sourceLinks } from "../../src/site/data/source-links.ts";
import { describeInBrowser, flawsOf, visit } from "../support/browser.js";
import { finding, project } from "../support/project.js";
import { publish, serve } from "../support/server.js";

const TITLE = 'yes: a "lease" & #1 is lost <b>after</b> a restart';
const CONFIG = `areas: {QU: Queue, ST: Storage}
runtimes: {js: , temporal: }
editUrl: https://gitlab.example.test/team/code/-/edit/main/findings`;

function team() {
  const work = project();
  work.commit("Start", {
    "src/lease.ts": "a\nb\nc\n",
    "findings/catalogue.yaml": CONFIG,
    "findings/queue/QU-07.md": finding("QU-07", { title: "A restart loses the lease" }),
    "findings/queue/QU-08.md": finding("QU-08"),
  });
  work.commit("Delete one", { "findings/queue/QU-08.md": null });
  return work;
}

async function fillIn(url, body = "It goes **wrong**.") {
  const page = await visit(url);
  await page.getByRole("link", { name: "New finding" }).click();
  await page.fill("[name=title]", TITLE);
  await page.fill("[name=body]", body);
  await page.fill("[name=evidence]", "src/lease.ts:2 forgets it\n\nlive: Seen twice.");
  await page.selectOption("[name=area]", "QU");
  for (const value of ["S1", "temporal"]) await page.check(`[value=${value}]`);
  return page;
}

const FILED = {
  title: TITLE,
  severity: "S1",
  status: "open",
  runtimes: ["temporal"],
  evidence: [{ text: "src/lease.ts:2 forgets it" }, { kind: "live", text: "Seen twice." }],
};

test.each([
  ["https://github.com/o/r/edit/main/findings", "https://github.com/o/r/new/main", "filename"],
  [
    "https://git.example.test/g/p/-/edit/release/2/findings/",
    "https://git.example.test/g/p/-/new/release/2",
    "file_name",
  ],
])("with %s, a new file is made at %s", (editUrl, url, pathParameter) => {
  const { newFile } = sourceLinks({ config: { editUrl }, dir: team().path("findings") }, "findings/");
  expect(newFile).toMatchObject({ url, pathParameter, folder: "findings/" });
});

describeInBrowser("on a published site, the form for a new finding", () => {
  const work = team();
  let url;
  beforeAll(async () => {
    url = await publish(work);
  });

  test("shows a likely duplicate, keeps a draft over a reload, and has no axe violation", async () => {
    const page = await fillIn(url);
    await page.reload();
    await expect.poll(() => page.locator("[data-duplicates] .id").allTextContents()).toEqual(["QU-07"]);
    expect([await page.inputValue("[name=title]"), await page.isChecked("[value=S1]")]).toEqual([TITLE, true]);
    expect(await flawsOf(page)).toEqual([]);
  });

  test("opens the host's editor with a valid record, under an id that it gives only once", async () => {
    const page = await fillIn(url);
    const send = async () => {
      await page.evaluate(() => {
        window.opened = new Promise((resolve) => Object.assign(window, { open: resolve }));
      });
      await page.getByRole("button", { name: "Continue on GitLab" }).click();
      return new URL(await page.evaluate(() => window.opened));
    };
    const { pathname, searchParams } = await send();
    expect([pathname, searchParams.get("file_name")]).toEqual(["/team/code/-/new/main", "findings/queue/QU-09.md"]);
    const merged = team();
    merged.write({ [searchParams.get("file_name")]: searchParams.get("content") });
    expect((await merged.run("check", "--strict")).status).toBe(0);
    expect(load(merged.path("findings")).index.get("qu-09")).toMatchObject(FILED);

    expect((await send()).searchParams.get("file_name")).toContain("QU-09");
    await page.getByRole("button", { name: "Start another" }).click();
    await page.fill("[name=title]", "Another");
    await page.selectOption("[name=area]", "QU");
    expect((await send()).searchParams.get("file_name")).toContain("QU-10");
  });

  test("gives a download when the record is too long for an address", async () => {
    const page = await fillIn(url, "é".repeat(1500));
    const [file] = await Promise.all([page.waitForEvent("download"), page.click("[value=host]")]);
    expect([file.suggestedFilename(), readFileSync(await file.path(), "utf8")]).toEqual([
      "QU-09.md",
      expect.stringContaining("é".repeat(1500)),
    ]);
    expect(await page.textContent("[data-result]")).toMatch(/too long.*queue\/QU-09\.md/);
  });
});

describeInBrowser("under dev, the form for a new finding", () => {
  test("saves one pinned record, and a request without the page's token saves none", async () => {
    const work = team();
    const { url } = await serve(work, "dev");
    const body = JSON.stringify({ area: "QU", title: "Not from the page", fields: {}, body: "" });
    const headers = { origin: new URL(url).origin };
    expect((await fetch(`${url}new/save.json`, { method: "POST", headers, body })).status).toBe(403);

    const page = await fillIn(url);
    await page.dblclick("[value=save]");
    await page.waitForSelector("[data-result] a:text-is('QU-09')");
    const [, ...filed] = load(work.path("findings")).findings;
    expect(filed).toMatchObject([{ ...FILED, id: "QU-09", commit: expect.any(String) }]);
  });
});
