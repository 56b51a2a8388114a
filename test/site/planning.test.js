import { beforeAll, expect, test } from "vitest";
import { describeInBrowser, flawsOf, rowIds, visit } from "../support/browser.js";
import { meetingAt, textsOf } from "../support/meeting.js";
import { finding, project } from "../support/project.js";
import { serve } from "../support/server.js";

const TODAY = "2027-01-05";
const FIXED = { status: "fixed", fixedIn: ["!7"] };
const FINDINGS = {
  "A-1": { title: "Leases <b>expire</b> early", severity: "S3", owner: "core", milestone: "2.5", runtimes: ["js"] },
  "A-2": { title: "Timers fire twice", causedBy: ["A-1"], owner: "core", inProgress: ["!8"], runtimes: ["edge"] },
  "A-3": { title: "Replay skips a signal", severity: "S1", blockedBy: ["A-1"], owner: "core", runtimes: ["js"] },
  "A-4": { title: "Help misspells a flag", deferUntil: "2027-06-01" },
  "A-5": { title: "Clocks drift" },
  "A-6": { title: "Quota is ignored", ...FIXED },
  "B-1": { title: "Every store caps listJobs at a page of 50 rows", imported: true },
  "B-2": { title: "The dashboard calls listJobs and shows a page of 50 rows", imported: true },
  "B-3": { title: "Export stops after a page of 50 rows from listJobs", imported: true },
};
const file = (id, more) => [
  `findings/${id}.md`,
  finding(id, { body: "", evidence: [`src/${id}.ts:1`], ...FINDINGS[id], ...more }),
];
const repo = project();
let url;

beforeAll(async () => {
  repo.commit("Start", Object.fromEntries(Object.keys(FINDINGS).map((id) => file(id))), "2026-12-15T12:00:00Z");
  repo.commit("Fix", Object.fromEntries([file("A-5", FIXED)]), "2027-01-03T12:00:00Z");
  const { status, stderr } = repo.bin("build", { env: { SOURCE_DATE_EPOCH: String(Date.parse(TODAY) / 1000) } });
  expect(status, stderr).toBe(0);
  ({ url } = await serve(repo, "preview"));
});

/** Each lane's name, then the ids in each of its columns. */
const lanesOf = (page) =>
  page
    .locator(".board > section")
    .evaluateAll((lanes) =>
      lanes.map((lane) => [
        lane.firstChild.firstChild.textContent.trim(),
        ...[...lane.querySelectorAll("ol")].map((column) =>
          [...column.children].map((card) => card.dataset.card).join(),
        ),
      ]),
    );

describeInBrowser("in a browser", () => {
  test("the board reads without a script, in each kind of lane", async () => {
    const page = await visit(`${url}board/`, { javaScriptEnabled: false });
    expect(await lanesOf(page)).toEqual([
      ["core", "A-3", "A-1", "A-2", "", ""],
      ["nobody", "", "B-1,B-2,B-3", "", "A-4", "A-5"],
    ]);
    await page.getByRole("link", { name: "By milestone" }).click();
    await page.waitForURL(`${url}board/milestone/`);
    expect((await lanesOf(page))[0]).toEqual(["2.5", "", "A-1", "", "", ""]);
  });

  test("the board takes the table's query, and a card opens the meeting's form", async () => {
    const { page, press, download } = await meetingAt(`${url}board/?owner=core&group=runtime`, TODAY);
    await page.getByText("3 of 8 findings").waitFor();
    expect(await lanesOf(page)).toEqual([
      ["edge", "", "", "A-2", "", ""],
      ["js", "A-3", "A-1", "", "", ""],
    ]);
    await page.getByText("Leases <b>expire</b> early").click();
    await page.getByRole("form", { name: "Decide" }).waitFor();
    await press("1");
    expect(await flawsOf(page)).toEqual([]);
    await press("Escape");
    expect((await download()).outcome.decisions).toMatchObject([{ id: "A-1", set: { severity: { to: "S1" } } }]);
  });

  test("the table says what is next and why, and what blocks a finding", async () => {
    const page = await visit(url);
    expect(await page.innerText("[data-id=A-3] .relation")).toBe("blocked by A-1");
    await page.getByRole("link", { name: "Next" }).click();
    expect(await rowIds(page)).toEqual(["A-1", "B-1", "B-2", "B-3"]);
    expect(await page.innerText("[data-id=A-1] .relation")).toBe("settles 1, unblocks an S1");
    await page.getByLabel("Sort").selectOption("age");
    expect(await page.innerText("[data-id=B-1] .relation")).toBe("opened 2026-12-15");
  });

  test("a cause shows what it would settle, and on which runtimes", async () => {
    const page = await visit(`${url}causes/`);
    expect(await textsOf(page.locator(".cause"))).toEqual([
      "A-1 Leases <b>expire</b> early S3 open settles 1, unblocks an S1 edge 1 A-2 Timers fire twice S2 open",
    ]);
    expect(await flawsOf(page)).toEqual([]);
  });

  test("a meeting accepts a cause, and gives its group an owner and a milestone in one choice", async () => {
    const { page, press, type, download } = await meetingAt(`${url}triage/groups/`, TODAY);
    await page.getByRole("button", { name: "B-1 is the cause" }).click();
    await press("o");
    await type("storage");
    await press("Enter", "l");
    await type("2.6");
    await page.reload();
    await page.getByText("For the 3 selected").waitFor();
    expect(await flawsOf(page)).toEqual([]);

    await repo.json("apply", (await download()).path);
    const { changes } = await repo.json("triage", "--since", "HEAD");
    expect(changes.map(({ id, field, to }) => `${id} ${field} ${to}`).sort()).toEqual([
      ...["B-1 milestone 2.6", "B-1 owner storage"],
      ...["B-2", "B-3"].flatMap((id) => [`${id} causedBy B-1`, `${id} milestone 2.6`, `${id} owner storage`]),
    ]);

    await page.getByRole("button", { name: "Undo" }).click();
    expect(await repo.json("apply", (await download()).path)).toMatchObject({ conflicts: [] });
    expect((await repo.json("triage", "--since", "HEAD")).changes).toEqual([]);
  });
});
