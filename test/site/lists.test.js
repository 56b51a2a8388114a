// The lists of a catalogue whose statuses differ by runtime, and that has plans, fields of its own and replaced decisions.
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { clipboard, describeInBrowser, flawsOf, rowIds, visit } from "../support/browser.js";
import { countsIn, wrongCounts } from "../support/counts.js";
import { decision, finding, project } from "../support/project.js";
import { publish } from "../support/server.js";

const fixed = { status: "fixed", fixedIn: "!1" };
const team = project({
  "findings/catalogue.yaml": `
runtimes:
  temporal: {label: Temporal, paths: temporal/}
  dbos: {label: DBOS, paths: dbos/}
  node: {label: Node}
  worker: {label: Worker, embeds: node}
repositories: {sdk: {root: packages}}
views: {Payments: extra.team=Pay&group=milestone}`,
  "findings/QU-1.md": finding("QU-1", {
    ...fixed,
    severity: "S1",
    runtimes: ["dbos"],
    evidence: ["dbos/src/run.ts:3"],
  }),
  "findings/QU-2.md": finding("QU-2", {
    runtimes: ["temporal", "dbos", "node"],
    milestone: "2.5",
    byRuntime: { temporal: { ...fixed, milestone: "2.4" }, dbos: { inProgress: ["!7"] } },
    owner: "ana",
    extra: { team: "Pay" },
    evidence: ["temporal/src/activities.ts:300", "temporal/src/activities.ts:40-44"],
  }),
  "findings/QU-3.md": finding("QU-3", {
    title: "The résumé upload <b>fails</b>",
    severity: "S1",
    status: "untested",
    resolution: "No test reaches it.",
    runtimes: ["temporal"],
    extra: { team: '"><i>Core' },
    evidence: ["activities.ts:120"],
  }),
  "findings/QU-4.md": finding("QU-4", { severity: "S3", runtimes: [], owner: "ana", tags: ["flaky"] }),
  "findings/QU-5.md": finding("QU-5", { runtimes: "all", status: "withdrawn", resolution: "Not a defect." }),
  "findings/QU-6.md": finding("QU-6", { evidence: ["dbos/src/run.ts:9"] }),
  "findings/D-1.md": decision("D-1", { date: "2026-01-01", body: "Use a café's queue." }),
  "findings/D-2.md": decision("D-2", { date: "2026-02-01", status: "superseded", supersedes: ["D-1"] }),
  "findings/D-3.md": decision("D-3", { date: "2026-03-01", supersedes: ["D-2"] }),
  "findings/D-4.md": decision("D-4", { status: "rejected", supersedes: ["D-3"] }),
  "findings/D-5.md": decision("D-5", { status: "proposed", amends: ["D-3"] }),
});
const FILE = "files/temporal/src/activities.ts/";

let url;
beforeAll(async () => {
  url = await publish(team);
});

const numbers = async (page) => (await rowIds(page)).map((id) => Number(/\d+/.exec(id)));
const focused = (page) =>
  page.evaluate(
    () => document.activeElement.closest("tr")?.dataset.id ?? document.activeElement.textContent.slice(0, 40),
  );

test("a file's page holds neither the table's data nor its controls", () => {
  expect(team.read(`site/${FILE}index.html`)).not.toMatch(/application\/json|<details|<select/);
});

describeInBrowser("a list says what it holds", () => {
  test("a row has a mark for each runtime, and each kind of mark has a shape of its own", async () => {
    const page = await visit(url);
    const marksOf = (id) =>
      page
        .locator(`[data-id=${id}] td.mark`)
        .evaluateAll((cells) => cells.map((cell) => `${cell.title}: ${cell.textContent}`));
    expect(await marksOf("QU-2")).toEqual(["Temporal: fixed", "DBOS: open", "Node: open", "Worker: open, inherited"]);
    expect(await marksOf("QU-6")).toEqual(["DBOS: open (derived)"]);
    expect(await page.textContent("[data-id=QU-4] .c-shared")).toBe("shared code");
    const shapes = await page
      .locator(".marks-key .mark")
      .evaluateAll((marks) =>
        marks
          .map((mark) => getComputedStyle(mark, "::before"))
          .map(({ borderWidth, borderRadius }) => `${borderWidth} ${borderRadius}`),
      );
    expect(new Set(shapes).size).toBe(6);
  });

  test("every list takes the same query", async () => {
    const page = await visit(url);
    for (const [path, expected] of [
      ["", [3, 2, 6, 4, 1, 5]],
      ["?state=open", [3, 2, 6, 4]],
      ["?status=open", [2, 6, 4]],
      ["?q=resume", [3]],
      ["?milestone=2.4", [2]],
      ["?path=temporal/src", [3, 2]],
      ["?compare=temporal,dbos&group=side", [3, 2, 6]],
      ["runtimes/dbos/?severity=S1", [1]],
      ["runtimes/temporal/?state=open", [3, 4]],
      ["runtimes/temporal/?milestone=2.5", []],
      ["runtimes/worker/?state=open&reach=inherited", [2]],
      ["components/dbos/?state=closed", [1]],
      [FILE, [2, 3]],
      [`${FILE}?sort=-lines`, [3, 2]],
      [`${FILE}?status=fixed&q=retry`, [2]],
      ["decisions/?status=superseded", [1, 2]],
      ["decisions/?inForce=yes", [3]],
      ["decisions/?q=cafe", [1]],
      ["decisions/?sort=-date", [3, 2, 1, 4, 5]],
    ]) {
      await page.goto(url + path);
      expect.soft([await numbers(page), await page.textContent(".problems")], path).toEqual([expected, ""]);
    }
  });

  test("every count links to exactly its rows", async () => {
    const counts = countsIn(team.path("site"), url);
    expect(counts.length).toBeGreaterThan(100);
    expect(await wrongCounts(await visit(url), counts)).toEqual([]);
  });

  test("a file's page gives the status on its runtime, and a finding that cites it by name, also after a filter", async () => {
    const page = await visit(url + FILE);
    const cells = () => page.locator("td.c-lines, td.c-status").allTextContents();
    const expected = ["40–44, 300", "fixed on 1 of 3", "120 partial path", "untested"];
    expect(await cells()).toEqual(expected);
    await page.fill("[name=q]", "activities");
    await rowIds(page);
    expect(await cells()).toEqual(expected);
  });

  test("the log shows each chain, and a proposal replaces or amends nothing", async () => {
    const page = await visit(`${url}decisions/`);
    const said = (id) => page.locator(`[data-id=${id}] :is(.relation, .c-status)`).allTextContents();
    expect(await said("D-1")).toEqual(["Superseded by D-2 → D-3 (in force)", "superseded"]);
    expect(await said("D-3")).toEqual([
      "Supersedes D-2 ← D-1",
      "Replacement not adopted: D-4",
      "Proposed amendment: D-5",
      "accepted in force",
    ]);
  });

  test("an unknown value is named as list names it, and matches nothing", async () => {
    const page = await visit(`${url}?runtime=temporl`);
    const { stderr } = await team.run("list", "--runtime", "temporl");
    expect([await rowIds(page), await page.textContent(".chip")]).toEqual([[], "runtime: temporl (unknown)"]);
    expect(await page.textContent(".problems")).toContain('Did you mean "temporal"?');
    expect(stderr).toContain(await page.textContent(".problems"));
  });

  test("a view is a tab, and a team's own field has a menu in which its text stays text", async () => {
    const page = await visit(url);
    await page.click(".views a:has-text('Payments')");
    expect([await numbers(page), await page.textContent(".views [aria-current]")]).toEqual([[2, 2], "Payments 1"]);
    await page.click("[data-facet='extra.team'] summary");
    await page.click(".menu label:has-text('><i>Core')");
    expect([
      await numbers(page),
      await page.locator("findings-table :is(i, b), .views [aria-current]").count(),
    ]).toEqual([[2, 2, 3], 0]);
  });

  test("any field can be a column, which sorts, is exported, and lives in the address", async () => {
    const page = await visit(`${url}?state=open`);
    await page.click("summary:text-is('Columns')");
    for (const field of ["tag", "extra.team", "verification"]) await page.click(`[name=columns][value='${field}']`);
    await page.keyboard.press("Escape");
    await page.click("th button:text-is('Team')");
    expect(new URL(page.url()).search).toBe("?state=open&sort=extra.team&columns=tag,extra.team,-verification");
    await page.reload();
    expect(await numbers(page)).toEqual([3, 2, 4, 6]);
    expect(await page.locator("td.c-field").allTextContents()).toEqual([
      "",
      '"><i>Core',
      "",
      "Pay",
      "flaky",
      "",
      "",
      "",
    ]);
    await page.click("[data-action=markdown]");
    await expect.poll(() => clipboard(page)).toContain("| Status | Owner | Milestone | In progress | Tag | Team |");
    await page.goBack();
    await page.goBack();
    await expect.poll(() => page.locator("th.c-verification").count()).toBe(1);
    await page.goto(`${url}?columns=tags`);
    await expect.poll(() => page.textContent(".problems")).toContain('"tags" is not a column.');
  });

  test("markdown and CSV keep the groups, the order and the progress that are on the screen", async () => {
    const page = await visit(`${url}?group=owner&state=open`);
    await page.click("[data-action=markdown]");
    await expect
      .poll(() => clipboard(page))
      .toContain("| Temporal (fixed), DBOS (open), Node (open) | open (fixed on 1 of 3) |");
    expect((await clipboard(page)).match(/^### .*|(?<=\[)QU-\d/gm)).toEqual([
      "### ana (2)",
      "QU-2",
      "QU-4",
      "### nobody (2)",
      "QU-3",
      "QU-6",
    ]);

    const [download] = await Promise.all([page.waitForEvent("download"), page.click("[data-action=csv]")]);
    const [header, ...lines] = readFileSync(await download.path(), "utf8")
      .trim()
      .split("\r\n");
    expect(header).toBe("ID,Severity,Finding,Runtimes,Status,Verification,Owner,Milestone,In progress,Group");
    expect(lines.map((line) => line.split(",")[0])).toEqual(await rowIds(page));
    expect(lines[0]).toMatch(/,open \(fixed on 1 of 3\),verified,ana,"2.4, 2.5",!7,ana$/);
  });

  test.each([
    ["", "words", (page) => page.fill("[name=q]", "resume"), [3]],
    ["runtimes/temporal/", "table", (page) => page.click(".views a:has-text('Not closed')"), [3, 4]],
  ])(
    "when /%s can't fetch its %s, no rows stay, and a message does until a retry works",
    async (path, name, ask, expected) => {
      const page = await visit(url + path, { expectedErrors: [/503/] });
      await page.route(`**/data/${name}.json`, (route) => route.fulfill({ status: 503 }));
      await ask(page);
      expect([await rowIds(page), await page.textContent(".problems")]).toEqual([
        [],
        expect.stringContaining("could not be loaded"),
      ]);
      await page.unrouteAll();
      await page.click("[data-action=retry]");
      expect([await numbers(page), await page.textContent(".problems")]).toEqual([expected, ""]);
    },
  );
});

describeInBrowser("the keyboard keeps its place", () => {
  test.each(["", "runtimes/dbos/?state=open"])("after Back to /%s from a record", async (path) => {
    const page = await visit(url + path);
    const [, second, third] = await rowIds(page);
    for (const key of ["j", "j", "Enter"]) await page.keyboard.press(key);
    await page.waitForURL(`${url}${second}/`);
    await page.goBack();
    await expect.poll(() => focused(page)).toBe(second);
    await page.keyboard.press("j");
    expect(await focused(page)).toBe(third);
  });

  test("after a removed chip, Back, and Clear all", async () => {
    const page = await visit(`${url}?severity=S1,S2&owner=ana`);
    await page.press(".chip:has-text('S2')", "Enter");
    expect(await focused(page)).toBe("owner: ana");
    await page.goBack();
    await expect.poll(() => focused(page)).toBe("severity: S2");
    await page.press(".chips a:text-is('Clear all')", "Enter");
    expect(await focused(page)).toBe("6 findings");
  });

  test.each(["ArrowDown", "Enter"])(
    "%s goes from the text filter to the first row, even before it is drawn",
    async (key) => {
      const page = await visit(url);
      const gate = new EventEmitter();
      const opened = once(gate, "open");
      await page.route("**/data/words.json", (route) => opened.then(() => route.continue()));
      await page.keyboard.press("f");
      await page.keyboard.type("dbos");
      await page.keyboard.press(key);
      gate.emit("open");
      await expect.poll(() => focused(page)).toBe("QU-6");
    },
  );
});

describeInBrowser("with every kind of mark, column and notice", () => {
  test.each(["?runtime=temporl,dbos&group=milestone&columns=tag,area,extra.team", "decisions/"])(
    "/%s has no axe violation and doesn't scroll sideways",
    async (path) => {
      expect(await flawsOf(await visit(url + path))).toEqual([]);
    },
  );

  test("a phone shows every runtime of the matrix side by side, and a list's actions under More", async () => {
    const page = await visit(`${url}runtimes/`, { viewport: { width: 360, height: 740 } });
    const cells = await page
      .locator("tfoot td")
      .evaluateAll((all) => all.map((cell) => cell.getBoundingClientRect().toJSON()));
    expect(cells.filter(({ top, width, right }) => top === cells[0].top && width > 40 && right <= 360)).toHaveLength(5);
    await page.goto(`${url}decisions/`);
    expect(await page.isVisible("[data-action=csv]")).toBe(false);
    await page.click("button:text-is('More')");
    expect(await page.isVisible("[data-action=csv]")).toBe(true);
  });

  test("every kind of list is readable with no script, and fits a printed page", async () => {
    const page = await visit(url, { javaScriptEnabled: false, viewport: { width: 720, height: 1000 } });
    await page.emulateMedia({ media: "print" });
    for (const path of ["", "runtimes/", "runtimes/dbos/", "components/dbos/", "files/", FILE, "decisions/"]) {
      await page.goto(url + path);
      expect.soft(await page.locator("main :is(tr[data-id], .bar):visible").count(), path).toBeGreaterThan(1);
      const rights = await page
        .locator("main :is(td, .bar)")
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
      expect.soft(Math.max(...rights), path).toBeLessThanOrEqual(720);
      const cut = await page
        .locator(".rows thead th")
        .evaluateAll((all) =>
          all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent),
        );
      expect.soft(cut, path).toEqual([]);
    }
  });
});
