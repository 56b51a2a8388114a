// The search dialog, on a catalogue that is small enough to know every answer.
import { EventEmitter, once } from "node:events";
import { beforeAll, expect, test } from "vitest";
import { describeInBrowser, flawsOf, visit } from "../support/browser.js";
import { decision, finding, project } from "../support/project.js";
import { publish } from "../support/server.js";

const many = Array.from({ length: 25 }, (_, index) => `PA-${index + 1}`);
const team = project({
  "findings/QU-1.md": finding("QU-1", {
    title: "A lease is never renewed when the worker that holds it has been busy for a long while",
    body: `A call to \`renewLease()\` gives a \`Promise<Lease>\`. ${"Other words make this text long. ".repeat(60)}`,
    evidence: ["worker/src/run-loop.ts:120"],
  }),
  "findings/QU-2.md": finding("QU-2", {
    title: "Orders print twice",
    body: "Lease, lease, lease. The lease ends.",
    severity: "S1",
  }),
  "findings/QU-3.md": finding("QU-3", {
    title: "重试任务时丢失截止时间",
    body: "调用flushQueue之后，消息顺序<b>错乱。",
  }),
  "findings/QU-4.md": finding("QU-4", {
    title: "The résumé upload stalls",
    body: "Twice, orders from Hauptstraße print.",
  }),
  "findings/D-1.md": decision("D-1", { title: "Poll the broker" }),
  "findings/D-2.md": decision("D-2", { title: "Subscribe instead", supersedes: ["D-1"] }),
  ...Object.fromEntries(many.map((id) => [`findings/${id}.md`, finding(id, { title: "Padding" })])),
});

let url;
beforeAll(async () => {
  url = await publish(team);
});

async function opened(options) {
  const page = await visit(`${url}legend/`, options);
  await page.keyboard.press("/");
  return page;
}

const settled = (page) => page.waitForSelector("#page-search ul[aria-busy=false]", { state: "attached" });

async function search(page, query) {
  await page.fill("#page-search input", query);
  await settled(page);
  const names = await page.locator("#page-search :is(.id, .file code)").allTextContents();
  return [names, await page.textContent("#page-search output")];
}

/** Each query's results and summary, from one page, since loading Pagefind is the slow part. */
async function expectAnswers(expected) {
  const page = await opened();
  const answers = {};
  for (const query of Object.keys(expected)) answers[query] = await search(page, query);
  expect(answers).toEqual(expected);
  return page;
}

const one = (id) => [[id], "1 result"];
const guessed = (id, words) => [[id], `1 result for “${words}”. Nothing matches as typed.`];
const NOTHING = [[], "Nothing matches."];

describeInBrowser("search", () => {
  test("finds a name in backticks, quotes or brackets, and a phrase", () =>
    expectAnswers({
      "`renewLease`": one("QU-1"),
      '"renewLease()"': one("QU-1"),
      "‘renewLease’": one("QU-1"),
      "`Promise<Lease>`": one("QU-1"),
      '"orders print"': one("QU-2"),
      '"stalls upload"': one("QU-4"),
      "`": [[], ""],
    }));

  test("ranks a word in the title first, in any of its forms and without its accents", () =>
    expectAnswers({
      lease: [["QU-1", "QU-2"], "2 results"],
      leases: [["QU-1", "QU-2"], "2 results"],
      "twice orders": [["QU-2", "QU-4"], "2 results"],
      resume: one("QU-4"),
      hauptstrasse: one("QU-4"),
      uplo: one("QU-4"),
    }));

  test("mends or leaves out one wrong word, and says which words it used", () =>
    expectAnswers({
      "worker laese busy": guessed("QU-1", "worker lease busy"),
      uplaod: guessed("QU-4", "upload"),
      "worker aardvark busy": guessed("QU-1", "worker busy"),
      "worker broker busy": guessed("QU-1", "worker busy"),
      renewLaese: guessed("QU-1", "renewlease"),
      "orders hauptstrase": guessed("QU-4", "orders hauptstrasse"),
      "run-lop.ts": guessed("QU-1", "run-loop.ts"),
      aardvark: NOTHING,
    }));

  test("finds a word inside Chinese text, and marks only that word", async () => {
    const page = await expectAnswers({
      丢失: one("QU-3"),
      截止时间: one("QU-3"),
      间: one("QU-3"),
      flushQueue: one("QU-3"),
      失丢: NOTHING,
      顺序: one("QU-3"),
    });
    expect(await page.innerHTML("#page-search small")).toContain(
      "调用flushQueue之后，消息<mark>顺序</mark>&lt;b&gt;错乱。",
    );
  });

  test("says that an id is unknown, and Enter then opens nothing", async () => {
    const page = await expectAnswers({
      "`qu-2`": one("QU-2"),
      "QU–2": one("QU-2"),
      "QU-19": [[], "No record has the id QU-19."],
    });
    await page.keyboard.press("Enter");
    expect([await search(page, "ZZ-1"), page.url()]).toEqual([[[], "No record has the id ZZ-1."], `${url}legend/`]);
  });

  test("offers a file's page for its name or path", async () => {
    const found = [["worker/src/run-loop.ts", "QU-1"], "1 result"];
    const page = await expectAnswers({
      "run-loop.ts": found,
      "run-loop": found,
      "`worker/src/run-loop.ts:7`": found,
      loop: one("QU-1"),
    });
    await search(page, "run-loop.ts");
    expect(await flawsOf(page)).toEqual([]);
    await page.keyboard.press("Enter");
    await page.waitForURL(`${url}files/worker/src/run-loop.ts/`);
  });

  test("narrows by the status in force, and never by changing the words", async () => {
    const page = await opened();
    await page.selectOption("#page-search [name=status]", "superseded");
    expect([await search(page, "broker"), await search(page, "worker")]).toEqual([one("D-1"), NOTHING]);
  });

  test("Enter waits for the current query", async () => {
    const page = await opened();
    await search(page, "upload");
    for (const key of ["Escape", "/"]) await page.keyboard.press(key);
    await Promise.all([page.keyboard.insertText("broker"), page.keyboard.press("Enter")]);
    await page.waitForURL(`${url}D-1/`);
  });

  test("Enter also waits for search itself to load", async () => {
    const page = await visit(`${url}legend/`);
    const gate = new EventEmitter();
    const open = once(gate, "open");
    await page.route("**/*.js", (route) => open.then(() => route.continue()));
    await page.keyboard.type("/broker\n");
    gate.emit("open");
    await page.waitForURL(`${url}D-1/`);
  });

  test("the keyboard goes from Show more to the first new result, and typing goes on in the box", async () => {
    const page = await opened();
    const [first] = await search(page, "padding");
    await page.press("#page-search button", "Enter");
    await settled(page);
    const all = await page.locator("#page-search .id").allTextContents();
    expect([first.length, all.length, await page.textContent(":focus .id")]).toEqual([20, 25, all[20]]);
    await page.keyboard.press("ArrowUp");
    await page.keyboard.type(" j");
    expect(await page.inputValue("#page-search input:focus")).toBe("padding j");
  });

  test("Back returns to the result that was opened, until search is closed", async () => {
    const page = await opened();
    await page.selectOption("#page-search [name=severity]", "S2");
    await search(page, "padding");
    await page.click("#page-search button");
    const last = page.locator("#page-search .result").nth(24);
    const id = await last.locator(".id").textContent();
    await last.click();
    await page.waitForURL(`${url}${id}/`);
    await page.goBack();
    expect(await page.textContent("#page-search :focus .id")).toBe(id);
    expect([await page.inputValue("#page-search input"), await page.inputValue("[name=severity]")]).toEqual([
      "padding",
      "S2",
    ]);
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => !history.state.search);
    await page.reload();
    expect(await page.isVisible("#page-search")).toBe(false);
  });

  test("asks again for a part of its index that could not be fetched", async () => {
    const page = await visit(`${url}legend/`, { expectedErrors: [/503/] });
    await page.route("**/data/search/*.json", (route) => route.fulfill({ status: 503 }));
    await page.keyboard.press("/");
    expect(await search(page, "upload")).toEqual([[], expect.stringContaining("could not be loaded")]);
    await page.unroute("**/data/search/*.json");
    expect(await search(page, "upload ")).toEqual(one("QU-4"));
  });

  test("says so when its data can't be fetched", async () => {
    const page = await visit(`${url}legend/`, { expectedErrors: [/503/] });
    await page.route("**/directory.json", (route) => route.fulfill({ status: 503 }));
    await page.keyboard.press("/");
    expect(await search(page, "lease")).toEqual([[], expect.stringContaining("could not be loaded")]);
  });
});
