import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { routine, routines, summarise } from "../support/code.js";
import { finding, project } from "../support/project.js";

const RETRY = routines("retry", "cancel", "resume", "pause");
const LOST = "Commit abcdef1 is not in this clone. Fetch it, or say where the lines are with `findings verify`.";
const HEADER = "// One\n// Two\n";

/** A project whose one finding cites `files` as they first are. */
function cited(files, evidence, fields = {}) {
  const work = project();
  const pin = work.commit("Add the code", files);
  work.commit("File a finding", { "findings/QU-1.md": finding("QU-1", { commit: pin, evidence, ...fields }) });
  return { work, pin };
}

describe("states", () => {
  test("lines that stay, shift, are edited and are deleted each get their state, and the last two fail", async () => {
    const { work, pin } = cited({ "src/a.ts": RETRY }, ["src/a.ts:1-2, :8 (shifts), :14-16, :19-23"]);
    const shifted = routine("retry") + HEADER + routines("cancel", "resume", "pause");
    work.commit("Add comments", { "src/a.ts": shifted });
    const edited = shifted.replace('schedule("resume"', 'enqueue("resume"');
    const edit = work.commit("Enqueue a resume", { "src/a.ts": edited });
    const drop = work.commit("Drop pause", { "src/a.ts": edited.replace(routine("pause"), "") });

    expect((await work.json("drift")).citations[1]).toEqual({
      id: "QU-1",
      anchor: expect.stringMatching(/^source-/),
      path: "src/a.ts",
      start: 8,
      end: 8,
      state: "moved",
      reason: "The lines moved in their file.",
      pin: { commit: pin, source: "record" },
      to: { path: "src/a.ts", start: 10, end: 10 },
    });
    expect(await work.run("drift")).toEqual({
      status: 1,
      stdout: `QU-1  Retry drops the deadline
  moved    src/a.ts:8 → src/a.ts:10
  changed  src/a.ts:14-16, now near src/a.ts:16-18
           The lines were edited.
           ${edit.slice(0, 10)} 2026-01-05 Test author: Enqueue a resume
               const resumeDeadline = job.deadlines.resume;
           -   schedule("resume", resumeDeadline);
           +   enqueue("resume", resumeDeadline);
               return resumeDeadline > now();
  gone     src/a.ts:19-23
           The lines were deleted.
           ${drop.slice(0, 10)} 2026-01-05 Test author: Drop pause
           - export function pause(job) {
           -   const pauseDeadline = job.deadlines.pause;
           -   schedule("pause", pauseDeadline);
           -   return pauseDeadline > now();
           - }

`,
      stderr: "4 citations: 1 intact, 1 moved, 1 changed, 1 gone.\nAdd --fix to re-point what has moved.\n",
    });
    expect((await work.run("drift", "--to", "HEAD~2")).status).toBe(0);
    expect((await work.run("drift", "--to", "HEAD~2", "--strict")).status).toBe(1);
  });

  test("indentation, line ends and a byte order mark are no change", async () => {
    const { work } = cited({ "a.ts": RETRY }, ["a.ts:1-5"]);
    work.commit("Reformat", { "a.ts": `\uFEFF${RETRY.replaceAll("  ", "\t").replaceAll("\n", "\r\n")}` });
    expect(summarise(await work.json("drift"))).toEqual(["a.ts:1-5 intact"]);
  });

  test("lines follow a rename and a move to another file, and so do whole files", async () => {
    const files = {
      "src/a.ts": RETRY,
      "src/b.ts": routines("one", "two", "three"),
      "old/c.ts": "c\n",
      "src/d.ts": "d\n",
    };
    const { work } = cited(files, ["src/a.ts:7-11", "src/b.ts:7-11", "src/a.ts", "old/", "src/", "old/c.ts:1"]);
    work.commit("Reorganise", {
      "src/a.ts": null,
      "lib/é.ts": HEADER + RETRY,
      "src/b.ts": routines("one", "three"),
      "src/two.ts": routine("two"),
      old: null,
      "findings/README.md": routine("two"),
    });
    expect(summarise(await work.json("drift"))).toEqual([
      "src/a.ts:7-11 moved → lib/é.ts:9-13",
      "src/b.ts:7-11 moved → src/two.ts:1-5",
      "src/a.ts moved → lib/é.ts",
      "old/ gone",
      "src/ intact",
      "old/c.ts:1-1 gone",
    ]);
  });

  test("a renamed file is known through new indentation, and equal files by their names or not at all", async () => {
    const [twin, orphan] = [routine("twin"), routine("orphan")];
    const files = { "a.ts": RETRY, "x/one.ts": twin, "x/two.ts": twin, "p.ts": orphan, "q.ts": orphan };
    const { work } = cited(files, ["a.ts:5", "x/one.ts:2", "x/two.ts:2", "p.ts:2", "q.ts:2"]);
    const gone = { "a.ts": null, x: null, "p.ts": null, "q.ts": null };
    const indented = RETRY.replace(/^/gm, "\t");
    work.commit("Rename", { ...gone, "b.mts": indented, "y/one.ts": twin, "y/two.ts": twin, "r.ts": orphan });
    expect(summarise(await work.json("drift"))).toEqual([
      "a.ts:5-5 moved → b.mts:5-5",
      "x/one.ts:2-2 moved → y/one.ts:2-2",
      "x/two.ts:2-2 moved → y/two.ts:2-2",
      "p.ts:2-2 gone",
      "q.ts:2-2 gone",
    ]);
  });

  test("a file that was renamed twice and then mostly rewritten is known by its history", async () => {
    const { work } = cited({ "a.ts": RETRY, "twin.ts": routine("retry") }, ["a.ts:2"]);
    work.commit("Rename", { "a.ts": null, "b.ts": RETRY });
    work.commit("Rename again", { "b.ts": null, "c.ts": RETRY });
    work.commit("Rewrite", { "c.ts": routines("one", "two", "three", "retry") });
    expect(summarise(await work.json("drift"))).toEqual(["a.ts:2-2 moved → c.ts:20-20"]);
  });

  test("a copy in another file never stands in for the cited lines", async () => {
    const { work } = cited(
      {
        "edited.ts": routines("a1", "a2"),
        "twice.ts": routines("b1", "b2", "b3"),
        "twin.ts": routines("c1", "c2", "c3"),
        "other.ts": routine("c2"),
        "still.ts": routines("d1", "d2", "d3"),
        "untouched.ts": routine("d2"),
        "split.ts": routines("e1", "e2"),
        "slight.ts": "start();\nreturn null;\nstop();\n",
      },
      ["edited.ts:7-11", "twice.ts:7-11", "twin.ts:7-11", "still.ts:7-11", "split.ts:1-5", "slight.ts:2"],
    );
    work.commit("Copy things about", {
      "edited.ts": routines("a1", "a2").replace("a2Deadline > now()", "a2Deadline >= now()"),
      "backup.ts": routine("a2"),
      "twice.ts": routines("b1", "b3"),
      "x.ts": routine("b2"),
      "y.ts": routine("b2"),
      "twin.ts": routines("c1", "c3"),
      "other.ts": null,
      "renamed.ts": routine("c2"),
      "still.ts": routines("d1", "d3"),
      "split.ts": null,
      "left.ts": HEADER + routines("e1", "e2"),
      "right.ts": routines("e1", "e2") + HEADER,
      "slight.ts": "start();\nstop();\n",
      "new.ts": "return null;\n",
    });
    expect((await work.json("drift")).citations.map(({ state }) => state)).toEqual([
      "changed",
      "gone",
      "gone",
      "gone",
      "changed",
      "gone",
    ]);
  });

  test("a line that other code replaced is changed though its text is in another file, unlike a whole function", async () => {
    const { work } = cited({ "a.ts": RETRY }, ["a.ts:3", "a.ts:13-17"]);
    const line = '  schedule("retry", retryDeadline);\n';
    const edited = RETRY.replace(line, "  wake();\n").replace(routine("resume"), 'export * from "./b.ts";\n\n');
    work.commit("Extract", { "a.ts": edited, "b.ts": routine("resume") + line });
    expect(summarise(await work.json("drift"))).toEqual(["a.ts:3-3 changed", "a.ts:13-17 moved → b.ts:1-5"]);
  });

  test("a guard above the lines is reported, also as they are re-pointed", async () => {
    const { work } = cited({ "a.ts": RETRY }, ["a.ts:3", "a.ts:9"]);
    work.commit("Guard", { "a.ts": RETRY.replace('  schedule("retry"', '  if (!job) return;\n  schedule("retry"') });
    const { citations } = await work.json("drift");
    expect(citations.map(({ nearby }) => nearby)).toEqual([{ kind: "adjacent", line: 3 }, undefined]);
    expect(await work.run("drift", "--fix")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(
        "a.ts:3 → a.ts:4\n           Code was edited right beside these lines, at line 3.",
      ),
      stderr: expect.stringContaining("Code was edited close to the lines of 1 record."),
    });
  });

  test("the fix on one runtime fails nothing, and an edit on another still does", async () => {
    const config = "runtimes: {a: {paths: [a/]}, b: {paths: [b/]}}\n";
    const files = { "a/x.ts": routine("one"), "b/x.ts": routine("two"), "findings/catalogue.yaml": config };
    const { work } = cited(files, ["a/x.ts:2", "b/x.ts:2"], { byRuntime: { a: { status: "fixed" } } });
    work.commit("Fix a", { "a/x.ts": routine("one").replace("deadlines", "limits") });
    expect(await work.run("drift", "--strict")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("changed  a/x.ts:2, closed on a"),
    });
    expect((await work.json("triage")).queues.drifted).toEqual([]);
    expect((await work.json("affected", "--base", "HEAD~1")).findings).toMatchObject([{ touch: "lines", open: false }]);
    work.commit("Edit b", { "b/x.ts": routine("two").replace("deadlines", "limits") });
    expect((await work.run("drift")).status).toBe(1);
  });

  test("what can't be followed is unknown, each with its reason", async () => {
    const code = project();
    const files = { "packages/a/index.ts": RETRY, "packages/b/index.ts": RETRY, "packages/b/only.ts": RETRY };
    const pin = code.commit("Add the code", { ...files, "packages/a/blob.c": "\0\n", "docs/guide.md": "Read me\n" });
    const evidence = ["index.ts:3", "only.ts:3", "docs/guide.md:1", "a/index.ts:99", "a/none.ts:1", "a/blob.c:1"];
    const work = project({
      "findings/catalogue.yaml": "repositories:\n  sdk: {root: packages, topLevel: [docs/]}\n  app: {}\n",
      "findings/QU-1.md": finding("QU-1", { commit: pin, evidence: [...evidence, "ai@6.0.91 dist/index.mjs:12"] }),
      "findings/QU-2.md": finding("QU-2", {
        evidence: [
          "a/index.ts:1",
          { text: "a/index.ts:2", commit: "abcdef1" },
          { text: "a/index.ts:3", repo: "app", commit: pin },
        ],
      }),
    });
    const at = pin.slice(0, 10);
    expect(
      (await work.json("drift", "--repo", code.dir)).citations.map(({ state, reason }) => `${state}: ${reason}`),
    ).toEqual([
      "unknown: The path fits 2 files, such as a/index.ts and b/index.ts. Write it in full.",
      "intact: The lines are as they were.",
      "intact: The lines are as they were.",
      `unknown: packages/a/index.ts has only 24 lines at ${at}.`,
      `unknown: There is no packages/a/none.ts at ${at}.`,
      "unknown: packages/a/blob.c is binary, very large or a folder.",
      "unknown: It has no pin. Set `commit` to the revision that its numbers refer to.",
      `unknown: ${LOST}`,
      "unknown: Its code is not at hand. Name its clone, as in `findings drift --repo app=DIR`.",
    ]);
    const both = await work.run("drift", "QU-2", "--repo", code.dir, "--repo", `app=${code.dir}`);
    expect([both.status, both.stderr]).toEqual([
      2,
      expect.stringMatching(/^3 citations: 1 intact, 2 unknown.\n.*abcdef1 is not in this clone/),
    ]);
  });

  test("only what git tracks is read", async () => {
    const work = project({ ".gitignore": "ignored.ts\n", "ignored.ts": "first\nsecond\n" });
    symlinkSync("ignored.ts", work.path("link.ts"));
    work.commit("Start", {
      "findings/QU-1.md": finding("QU-1", { evidence: ["ignored.ts:1", "link.ts:2", "../x/a.ts:1"] }),
    });
    expect(summarise(await work.json("drift"))).toEqual(["ignored.ts:1-1 unknown", "link.ts:2-2 unknown"]);
  });

  test("code in another repository is asked for, and is read from a hook in which git has set GIT_DIR", async () => {
    const code = project();
    const commit = code.commit("Start", { "a.ts": RETRY });
    const work = project();
    work.commit("File it", { "findings/QU-1.md": finding("QU-1", { commit, evidence: ["a.ts:2"] }) });
    expect((await work.run("drift")).stderr).toContain(
      "If the code is in another repository, name a clone of it with --repo.",
    );
    expect((await work.run("drift", "--repo", code.dir, { env: { GIT_DIR: work.path(".git") } })).stderr).toBe(
      "1 citation: 1 intact.\n",
    );
  });

  test("a wrong revision, folder, repository name or id is told plainly", async () => {
    const work = project({ "findings/QU-1.md": finding("QU-1") });
    const refusal = async (...args) => {
      const { status, stderr } = await work.run("drift", ...args);
      return `${status} ${stderr.replace(work.dir, "HERE").trim()}`;
    };
    expect(await refusal()).toBe(
      "2 error  The catalogue is not in a git repository, or git is missing. Name a clone of the cited code with --repo.",
    );
    work.commit("Start");
    expect(await refusal("--to=--all")).toBe('2 error  "--all" is not a commit in HERE. Check the name, or fetch it.');
    expect(await refusal("--repo", "nowhere")).toBe(
      "2 error  nowhere is not a git repository. Give --repo a clone of the cited code.",
    );
    expect(await refusal("--repo", "sdk=.")).toBe(
      '2 error  catalogue.yaml has no repository "sdk". Give only the folder.',
    );
    expect(await refusal("QU-11")).toBe('2 error  No record has the id QU-11. Did you mean "QU-1"?');
  });
});

describe("pins", () => {
  const pinsOf = async (work, ...args) =>
    (await work.json("drift", ...args)).citations.map(({ pin, reason }) => pin?.commit ?? reason);

  test("an unpinned citation dates from the commit that wrote it, through rewording, a typo and moves of its record", async () => {
    const work = project();
    const record = (id, ...evidence) => finding(id, { evidence });
    const first = work.commit("Start", { "a.ts": RETRY, "old/QU-1.md": record("QU-1", "a.ts:2") });
    work.commit("Shift", { "a.ts": HEADER + RETRY });
    const second = work.commit("Cite more", { "old/QU-1.md": record("QU-1", "a.ts:2 (reworded)", "a.ts:10") });
    work.commit("Break it", { "old/QU-1.md": "---\nid: [\n---\n" });
    work.commit("Mend it", { "old/QU-1.md": record("QU-1", "a.ts:10", "a.ts:2") });
    work.commit("Renumber", { old: null, "old/QU-2.md": record("QU-2", "a.ts:10", "a.ts:2") });
    work.commit("Move the catalogue", { old: null, "findings/QU/QU-2.md": record("QU-2", "a.ts:10", "a.ts:2") });
    work.write({ "findings/QU/QU-2.md": record("QU-2", "a.ts:10", "a.ts:2", "a.ts:3") });
    expect(await pinsOf(work)).toEqual([second, first, "It has no pin, and is not committed yet."]);
  });

  test.each([
    ["moved", "findings/QU/QU-1.md", "QU-1", undefined],
    ["renumbered", "findings/QU-2.md", "QU-2", ["QU-1"]],
  ])(
    "an unpinned citation keeps its date in a record that is %s and not committed yet",
    async (_, path, id, aliases) => {
      const work = project();
      const evidence = ["a.ts:2"];
      const first = work.commit("Start", { "a.ts": RETRY, "findings/QU-1.md": finding("QU-1", { evidence }) });
      work.write({ "findings/QU-1.md": null, [path]: finding(id, { evidence, aliases }) });
      expect(await pinsOf(work)).toEqual([first]);
    },
  );

  test("a citation written on a branch dates from its own commit, not from the merge", async () => {
    const work = project();
    work.commit("Start", { "a.ts": RETRY });
    work.git("switch", "--create", "topic");
    work.commit("File it", { "findings/QU-1.md": finding("QU-1", { evidence: ["a.ts:2"] }) });
    work.git("switch", "main");
    work.commit("Shift", { "a.ts": HEADER + RETRY });
    work.git("merge", "--no-edit", "topic");
    expect(summarise(await work.json("drift"))).toEqual(["a.ts:2-2 moved → a.ts:4-4"]);
  });

  test("evidence that is added to an imported record dates from its own commit", async () => {
    const work = project();
    const record = (...evidence) => ({ "findings/QU-1.md": finding("QU-1", { imported: true, evidence }) });
    work.commit("Import", { "a.ts": RETRY, ...record("a.ts:2") });
    const added = work.commit("Cite more", record("a.ts:2", "a.ts:8"));
    work.write(record("a.ts:2", "a.ts:8", "a.ts:9"));
    expect(await pinsOf(work)).toEqual([
      expect.stringContaining("imported with no pin"),
      added,
      expect.stringContaining("not committed yet"),
    ]);
  });

  test("a lost pin falls back on a squash that left the file alone, but never for an import or in a shallow clone", async () => {
    const work = project();
    work.commit("Start", { "a.ts": RETRY });
    const squash = work.commit("Squash", {
      "findings/QU-1.md": finding("QU-1", { commit: "abcdef1", evidence: ["a.ts:2"] }),
      "findings/QU-2.md": finding("QU-2", {
        imported: true,
        evidence: ["a.ts:2", { text: "a.ts:3", commit: "abcdef1" }],
      }),
      "findings/QU-3.md": finding("QU-3", { evidence: ["a.ts:2"] }),
    });
    work.commit("Shift", { "a.ts": HEADER + RETRY });
    const imported = "It was imported with no pin, so its age is unknown. Set `commit` once you know it.";
    expect(await pinsOf(work)).toEqual([squash, imported, LOST, squash]);

    const shallow = project();
    shallow.git("clone", "--depth=1", `file://${work.dir}`, ".");
    const cure = "The clone is shallow: run `git fetch --unshallow`, or set GIT_DEPTH or fetch-depth to 0.";
    expect(await pinsOf(shallow, "QU-1", "QU-3")).toEqual([
      `Commit abcdef1 is not in this clone. ${cure}`,
      `It has no pin. ${cure}`,
    ]);
  });
});

describe("--fix", () => {
  const typed = (pin, lines) => `---
id: QU-1
title: Retry drops the deadline   # as typed
severity: S2
verification: verified
status: open
commit: "${pin}"
evidence:
${lines.join("\n")}
---

See src/a.ts:2, which is prose.
`;

  test("it gives a record no pin that evidence added later would fall under", async () => {
    const work = project();
    work.commit("Start", { "a.ts": RETRY, "findings/QU-1.md": finding("QU-1", { evidence: ["a.ts:2"] }) });
    work.commit("Shift", { "a.ts": HEADER + RETRY });
    await work.run("drift", "--fix");
    work.commit("Shift again", { "a.ts": HEADER + HEADER + RETRY });
    await work.run("set", "QU-1", "evidence+=a.ts:12");
    work.commit("Cite more");
    expect(summarise(await work.json("drift"))).toEqual(["a.ts:4-4 moved → a.ts:6-6", "a.ts:12-12 intact"]);
  });

  test("it changes only numbers and the pin, in every form of item, and a second run changes nothing", async () => {
    const items = (n) => [
      `  - "src/a.ts:${n + 2}-${n + 4} (\\"2 tries\\"), :${n + 8}, ${n + 9}–${n + 10}"  # 2`,
      `  - 'contrast: src/a.ts#L${n + 13}-L${n + 14}'`,
      "  - kind: source",
      "    text: >-",
      `      a.ts:${n + 2} and`,
      `      :${n + 4}`,
      `  - :${n + 20} (note: goes on)`,
      "  - note: nothing cited",
    ];
    const work = project();
    const pin = work.commit("Start", { "src/a.ts": RETRY });
    const head = work.commit("Shift", {
      "src/a.ts": HEADER + RETRY,
      "findings/QU-1.md": typed(pin, items(0)).replaceAll("\n", "\r\n"),
    });

    expect((await work.run("drift", "--fix", "--dry-run")).stderr).toContain("Would re-point 7 citations in 1 record.");
    expect(work.git("status", "--short")).toBe("");
    expect((await work.run("drift", "--fix")).status).toBe(0);
    const fixed = typed(head.slice(0, 10), items(2)).replaceAll("\n", "\r\n");
    expect(work.read("findings/QU-1.md")).toBe(fixed);
    expect((await work.run("drift", "--fix")).stderr).toBe(
      "7 citations: 7 intact.\nRe-pointed 0 citations in 0 records.\n",
    );
    expect(work.read("findings/QU-1.md")).toBe(fixed);
  });

  test("an item with a changed citation stays whole on its old pin, and a closed finding stays too", async () => {
    const { work, pin } = cited({ "a.ts": RETRY }, ["a.ts:2, :8", "a.ts:14 moves", { contrast: "a.ts:20" }]);
    const closed = finding("QU-2", {
      status: "withdrawn",
      resolution: "No defect.",
      commit: pin,
      evidence: ["a.ts:14"],
    });
    const edited = HEADER + RETRY.replace("deadlines.cancel", "limits.cancel");
    const head = work.commit("Edit", { "a.ts": edited, "findings/QU-2.md": closed }).slice(0, 10);

    const { citations } = await work.json("drift", "--fix", "--closed");
    expect(citations.map(({ fixed, notFixed }) => notFixed ?? fixed)).toEqual([
      "Its item also holds a citation that is changed, so the item stays on its pin.",
      undefined,
      true,
      true,
      "The finding is closed.",
    ]);
    const evidence = ["a.ts:2, :8", { text: "a.ts:16 moves", commit: head }, { contrast: "a.ts:22", commit: head }];
    expect(work.read("findings/QU-1.md")).toBe(finding("QU-1", { commit: pin, evidence }));
    expect(work.read("findings/QU-2.md")).toBe(closed);
    expect(summarise(await work.json("drift"))).toEqual([
      "a.ts:2-2 moved → a.ts:4-4",
      "a.ts:8-8 changed",
      "a.ts:16-16 intact",
      "a.ts:22-22 intact",
    ]);
  });

  test("a path is written out wherever a bare line or a short name would mean another file, and anchors survive", async () => {
    const files = { "src/a.ts": RETRY, "src/b.ts": routines("one", "two", "three") };
    const { work } = cited(files, [
      "src/a.ts:2, 7-11 (goes), :14",
      "src/b.ts:2 is renamed",
      ":8 is edited",
      "b.ts:14",
      { text: ":15, :16", path: "src/b.ts" },
    ]);
    const anchors = (await work.json("drift")).citations.map(({ anchor }) => anchor);
    work.commit("Reorganise", {
      "src/a.ts": routines("retry", "resume", "pause"),
      "src/cancel.ts": routine("cancel"),
      "src/b.ts": null,
      "lib/c.ts": files["src/b.ts"].replace("deadlines.two", "limits.two"),
    });
    const { citations } = await work.json("drift", "--fix");
    expect(citations.filter(({ notFixed }) => notFixed)).toEqual([]);
    expect((await work.json("export")).findings[0].evidence.map(({ text }) => text)).toEqual([
      "src/a.ts:2, src/cancel.ts:1-5 (goes), src/a.ts:8",
      "lib/c.ts:2 is renamed",
      "src/b.ts:8 is edited",
      "lib/c.ts:14",
      ":15, :16",
    ]);
    const after = (await work.json("drift")).citations;
    expect(after.map(({ state }) => state).join(" ")).toBe("intact intact intact intact changed intact intact intact");
    expect(after.map(({ anchor }) => anchor)).toEqual(anchors);
  });

  test("a new path that can't be cited leaves its item alone, and the others are still fixed", async () => {
    const { work } = cited({ "a.ts": RETRY, "b.ts": routine("one") }, ["a.ts:2", "b.ts:2"]);
    work.commit("Rename", { "a.ts": null, "my code/a b.ts": RETRY, "b.ts": HEADER + routine("one") });
    expect((await work.run("drift", "--fix")).stdout).toContain(
      "Not fixed. The record would not read back as intended.",
    );
    expect(summarise(await work.json("drift"))).toEqual(["a.ts:2-2 moved → my code/a b.ts:2-2", "b.ts:4-4 intact"]);
  });
});

describe("the catalogue's own files", () => {
  const statesOf = async (work) => (await work.json("drift")).citations.map(({ state, to }) => [state, to?.start]);

  test("a deleted file has not become the record that quotes it", async () => {
    const { work } = cited({ "src/a.ts": RETRY }, ["src/a.ts:1-2"]);
    work.git("rm", "src/a.ts");
    work.commit("Keep the code in a record", { "findings/QU-2.md": finding("QU-2", { body: RETRY, evidence: [] }) });
    expect(await statesOf(work)).toEqual([["gone", undefined]]);
  });

  test("a script beside the records is followed from its pin, also by its short name", async () => {
    const { work } = cited({ "src/a.ts": HEADER, "findings/repro.ts": RETRY }, ["findings/repro.ts:8", "repro.ts:9"]);
    work.commit("Add comments", { "findings/repro.ts": HEADER + RETRY });
    expect(await statesOf(work)).toEqual([
      ["moved", 10],
      ["moved", 11],
    ]);
  });

  test("one that was added after the pin is not what a short name meant", async () => {
    const { work } = cited({ "src/a.ts": RETRY }, ["a.ts:8"]);
    work.commit("Add a script", { "findings/a.ts": HEADER + RETRY });
    expect(await statesOf(work)).toEqual([["intact", 8]]);
  });
});
