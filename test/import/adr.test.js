import { expect, test } from "vitest";
import { importing, refusalOf } from "../support/importing.js";

const adr = (title, status) => `# ${title}\n\nDate: 2026-01-05\n\n## Status\n\n${status}\n\n## Decision\n\nDo it.\n`;

test("an adr-tools folder keeps its statuses, dates and links, with ids from the files' names", async () => {
  const { records, notes } = await importing({
    "adr/0001-poll.md": adr("1. Poll", "Superceded by [3. Push](0003-push.md)"),
    "adr/0002-log.md": adr("1. Log", "Accepted"),
    "adr/0003-push.md": adr("3. Push", "Accepted\n\nAmends [2. Log](./0002-log.md#decision)"),
    "adr/0004-use-a-template.md": adr("4. Use a template", "Proposed"),
    "adr/0000-template.md": adr("N. Title", "?"),
  });
  expect(Object.values(records).map(({ id, title, status }) => [id, title, status])).toEqual([
    ["ADR-0001", "Poll", "superseded"],
    ["ADR-0002", "Log", "accepted"],
    ["ADR-0003", "Push", "accepted"],
    ["ADR-0004", "Use a template", "proposed"],
  ]);
  expect(records["ADR-0002"]).toMatchObject({ date: "2026-01-05", body: "## Decision\n\nDo it." });
  expect(records["ADR-0003"]).toMatchObject({ supersedes: ["ADR-0001"], amends: ["ADR-0002"] });
  expect(records["ADR-0003"].body).toContain("[2. Log](ADR-0002.md#decision)");
  expect(notes).toEqual(["1: A template or an index."]);
});

test("frontmatter and lists are read, examples further down are not, and images come along", async () => {
  const { records, repository } = await importing({
    "adr/0001-a.md": "---\nstatus: superseded by ADR-2\ndeciders: [ops]\nnav_order: 1\n---\n# A\n",
    "adr/0002-b.md":
      "# B\n\n* **Status:** On hold\n* Tags: db queue\n\n## Context\n\nstatus: rejected\n\n![Flow](img/flow.png)\n",
    "adr/img/flow.png": "pixels",
  });
  expect(records["ADR-0001"].status).toBe("superseded");
  expect(records["ADR-0001"].extra).toEqual({ "Original status": "superseded by ADR-2", deciders: ["ops"] });
  expect(records["ADR-0002"]).toMatchObject({ status: "on hold", tags: ["db", "queue"], supersedes: ["ADR-0001"] });
  expect(repository.read("findings/decisions/img/flow.png")).toBe("pixels");
});

test("files that share a day or a number stay apart, and one with no number gets the next", async () => {
  const names = ["20260105-a", "20260105-b", "0007-c", "0007-d", "unnumbered"];
  const files = Object.fromEntries(names.map((name) => [`adr/${name}.md`, adr(name, "Accepted")]));
  const first = await importing(files);
  expect(first.created).toEqual(["ADR-0007", "ADR-0007-d", "ADR-20260105-a", "ADR-20260105-b", "ADR-0008"]);
  expect((await first.again(files)).unchanged).toEqual(first.created);
});

test("frontmatter in JavaScript is refused", async () => {
  expect(await refusalOf({ "adr/0001-a.md": "---js\n{ status: 1 }\n---\n# A\n" })).toContain("is never run");
});

test.each([
  ["**Status:** Rejected · **Date:** 2026-01-02", { status: "rejected", date: "2026-01-02" }],
  ["## Status\n\nProposed\n\nRejected on 2026-01-05", { status: "rejected", date: "2026-01-05" }],
  ["## Status\n\n~~Accepted~~ Deprecated", { status: "deprecated" }],
  ["**Superseded by [the next](0002-b.md).** Kept for its history.", { status: "superseded" }],
  ["- Status: Superseded\n  by [the next](0002-b.md)", { status: "superseded" }],
  ["| Option | Cost |\n|-|-|\n| Poll | Low |", { status: "accepted" }],
])("an ADR that opens with %j is read", async (opening, fields) => {
  const { records } = await importing({
    "adr/0001-a.md": `# A\n\n${opening}\n`,
    "adr/0002-b.md": adr("B", "Accepted"),
  });
  expect(records["ADR-0001"]).toMatchObject(fields);
  expect(records["ADR-0002"].supersedes).toEqual(fields.status === "superseded" ? ["ADR-0001"] : []);
});

test("an ADR may have a folder, and an index or a template may have any name", async () => {
  const { created, notes } = await importing({
    "adr/0001-poll/README.md": adr("Poll", "Accepted"),
    "adr/NNNN-title.md": adr("Title", "Proposed"),
    "adr/log.md": "# Log\n\n| ADR | Title |\n|-|-|\n| 1 | Poll |\n",
    "adr/meeting.md": "# Meeting\n\nWe talked.\n",
  });
  expect(created).toEqual(["ADR-0001"]);
  expect(notes).toEqual([
    "1: An index of the ADRs.",
    "1: It has no table, heading or list that reads as a record.",
    "1: A template or an index.",
  ]);
});

test("an audit with a date for a name is no ADR", async () => {
  const text = "# Audit\n\nStatus: final\n\n| Severity | Issue |\n|-|-|\n| High | It leaks |\n";
  expect((await importing({ "2026-01-05-audit.md": text })).records["F-1"]).toMatchObject({ severity: "High" });
});

test("the title is found below the date and the status", async () => {
  const text = "Date: 2026-02-09\n\n## Status\n\nProposed\n\n# Keep uploads for 30 days\n\n## Context\n\nIt costs.\n";
  expect((await importing({ "adr/0002-retention.md": text })).records["ADR-0002"]).toMatchObject({
    title: "Keep uploads for 30 days",
    status: "proposed",
    date: "2026-02-09",
  });
});

test("subfolders that each number from 1 link within themselves", async () => {
  const { records } = await importing({
    "adr/api/0001-poll.md": adr("Poll", "Accepted"),
    "adr/web/0001-render.md": adr("Render", "Accepted"),
    "adr/web/0002-stream.md": adr("Stream", "Accepted, supersedes ADR-0001"),
  });
  expect(records["ADR-0002"].supersedes).toEqual(["ADR-0001-render"]);
  expect(records["ADR-0001"]).toMatchObject({ title: "Poll", status: "accepted" });
});

test("a second folder's ADR gets an id of its own, and keeps it", async () => {
  const first = await importing({ "api/0001-poll.md": adr("Poll", "Accepted") });
  const web = { "web/0001-render.md": adr("Render", "Accepted") };
  expect((await first.again(web, { update: true })).created).toEqual(["ADR-0001-render"]);
  expect((await first.again(web, { update: true })).unchanged).toEqual(["ADR-0001-render"]);
});

test.each([
  "| Status | Date |\n|-|-|\n| Superseded by ADR-0002 | 2026-01-02 |",
  '## Status\n\nSuperseded by [2. Push to\nevery client](0002-push.md "Push")',
  "## Status\n\nSuperseded by:\n\n* [Push](0002-push.md)",
  "Status: Superseded (2026-03-01) by\nADR 2",
  "## Superseded by\n\n- [Push](0002-push.md)",
  "## Status\n\nAccepted, later superseded by [ADR 2](0002-push.md)",
])("an ADR that says %j is superseded", async (status) => {
  const { records } = await importing({
    "adr/0001-poll.md": `# Poll\n\n${status}\n\n## Decision\n\nWe poll.\n`,
    "adr/0002-push.md": "# Push\n\n## Decision\n\nWe push.\n",
  });
  expect([records["ADR-0001"].status, records["ADR-0002"].supersedes]).toEqual(["superseded", ["ADR-0001"]]);
});

test("images that share a name stay apart, also in an update", async () => {
  const drawn = (folder, number, pixels) => ({
    [`adr/${folder}/000${number}-a.md`]: adr(folder, "Accepted").replace("Do it.", "![Flow](flow.png)"),
    [`adr/${folder}/flow.png`]: pixels,
  });
  const shown = ({ records, repository }) =>
    Object.values(records).map(({ body }) => repository.read(`findings/decisions/${/\((.*)\)/.exec(body)[1]}`));
  const first = await importing({ ...drawn("api", 1, "one"), ...drawn("web", 2, "two") });
  expect(shown(first)).toEqual(["one", "two"]);
  expect((await first.again(drawn("web", 2, "two"), { update: true })).updated).toEqual([]);
  expect(shown(await first.again(drawn("cli", 3, "three"), { update: true }))).toEqual(["one", "two", "three"]);
});

test.each(["[the first](0001-poll.md)", "ADR 1"])("one file of a folder keeps its relation to %s", async (words) => {
  const { repository, again } = await importing({ "adr/0001-poll.md": adr("Poll", "Superseded") });
  repository.write({ "adr/0002-push.md": adr("Push", `Accepted\n\nSupersedes ${words}`) });
  const alone = await again({}, { paths: [repository.path("adr/0002-push.md")] });
  expect([alone.records["ADR-0002"].supersedes, alone.notes]).toEqual([["ADR-0001"], []]);
  expect((await again({}, { paths: [repository.path("adr")], update: true })).updated).toEqual([]);
});
