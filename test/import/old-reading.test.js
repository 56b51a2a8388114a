// Catalogues whose `.imports/` an earlier reader wrote, and that today's reader reads in another way.
import { expect, test } from "vitest";
import { snapshotOf } from "../../src/catalogue/snapshot.ts";
import { importing, summarise } from "../support/importing.js";
import { finding, project } from "../support/project.js";

function importedEarlier(source, records) {
  const entries = Object.entries(records).map(([id, { body, ...fields }]) => [id, snapshotOf(fields, body)]);
  const files = Object.entries(records).map(([id, { body = "", ...fields }]) => [
    `findings/${id}.md`,
    finding(id, { evidence: undefined, imported: true, ...fields, body }),
  ]);
  const base = JSON.stringify({ source: `../${source}`, records: Object.fromEntries(entries) });
  const repository = project({ ...Object.fromEntries(files), "findings/.imports/a.json": base });
  return (text, options) => importing({ [source]: text }, { update: true, ...options }, repository);
}

const HANGS = { title: "The pool leaks", status: "fixed", resolution: "Resolved: it now hangs" };
const SHEET = "ID,Title,Status,Owner\nQ-1,The pool leaks,Resolved: it now hangs,\nQ-2,Writers race,Open,\n";
const sheet = () => importedEarlier("a.csv", { "Q-1": HANGS, "Q-2": { title: "Writers race", status: "open" } });

test("words that now mean something else change no record, and are named until they are settled", async () => {
  const update = sheet();
  await update(SHEET);
  expect(await update(SHEET)).toMatchObject({ updated: [], kept: [{ id: "Q-1", fields: ["status"] }] });
  expect((await update(SHEET, { prefer: "source" })).records["Q-1"].status).toBe("open");
});

test("what really changed in the source is taken", async () => {
  const result = await sheet()(`${SHEET.replace("Open,", "Fixed,core")}Q-3,Names are cut,Open,\n`);
  expect(summarise(result, "status", "owner")).toEqual(["Q-1 fixed ", "Q-2 fixed core", "Q-3 open "]);
});

const section = (id, title, status) => `## ${id}: ${title}\n\n**Status:** ${status}\n\nIt goes wrong.\n`;
const DOCUMENT = ["# Audit\n", section("Q-1", "The pool leaks", "Open"), section("Q-2", "Writers race", "Open")].join(
  "\n",
);
const RACE = { title: "Writers race", status: "open", body: "It goes wrong." };

test("a finding that the earlier reader passed over is named, and added only on request", async () => {
  const update = importedEarlier("a.md", { "Q-2": RACE });
  await update(DOCUMENT);
  const { created, notes } = await update(DOCUMENT);
  expect([created, notes]).toEqual([[], [expect.stringContaining("3: An earlier release made no record of this")]]);
  expect((await update(DOCUMENT, { prefer: "source" })).created).toEqual(["Q-1"]);
});

test("a document's new last finding and its changed status are taken", async () => {
  const update = importedEarlier("a.md", { "Q-1": { ...RACE, title: "The pool leaks" }, "Q-2": RACE });
  const result = await update(`${DOCUMENT.replace("Open", "Fixed")}\n${section("Q-3", "Names are cut", "Open")}`);
  expect(summarise(result, "status")).toEqual(["Q-1 fixed", "Q-2 open", "Q-3 open"]);
});

test("a record that was read from a plan that names it, or from a sign with no legend, stays as it is", async () => {
  const plan = { title: "Close the sockets", status: "open", extra: { "Listed under": "Fix order" } };
  const update = importedEarlier("a.md", { "Q-1": plan, "Q-2": RACE });
  const text = "# Audit\n🔴 Open · 🟢 Fixed\n## Q-1: The pool leaks\nWords.\n## Q-2 🟢 Writers race\nIt goes wrong.\n";
  expect(await update(text)).toMatchObject({ created: [], updated: [] });
});

test("a summary that the earlier reader didn't join to its sections closes nothing, and is named", async () => {
  const summary = "# Audit\n\n| ID | Title | Status |\n|---|---|---|\n| Q-2 | Writers race | Fixed |\n\n";
  const update = importedEarlier("a.md", { "Q-2": RACE });
  const result = await update(`${summary}## Q-2: Writers race\n\nIt goes wrong.\n`);
  expect(result).toMatchObject({ updated: [], kept: [{ id: "Q-2", fields: ["status"] }] });
  expect(result.records["Q-2"].status).toBe("open");
});

test("another heading above a finding is no change by itself", async () => {
  const update = importedEarlier("a.md", { "Q-2": { ...RACE, extra: { "Listed under": "Review / Causes" } } });
  const under = (heading, id, title) => `## ${heading}\n\n#${section(id, title, "Open")}\n`;
  const text = `# Review\n\n${under("Pools", "Q-1", "The pool leaks")}${under("Storage", "Q-2", "Writers race")}`;
  expect((await update(text)).updated).toEqual([]);
});
