import { describe, expect, test } from "vitest";
import { Range } from "vscode-languageserver";
import { check } from "../../src/index.ts";
import { routines } from "../support/code.js";
import { editor } from "../support/editor.js";
import { decision, finding, project } from "../support/project.js";

const RECORD = "findings/QU-1.md";
const FILES = {
  "findings/catalogue.yaml": "severities: { high: Stops work., low: }\nruntimes: { dbos: {}, temporal: {} }\n",
  [RECORD]: finding("QU-1", { severity: "low" }),
  "findings/QU-2.md": finding("QU-2", { severity: "low", title: "Slow", owner: "@ana", tags: ["perf"] }),
  "findings/ADR-1.md": decision("ADR-1"),
};

/** The line from 1 and the column of the `|` in a text, and the text without it. */
function cursorIn(marked) {
  const before = marked.slice(0, marked.indexOf("|")).split("\n");
  return { text: marked.replace("|", ""), place: [before.length, before.at(-1).length] };
}

test("a record has check's diagnostics as it is typed, with CRLF and astral characters", async () => {
  const work = project(FILES);
  const { open, type, diagnostics } = await editor(work);
  open(RECORD);
  await diagnostics(RECORD).toEqual([]);

  const text = finding("QU-1", { severity: "S4", body: "🙂 As in QU-9." }).replaceAll("\n", "\r\n");
  type(RECORD, text);
  await diagnostics(RECORD).toMatchObject([
    { range: Range.create(3, 10, 3, 12), severity: 1, code: "schema" },
    { range: Range.create(10, 9, 10, 13), severity: 2, code: "unknown-mention" },
  ]);
  const saved = check(work.write({ [RECORD]: text }).path("findings"));
  await diagnostics(RECORD, ({ message }) => message).toEqual(saved.map(({ message }) => message));
});

test("a record that was never saved is checked too, as is catalogue.yaml", async () => {
  const { open, diagnostics } = await editor(project(FILES));
  open("findings/new/QU-2.md", finding("QU-2", { severity: "low" }));
  open("findings/catalogue.yaml", "titel: Ours\n");
  await diagnostics("findings/new/QU-2.md", ({ code }) => code).toEqual(["duplicate-id"]);
  await diagnostics("findings/catalogue.yaml").toMatchObject([{ range: Range.create(0, 0, 0, 5), severity: 1 }]);
});

describe("completion", () => {
  const work = project(FILES);
  const complete = async (marked) => {
    const { open, completion } = await editor(work);
    const { text, place } = cursorIn(marked);
    open(RECORD, text);
    return (await completion(RECORD, ...place)).items;
  };
  const STATUSES = ["open", "untested", "fixed", "withdrawn"];

  test.each([
    ["severity: |", ["high", "low", "unrated"]],
    ["status: fi|", STATUSES],
    ["type: decision\nstatus: |", ["proposed", "accepted", "rejected", "deprecated", "superseded"]],
    ["runtimes: [dbos, |]", ["all", "dbos", "temporal"]],
    ["byRuntime:\n  |", ["dbos", "temporal"]],
    ["byRuntime:\n  dbos:\n    resolution: Done.\n    status: |", STATUSES],
    ["byRuntime:\n  dbos: { resolution: Done, status: |", STATUSES],
    ["related: [|", ["ADR-1", "QU-2"]],
    ["tags: [a]\nblockedBy:\n- ADR-1\n- q|", ["QU-2"]],
    ["duplicateOf: |", ["ADR-1", "QU-2"]],
    ["aliases: |", []],
    ["status: |\ntitle: Next", STATUSES],
    ["title: [broken\nstatus: |", STATUSES],
    ["title: Half: typed\nstatus: |", STATUSES],
    ["related: [QU-2, |]\nstatus: open", ["ADR-1", "QU-2"]],
    ["byRuntime: { |}", ["dbos", "temporal"]],
    ["byRuntime:\n  dbos: {}\n  te|\nstatus: open", ["dbos", "temporal"]],
    ["status: open # or |", []],
    ["status:|", []],
    ["extra:\n  status: |", []],
    ["tags: |", ["perf"]],
    ["title: Like QU-|", ["QU-2"]],
    ["title: Like a|", []],
    ["---\nSee AD|", ["ADR-1"]],
    ["---\nstatus: |", []],
  ])("after %j offers %j", async (typed, labels) => {
    const items = await complete(`---\nid: QU-1\n${typed}\n${typed.startsWith("---") ? "" : "---\n"}`);
    expect(items.map(({ label }) => label)).toEqual(labels);
  });

  test("offers the keys that are missing, and the kinds of evidence", async () => {
    const labels = async (typed) => (await complete(`---\nid: QU-1\n${typed}\n---\n`)).map(({ label }) => label);
    expect(await labels("sev|")).toEqual(expect.arrayContaining(["severity", "owner"]));
    expect(await labels("sev|\nstatus: open")).toContain("severity");
    expect(await labels("sev|\nstatus: open")).not.toContain("status");
    expect(await labels("sev|")).not.toContain("id");
    expect(await labels("evidence:\n  - con|")).toContain("contrast");
  });

  test("replaces what is typed, explains each word, and quotes what YAML would misread", async () => {
    expect((await complete("---\nseverity: hi|\n---\n"))[0]).toMatchObject({
      detail: "Stops work.",
      textEdit: { range: Range.create(1, 10, 1, 12), newText: "high" },
    });
    expect((await complete("---\r\n---\r\n🙂 QU-|"))[0]).toMatchObject({
      textEdit: { range: Range.create(2, 3, 2, 6), newText: "QU-2" },
    });
    expect((await complete("---\nruntimes: dbos, te|\n---\n"))[0].textEdit.range).toEqual(Range.create(1, 16, 1, 18));
    expect((await complete("---\nowner: |\n---\n"))[0].textEdit.newText).toBe('"@ana"');
    expect((await complete('---\nowner: "|"\n---\n'))[0].textEdit.newText).toBe("@ana");
  });
});

test("an id leads to its record, and a citation to its lines through a rename and an unsaved buffer", async () => {
  const work = project();
  const CODE = routines("retry", "cancel", "resume");
  const commit = work.commit("Start", { "old/a.ts": CODE, "lib/b.ts": routines("one") });
  const evidence = ["🙂 old/a.ts:8-9, and :14", { contrast: "lib/b.ts:2 and node_modules/x/y.js:3" }];
  const text = finding("QU-1", { commit, evidence, related: ["qu-2"], body: "See old/a.ts:2 and lib/gone.ts:1." });
  work.commit("Move", {
    old: null,
    "src/a.ts": `// One\n${CODE}`,
    [RECORD]: text,
    "findings/QU-2.md": finding("QU-2"),
  });

  const { open, definition, hover, uri } = await editor(work);
  open(RECORD);
  open("src/a.ts", `// One\n// Two\n${CODE}`);
  const on = (words) => cursorIn(text.replace(words, `${words[0]}|${words.slice(1)}`)).place;
  const from = async (words) =>
    (await definition(RECORD, ...on(words))).map(({ uri, range }) => [uri, range.start.line + 1, range.end.line + 1]);

  expect(await from("qu-2")).toEqual([[uri("findings/QU-2.md"), 1, 1]]);
  expect(await hover(RECORD, ...on("qu-2"))).toContain("S2 · open");
  expect(await from("a.ts:8-9")).toEqual([[uri("src/a.ts"), 10, 11]]);
  expect(await from(":14")).toEqual([[uri("src/a.ts"), 16, 16]]);
  expect(await from("b.ts:2")).toEqual([[uri("lib/b.ts"), 2, 2]]);
  expect(await from("a.ts:2")).toEqual([[uri("src/a.ts"), 4, 4]]);
  expect([await from("y.js"), await from("gone.ts"), await from("See")]).toEqual([[], [], []]);
});
