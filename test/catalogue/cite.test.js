import { expect, test } from "vitest";
import { findCitations, formatCitation } from "../../src/catalogue/model/cite.ts";
import { readEvidence } from "../../src/catalogue/model/evidence.ts";
import { citationUrl, componentOf, referenceUrl } from "../../src/catalogue/model/repositories.ts";

const cited = (text) => findCitations(text).map(formatCitation).join(" ");
const evidence = (...items) =>
  readEvidence(items.map((item) => (typeof item === "string" ? { kind: "source", text: item } : item)));

test.each([
  ["w/a.ts:480", "w/a.ts:480"],
  ["see w/a.ts:84-104.", "w/a.ts:84-104"],
  ["w/a.ts:84–104", "w/a.ts:84-104"],
  ["w/a.ts:239, 338-340, 499", "w/a.ts:239 w/a.ts:338-340 w/a.ts:499"],
  ["a.ts:35-43,148", "a.ts:35-43 a.ts:148"],
  ["w/a.ts:3892+", "w/a.ts:3892"],
  ["w/a.ts ~748-800", "w/a.ts:748-800"],
  ["w/a.ts (~60)", "w/a.ts:60"],
  ["`w/a.py` L10-20 and `w/b.py` (line 33), w/c.py, lines 4-5", "w/a.py:10-20 w/b.py:33 w/c.py:4-5"],
  ["w/a.ts#L10-L20", "w/a.ts:10-20"],
  ["w/a.ts:10:5", "w/a.ts:10"],
  ["`./w/a.ts:10` and `w/b.ts`:12", "w/a.ts:10 w/b.ts:12"],
  ["w/a.ts:84 (a note), :901", "w/a.ts:84 w/a.ts:901"],
  ["w/a.ts:84 (first) (second), 90-95 (third)", "w/a.ts:84 w/a.ts:90-95"],
  ["w/a.ts:1 (at :2, as w/b.ts:3 and :4), :5", "w/a.ts:1 w/a.ts:2 w/b.ts:3 w/b.ts:4 w/a.ts:5"],
  ["run (w/a.ts:10) stages it (:40)", "w/a.ts:10 w/a.ts:40"],
  ["w/a.ts:1 then a.ts:2", "w/a.ts:1 w/a.ts:2"],
  ["w/a.ts and store/ lack it", "w/a.ts store/"],
  ["app/(shop)/[id]/+page.svelte:3", "app/(shop)/[id]/+page.svelte:3"],
  ["app/(my-shop)/[user-id]/[[...slug]]/page.tsx:3", "app/(my-shop)/[user-id]/[[...slug]]/page.tsx:3"],
  ["app/@modal/(.)photo/[id=uuid]/a.tsx:3", "app/@modal/(.)photo/[id=uuid]/a.tsx:3"],
  ["w/R&D/a.ts:3, w/~old/b%20c.ts:4, w/d#e.cs:5", "w/R&D/a.ts:3 w/~old/b%20c.ts:4 w/d#e.cs:5"],
  ["lib\\@types\\$id.ts:4 and w/e\u0301/a.ts:3", "lib/@types/$id.ts:4 w/e\u0301/a.ts:3"],
  ["Dockerfile:12, .github/ci.yml:3", "Dockerfile:12 .github/ci.yml:3"],
  [".env.example:4", ".env.example:4"],
  ["größe/änderung.py:7", "größe/änderung.py:7"],
  ["lib\\net\\pool.cs:44, then pool.cs:50", "lib/net/pool.cs:44 lib/net/pool.cs:50"],
  [".\\lib\\\\net\\pool.cs:44", "lib/net/pool.cs:44"],
  ["src/C#/a.cs:3, src\\F#.Core\\b.fs:4", "src/C#/a.cs:3 src/F#.Core/b.fs:4"],
  ["src/C++/x.c:3 and main.c++:4", "src/C++/x.c:3 main.c++:4"],
  ["docs/a.md#usage, w/a.ts#L4/L5", "docs/a.md w/a.ts:4"],
  ["`infra/Shared Storage/b.tf:4`, `My Project/a.vb:2-3`", "infra/Shared Storage/b.tf:4 My Project/a.vb:2-3"],
  ["`cat src/a.ts:4`", "src/a.ts:4"],
  ["w/year=2024/a.sql:3, w/what's-new.md:4, w/wow!.ts:5", "w/year=2024/a.sql:3 w/what's-new.md:4 w/wow!.ts:5"],
  ["w/{id}/a.ts:3 and w/{{app.name}}/b_{n}.py:4", "w/{id}/a.ts:3 w/{{app.name}}/b_{n}.py:4"],
  ["`w/a,b/Bob's {old} copy!.ts:3`", "w/a,b/Bob's {old} copy!.ts:3"],
  ["`w/a.ts and w/b.ts:3`, `w/c.ts,w/d.ts:4`", "w/a.ts w/b.ts:3 w/c.ts w/d.ts:4"],
  ["file=w/a.ts:3, 'w/b.ts:4', {w/c.ts:5} and w/d.ts's loop in w/e.ts!", "w/a.ts:3 w/b.ts:4 w/c.ts:5 w/d.ts w/e.ts"],
  ["a.spec.zig:12 and bin/run:3, etc/rc.local:3", "a.spec.zig:12 bin/run:3 etc/rc.local:3"],
  ["w/a.ts L2 cache", "w/a.ts"],
  ["w/a.ts:12, 3 times", "w/a.ts:12"],
  ["w/a.ts:12, 2026-09-24", "w/a.ts:12"],
  ['w/a.ts:12 gives {"total":5} at 10:30', "w/a.ts:12"],
])("%s cites %s", (text, expected) => {
  expect(cited(text)).toBe(expected);
});

test.each([
  "https://host.test/w/a.ts:80",
  "localhost:3000 and example.com:8080 and 127.0.0.1:80",
  "cache.example.io:6379, db.example.de:5432, redis.svc:6379 and api.example.nz:8443",
  "tcp/cache.example.io:6379, admin@db.example.com:22, registry.example.io/team/app:12, 10.0.0.1/db:5432",
  "kafka.it:9092 and mongo.db:27017",
  "redis+tls://cache.example.io/a.db:6379",
  "read/write on Node.js, 3/3 runs, messages.length:5",
  "the /snapshot route, :901",
])("%s cites nothing", (text) => {
  expect(cited(text)).toBe("");
});

test("a citation knows where its path and its numbers are typed", () => {
  const text = "in w/a.ts:84-104+, :131";
  const typed = findCitations(text).map(({ span, pathSpan, linesSpan }) =>
    [span, pathSpan, linesSpan].map((each) => each && text.slice(each.from, each.to)),
  );
  expect(typed).toEqual([
    ["w/a.ts:84-104+", "w/a.ts", "84-104"],
    [":131", undefined, "131"],
  ]);
});

test.each([
  "pkg@6.0.91 dist/index.mjs:12",
  "pkg 6.0.49 dist/index.mjs ~12",
  "node_modules/pkg/a.js:12",
  "/etc/app/a.conf:12",
  "../other/a.ts:12",
  "C:\\work\\lib\\a.cs:12",
  "\\\\server\\share\\a.cs:12",
  "@scope/types (latest/index.d.ts, X)",
])("%s lies outside the repository", (text) => {
  expect(findCitations(text).map(({ external }) => external)).toEqual([true]);
});

test("after a package, its built files lie outside too, and the team's own source does not", () => {
  const citations = findCitations("@a/sdk 4.17.6 dist/x.js:571 with dist/config.js:147, called by src/own.ts:3");
  expect(citations.map(({ external }) => external)).toEqual([true, true, false]);
});

test("an item goes on with the item before it, or with its own path", () => {
  const items = evidence("w/a.ts:1 (as w/b.ts:2)", "also :817", "b.ts:5", {
    kind: "source",
    text: ":9",
    path: "w/c.ts",
  });
  expect(items.map(({ citations }) => formatCitation(citations[0]))).toEqual([
    "w/a.ts:1",
    "w/a.ts:817",
    "w/b.ts:5",
    "w/c.ts:9",
  ]);
});

test("a short name that two earlier paths could mean stays short", () => {
  expect(evidence("w/a.ts:1", "x/a.ts:2", "a.ts:3")[2].citations[0].path).toBe("a.ts");
});

test("a port in a live observation is no line", () => {
  expect(
    evidence({ kind: "live", text: "w/a.ts:1 and :2 against Redis :6390" })[0].citations.map(({ start }) => start),
  ).toEqual([1, 2]);
});

test("an anchor follows an item's words, not its position or lines", () => {
  const [first] = evidence("w/a.ts:10 drops it");
  expect(evidence("w/b.ts:1", "w/a.ts:52-60 drops it")[1].anchor).toBe(first.anchor);
  expect(evidence({ kind: "contrast", text: "w/a.ts:10 drops it" })[0].anchor).not.toBe(first.anchor);
});

test("items that differ only in their lines keep their own anchors when they swap places", () => {
  const anchors = (...items) => evidence(...items).map(({ anchor }) => anchor);
  expect(new Set(anchors("w/a.ts:1", "w/a.ts:2", "w/a.ts:2")).size).toBe(3);
  expect(anchors("w/a.ts:1", "w/a.ts:2")).toEqual(anchors("w/a.ts:2", "w/a.ts:1").reverse());
});

const repository = (url) => ({ url, branch: "main", root: "packages", topLevel: ["docs/"] });

test.each([
  ["https://gitlab.test/g/p", "w/a.ts:10-20", "https://gitlab.test/g/p/-/blob/abc1234/packages/w/a.ts#L10-20"],
  ["https://github.test/g/p.git", "w/a.ts:10-20", "https://github.test/g/p/blob/abc1234/packages/w/a.ts#L10-L20"],
  ["https://gitlab.test/g/p/", "docs/a.md:7", "https://gitlab.test/g/p/-/blob/abc1234/docs/a.md?plain=1#L7"],
  ["https://github.test/g/p", "docs/a.RST:7-9", "https://github.test/g/p/blob/abc1234/docs/a.RST?plain=1#L7-L9"],
  ["https://github.test/g/p", "docs/a.md", "https://github.test/g/p/blob/abc1234/docs/a.md"],
  [
    "https://gitlab.test/g/p",
    "packages/w/[id]/a.ts",
    "https://gitlab.test/g/p/-/blob/abc1234/packages/w/%5Bid%5D/a.ts",
  ],
  ["https://gitlab.test/g/p", "store/", "https://gitlab.test/g/p/-/tree/abc1234/packages/store/"],
  ["https://gitlab.test/g/p", "a.ts:1", undefined],
  ["https://gitlab.test/g/p", "pkg@1.0.0 dist/a.js:1", undefined],
  [undefined, "w/a.ts:1", undefined],
])("in %s, %s links to %s", (url, text, expected) => {
  expect(citationUrl(repository(url), findCitations(text)[0], "abc1234")).toBe(expected);
});

test("a merge request links to its page on either host", () => {
  expect(referenceUrl(repository("https://gitlab.test/g/p"), "!269")).toBe(
    "https://gitlab.test/g/p/-/merge_requests/269",
  );
  expect(referenceUrl(repository("https://github.test/g/p"), "!269")).toBe("https://github.test/g/p/pull/269");
});

test("a component is the first folder under the root", () => {
  const components = ["w/src/a.ts", "packages/x/a.ts", "docs/a.md", "a.ts"].map((path) =>
    componentOf(repository(), path),
  );
  expect(components).toEqual(["w", "x", undefined, undefined]);
});
