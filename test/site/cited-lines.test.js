import { beforeAll, expect, test } from "vitest";
import { checkoutsAtHand } from "../../src/code/drift/at-hand.ts";
import { load } from "../../src/index.ts";
import { gatherCitedLines, noticeFor } from "../../src/site/data/cited-lines.ts";
import { describeInBrowser, flawsOf, visit } from "../support/browser.js";
import { routines } from "../support/code.js";
import { finding, project } from "../support/project.js";
import { publish } from "../support/server.js";

const RETRY = routines("retry", "cancel", "resume");
const LONG = `const tag = "</pre><script>alert(1)</script>${"x".repeat(300)}";\n${"next();\n".repeat(99)}`;
const [code, work] = [project(), project()];

beforeAll(() => {
  const commit = code.commit("Start", { "src/a.ts": RETRY, "src/long.ts": LONG });
  code.commit("Edit", { "src/a.ts": `// New\n${RETRY.replace("deadlines.cancel", "limits.cancel")}` });
  code.write({ "src/untracked.ts": "const untracked = true;\n" });
  const record = (id, evidence, fields) => ({ [`findings/${id}.md`]: finding(id, { commit, evidence, ...fields }) });
  work.write({
    "findings/catalogue.yaml": "repositories:\n  code: {url: https://gitlab.example.test/code, publishSource: true}\n",
    ...record("QU-1", ["src/a.ts:2-3 and :7-9", "src/long.ts:1-100", "src/untracked.ts:1"]),
    ...record("QU-2", ["src/a.ts:8"], { status: "fixed", resolution: "Done.", fixedIn: ["!1"] }),
    ...record("QU-3", ["src/a.ts:8"], { deferUntil: "2999-01-01" }),
  });
});

test("changed evidence forms a triage queue of the open findings that are not set aside", async () => {
  const { queues, reasons } = await work.json("triage", "--repo", code.dir);
  expect(queues.drifted).toEqual(["QU-1"]);
  expect(reasons.drifted).toEqual({ "QU-1": "`src/a.ts:7-9` has changed" });
  expect((await work.json("triage")).queues.drifted).toBeUndefined();
});

test("a shallow clone, or none, gives a notice where marks would be missing", async () => {
  const shallow = project();
  shallow.git("clone", "--depth=1", `file://${code.dir}`, ".");
  const catalogue = load(work.path("findings"));
  const warnings = [];
  const noticesWith = async (repos) => {
    const cited = await gatherCitedLines(catalogue, checkoutsAtHand(catalogue, catalogue.records, repos), (message) =>
      warnings.push(message),
    );
    return catalogue.findings.slice(0, 2).map((record) => noticeFor(catalogue, cited, record));
  };
  expect(await noticesWith([shallow.dir])).toEqual([expect.stringContaining("from a shallow clone"), undefined]);
  expect(warnings[0]).toContain("git fetch --unshallow");
  expect(await noticesWith([])).toEqual([expect.stringContaining("without the cited code"), undefined]);
  expect(await noticesWith([code.dir])).toEqual([undefined, undefined]);
});

describeInBrowser("with publishSource", () => {
  let url;
  beforeAll(async () => {
    url = await publish(work, "--repo", code.dir);
  });

  test("a file's page links its lines to the code host only if the repository holds the file", () => {
    const linkIn = (file) =>
      /<td class="c-lines"><a href="([^"]*)"/.exec(work.read(`site/files/src/${file}/index.html`))[1];
    expect(linkIn("long.ts")).toMatch(/^https:\/\/gitlab\.example\.test\/code\/.*\/src\/long\.ts#L1/);
    expect(linkIn("untracked.ts")).toMatch(/^\/group\/project\/QU-1\/#/);
  });

  test("each item folds its cited lines, highlighted and bounded, under their state", async () => {
    const page = await visit(`${url}QU-1/`);
    const folds = page.locator(".cited-lines");
    expect(await folds.locator("summary .drift").allTextContents()).toEqual([
      "1 moved",
      "1 changed",
      "intact",
      "unknown",
    ]);
    expect(await page.locator(".snippet:visible").count()).toBe(0);
    for (const summary of await folds.locator("summary").all()) await summary.click();

    const [moved, changed, long, unknown] = await page.locator(".snippet").all();
    expect(await moved.locator("pre").allTextContents()).toEqual(["2\n3", RETRY.split("\n").slice(1, 3).join("\n")]);
    expect(await moved.locator("a").getAttribute("href")).toBe(
      `https://gitlab.example.test/code/-/blob/${code.git("rev-parse", "HEAD")}/src/a.ts#L3-4`,
    );
    expect(await moved.locator(".hljs-keyword").evaluate((word) => getComputedStyle(word).color)).toBe(
      "rgb(122, 53, 181)",
    );
    expect(await changed.locator("del, ins").allTextContents()).toEqual([
      "-   const cancelDeadline = job.deadlines.cancel;",
      "+   const cancelDeadline = job.limits.cancel;",
    ]);
    expect(await long.locator("code").textContent()).toBe(`${LONG.slice(0, 240)}…${"\nnext();".repeat(39)}`);
    expect(await long.locator("small").textContent()).toBe("And 60 more lines.");
    expect(await unknown.textContent()).toContain("There is no src/untracked.ts at");
    expect(await flawsOf(page)).toEqual([]);
  });

  test("a citation that could not be followed is marked on the first screen, and links to no file", async () => {
    const page = await visit(`${url}QU-1/`);
    const places = page.locator(".answers dd:has(.cite)");
    expect(await places.allTextContents()).toEqual([
      "src/a.ts:2-3 moved and 1 more place in it",
      "src/long.ts:1-100",
      "src/untracked.ts:1 unknown",
    ]);
    expect(await page.locator("a[href*=untracked]").count()).toBe(0);
  });

  test("print unfolds the cited lines and wraps the long ones", async () => {
    const page = await visit(`${url}QU-1/`);
    await page.emulateMedia({ media: "print" });
    const fits = (all) => all.map((box) => box.checkVisibility() && box.scrollWidth <= box.clientWidth);
    expect(await page.locator(".snippet .code").evaluateAll(fits)).toEqual([true, true, true]);
  });

  test("a closed finding shows the lines as they were, with no state", async () => {
    const page = await visit(`${url}QU-2/`);
    expect(await page.locator(".snippet code").textContent()).toBe("  const cancelDeadline = job.deadlines.cancel;");
    expect(await page.locator(".drift").count()).toBe(0);
  });
});

test("without publishSource, the site tells the states and holds no line of the code", () => {
  const closed = project({ ...work.snapshot("findings"), "findings/catalogue.yaml": "title: Private\n" });
  expect(closed.bin("build", "--repo", code.dir).status).toBe(0);
  const site = closed.snapshot("site");
  expect(site["site/QU-1/index.html"]).toContain("The lines were edited.");
  expect(site["site/triage/drifted/index.html"]).toContain("has changed");
  expect(Object.keys(site).filter((path) => /cancelDeadline|retryDeadline/.test(site[path]))).toEqual([]);
});
