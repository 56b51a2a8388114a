import { existsSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { clipboard, describeInBrowser, flawsOf, rowIds, visit } from "../support/browser.js";
import { deadLinks } from "../support/crawl.js";
import { decision, finding, project } from "../support/project.js";
import { publish } from "../support/server.js";

const HOSTILE = `</script><img src=x onerror="alert(1)"> ' " & <b>`;
const CODE = "https://gitlab.example.test/sdk/core/-";
const PUBLISHED = "https://pages.example.test/group/project/QU-1/";
const BODY = `Raw <script>alert(1)</script> stays, with --flags and "quotes". A CAS fails in QU-10 and TRACK-7, not QU-100x; see !269.

[run](javascript:alert(1)) [also](JaVaScript&#58;alert(1)) [cause](../decisions/D-1.md#why) [log](run%20log.html) [up](#steps)

![trace](trace.svg) ![remote](https://elsewhere.example.test/a.png)

#### Steps

- [x] reproduce

| left | right |
|:--|--:|
| a | 1 |`;
const columns = (cell) => `|${Array.from({ length: 12 }, (_, index) => cell(index)).join("|")}|`;
const RICH_BODY = `A Promise<T> is left.[^1] Press <kbd>Esc</kbd>.<!-- a hint -->

> [!WARNING]
> It never ends.

<details><summary>The log</summary>

timeout: none

</details>

${columns((index) => `a_wide_heading_${index}`)}
${columns(() => "-")}
${columns((index) => `cell_${index}`)}

[^1]: Seen twice.`;

const team = project({
  "findings/catalogue.yaml": `title: ${JSON.stringify(HOSTILE)}
editUrl: https://gitlab.example.test/team/notes/-/edit/main/findings
runtimes: {node: {paths: node/}, edge: }
repositories: {core: {url: "https://gitlab.example.test/sdk/core", root: packages}}
links: [{pattern: "TRACK-(\\\\d+)", url: "https://tracker.example.test/$1"}]
glossary: {CAS: Compare and set.}`,
  "findings/README.md": "Start at [the first](QU/QU-1.md).",
  "findings/private.txt": "linked from nowhere",
  "findings/QU/trace.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>',
  "findings/QU/run log.html": "<script>alert(1)</script>",
  "findings/QU/QU-1.md": finding("QU-1", {
    title: "Retry drops `job.deadline` [always]",
    runtimes: ["node", "edge"],
    byRuntime: { edge: { status: "fixed", fixedIn: "!279" } },
    commit: "f5c8a14bdf",
    aliases: "OLD-9",
    tags: ["C", "C++"],
    evidence: [
      { kind: "contrast", text: "edge/queue.ts:40 keeps it", commit: "9c1aed51be" },
      "`node/[id]/retry.ts:84-104` (builds __job__), :131",
      "pkg@6.0.91 dist/index.mjs:12",
      { kind: "inferred", text: "a second worker would race", id: "race" },
    ],
    body: BODY,
  }),
  "findings/QU/QU-2.md": finding("QU-2", {
    status: "withdrawn",
    duplicateOf: "QU-1",
    resolution: "The same loop.",
    evidence: "node/a.ts:1",
    tags: "C#",
  }),
  "findings/QU/QU-10.md": finding("QU-10", {
    title: HOSTILE,
    owner: HOSTILE,
    tags: [HOSTILE],
    extra: { [HOSTILE]: HOSTILE },
    evidence: [HOSTILE],
    body: `Hostile ${HOSTILE}`,
  }),
  "findings/QU/QU-100.md": finding("QU-100", { body: RICH_BODY }),
  "findings/decisions/D-1.md": decision("D-1", { status: "superseded", body: "## Why\n\nIt was simple." }),
  "findings/decisions/D-2.md": decision("D-2", { supersedes: "D-1" }),
  "findings/decisions/D-3.md": decision("D-3", { supersedes: "D-2" }),
  "findings/decisions/D-4.md": decision("D-4", { status: "rejected", supersedes: "D-3" }),
});

let url;
beforeAll(async () => {
  url = await publish(team, "--site", "https://pages.example.test");
});

const links = (page, selector) =>
  page
    .locator(`${selector} a:not(.anchor)`)
    .evaluateAll((all) => all.map((a) => [a.textContent, a.getAttribute("href")]));

test("relative links and images resolve under the base, and only linked files are published", () => {
  expect(deadLinks(team.path("site"), "/group/project/")).toEqual([]);
  expect(Object.keys(team.snapshot("site/attachments"))).toEqual([
    "site/attachments/QU/run~20~log.html.txt",
    "site/attachments/QU/trace.svg",
  ]);
  expect(existsSync(team.path("site/private.txt"))).toBe(false);
});

describeInBrowser("a record's badge", () => {
  test.each([
    ["QU-1", "QU-1: S2 open, fixed on 1 of 2"],
    ["OLD-9", "QU-1: S2 open, fixed on 1 of 2"],
    ["qu-2", "QU-2: S2 withdrawn"],
    ["QU-2", "QU-2: S2 withdrawn"],
    ["D-1", "D-1: superseded"],
    ["D-2", "D-2: superseded"],
  ])("at %s is an image that says %s", async (name, words) => {
    const page = await visit(`${url}${name}/badge.svg`, { expectedErrors: [/404/] });
    expect((await page.locator("text").allTextContents()).join(": ")).toBe(words);
    const overflow = await page.evaluate(
      () => document.rootElement.getBBox().width - document.rootElement.width.baseVal.value,
    );
    expect(overflow).toBe(0);
  });
});

describeInBrowser("a record's page", () => {
  test("links whole ids, outside ids and merge requests, and keeps the rest as typed", async () => {
    const page = await visit(`${url}QU-1/`);
    expect(await page.textContent(".prose p")).toBe(BODY.split("\n")[0]);
    expect(await links(page, ".prose")).toEqual([
      ["QU-10", "/group/project/QU-10/"],
      ["TRACK-7", "https://tracker.example.test/7"],
      ["!269", `${CODE}/merge_requests/269`],
      ["cause", "/group/project/D-1/#why"],
      ["log", "/group/project/attachments/QU/run~20~log.html.txt"],
      ["up", "#steps"],
      ["remote", "https://elsewhere.example.test/a.png"],
    ]);
    await expect.poll(() => page.locator(".prose img").evaluate((image) => image.naturalWidth)).toBe(8);
  });

  test("groups evidence by kind, and links each citation to its pinned commit", async () => {
    const page = await visit(`${url}QU-1/#race`);
    expect(await page.locator(".evidence h3").evaluateAll((all) => all.map((h) => h.firstChild.data.trim()))).toEqual([
      "Defect sites",
      "Inferred",
      "Contrast",
    ]);
    expect(await links(page, ".evidence")).toEqual([
      ["node/[id]/retry.ts:84-104", `${CODE}/blob/f5c8a14bdf/packages/node/%5Bid%5D/retry.ts#L84-104`],
      [":131", `${CODE}/blob/f5c8a14bdf/packages/node/%5Bid%5D/retry.ts#L131`],
      ["edge/queue.ts:40", `${CODE}/blob/9c1aed51be/packages/edge/queue.ts#L40`],
    ]);
    expect(await page.textContent(".kind-source")).toContain("(builds __job__)");
    expect(await page.textContent(":target")).toContain("a second worker would race");
  });

  test.each([1280, 360])("has its answers on the first screen at %i px, above the body", async (width) => {
    const page = await visit(`${url}QU-1/`, { viewport: { width, height: 800 }, javaScriptEnabled: false });
    expect(await page.locator(".answers dt").allTextContents()).toEqual(["How bad", "Where", "Runtimes", "Proof"]);
    const [answers, body] = [await page.locator(".answers").boundingBox(), await page.locator(".prose").boundingBox()];
    expect(answers.y + answers.height).toBeLessThanOrEqual(Math.min(800, body.y));
  });

  test("shows a fix on one runtime, and counts it there", async () => {
    const page = await visit(`${url}QU-1/`);
    expect(await page.textContent(".state")).toContain("fixed on 1 of 2");
    expect(await page.locator(".answers dd:has(.runtime-status)").allTextContents()).toEqual([
      "open node",
      "fixed edge fixed in !279",
    ]);
    await page.goto(`${url}?runtime=edge`);
    expect(await page.textContent("tr[data-id=QU-1] .status")).toBe("fixed");
    expect(await page.locator(".overview .bar b").allTextContents()).toEqual(["1", "0", "2", "3"]);
  });

  test("says at the top that it is a duplicate or superseded, and points onward", async () => {
    const page = await visit(`${url}QU-2/`);
    expect(await page.innerText(".record-head .retired")).toMatch(
      /^Duplicate of\s+QU-1\s+Retry drops.*The same loop\.$/s,
    );
    expect(await page.textContent(".answers dd:has(.runtime-status)")).toBe("withdrawn node derived from the evidence");
    await page.goto(`${url}D-1/`);
    expect(await page.innerText(".record-head .retired")).toMatch(/^Superseded by\s+D-2/);
  });

  test("of a decision tells what is in force, whatever its file or a rejected proposal says", async () => {
    const page = await visit(`${url}D-2/`);
    expect(await page.textContent(".state")).toBe("superseded");
    await page.click(".retired a.id");
    await page.waitForURL(`${url}D-3/`);
    expect([await page.textContent(".state"), await page.locator(".retired").count()]).toEqual([
      "accepted in force",
      0,
    ]);
    await page.goto(`${url}D-4/`);
    expect(await page.locator(".links h3").allTextContents()).toEqual(["Would have superseded"]);
    expect(await page.locator(".graph .closed").count()).toBe(0);
    expect(await flawsOf(page)).toEqual([]);
    await page.goto(`${url}legend/`);
    expect(await page.textContent(".terms div:has(.status:text-is('rejected')) dd")).toContain("replaces nothing");
  });

  test("shows alerts, footnotes and harmless tags, and prints them unfolded and uncut", async () => {
    const page = await visit(`${url}QU-100/`);
    expect(await page.innerText(".prose p")).toBe("A Promise<T> is left.1 Press Esc.");
    expect(await page.locator(".alert-warning p").allInnerTexts()).toEqual(["Warning", "It never ends."]);
    await page.click(".prose sup a");
    expect(await page.innerText(":target")).toContain("Seen twice.");
    expect(await flawsOf(page)).toEqual([]);

    const isUnfolded = () => page.locator(".prose details p").evaluate((text) => text.checkVisibility());
    const isCut = () => page.locator(".prose .scrolls").evaluate((box) => box.scrollWidth > box.clientWidth);
    await page.setViewportSize({ width: 700, height: 1000 });
    expect([await isUnfolded(), await isCut()]).toEqual([false, true]);
    await page.emulateMedia({ media: "print" });
    expect([await isUnfolded(), await isCut()]).toEqual([true, false]);
  });

  test("is whole at an alias without script, anchor and all, and unfurls under each of its names", async () => {
    const page = await visit(`${url}OLD-9/#race`, { javaScriptEnabled: false });
    expect(await page.textContent(":target")).toContain("a second worker would race");
    expect(await page.getAttribute("link[rel=canonical]", "href")).toBe(PUBLISHED);
    for (const name of ["OLD-9", "old-9", "qu-1"])
      expect(team.read(`site/${name}/index.html`)).toMatch(
        /og:title" content="QU-1: Retry.*og:description" content="S2, open/s,
      );
  });

  test("lists and draws its neighbours", async () => {
    const page = await visit(`${url}QU-1/`);
    expect(await page.locator(".links h3").allTextContents()).toEqual(["Duplicated by", "Mentions"]);
    expect(await page.innerText(".links li")).toMatch(/^QU-2\s+Retry drops the deadline\s+S2\s+withdrawn$/);
    expect(await page.locator(".graph text").allTextContents()).toEqual(["QU-1", "QU-2", "D-1", "QU-10"]);
  });

  test("previews an id on hover, and explains a term on focus", async () => {
    const page = await visit(`${url}QU-2/`);
    await page.hover(".retired a.id");
    await expect
      .poll(() => page.locator("[role=tooltip]:visible").allInnerTexts())
      .toEqual([expect.stringMatching(/^QU-1 Retry drops job.deadline.*S2\s+open.*Raw <script>/s)]);
    await page.goto(`${url}QU-1/`);
    await page.focus(".prose abbr");
    await expect.poll(() => page.locator("[role=tooltip]:visible").allInnerTexts()).toEqual(["Compare and set."]);
    await page.keyboard.press("Escape");
    await page.waitForSelector("[role=tooltip]", { state: "hidden" });
  });

  test("can be copied as a link, edited, unfurled and paged through", async () => {
    const page = await visit(`${url}QU-1/`);
    await page.click("text=Copy as markdown link");
    await expect.poll(() => clipboard(page)).toBe(`[QU-1: Retry drops job.deadline \\[always\\]](${PUBLISHED})`);
    expect(await page.getAttribute("text=Edit this file", "href")).toBe(
      "https://gitlab.example.test/team/notes/-/edit/main/findings/QU/QU-1.md",
    );
    const meta = (name) => page.getAttribute(`meta[property="og:${name}"]`, "content");
    expect([await meta("title"), await meta("url")]).toEqual([
      "QU-1: Retry drops job.deadline [always]",
      "https://pages.example.test/group/project/QU-1/",
    ]);
    await page.click("a[rel=next]");
    await page.waitForURL(`${url}QU-2/`);
    expect(await links(page, ".neighbours")).toEqual([
      ["← QU-1", "/group/project/QU-1/"],
      ["QU-10 →", "/group/project/QU-10/"],
    ]);
  });

  test.each(["qu-1", "OLD-9/", "old-9", "Qu-01/"])("is reached by /%s, anchor and all", async (path) => {
    const page = await visit(`${url}${path}#race`, { expectedErrors: [/404/] });
    await page.waitForURL(`${url}QU-1/#race`);
    expect(await page.textContent(".record-id")).toBe("QU-1");
  });

  test("is suggested by the page for a mistyped id", async () => {
    const page = await visit(`${url}QU-11/`, { expectedErrors: [/404/] });
    await page.waitForSelector("#page-suggestions");
    expect((await page.locator("#page-suggestions .id").allTextContents()).slice(0, 2)).toEqual(["QU-1", "QU-10"]);
  });

  test.each([
    ["runtimes/nod/", "runtimes/node/"],
    ["packages/node/[id]/retry.ts:12", "files/node/~5b~id~5d~/retry.ts/"],
    ["files/node/[id]/", "?path=node/%5Bid%5D"],
  ])("the page for the unknown %s suggests %s", async (typed, meant) => {
    const page = await visit(url + typed, { expectedErrors: [/404/] });
    expect(await page.getAttribute("#page-suggestions a", "href")).toBe(`/group/project/${meant}`);
  });

  test("has no axe violation with a table, a task list and images in its body", async () => {
    expect(await flawsOf(await visit(`${url}QU-1/`))).toEqual([]);
  });
});

describeInBrowser("a record's text", () => {
  test("stays text on its page, in the table, in menus, in chips and in search", async () => {
    const page = await visit(`${url}QU-10/`);
    expect([await page.title(), await page.textContent("h1")]).toEqual([
      `QU-10: ${HOSTILE} · ${HOSTILE}`,
      `QU-10 ${HOSTILE}`,
    ]);
    await page.click(".facts div:has(dt:text-is('Owner')) a");
    await page.waitForSelector(".chip");
    expect([await rowIds(page), await page.textContent(".chip")]).toEqual([["QU-10"], `owner: ${HOSTILE}`]);
    await page.click("[data-facet=tag] summary");
    await expect
      .poll(() => page.locator("[data-facet=tag] input + span").allTextContents())
      .toEqual([HOSTILE, "C", "C#", "C++", "none"]);
    await page.keyboard.press("/");
    await page.keyboard.type("hostile");
    await page.waitForSelector("#page-search mark");
    expect(await page.textContent("#page-search .result small")).toContain(HOSTILE);
    expect(await page.locator("img, b:not(.bar b)").count()).toBe(0);
  });

  test("is found by its exact id before a longer one", async () => {
    const page = await visit(url);
    await page.keyboard.press("/");
    await page.keyboard.type("qu-10");
    await expect
      .poll(async () => (await page.locator("#page-search .result .id").allTextContents()).slice(0, 2))
      .toEqual(["QU-10", "QU-100"]);
  });

  test("could not run even if it became markup, because of the Content-Security-Policy", async () => {
    const page = await visit(url, { expectedErrors: [/Content Security Policy/] });
    const ran = await page.evaluate(() => {
      document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
      return window.ran;
    });
    expect(ran).toBeUndefined();
  });
});
