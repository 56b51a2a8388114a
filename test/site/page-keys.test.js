// Which pages a rebuild may keep. test/site/rebuild.test.js compares real builds.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createCache } from "../../dist/src/base/cache/cache.js";
import { fingerprinter } from "../../dist/src/site/build/fingerprint.js";
import { pageKeys } from "../../dist/src/site/build/page-keys.js";
import { listSections } from "../../dist/src/site/build/pages.js";
import { pageData } from "../../dist/src/site/integration/channel.js";
import { gatherSite } from "../../dist/src/site/site.js";
import { routines } from "../support/code.js";
import { finding, project, ROOT } from "../support/project.js";

async function open(team) {
  const gathered = await gatherSite({ dir: team.path("findings"), cache: createCache() }, { refuseErrors: false });
  const site = pageData(gathered, { assets: { scripts: {}, style: "style.css" } });
  const pages = (await listSections(site, {})).flatMap((list) => list());
  return { site, pages, keys: pageKeys(site, fingerprinter(site)) };
}

async function renderAll({ pages, keys }) {
  const rendered = new Map();
  for (const page of pages) rendered.set(page.path, await keys.render(page));
  return rendered;
}

const isKept = ({ keys }, before, page) =>
  Boolean(before.get(page.path)?.[1] && keys.holds(page, before.get(page.path)[1]));
const textOf = (bytes) => Buffer.from(bytes).toString();

test("after edits to the shipped catalogue, most keys hold, and those pages are the same", async () => {
  const team = project();
  cpSync(join(ROOT, "findings"), team.path("findings"), { recursive: true });
  const first = await open(team);
  const before = await renderAll(first);
  const edits = { title: "Retitled", status: "withdrawn", severity: "unrated", verification: "unverified" };
  for (const { source } of first.site.catalogue.findings.filter((_, index) => index % 20 === 7)) {
    const text = source.text.replace(
      /^(title|status|severity|verification): .*/gm,
      (_, key) => `${key}: ${edits[key]}`,
    );
    team.write({ [`findings/${source.path}`]: text });
  }

  const second = await open(team);
  const kept = second.pages.filter((page) => isKept(second, before, page));
  expect(kept.length / second.pages.length).toSatisfy((share) => share > 0.6 && share < 0.96);
  for (const { path, render } of kept)
    expect(textOf(await render(second.site)), path).toBe(textOf(before.get(path)[0]));
});

test.each([
  ["a new owner", { "findings/QU-3.md": finding("QU-3", { evidence: "b.ts:2", owner: "ana" }) }],
  ["a new citation", { "findings/QU-3.md": finding("QU-3", { evidence: ["b.ts:2", "c.ts:2"] }) }],
  ["a new finding", { "findings/QU-9.md": finding("QU-9", { evidence: "b.ts:3", tags: ["new"] }) }],
  ["a change to other code", { "b.ts": routines("sleep") }],
])("a commit with %s leaves the pages of another record and its file", async (_, changes) => {
  const team = project();
  team.commit("Start", {
    ...Object.fromEntries(["a.ts", "b.ts", "c.ts"].map((path) => [path, routines("retry")])),
    "findings/catalogue.yaml": 'runtimes: {node: {}}\nrepositories: {code: {url: "https://gitlab.example.test/code"}}',
    "findings/QU-1.md": finding("QU-1", { evidence: "a.ts:2", body: "Like QU-2." }),
    "findings/QU-2.md": finding("QU-2", { evidence: "a.ts:3" }),
    "findings/QU-3.md": finding("QU-3", { evidence: "b.ts:2" }),
    "findings/QU-4.md": finding("QU-4", { evidence: "b.ts:999" }),
  });
  const before = await renderAll(await open(team));
  team.commit("Change", changes);
  const after = await open(team);
  const own = after.pages.filter(({ path }) => /^qu-1\/|^files\/a\.ts/i.test(path));
  expect(own.map((page) => [page.path, isKept(after, before, page)])).toEqual(own.map(({ path }) => [path, true]));
  expect(own).toHaveLength(5);
});

test.each([
  ["a property that was absent", (site) => site.frame.notice, (site) => Object.assign(site.frame, { notice: "" })],
  ["an entry that was absent", (site) => site.editsOf.has("QU-9"), (site) => site.editsOf.set("QU-9", [])],
  ["the size of a Map", (site) => site.editsOf.size, (site) => site.editsOf.set("QU-9", [])],
  ["a spread", (site) => ({ ...site.frame }).title, (site) => Object.assign(site.frame, { title: "Other" })],
  ["what a closure reads", (site) => site.linkify("QU-9"), ({ catalogue }) => catalogue.index.set("qu-9", {})],
  [
    "an entry under a citation",
    (site) => site.citationUrls.get(site.catalogue.records[0].evidence[0].citations[0]),
    (site) => site.citationUrls.set(site.catalogue.records[0].evidence[0].citations[0], "https://example.test"),
  ],
])("a key takes in %s", async (_, read, change) => {
  const team = project({ "findings/QU-1.md": finding("QU-1") });
  const page = { props: {}, render: (site) => String(read(site)) };
  const [first, same, changed] = [await open(team), await open(team), await open(team)];
  const [, key] = await first.keys.render(page);
  change(changed.site);
  expect([same.keys.holds(page, key), changed.keys.holds(page, key)]).toEqual([true, false]);
});

test.each([
  ["reads the cache", { props: {}, render: (site) => String(site.catalogue.cache.tables.size) }],
  ["gets a function", { props: { now: () => 1 }, render: () => "" }],
])("a page that %s has no key", async (_, page) => {
  const { keys } = await open(project({ "findings/QU-1.md": finding("QU-1") }));
  expect((await keys.render(page))[1]).toBeUndefined();
});
