import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync } from "node:fs";
import { delimiter } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { clipboard, describeInBrowser, flawsOf, visit } from "../support/browser.js";
import { BIN, decision, ENV, finding, project } from "../support/project.js";
import { serve } from "../support/server.js";

const TODAY = "2027-01-05";
const DIR = "our defects";
const file = (id, fields) => ({ [`${DIR}/${id}.md`]: finding(id, { evidence: [`src/${id}.ts:1`], ...fields }) });
const AWKWARD = "Drops <b>all</b> & `more` ]]> \u0007";
const BOTH = { title: AWKWARD, runtimes: ["js", "temporal"] };
const repo = project();
let url;
let fix;

beforeAll(async () => {
  const urgent = Array.from({ length: 12 }, (_, n) => file(`QU-${n + 1}`, { severity: "S1" }));
  const config = { [`${DIR}/catalogue.yaml`]: "editUrl: https://gitlab.example.test/team/code/-/edit/main/defects/" };
  repo.commit("Start", Object.assign(config, ...urgent, file("ST-1", BOTH), file("ST-2")), "2026-12-15T12:00:00Z");
  const news = { ...file("ST-3", { severity: "unrated", owner: "core" }), [`${DIR}/D-1.md`]: decision("D-1") };
  repo.commit("Audit", { ...news, [`${DIR}/ST-2.md`]: null }, "2026-12-28T12:00:00Z");
  const fixed = { ...BOTH, byRuntime: { temporal: { status: "fixed", fixedIn: ["!7"] } } };
  fix = repo.commit("Fix", file("ST-1", fixed), "2027-01-03T12:00:00Z");
  repo.write(file("ST-1", { ...fixed, owner: "storage" }));

  const env = { SOURCE_DATE_EPOCH: String(Date.parse(TODAY) / 1000) };
  const { status, stderr } = repo.bin("build", "--dir", DIR, "--site", "https://example.test/group/project/", { env });
  expect(status, stderr).toBe(0);
  ({ url } = await serve(repo, "preview"));
});

const textsOf = async (locator) => (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

async function startMeeting(path = "triage/", options = {}) {
  const page = await visit(url + path, options);
  await page.clock.setFixedTime(`${TODAY}T10:00:00Z`);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  return { page, press, type: (text) => page.keyboard.type(text), commands: () => page.inputValue("[name=commands]") };
}

test("every week since the first commit has a page, as does every queue", () => {
  const weeks = ["2026-W51", "2026-W52", "2026-W53", "2027-W01"];
  const queues = ["duplicates", "stale", "unowned", "unrated", "unverified"];
  expect(readdirSync(repo.path("site/triage"))).toEqual(expect.arrayContaining([...weeks, ...queues]));
});

describeInBrowser("in a browser", () => {
  test("the triage page reads with no script: the last seven days, the head of each queue, and the trend", async () => {
    const page = await visit(`${url}triage/`, { javaScriptEnabled: false });
    expect(await textsOf(page.locator("h3"))).toEqual(["S1 with no owner 12", "Unrated 1", "Fixed 1", "Other edits 1"]);
    expect(await page.locator("[data-queue=unowned] li").count()).toBe(10);
    expect(await page.getByRole("img").evaluateAll((charts) => charts.map((chart) => chart.ariaLabel))).toEqual([
      "Open findings by severity: 14 at the end of 2026-W51, and 14 in 2027-W01.",
      "1 opened and 1 closed in 4 weeks.",
    ]);
    await page.getByRole("link", { name: "See all 12" }).click();
    await page.waitForURL(`${url}triage/unowned/`);
    expect(await page.locator(".queue li").count()).toBe(12);
  });

  test("a week's page runs across New Year, and doesn't link to a removed record", async () => {
    const page = await visit(`${url}triage/2026-W53/`);
    expect(await textsOf(page.locator("h1, h3"))).toEqual([
      "Week 2026-W53 2026-12-28 to 2027-01-03",
      ...["New 1", "Fixed 1", "New decisions 1", "Removed 1"],
    ]);
    expect(await page.getByRole("link", { name: "ST-2" }).count()).toBe(0);
    expect(await flawsOf(page)).toEqual([]);
  });

  test("a record shows its timeline, newest first", async () => {
    const page = await visit(`${url}ST-1/`);
    expect(await textsOf(page.locator(".timeline li"))).toEqual([
      "owner: storage not committed",
      `status on temporal: open → fixed on temporal, fixed in: !7 2027-01-03 · Test author · ${fix.slice(0, 8)}`,
      expect.stringMatching(/^imported as S2, open 2026-12-15 · Test author/),
    ]);
    expect(await page.getByRole("link", { name: fix.slice(0, 8) }).getAttribute("href")).toBe(
      `https://gitlab.example.test/team/code/-/commit/${fix}`,
    );
    expect(await flawsOf(page)).toEqual([]);
  });

  test("feeds are well-formed Atom, and a runtime's holds its own news and that of shared code", async () => {
    const page = await visit(`${url}triage/`);
    const entriesOf = (path) =>
      page.evaluate(async (address) => {
        const feed = new DOMParser().parseFromString(await (await fetch(address)).text(), "application/xml");
        return [...feed.getElementsByTagNameNS("http://www.w3.org/2005/Atom", "entry")].map((entry) => [
          entry.querySelector("title").textContent.trim(),
          entry.querySelector("link").getAttribute("href").replace("https://example.test/group/project/", "~/"),
        ]);
      }, url + path);
    const fixed = ["Fixed: ST-1 Drops <b>all</b> & more ]]>", "~/ST-1/"];
    const shared = [
      ["New: ST-3 Retry drops the deadline", "~/ST-3/"],
      ["Imported 13 findings", "~/triage/2026-W51/"],
    ];
    expect(await entriesOf("feed.xml")).toEqual([
      fixed,
      ["New: ST-3 Retry drops the deadline", "~/ST-3/"],
      ["Removed: ST-2 Retry drops the deadline", "~/triage/2026-W53/"],
      ["New decision: D-1 Retry at most three times", "~/D-1/"],
      ["Imported 14 findings", "~/triage/2026-W51/"],
    ]);
    expect(await entriesOf("runtimes/temporal/feed.xml")).toEqual([fixed, ...shared]);
    expect(await entriesOf("runtimes/js/feed.xml")).toEqual(shared);
  });

  test("a status is held back until it has a resolution, and a choice can be undone or cleared", async () => {
    const { page, press, commands } = await startMeeting();
    await press("j", "2", "s", "f", "Escape");
    expect(await commands()).toBe("findings set QU-1 severity=S2 --dir='our defects'\n");
    expect(await page.innerText("[data-caution]")).toBe("The status of QU-1 is left out until it has a resolution.");
    expect(await flawsOf(page)).toEqual([]);
    await press("u");
    expect(await commands()).toBe("");

    await page.getByRole("button", { name: "Decide QU-2" }).click();
    await page.getByLabel("Reviewed").check();
    await page.clock.setFixedTime("2027-01-12T10:00:00Z");
    await page.reload();
    expect(await page.innerText("[data-caution]")).toContain(`Some choices date from ${TODAY}.`);
    page.once("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "Clear all choices" }).click();
    await page.reload();
    expect(await commands()).toBe("");
  });

  test("a meeting by keyboard survives a reload, and its commands make exactly the chosen edits", async () => {
    const owner = `-o'brien "$HOME" $(echo x) \`echo y\` !257 #1 *; a\\b`;
    const { page, press, type } = await startMeeting();
    await press("j", "o");
    await type(owner);
    await press("Enter", "j", "s", "w", "Enter");
    await type("Same as QU-1: it's one bug");
    await press("Enter", "j", "r", "j", "r", "j", "3", "d", "Enter", "n");
    await type("Ask *ops*");
    await press("Escape", "j", "2", "1");
    await page.reload();
    expect(await textsOf(page.locator(".chosen:visible"))).toHaveLength(5);
    await page.goto(`${url}triage/unrated/`);
    await press("j", "2", "o", "Backspace", "Enter", "c");

    await page.getByRole("button", { name: "Copy the minutes" }).click();
    const minutes = (await clipboard(page)).replaceAll(url, "~/");
    expect(minutes).toMatch(/^# Triage, 2027-01-05\n\n- \[QU-1\]\(~\/QU-1\/\) Retry drops the deadline\n/);
    expect(minutes).toContain("  - severity: S1 → S3\n  - deferred until 2027-02-02\n  - note: Ask \\*\u2060ops\\*\n");
    await page.getByRole("button", { name: "Copy the commands" }).click();
    const commands = await clipboard(page);
    expect(commands).toContain(`findings set QU-3 QU-4 reviewed=${TODAY} `);

    const tools = project({ findings: `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n` });
    chmodSync(tools.path("findings"), 0o755);
    repo.commit("Before the meeting");
    const env = { ...ENV, PATH: tools.dir + delimiter + ENV.PATH };
    const shell = spawnSync("sh", ["-e"], { input: commands, cwd: repo.dir, env, encoding: "utf8" });
    expect(shell.status, shell.stderr).toBe(0);

    const { changes } = await repo.json("triage", "--dir", DIR, "--since", "HEAD");
    expect(changes.map(({ id, field, to }) => [id, field, to])).toEqual([
      ["QU-1", "owner", owner],
      ["QU-2", "status", "withdrawn"],
      ["QU-2", "resolution", "Same as QU-1: it's one bug"],
      ["QU-3", "reviewed", TODAY],
      ["QU-4", "reviewed", TODAY],
      ["QU-5", "severity", "S3"],
      ["QU-5", "deferUntil", "2027-02-02"],
      ["ST-3", "severity", "S2"],
      ["ST-3", "owner", null],
    ]);
  });
});
