import { describe, expect, test } from "vitest";
import { mergeFile } from "../../src/authoring/branches/merge-file.ts";
import { assemble } from "../support/catalogue.js";

const CONFIG = "runtimes:\n  a: {paths: [a/]}\n  b: {paths: [b/]}\n  c: {paths: [c/]}\n";
const { catalogue } = assemble({ "catalogue.yaml": CONFIG });
const merge = (path, base, ours, theirs) => mergeFile(catalogue, path, { base, ours, theirs });

const HEAD = "---\nid: QU-1\ntitle: Slow\n";
const record = (fields, body = "") => `${HEAD}${fields}\n---\n${body}`;
const mergeFields = (...versions) => merge("QU-1.md", ...versions.map((fields) => record(fields)));
const marked = (ours, theirs) => `<<<<<<< ours\n${ours}\n=======\n${theirs}\n>>>>>>> theirs`;

// biome-ignore format: a table
test.each([
  ["neighbouring fields", "severity: S2\nstatus: open", "severity: S1\nstatus: open", "severity: S2\nstatus: fixed", "severity: S1\nstatus: fixed"],
  ["new fields, with their comments", "status: open", "status: open\nowner: 'ana' # asked", "status: open\n# soon\nmilestone: 2", "status: open\nowner: 'ana' # asked\n# soon\nmilestone: 2"],
  ["a value and a comment on its line", "owner: ana", "owner: bo", "owner: ana # until May", "owner: bo # until May"],
  ["the same change in two spellings", "opened: 2026-01-01", "opened: 5 March 2026", "opened: 2026-03-05", "opened: 5 March 2026"],
  ["a removed field and a changed one", "owner: ana\nmilestone: 1", "milestone: 1", "owner: ana\nmilestone: 2", "milestone: 2"],
  ["items that come and go", "tags: [a, b]", "tags: [a, c]", "tags: [b, d]", "tags: [c, d]"],
  ["a list in three forms", "tags: a", "tags: a, b", "tags: [a, c]", "tags: [a, b, c]"],
  ["the last items of a list", "tags: [a, b]\nowner: x", "tags: [a]\nowner: x", "tags: [b]\nowner: x", "owner: x"],
  ["items with comments", "provenBy:\n  - a", "provenBy:\n  - a\n  - b # ours", "provenBy:\n  - a\n  - c # theirs", "provenBy:\n  - a\n  - b # ours\n  - c # theirs"],
  ["two days on which it was reviewed", "status: open", "status: open\nreviewed: 2026-02-01", "status: open\nreviewed: 2026-03-01", "status: open\nreviewed: 2026-03-01"],
  ["fixes on two runtimes", "status: open", "status: open\nbyRuntime:\n  a:\n    status: fixed", "status: open\nbyRuntime:\n  b:\n    status: fixed", "status: open\nbyRuntime:\n  a:\n    status: fixed\n  b:\n    status: fixed"],
  ["two fields of one runtime", "byRuntime:\n  a: {milestone: 1}", "byRuntime:\n  a: {milestone: 2}", "byRuntime:\n  a: {milestone: 1, inProgress: [x]}", "byRuntime:\n  a: {milestone: 2, inProgress: [x]}"],
  ["one fix in two merge requests", "status: open", "status: fixed\nfixedIn: [x]", "status: fixed\nfixedIn: [z]", "status: fixed\nfixedIn: [x, z]"],
  ["two runtimes taken from all", "runtimes: all", "runtimes: [b, c]", "runtimes: [a, c]", "runtimes: [c]"],
  ["two runtimes added to the derived one", "evidence: a/x.ts", "evidence: a/x.ts\nruntimes: [a, b]", "evidence: a/x.ts\nruntimes: [a, c]", "evidence: a/x.ts\nruntimes: [a, b, c]"],
  ["a team's own fields", "extra:\n  a: 1", "owner: x", "extra:\n  a: 1\n  b: 2", "owner: x\nextra:\n  b: 2"],
  ["new evidence in place of the note", "evidence:\n  - note: none", "evidence:\n  - a.ts:1", "evidence:\n  - live: seen", "evidence:\n  - a.ts:1\n  - live: seen"],
  ["new lines, and a new pin for the old ones", "commit: aaaaaaa\nevidence:\n  - a.ts:1", "commit: bbbbbbb\nevidence:\n  - a.ts:4", "commit: aaaaaaa\nevidence:\n  - a.ts:1\n  - b.ts:2", "commit: bbbbbbb\nevidence:\n  - a.ts:4\n  - text: b.ts:2\n    commit: aaaaaaa"],
  ["two new pins", "commit: aaaaaaa\nevidence:\n  - a.ts:1\n  - b.ts:1", "commit: bbbbbbb\nevidence:\n  - a.ts:4\n  - b.ts:1", "commit: ccccccc\nevidence:\n  - a.ts:1\n  - b.ts:7", "commit: bbbbbbb\nevidence:\n  - a.ts:4\n  - b.ts:1"],
  ["new words and new numbers", "commit: aaaaaaa\nevidence:\n  - a.ts:1 (loop)", "commit: aaaaaaa\nevidence:\n  - a.ts:1 (the loop)", "commit: ccccccc\nevidence:\n  - a.ts:9 (loop)", "commit: ccccccc\nevidence:\n  - a.ts:9 (the loop)"],
  ["a removed item that the other side followed", "commit: aaaaaaa\nevidence:\n  - a.ts:1\n  - b.ts:1", "commit: aaaaaaa\nevidence:\n  - b.ts:1", "commit: ccccccc\nevidence:\n  - a.ts:2\n  - b.ts:3", "commit: ccccccc\nevidence:\n  - b.ts:3"],
])("%s merge", (_name, base, ours, theirs, expected) => {
  const { text, conflicts } = mergeFields(base, ours, theirs);
  expect([text, conflicts]).toEqual([record(expected), []]);
  expect(mergeFields(base, theirs, ours).conflicts).toEqual([]);
});

describe("evidence keeps its meaning:", () => {
  const evidenceOf = (...versions) => {
    const [finding] = assemble({ "QU-1.md": mergeFields(...versions).text }).catalogue.findings;
    return finding.evidence.map(({ commit = finding.commit, citations: [{ path, start }] }) => [path, start, commit]);
  };

  test("an item with no pin doesn't fall under the other side's", () => {
    const pinned = "commit: bbbbbbb\nevidence: [a.ts:4]";
    expect(evidenceOf("evidence: [a.ts:1]", pinned, "evidence: [a.ts:1, b.ts:2]")).toEqual([
      ["a.ts", 4, "bbbbbbb"],
      ["b.ts", 2, undefined],
    ]);
  });

  test("a bare line stays with its file when an item comes between", () => {
    expect(evidenceOf("evidence: [a.ts:1]", "evidence: [a.ts:1, b.ts:2]", 'evidence: [a.ts:1, ":3"]')).toEqual([
      ["a.ts", 1, undefined],
      ["b.ts", 2, undefined],
      ["a.ts", 3, undefined],
    ]);
  });
});

// biome-ignore format: a table
test.each([
  ["two owners", "owner: a\ntags: [x]", "owner: b\ntags: [x, z]", "owner: c # why\ntags: [w, x]", `${marked("owner: b", "owner: c # why")}\ntags: [w, x, z]`, [["owner", "b", "c"]]],
  ["two statuses, each with its reason", "status: open", "status: fixed\nfixedIn: [x]", "status: withdrawn\nresolution: No", marked("status: fixed\nfixedIn: [x]", "status: withdrawn\nresolution: No"), [["status", "fixed", "withdrawn"]]],
  ["a status and another's reason", "status: open", "status: fixed", "status: open\nresolution: Rare", marked("status: fixed", "status: open\nresolution: Rare"), [["status", "fixed", "open"], ["resolution", null, "Rare"]]],
  ["two statuses on one runtime", "owner: a", "owner: a\nbyRuntime:\n  a:\n    status: fixed", "owner: b\nbyRuntime:\n  a:\n    status: withdrawn", `owner: b\nbyRuntime:\n  a:\n${marked("    status: fixed", "    status: withdrawn")}`, [["byRuntime.a.status", "fixed", "withdrawn"]]],
  ["two corrections of one citation", "evidence:\n  - a.ts:1\n  - b.ts:1", "evidence:\n  - a.ts:2\n  - b.ts:1", "evidence:\n  - a.ts:3\n  - b.ts:5", `evidence:\n${marked("  - a.ts:2", "  - a.ts:3")}\n  - b.ts:5`, [["evidence.1", "a.ts:2", "a.ts:3"]]],
  ["two wordings of one item", "evidence:\n  - live: seen in CI", "evidence:\n  - live: seen in CI twice", "evidence:\n  - live: seen in staging", `evidence:\n${marked("  - live: seen in CI twice", "  - live: seen in staging")}`, [["evidence.1", { live: "seen in CI twice" }, { live: "seen in staging" }]]],
  ["no runtime left", "runtimes: [a, b]", "runtimes: [a]", "runtimes: [b]", marked("runtimes: [a]", "runtimes: [b]"), [["runtimes", ["a"], ["b"]]]],
])("%s are a conflict, with markers around that alone", (_name, base, ours, theirs, expected, conflicts) => {
  expect(mergeFields(base, ours, theirs)).toMatchObject({
    text: record(expected),
    conflicts: conflicts.map(([field, ours, theirs]) => ({ id: "QU-1", field, ours, theirs })),
  });
});

describe("the body", () => {
  const mergeBodies = (...bodies) => merge("QU-1.md", ...bodies.map((body) => record("owner: a", body)));

  test.each([
    ["neighbouring lines", "\nA\nB\n", "\nA!\nB\n", "\nA\nB!\n", "\nA!\nB!\n"],
    ["two new paragraphs", "\nA", "\nA\n\nB\n", "\nA\n\nC\n", "\nA\n\nB\n\nC\n"],
    ["two first paragraphs", "", "\nB\n", "\nC\n", "\nB\n\nC\n"],
    ["a reworded and a new paragraph", "\nA\n", "\nB\n", "\nA\n\nC\n", "\nB\n\nC\n"],
  ])("takes %s", (_name, base, ours, theirs, expected) => {
    expect(mergeBodies(base, ours, theirs)).toMatchObject({ text: record("owner: a", expected), conflicts: [] });
  });

  test("has a conflict where both reword one line", () => {
    expect(mergeBodies("\nA\nZ\n", "\nB\nZ\n", "\nC\nZ\n")).toMatchObject({
      text: record("owner: a", `\n${marked("B", "C")}\nZ\n`),
      conflicts: [{ field: "body", ours: "B\n", theirs: "C\n" }],
    });
  });
});

test("our line ends and byte order mark stay", () => {
  const saved = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const { text } = merge("QU-1.md", record("owner: a"), saved(record("owner: b")), record("owner: a\ntags: [x]"));
  expect(text).toBe(saved(record("owner: b\ntags: [x]")));
});

test("a record that can't be read is merged as text", () => {
  expect(mergeFields("tags: [a\nowner: a", "tags: [a]\nowner: a", "tags: [a\nowner: b").text).toBe(
    record("tags: [a]\nowner: b"),
  );
});

test("catalogue.yaml merges by key, and a scale keeps its order", () => {
  const config = (areas, severities, runtimes) =>
    `# Ours\nareas:\n${areas}severities:\n${severities}runtimes:\n${runtimes}`;
  const { text } = merge(
    "catalogue.yaml",
    config("  A: a\n", "  S1: x\n", "  node:\n"),
    config("  A: a\n  B: b\n", "  S1: x\n  S2: z\n", "  node:\n  bun:\n"),
    config("  A: a\n  C: c # new\n", "  S0: w\n  S1: x\n", "  node:\n  deno:\n"),
  );
  expect(text).toBe(
    config("  A: a\n  B: b\n  C: c # new\n", "  S0: w\n  S1: x\n  S2: z\n", "  node:\n  bun:\n  deno:\n"),
  );
});

test("two branches' minutes of one day become one file", () => {
  const minutes = (entries, notes) => `---\ntype: meeting\ndate: "2026-03-02"\ndecisions:\n${entries}---\n${notes}`;
  const [one, two] = ["  - id: QU-1\n    note: Later\n", "  - id: QU-1\n    note: Sooner\n"];
  expect(merge("meetings/2026-03-02.md", "", minutes(one, "\nA\n"), minutes(two, "\nB\n")).text).toBe(
    minutes(one + two, "\nA\n\nB\n"),
  );
});

test("what two imports said merges, and is forgotten where they differ", () => {
  const base = (records) => `${JSON.stringify({ source: "a.csv", records }, null, 2)}\n`;
  const merged = merge(
    ".imports/a.json",
    base({ A1: { title: "T", owner: "a", milestone: "1" } }),
    base({ A1: { title: "T", owner: "b", milestone: "2" }, A2: { title: "1.10" } }),
    base({ A1: { title: "U #1", owner: "c", milestone: "1" }, A3: { title: "3" } }),
  );
  expect(merged).toMatchObject({
    text: base({ A1: { title: "U #1", milestone: "2" }, A2: { title: "1.10" }, A3: { title: "3" } }),
    conflicts: [],
  });
});
