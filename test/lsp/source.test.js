import { symlinkSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { Range } from "vscode-languageserver";
import { routines } from "../support/code.js";
import { editor } from "../support/editor.js";
import { decision, finding, project } from "../support/project.js";

const CODE = routines("retry", "cancel", "resume", "pause");
const FILE = "src/retry.ts";
const mark = ({ code, range: { start, end } }) => `${code} ${start.line + 1}-${end.line + 1}`;

/** The code and then the records, each `[id, evidence, fields]`, in two commits. */
function repository(records, files = {}) {
  const work = project();
  const commit = work.commit("Start", { [FILE]: CODE, ...files });
  for (const [id, evidence, fields] of records) {
    const text = (id.startsWith("ADR") ? decision : finding)(id, { commit, evidence: [evidence], ...fields });
    work.write({ [`findings/${id}.md`]: text });
  }
  work.commit("File");
  return work;
}

describe("a source file", () => {
  let work;
  beforeAll(() => {
    const byRuntime = { temporal: { status: "fixed", resolution: "Done." } };
    work = repository([
      ["QU-1", `${FILE}:8-10`, { severity: "S1", owner: "ana", runtimes: ["dbos", "temporal"], byRuntime }],
      ["QU-2", `${FILE}:14`, { status: "fixed", resolution: "Done." }],
      ["QU-3", `${FILE}:20`, { title: "![x](https://example.test/x.png) <img src=x>\n# *and* `a<b`" }],
      ["QU-4", "src/"],
      ["ADR-1", `${FILE}:9`],
    ]);
  });

  test("has a hint on the lines of each open finding, which follows typing and goes with the buffer", async () => {
    const { open, type, close, diagnostics, uri } = await editor(work);
    open(FILE);
    await diagnostics(FILE).toMatchObject([
      {
        range: Range.create(7, 2, 9, 32),
        severity: 4,
        message: "QU-1 S1: Retry drops the deadline",
        codeDescription: { href: uri("findings/QU-1.md") },
      },
      { code: "QU-3" },
    ]);
    type(FILE, "// typed\n".repeat(10), 1);
    await diagnostics(FILE, mark).toEqual(["QU-1 18-20", "QU-3 30-30"]);
    type(FILE, "  log(job);\n", 19);
    await diagnostics(FILE, ({ message }) => message).toContain(
      "QU-1 S1: Retry drops the deadline (the cited lines were edited)",
    );
    close(FILE);
    await diagnostics(FILE).toEqual([]);
  });

  test("keeps its marks with CRLF, and counts columns in UTF-16", async () => {
    const { open, diagnostics } = await editor(work);
    const text = `// One\n${CODE.replace("cancelDeadline > now();", "cancelDeadline > now(); // 🙂")}`;
    open(FILE, text.replaceAll("\n", "\r\n"));
    await diagnostics(FILE, ({ range }) => range).toEqual([Range.create(8, 2, 10, 38), Range.create(20, 2, 20, 44)]);
  });

  test("tells of findings, fixes and decisions in a hover", async () => {
    const { open, hover, uri } = await editor(work);
    open(FILE);
    expect(await hover(FILE, 9)).toBe(
      [
        `[QU-1](<${uri("findings/QU-1.md")}>) Retry drops the deadline`,
        "S1 · open · ana",
        "dbos: open · temporal: fixed",
        "---",
        `[ADR-1](<${uri("findings/ADR-1.md")}>) Retry at most three times`,
        "Decision · accepted",
      ].join("\n\n"),
    );
    expect(await hover(FILE, 14)).toContain("Fixed here. An edit could undo the fix.");
    expect(await hover(FILE, 1)).toContain("It cites the whole folder.");
    expect(await hover(FILE, 7)).toBeUndefined();
  });

  test("a title stays text, and an editor without markdown gets none", async () => {
    const [rich, plain] = [await editor(work), await editor(work, { capabilities: {} })];
    for (const { open } of [rich, plain]) open(FILE);
    expect(await rich.hover(FILE, 20)).toContain(
      "!\\[x\\](https://example.test/x.png) \\<img src=x> # \\*and\\* `a<b`\n",
    );
    expect(await plain.hover(FILE, 20)).toBe(
      "QU-3 ![x](https://example.test/x.png) <img src=x> # *and* `a<b`\nS2 · open",
    );
  });

  test("jumps to the record from a marked line, from an id in a comment, and by an action", async () => {
    const { open, definition, actions, execute, shown, uri } = await editor(work);
    open(FILE, `${CODE}// See QU-2, not qu-1\n`);
    const targets = async (...place) => (await definition(FILE, ...place)).map((each) => each.uri);
    expect(await targets(9)).toEqual([uri("findings/QU-1.md")]);
    expect(await targets(25, 8)).toEqual([uri("findings/QU-2.md")]);
    expect([await targets(14), await targets(1), await targets(25, 18)]).toEqual([[], [], []]);

    const [action] = await actions(FILE, Range.create(13, 0, 13, 0));
    expect(action.title).toBe("Open QU-2: Retry drops the deadline");
    await execute(action);
    expect(shown).toMatchObject([{ uri: uri("findings/QU-2.md") }]);
    expect(await actions(FILE, Range.create(13, 0, 13, 0), { triggerKind: 2 })).toEqual([]);
  });

  test("behind a link with a space in its name, leads to records behind the same link", async () => {
    const outer = project();
    symlinkSync(work.dir, outer.path("my wörk (1)"));
    const { open, diagnostics, definition, uri } = await editor(outer);
    open(`my wörk (1)/${FILE}`);
    await diagnostics(`my wörk (1)/${FILE}`, mark).toEqual(["QU-1 8-10", "QU-3 20-20"]);
    expect(await definition(`my wörk (1)/${FILE}`, 8)).toMatchObject([{ uri: uri("my wörk (1)/findings/QU-1.md") }]);
  });

  test("outside the repository of a named catalogue, gets no mark and no pop-up", async () => {
    const { open, diagnostics, hover, messages, log } = await editor(project({ [FILE]: CODE }), {
      dir: work.path("findings"),
    });
    open(FILE);
    await diagnostics(FILE).toEqual([]);
    expect([await hover(FILE, 8), messages]).toEqual([undefined, []]);
    expect(log[0]).toContain("lies outside");
  });
});

test("marks follow a changed record, a commit and a branch switch, with no word from the editor", async () => {
  const work = repository([["QU-1", `${FILE}:8`]]);
  const { open, diagnostics, hover } = await editor(work, { pollMs: 20 });
  open(FILE);
  // A buffer of the record that the editor has not reloaded must not hide what is on disk.
  open("findings/QU-1.md");
  await diagnostics(FILE, mark).toEqual(["QU-1 8-8"]);

  work.git("switch", "--quiet", "--create", "fix");
  work.write({ "findings/QU-1.md": work.read("findings/QU-1.md").replace("status: open", "status: fixed") });
  expect(await hover(FILE, 8)).toContain("S2 · fixed");
  await diagnostics(FILE).toEqual([]);

  work.write({ "findings/QU-2.md": finding("QU-2", { evidence: [`${FILE}:2`] }) });
  const notes = ({ message }) => message.replace(/ S2: Retry drops the deadline/, "");
  await diagnostics(FILE, notes).toEqual(["QU-2 (the lines may have moved)"]);
  work.commit("Fix one, and file another");
  await diagnostics(FILE, notes).toEqual(["QU-2"]);

  work.git("switch", "--quiet", "main");
  await diagnostics(FILE, mark).toEqual(["QU-1 8-8"]);
});

test("an action files a finding on a selection in an unsaved buffer, pinned, in the area of the nearest code", async () => {
  const work = repository(
    [
      ["AP-1", "api/a.ts:1"],
      ["AP-2", "api/a.ts:1"],
      ["QU-1", `${FILE}:8-10`],
    ],
    { "findings/catalogue.yaml": "areas: { QU: Queues }\n" },
  );
  const { open, type, actions, execute, diagnostics, messages, shown, uri } = await editor(work);
  open(FILE);
  type(FILE, "// typed\n", 1);
  const offered = await actions(FILE, Range.create(14, 0, 17, 0));
  expect(offered.map(({ title }) => title)).toEqual([
    "File a finding on lines 15-17 in QU (Queues)",
    "File a finding on lines 15-17 in AP",
  ]);

  await execute(offered[0]);
  const lines = work.read("findings/QU-2.md").split("\n");
  expect(lines).toContain(`  - ${FILE}:14-16`);
  expect(lines.join("\n")).toContain(work.git("rev-parse", "HEAD").slice(0, 10));
  const [{ uri: opened, selection }] = shown;
  expect(opened).toBe(uri("findings/QU-2.md"));
  expect(lines[selection.start.line].slice(selection.start.character, selection.end.character)).toBe(
    "Untitled finding in retry.ts",
  );
  await diagnostics(FILE, mark).toEqual(["QU-1 9-11", "QU-2 15-17"]);

  await execute((await actions(FILE, Range.create(1, 0, 3, 0))).at(-2));
  expect(messages.at(-1)).toMatch(/^Filed QU-3 (?!.*duplicate)/);

  const { command } = (await actions(FILE, Range.create(8, 0, 10, 5))).at(-2);
  await execute({ command: { ...command, command: "findings.other" } });
  expect(messages.at(-1)).toBe('There is no command "findings.other".');
  await execute({ command: { ...command, arguments: [{ ...command.arguments[0], title: "Retry drops a deadline" }] } });
  expect(messages.at(-1)).toContain('It may be a duplicate of QU-1, "Retry drops the deadline".');
  await execute({ command });
  expect(messages.at(-1)).toContain("It may be a duplicate of QU-1");

  work.write({ "findings/copy.md": finding("QU-1") });
  await execute({ command });
  expect(messages.at(-1)).toMatch(/to correct first\. \S+\.md:2: .*QU-1/);
});

test("the server is silent without a catalogue, and says once that catalogue.yaml is broken", async () => {
  const work = project({ ".git/HEAD": "", [FILE]: CODE });
  const { open, type, diagnostics, hover, actions, messages, log } = await editor(work, { pollMs: 20 });
  open(FILE);
  open("untitled:Untitled-1", CODE);
  open("file:///a%2Fb.ts", CODE);
  await diagnostics("untitled:Untitled-1").toEqual([]);
  expect([await hover(FILE, 8), await actions(FILE, Range.create(0, 0, 1, 0)), messages]).toEqual([
    undefined,
    null,
    [],
  ]);

  work.write({ "findings/QU-1.md": finding("QU-1", { evidence: [`${FILE}:8`] }), "findings/QU-2.md": "---\nid: [" });
  await diagnostics(FILE, mark).toEqual(["QU-1 8-8"]);
  work.write({ "findings/catalogue.yaml": "title: [\n" });
  await diagnostics(FILE).toEqual([]);
  type(FILE, "\n", 1);
  await diagnostics(FILE).toEqual([]);
  expect(messages).toEqual([expect.stringMatching(/^No findings are marked until .*catalogue\.yaml:\d is corrected/)]);
  work.write({ "findings/catalogue.yaml": "title: Ours\n" });
  await diagnostics(FILE, mark).toEqual(["QU-1 9-9"]);
  expect(log).toEqual([]);
});

test("the server ends well only after a shutdown", async () => {
  const [polite, abrupt] = [await editor(project()), await editor(project())];
  await polite.client.sendRequest("shutdown");
  for (const { client } of [polite, abrupt]) client.sendNotification("exit");
  expect([await polite.ended, await abrupt.ended]).toEqual([true, false]);
});
