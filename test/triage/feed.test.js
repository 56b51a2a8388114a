import { parseAtomFeed } from "feedsmith";
import { beforeAll, expect, test } from "vitest";
import { readHistory } from "../../src/catalogue/history/history.ts";
import { load } from "../../src/index.ts";
import { atomFeed } from "../../src/triage/feed.ts";
import { finding, project } from "../support/project.js";

const HOME = "https://example.test/defects/";
const work = project();
const file = (id, fields) => ({ [`findings/${id}.md`]: finding(id, fields) });
const title = "Drops <b>all</b> & more ]]>";
let feedOf;

beforeAll(() => {
  work.commit("Start", {
    "findings/catalogue.yaml": "runtimes: {js: {}, edge: {embeds: [js]}, dbos: {}}\n",
    ...file("QU-1", { runtimes: ["dbos"] }),
  });
  const added = { ...file("QU-2", { title, runtimes: ["js", "dbos"] }), ...file("QU-3", { runtimes: [] }) };
  work.commit("File two", added, "2026-01-06T12:00:00Z");
  const byRuntime = { js: { status: "fixed", fixedIn: ["!1"] } };
  work.commit("Fix on js", file("QU-2", { title, runtimes: ["js", "dbos"], byRuntime }), "2026-01-07T12:00:00Z");

  const catalogue = load(work.path("findings"));
  const history = readHistory(catalogue);
  feedOf = (name, edits = history.edits) => {
    const runtime = catalogue.runtimes.find((each) => each.name === name);
    return parseAtomFeed(
      atomFeed(catalogue, { ...history, edits }, { home: HOME, self: `${HOME}feed.xml`, today: "2026-01-08", runtime }),
    );
  };
});

const textOf = (construct) => construct.value ?? construct;

test("the feed and each entry have what RFC 4287 requires", () => {
  const feed = feedOf();
  expect(feed).toMatchObject({ id: `${HOME}feed.xml`, links: [{ rel: "self" }, { href: `${HOME}triage/` }] });
  expect(textOf(feed.entries[0].title)).toBe(`Fixed: QU-2 ${title}`);
  expect(feed.entries[0].authors).toEqual([{ name: work.git("log", "-1", "--format=%an") }]);
  for (const { id, title, updated, authors } of [feed, ...feed.entries]) {
    expect([URL.canParse(id), textOf(title).length > 0, authors[0].name.length > 0]).toEqual([true, true, true]);
    expect(updated).toMatch(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/);
  }
  expect(new Set(feed.entries.map(({ id }) => id)).size).toBe(4);
});

test.each(["\uFFFE", "\uFFFF", "\uD83D", "\u0001", "]]\u0001>"])(
  "a title with %j leaves the feed well-formed",
  (text) => {
    const edit = {
      id: "QU-9",
      before: { title: `A ${text} 🦓` },
      changes: [],
      commit: { time: "2026-01-07T12:00:00Z" },
    };
    const options = { home: HOME, self: HOME, today: "2026-01-08" };
    const catalogue = load(work.path("findings"));
    const xml = atomFeed(catalogue, { config: catalogue.config, edits: [edit] }, options);
    expect(xml).toMatch(/QU-9 A (?:\uFFFD|\]\]&gt;|) 🦓</u);
  },
);

test("a feed with no entries has an author and a date", () => {
  expect(feedOf("js", [])).toMatchObject({ updated: "2026-01-08T00:00:00Z", authors: [{ name: expect.any(String) }] });
});

test("a runtime's feed holds what it inherits from an embedded runtime and from shared code", () => {
  const headlines = (name) => feedOf(name).entries.map((entry) => textOf(entry.title).split(" ", 2).join(" "));
  expect(headlines("edge").sort()).toEqual(["Fixed: QU-2", "New: QU-2", "New: QU-3"]);
  expect(headlines("dbos").sort()).toEqual(["Added 1", "New: QU-2", "New: QU-3"]);
});

test.each([
  ["is listed", { runtimes: ["dbos"] }, { runtimes: ["dbos", "edge"] }, ["Now on edge"]],
  ["is inherited", { runtimes: ["dbos"] }, { runtimes: ["js"] }, ["Now on edge"]],
  ["cites shared code", { evidence: ["dbos/a.ts:1"] }, { evidence: ["dbos/a.ts:1", "core/a.ts:1"] }, ["Now on edge"]],
  ["is narrowed", { runtimes: "all" }, { runtimes: ["dbos"] }, ["No longer on edge", "Added 1 finding"]],
  [
    "cites other code",
    { evidence: ["js/a.ts:1"] },
    { evidence: ["dbos/a.ts:1"] },
    ["No longer on edge", "Added 1 finding"],
  ],
  ["comes by another way", { runtimes: ["js"] }, { runtimes: ["edge"] }, ["Added 1 finding"]],
])("a runtime's feed tells whether a finding reaches it when that %s", (_, before, after, expected) => {
  const moved = project();
  const config = "runtimes: {js: {paths: js/}, edge: {embeds: [js]}, dbos: {paths: dbos/}}\n";
  moved.commit("Start", { "findings/catalogue.yaml": config, ...file("QU-1", before) });
  moved.commit("Move", file("QU-1", after), "2026-01-07T12:00:00Z");
  const catalogue = load(moved.path("findings"));
  const options = { home: HOME, self: HOME, today: "2026-01-08", runtime: catalogue.runtimes[1] };
  const { entries } = parseAtomFeed(atomFeed(catalogue, readHistory(catalogue), options));
  expect(entries.map(({ title }) => textOf(title).split(":")[0])).toEqual(expected);
});
