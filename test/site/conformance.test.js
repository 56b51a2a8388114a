import { beforeAll, expect, test } from "vitest";
import { describeInBrowser, flawsOf, visit } from "../support/browser.js";
import { junit } from "../support/junit.js";
import { finding, project } from "../support/project.js";
import { publish } from "../support/server.js";

const RECORDS = {
  "QU-1.md": finding("QU-1", {
    status: "fixed",
    runtimes: ["js", "temporal"],
    witnessedBy: ["order|js-memory"],
    provenBy: ["retry|js-memory", "retry|temporal-redis"],
  }),
  "QU-2.md": finding("QU-2", { title: "Order is lost", witnessedBy: ["order|*#kept", "order|*#stable"] }),
  "QU-3.md": finding("QU-3", { witnessedBy: ["order|js-memory#unique", "keeps <b>text</b>"] }),
};

describeInBrowser("a site built with --junit", () => {
  const work = project({
    ...Object.fromEntries(Object.entries(RECORDS).map(([path, text]) => [`findings/${path}`, text])),
    "junit.xml": junit({
      "retry > js-memory": "passed",
      "retry > temporal-redis": "failed",
      "order > js-memory > kept": "passed",
      "order > js-memory > stable": "passed",
      "order > js-memory > unique": "failed",
      "keeps <b>text</b>": "skipped",
      "<img src=x>": "failed",
    }),
  });
  let url;
  beforeAll(async () => {
    url = await publish(work, "--junit", "junit.xml");
  });
  const texts = async (locator) => (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

  test("results lie over the matrix, in words, with JavaScript off", async () => {
    const page = await visit(`${url}conformance/`, { javaScriptEnabled: false });
    expect(await texts(page.locator(".matrix tbody :is(th, td)"))).toEqual([
      "order",
      "failed QU-1 witnessed QU-2 maybe-fixed #kept #stable QU-3 reproduced #unique",
      "absent QU-2 not-run #kept #stable",
      "js-memory: expected 3, got 0",
      "retry",
      "passed QU-1 proven",
      "failed QU-1 regressed",
      "temporal-redis: expected 3, got 0",
      "keeps <b>text</b>",
      "skipped QU-3 not-run",
    ]);
    expect(await page.locator("#unaccounted code").textContent()).toBe("suite.test.ts > <img src=x>");
  });

  test("a record shows how its tests fared, and leads to their row of an accessible matrix", async () => {
    const page = await visit(`${url}QU-1/`);
    expect(await texts(page.locator("h2 [data-verdict]"))).toEqual(["regressed"]);
    expect((await texts(page.locator(".tests li"))).at(-1)).toBe("retry|temporal-redis failed expected 3, got 0");
    expect(await flawsOf(page)).toEqual([]);
    await page.getByRole("link", { name: "retry|temporal-redis" }).click();
    expect(await page.locator("tr:target th").textContent()).toBe("retry");
    expect(await flawsOf(page)).toEqual([]);
  });

  test("regressed and maybe-fixed findings head the triage page, with their reasons", async () => {
    const page = await visit(`${url}triage/`);
    expect(await texts(page.getByRole("navigation", { name: "Queues" }).getByRole("link"))).toEqual(
      expect.arrayContaining(["Regressed 1", "Maybe fixed 1"]),
    );
    const [regressed, maybeFixed] = await texts(page.locator(".queue > li"));
    expect(regressed).toMatch(/QU-1 .* retry\|temporal-redis failed with expected 3, got 0/);
    expect(maybeFixed).toMatch(/QU-2 .* order\|\*#kept passed; order\|\*#stable passed/);
    expect(await flawsOf(page)).toEqual([]);
  });

  test("a report that is cut short stops the build, and the last site stays", async () => {
    const before = work.read("site/conformance/index.html");
    const { status, stderr } = await work.write({ "cut.xml": "<testsuite>" }).run("build", "--junit", "cut.xml");
    expect([status, stderr]).toEqual([2, expect.stringContaining("cut.xml:1:11: This is not well-formed XML")]);
    expect(work.read("site/conformance/index.html")).toBe(before);
  });
});
