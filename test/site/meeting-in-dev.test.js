import { once } from "node:events";
import { createServer, request } from "node:http";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { load } from "../../src/index.ts";
import { describeInBrowser, flawsOf, visit } from "../support/browser.js";
import { meetingAt, textsOf } from "../support/meeting.js";
import { finding, project } from "../support/project.js";
import { serve } from "../support/server.js";

const RUNTIMES = { severity: "S1", runtimes: ["js", "temporal"], opened: "2026-01-05" };
const TWIN = { title: "A lease is lost when the clock steps back", evidence: ["src/lease.ts:10-20"], owner: "core" };
const FINDINGS = {
  "QU-1": {
    ...RUNTIMES,
    title: "Retry drops the deadline",
    byRuntime: { js: { status: "untested", resolution: "No rig." } },
  },
  "QU-2": { ...RUNTIMES, title: "Cancel leaves a timer", byRuntime: { js: { status: "open", milestone: "v3" } } },
  "QU-3": { ...RUNTIMES, title: "Journal grows for ever" },
  "QU-4": { severity: "S1", title: "Signals arrive twice" },
  "ST-1": TWIN,
  "ST-2": { ...TWIN, severity: "S3" },
};
const repo = project();
const fieldsOf = (id) => load(repo.path("findings")).index.get(id.toLowerCase()).fields;
let url;

beforeAll(async () => {
  const files = Object.entries(FINDINGS).map(([id, fields]) => [
    `findings/${id}.md`,
    finding(id, { evidence: [`src/${id}.ts:1`], body: `${fields.title}, as the trace shows.`, ...fields }),
  ]);
  repo.commit("Start", { ...Object.fromEntries(files), "findings/catalogue.yaml": "triage: {staleAfterDays: 36500}" });
  ({ url } = await serve(repo, "dev"));
});

const OUTCOME = JSON.stringify({
  version: 1,
  date: "2026-01-06",
  decisions: [{ id: "QU-1", set: { owner: { from: null, to: "nobody" } } }],
});

test("a request is refused unless it has the page's origin, host and token", async () => {
  const [, token] = /data-token="([^"]+)"/.exec(await (await fetch(`${url}triage/`)).text());
  const { origin, port } = new URL(url);
  const statusWith = async (headers) => {
    const sent = request(`${url}triage/save.json`, {
      method: "POST",
      headers: { origin, "x-findings-token": token, ...headers },
    }).end(OUTCOME);
    const [response] = await once(sent, "response");
    return response.resume().statusCode;
  };
  const before = repo.snapshot();
  for (const headers of [
    { origin: "https://other.example.test" },
    { origin: "null" },
    { host: `other.example.test:${port}`, origin: `http://other.example.test:${port}` },
    { "x-findings-token": "stale" },
  ])
    expect(await statusWith(headers), JSON.stringify(headers)).toBe(403);
  expect(repo.snapshot()).toEqual(before);
});

describeInBrowser("in a browser", () => {
  test("another site on the same machine can't save, even if it knows the token", async () => {
    const [, token] = /data-token="([^"]+)"/.exec(await (await fetch(`${url}triage/`)).text());
    const other = createServer((_, response) => response.end("<!doctype html><title>Other</title>")).listen(
      0,
      "127.0.0.1",
    );
    onTestFinished(() => other.close());
    await once(other, "listening");
    const page = await visit(`http://127.0.0.1:${other.address().port}/`, { expectedErrors: [/403|CORS|ERR_FAILED/] });
    await page.context().unrouteAll();

    const before = repo.snapshot();
    const answers = await page.evaluate(
      ([address, body, headers]) =>
        Promise.all(
          [{ headers }, { mode: "no-cors" }].map((more) =>
            fetch(address, { method: "POST", body, ...more }).then(
              ({ ok }) => ok,
              () => false,
            ),
          ),
        ),
      [`${url}triage/save.json`, OUTCOME, { "x-findings-token": token }],
    );
    expect([answers, repo.snapshot()]).toEqual([[false, false], before]);
  });

  test("a row shows enough to decide, and likely duplicates stand side by side", async () => {
    const page = await visit(`${url}triage/`);
    const [, row] = await textsOf(page.locator(".queue > li"));
    expect(row).toMatch(
      /^QU-2 Cancel leaves a timer S1 open Cancel leaves a timer, as the trace shows\. js open, due v3 temporal open no owner · [\d,]+ days old · verified S1, and nobody owns it Decide$/,
    );
    const pair = page.locator(".pair > div");
    expect(await textsOf(pair)).toEqual([
      expect.stringMatching(/ST-1.*src\/lease.ts:10-20/),
      expect.stringMatching(/ST-2/),
    ]);
    const [left, right] = await Promise.all([pair.first().boundingBox(), pair.last().boundingBox()]);
    expect(right.y).toBe(left.y);
  });

  test("two meetings a week apart land with one button each, and overwrite nobody", async () => {
    const { page, press, type } = await meetingAt(`${url}triage/`, "2026-11-03T10:00:00Z");
    const save = async () => {
      await Promise.all([page.waitForEvent("load"), press("c", "Enter")]);
      await page.getByText("0 decided").waitFor();
      return textsOf(page.locator("[data-saved] p"));
    };
    await press("j", "t", "t", "s", "f", "Enter");
    await type("Shipped in 2.4.");
    await press("Enter", "j", "s", "w", "Enter");
    await type("As designed.");
    await press("Enter", "j", "t", "3", "l");
    await type("v4");
    await press("Enter", "j", "v", "l");
    await type("v5");
    await press("Enter");
    await press("m");
    await type("QU-99");
    await page.locator(".chosen").getByText("This site has no finding QU-99.").waitFor();
    await page.getByLabel("Merge into").fill("");
    await page.getByRole("button", { name: "Keep ST-2" }).click();
    expect(await textsOf(page.locator(".chosen:visible"))).toEqual([
      "on temporal: status: open → fixed; resolution: Shipped in 2.4.",
      "status: open → withdrawn; resolution: As designed. on js: status: open → withdrawn",
      "on js: split off: Journal grows for ever on js; severity: S1 → S3; milestone: v4",
      "milestone: v5; verified, still there",
      "merge into ST-2 (ST-2 severity: S3 → S2)",
    ]);
    expect(await flawsOf(page)).toEqual([]);

    await Promise.all([page.waitForEvent("load"), repo.run("set", "QU-4", "milestone=v6")]);
    await page.getByText("Someone has since changed milestone to v6.").waitFor();
    expect(await save()).toEqual([
      "Saved 10 changes, and the minutes in findings/meetings/2026-11-03.md. Review the diff, and commit it.",
      "QU-4: Not applied: milestone: v5. The meeting saw none, and it is now v6.",
    ]);
    expect(["QU-1", "QU-2", "QU-3", "QU-5", "QU-4", "ST-1", "ST-2"].map(fieldsOf)).toMatchObject([
      { status: "open", byRuntime: { js: { status: "untested" }, temporal: { status: "fixed" } } },
      { status: "withdrawn", byRuntime: { js: { status: "withdrawn" } } },
      { severity: "S1", runtimes: ["temporal"] },
      { severity: "S3", runtimes: ["js"], milestone: "v4", splitFrom: "QU-3" },
      { milestone: "v6", verifiedOn: "2026-11-03" },
      { duplicateOf: "ST-2" },
      { severity: "S2" },
    ]);
    // An edit or a commit reloads an open page, which would cut the next navigation short.
    await page.goto("about:blank");
    repo.commit("Triage", {}, "2026-11-03T11:00:00Z");
    await repo.run("set", "QU-1", "--runtime", "temporal", "status=", "resolution=");
    repo.commit("A colleague reopens it", {}, "2026-11-05T11:00:00Z");
    await expect.poll(async () => (await fetch(`${url}QU-1/`)).text()).toContain("2026-11-05");
    await page.clock.setFixedTime("2026-11-10T10:00:00Z");
    await page.goto(`${url}triage/unowned/`);
    // The last commit's reload may still come, before the first key holds it.
    const rate = async () => {
      if (!(await page.locator(".decide").isVisible())) await page.getByRole("button", { name: "Decide QU-3" }).click();
      await press("2");
      return textsOf(page.locator(".chosen:visible"));
    };
    await expect.poll(rate, { interval: 500 }).toEqual(["severity: S1 → S2"]);
    await save();
    const { changes } = await repo.json("triage", "--since", "HEAD");
    expect(changes).toMatchObject([{ id: "QU-3", field: "severity", to: "S2" }]);

    await page.goto(`${url}triage/2026-W46/`);
    await page.locator(".meetings").getByRole("link", { name: "2026-11-10" }).click();
    await page.getByRole("link", { name: "← 2026-11-03" }).click();
    await page.getByText("merge into ST-2 (ST-2 severity: S3 → S2)").waitFor();
    await page.goto(`${url}ST-2/`);
    expect(await textsOf(page.locator(".timeline > li:has(.decided)"))).toEqual([
      "ST-1: merge into ST-2 (ST-2 severity: S3 → S2) Meeting of 2026-11-03",
    ]);
  });

  test("an edit on disk waits for the end of a note, and a double click saves once", async () => {
    const { page, press, type } = await meetingAt(`${url}triage/unowned/`, "2026-11-17T10:00:00Z");
    await press("j", "n");
    await type("Ask the ");
    await repo.run("set", "ST-2", "tags+=lease");
    await expect.poll(async () => (await fetch(`${url}ST-2/`)).text()).toContain("tag=lease");
    await page.waitForTimeout(1500);
    await type("storage team");
    await Promise.all([page.waitForEvent("load"), press("Enter")]);
    expect(await textsOf(page.locator(".chosen:visible"))).toEqual(["note: Ask the storage team"]);

    await press("r");
    await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Save to the" }).dblclick()]);
    expect(await page.innerText("[data-saved]")).toMatch(/^Saved 1 change,/);
  });
});
