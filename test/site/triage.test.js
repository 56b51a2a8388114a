import { readdirSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { clipboard, describeInBrowser, flawsOf, visit } from "../support/browser.js";
import { meetingAt, textsOf } from "../support/meeting.js";
import { decision, finding, project } from "../support/project.js";
import { serve } from "../support/server.js";

const TODAY = "2027-01-05";
const DIR = "our defects";
const file = (id, fields) => ({ [`${DIR}/${id}.md`]: finding(id, { evidence: [`src/${id}.ts:1`], ...fields }) });
const AWKWARD = "Drops <b>all</b> & `more` ]]> \u0007";
const BOTH = { title: AWKWARD, runtimes: ["js", "temporal"] };
const SUBJECTS = "Leases Timers Signals Journal Cancel Replay Clocks Batches Hooks Streams Locks Quotas".split(" ");
const repo = project();
let url;
let fix;

beforeAll(async () => {
  const urgent = SUBJECTS.map((title, n) => file(`QU-${n + 1}`, { title, body: title, severity: "S1" }));
  const config = { [`${DIR}/catalogue.yaml`]: "editUrl: https://gitlab.example.test/team/code/-/edit/main/defects/" };
  repo.commit("Start", Object.assign(config, ...urgent, file("ST-1", BOTH), file("ST-2")), "2026-12-15T12:00:00Z");
  const news = { ...file("ST-3", { severity: "unrated", owner: "core" }), [`${DIR}/D-1.md`]: decision("D-1") };
  repo.commit("Audit", { ...news, [`${DIR}/ST-2.md`]: null }, "2026-12-28T12:00:00Z");
  const fixed = { ...BOTH, byRuntime: { temporal: { status: "fixed", fixedIn: ["!7"] } } };
  fix = repo.commit("Fix", file("ST-1", fixed), "2027-01-03T12:00:00Z");
  repo.write(file("ST-1", { ...fixed, owner: "storage" }));

  build();
  ({ url } = await serve(repo, "preview"));
});

function build() {
  const env = { SOURCE_DATE_EPOCH: String(Date.parse(TODAY) / 1000) };
  const { status, stderr } = repo.bin("build", "--dir", DIR, "--site", "https://example.test/group/project/", { env });
  expect(status, stderr).toBe(0);
}

const startMeeting = (time = `${TODAY}T10:00:00Z`) => meetingAt(`${url}triage/`, time);

test("every week since the first commit has a page, as does every queue", () => {
  const weeks = ["2026-W51", "2026-W52", "2026-W53", "2027-W01"];
  const queues = ["duplicates", "stale", "unowned", "unrated", "unverified"];
  expect(readdirSync(repo.path("site/triage"))).toEqual(expect.arrayContaining([...weeks, ...queues]));
});

describeInBrowser("in a browser", () => {
  test("the triage page reads with no script: the last seven days, the agenda, and the trend", async () => {
    const page = await visit(`${url}triage/`, { javaScriptEnabled: false });
    expect(await textsOf(page.locator("h3"))).toEqual(["Fixed 1", "Other edits 1"]);
    expect(await textsOf(page.locator("[aria-label=Queues] a"))).toEqual(["All", "S1 with no owner 12", "Unrated 1"]);
    expect(await page.locator(".queue > li").count()).toBe(13);
    expect(await page.getByRole("img").evaluateAll((charts) => charts.map((chart) => chart.ariaLabel))).toEqual([
      "Open findings by severity: 14 at the end of 2026-W51, and 14 in 2027-W01.",
      "1 opened and 1 closed in 4 weeks.",
    ]);
    await page.getByRole("link", { name: "S1 with no owner" }).click();
    await page.waitForURL(`${url}triage/unowned/`);
    expect(await page.locator(".queue > li").count()).toBe(12);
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
      expect.stringMatching(/^added as S2, open 2026-12-15 · Test author/),
    ]);
    expect(await page.getByRole("link", { name: fix.slice(0, 8) }).getAttribute("href")).toBe(
      `https://gitlab.example.test/team/code/-/commit/${fix}`,
    );
    expect(await flawsOf(page)).toEqual([]);

    // A preview of the commit would ask the code host, which fails the visit.
    await page.clock.install();
    await page.getByRole("link", { name: fix.slice(0, 8) }).focus();
    await page.clock.runFor(1000);
    expect(await page.isVisible("[role=tooltip]")).toBe(false);
  });

  test("a printed agenda has no controls, and its charts keep their red whatever a team sets", async () => {
    const page = await visit(`${url}triage/`);
    await page.emulateMedia({ media: "print" });
    expect(await page.locator(":is(button, input):visible").count()).toBe(0);
    await page.evaluate(() => document.documentElement.style.setProperty("--red", "blue"));
    const bar = page.locator(".chart rect.high").first();
    expect(await bar.evaluate((each) => getComputedStyle(each).fill)).toBe("rgb(179, 34, 28)");
  });

  test("choices that the first release stored are still shown and downloaded", async () => {
    const { page, download } = await startMeeting();
    const choices = [{ id: "QU-1", title: "Leases", set: { severity: { from: "S1", to: "S3" } }, note: "Rare." }];
    const stored = JSON.stringify([{ date: TODAY, notes: "Short.", choices, touched: Date.parse(TODAY) }]);
    await page.evaluate((text) => localStorage.setItem("findings:meetings:/group/project/:Findings", text), stored);
    await page.reload();
    expect(await textsOf(page.locator(".chosen:visible"))).toEqual(["severity: S1 → S3; note: Rare."]);
    expect((await download()).outcome).toEqual({ version: 1, date: TODAY, notes: "Short.", decisions: choices });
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
      ["Removed: ST-2", "~/triage/2026-W53/"],
      ["Added 14 findings", "~/triage/2026-W51/"],
    ];
    expect(await entriesOf("feed.xml")).toEqual([
      fixed,
      ["New: ST-3 Retry drops the deadline", "~/ST-3/"],
      ["Removed: ST-2", "~/triage/2026-W53/"],
      ["New decision: D-1 Retry at most three times", "~/D-1/"],
      ["Added 14 findings", "~/triage/2026-W51/"],
    ]);
    expect(await entriesOf("runtimes/temporal/feed.xml")).toEqual([fixed, ...shared]);
    expect(await entriesOf("runtimes/js/feed.xml")).toEqual(shared);
  });

  test("what is in question is held back, and a choice can be undone or cleared", async () => {
    const { page, press, type, download } = await startMeeting();
    await press("j", "2", "s", "f", "Escape", "j");
    await page.getByLabel("Defer until").fill("2026-02-02");
    await press("Escape", "m");
    await type("qu-2");
    expect(await textsOf(page.locator("[data-caution] p"))).toEqual([
      "Left out until answered:",
      "QU-1: Why is it fixed? Give a resolution.",
      "QU-2: 2026-02-02 is not in the future. Is the year right?",
      "QU-2: That would merge QU-2 into itself. Which finding stays?",
    ]);
    expect((await download()).outcome.decisions).toEqual([
      { id: "QU-1", title: "Leases", set: { severity: { from: "S1", to: "S2" } } },
    ]);
    expect(await flawsOf(page)).toEqual([]);
    await press("Escape", "u");
    expect(await textsOf(page.locator(".chosen:visible"))).toHaveLength(1);

    page.once("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "Clear all choices" }).click();
    await page.reload();
    expect(await page.inputValue("[name=minutes]")).toBe("");
  });

  test("a meeting keeps its place over a reload and Back, and its date past midnight", async () => {
    const { page, press, download } = await startMeeting(`${TODAY}T23:50:00Z`);
    await press("j", "j", "r", "j", "p");
    await page.clock.setFixedTime("2027-01-06T00:10:00Z");
    await page.reload();
    expect(await flawsOf(page)).toEqual([]);
    await press("Enter");
    await page.waitForURL(`${url}QU-3/`);
    await page.goBack();
    await page.getByText("3 of").waitFor();
    await press("r");
    const { name, outcome } = await download();
    const reviews = outcome.decisions.map(({ id, set }) => `${id} ${set.reviewed.to}`);
    expect([name, reviews]).toEqual([`triage-${TODAY}.json`, [`QU-2 ${TODAY}`, `QU-3 ${TODAY}`]]);
  });

  test("a finding that is in no queue can be taken up, and keeps its row until its choices land", async () => {
    const { page, press, type, download } = await startMeeting();
    await press("g");
    await type("ST-9");
    await press("Enter");
    await page.getByText('This site has no finding "ST-9".').waitFor();
    await page.getByLabel("Take up another finding").fill("st-1");
    await press("Enter");
    await page.getByText("S2 · open · js open · temporal fixed · owned by storage").waitFor();
    await press("t", "s", "f", "Enter", "Tab");
    await type("!8");
    await page.reload();
    await page.getByText("on js: status: open → fixed; fixed in: !8").waitFor();
    expect(await page.getByLabel("Decide for").inputValue()).toBe("js");
    expect(await page.innerText("[data-others] .record-line")).toContain("Drops <b>all</b>");
    expect(await flawsOf(page)).toEqual([]);
    const { path } = await download();
    expect((await repo.json("apply", path, "--dir", DIR, "--dry-run")).applied).toMatchObject([
      { id: "ST-1", runtime: "js", field: "status", to: "fixed" },
      { id: "ST-1", runtime: "js", field: "fixedIn", to: ["!8"] },
    ]);
  });

  test("says so when the findings can't be fetched, and asks again", async () => {
    const { page, press } = await meetingAt(`${url}triage/unrated/`, TODAY, { expectedErrors: [/503/] });
    await page.route("**/meeting.json", (route) => route.fulfill({ status: 503 }));
    await page.getByLabel("Take up another finding").fill("ST-1");
    await page.getByText("could not be loaded").waitFor();
    await page.unrouteAll();
    await press("Enter");
    await page.getByRole("button", { name: "Decide ST-1" }).waitFor();
    expect(await page.getByText("could not be loaded").isVisible()).toBe(false);
  });

  // This one changes the catalogue and the site, so it comes last.
  test("two meetings a week apart land through apply, and overwrite nobody", async () => {
    const owner = `-o'brien "$HOME" \`echo y\` !257 #1 *; a\\b <i>`;
    const { page, press, type, download } = await startMeeting();
    await press("j", "o");
    await type(owner);
    await press("Enter", "j", "s", "w", "Enter");
    await type("Same as QU-1: it's one bug");
    await press("Enter", "j", "r", "j", "o");
    await type("core");
    await press("Enter", "j", "3", "d", "Enter", "n");
    await type("Ask *ops* and @all at https://example.test/a_b");
    await press("Escape", "j", "2", "1");
    await page.reload();
    expect(await textsOf(page.locator(".chosen:visible"))).toHaveLength(5);
    await page.goto(`${url}triage/unrated/`);
    await press("j", "2", "o", "Backspace", "Enter");

    await page.getByRole("button", { name: "Copy the minutes" }).click();
    const minutes = (await clipboard(page)).replaceAll("https://example.test/group/project/", "~/");
    expect(minutes).toMatch(/^# Triage, 2027-01-05\n\n- \[QU-1\]\(~\/QU-1\/\) Leases\n/);
    expect(minutes).toContain(
      "  - severity: S1 → S3\n  - deferred until 2027-02-02\n  - note: Ask \\*ops\\* and `@all` at https://example.test/a_b\n",
    );
    expect(minutes).not.toMatch(/\p{Cf}/u);

    const apply = ({ path }) => repo.json("apply", path, "--dir", DIR);
    const changesSinceHead = async () => {
      const { changes } = await repo.json("triage", "--dir", DIR, "--since", "HEAD");
      return changes.map(({ id, field, to }) => [id, field, to]);
    };
    const first = await download();
    await repo.run("set", "QU-4", "owner=storage", "--dir", DIR);
    repo.commit("An edit during the meeting", {}, `${TODAY}T10:30:00Z`);
    expect((await apply(first)).conflicts).toMatchObject([
      { id: "QU-4", field: "owner", expected: null, found: "storage" },
    ]);
    expect(await changesSinceHead()).toEqual([
      ["QU-1", "owner", owner],
      ["QU-2", "status", "withdrawn"],
      ["QU-2", "resolution", "Same as QU-1: it's one bug"],
      ["QU-3", "reviewed", TODAY],
      ["QU-5", "severity", "S3"],
      ["QU-5", "deferUntil", "2027-02-02"],
      ["ST-3", "severity", "S2"],
      ["ST-3", "owner", null],
    ]);
    repo.commit("Triage", {}, `${TODAY}T11:00:00Z`);
    await repo.run("set", "QU-1", "owner=", "--dir", DIR);
    repo.commit("A colleague hands it back", {}, "2027-01-08T11:00:00Z");

    // Until the site is built again, last week's choices wait apart from this week's.
    await page.clock.setFixedTime("2027-01-12T10:00:00Z");
    await page.goto(`${url}triage/`);
    expect(await page.innerText("[data-earlier]")).toContain(`The meeting of ${TODAY} made 6 choices`);
    expect(await page.locator(".chosen:visible").count()).toBe(0);
    build();
    await page.reload();
    await page.locator("[data-earlier] .notice").waitFor({ state: "detached" });

    await page.getByRole("button", { name: "Decide QU-7" }).click();
    await press("2");
    const second = await download();
    expect(second.outcome).toMatchObject({ date: "2027-01-12", decisions: [{ id: "QU-7" }] });
    for (const outcome of [second, first, second]) await apply(outcome);
    expect(await changesSinceHead()).toEqual([["QU-7", "severity", "S2"]]);

    await page.getByRole("link", { name: "All meetings" }).click();
    await page.getByRole("link", { name: TODAY }).click();
    await page.waitForURL(`${url}triage/meetings/${TODAY}/`);
    expect(await textsOf(page.locator(".decided"))).toEqual([
      `owner: ${owner.replaceAll("`", "")}`,
      "status: open → withdrawn resolution: Same as QU-1: it's one bug",
      "reviewed",
      "Not applied: owner: core. The meeting saw none, and it is now storage.",
      "severity: S1 → S3 deferred until 2027-02-02 Ask *ops* and @all at https://example.test/a_b",
      "severity: unrated → S2 owner removed",
    ]);
    expect(await flawsOf(page)).toEqual([]);

    await page.getByRole("link", { name: "QU-5" }).click();
    await page.waitForURL(`${url}QU-5/`);
    expect(await textsOf(page.locator(".timeline > li"))).toEqual([
      expect.stringMatching(/^severity: S1 → S3 .* Ask \*ops\* .* Meeting of 2027-01-05 · 2027-01-05 · Test author/),
      expect.stringMatching(/^added as S1/),
    ]);
  });
});
