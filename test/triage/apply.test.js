import { describe, expect, test } from "vitest";
import { load } from "../../src/index.ts";
import { finding, project } from "../support/project.js";

const DATE = "2026-11-03";
const MINUTES = `findings/meetings/${DATE}.md`;
const BOTH = { runtimes: ["js", "temporal"] };
const change = (from, to) => ({ from, to });
const file = (id, fields) => ({ [`findings/${id}.md`]: finding(id, fields) });

function catalogue(findings) {
  const folder = project(Object.assign({}, ...Object.entries(findings).map(([id, fields]) => file(id, fields))));
  const text = (decisions, more) => JSON.stringify({ version: 1, date: DATE, decisions, ...more });
  const run = (decisions, ...flags) => folder.run("apply", "-", ...flags, { input: text(decisions) });
  return {
    ...folder,
    text,
    runOn: run,
    async apply(...decisions) {
      const { status, stdout, stderr } = await run(decisions, "--format", "json");
      expect(stdout, stderr).not.toBe("");
      return { status, ...JSON.parse(stdout) };
    },
    fields: (id) => load(folder.path("findings")).index.get(id.toLowerCase()).fields,
    minutes: () => load(folder.path("findings")).meetings[0].decisions,
  };
}

test("an outcome changes the findings and leaves minutes, and a second run changes nothing", async () => {
  const team = catalogue({ "QU-07": BOTH });
  const shipped = {
    id: "QU-07",
    runtime: "temporal",
    set: { status: change("open", "fixed") },
    note: "Shipped in 2.4.",
  };
  team.write({ "outcome.json": `\uFEFF${team.text([shipped], { notes: "A short one." })}` });
  expect(await team.run("apply", "outcome.json")).toEqual({
    status: 0,
    stdout: "QU-07 on temporal  status: open → fixed (the note is its resolution)\n",
    stderr: `Applied 1 change. The minutes are in ${MINUTES}.\n`,
  });
  expect(team.fields("QU-07")).toMatchObject({
    status: "open",
    byRuntime: { temporal: { status: "fixed", resolution: "Shipped in 2.4." } },
  });
  expect(team.read(MINUTES)).toBe(`---
type: meeting
date: "2026-11-03"
decisions:
  - id: QU-07
    title: Retry drops the deadline
    runtime: temporal
    note: Shipped in 2.4.
    changes:
      - field: status
        from: open
        to: fixed
        effects:
          - the note is its resolution
---

A short one.
`);

  const before = team.snapshot();
  const again = await team.run("apply", "outcome.json");
  expect([again.status, again.stderr, team.snapshot()]).toEqual([
    0,
    expect.stringMatching(/^Applied 0 changes, 1 made before/),
    before,
  ]);
});

describe("a colleague's edit", () => {
  const decision = { id: "QU-01", set: { owner: change(null, "core"), severity: change("S2", "S1") } };

  test("stays, is named with both values, and holds nothing else back", async () => {
    const team = catalogue({ "QU-01": { owner: "storage" } });
    const { status, applied, conflicts } = await team.apply(decision);
    expect([status, applied]).toEqual([1, [{ id: "QU-01", field: "severity", from: "S2", to: "S1" }]]);
    expect(conflicts).toMatchObject([{ id: "QU-01", field: "owner", expected: null, found: "storage" }]);
    expect(team.fields("QU-01")).toMatchObject({ owner: "storage", severity: "S1" });

    const before = team.snapshot();
    const again = await team.runOn([decision]);
    expect([again.status, again.stdout, team.snapshot()]).toEqual([
      1,
      "QU-01  Not applied: owner: core. The meeting saw none, and it is now storage.\n",
      before,
    ]);
  });

  test("that is taken back lets a second run finish, and the minutes say so", async () => {
    const team = catalogue({ "QU-01": { owner: "storage" } });
    await team.apply(decision);
    await team.run("set", "QU-01", "owner=");
    expect(await team.apply(decision)).toMatchObject({ status: 0, applied: [{ field: "owner" }] });
    expect(team.minutes().map(({ changes }) => changes)).toEqual([
      [
        { field: "owner", to: "core" },
        { field: "severity", from: "S2", to: "S1" },
      ],
    ]);
  });

  test("that undoes the meeting's change survives a second run, even after a renumbering", async () => {
    const team = catalogue({ "QU-01": {} });
    await team.apply(decision);
    await team.run("set", "QU-01", "owner=", "severity=S3");
    await team.run("renumber", "QU-01", "QU-05");
    const before = team.snapshot();
    expect(await team.apply(decision)).toMatchObject({ status: 0, applied: [] });
    expect(team.snapshot()).toEqual(before);
  });

  test("that is the same change is no conflict", async () => {
    const team = catalogue({ "QU-01": { owner: "core", severity: "s1" } });
    expect(await team.apply(decision)).toMatchObject({ status: 0, applied: [], unchanged: [{}, {}] });
    expect(team.minutes()[0].changes).toMatchObject([{ alreadySo: true }, { alreadySo: true }]);
  });

  test("to the status keeps the meeting's resolution out too", async () => {
    const team = catalogue({ "QU-01": { status: "fixed", fixedIn: ["!7"] } });
    const set = { status: change("open", "withdrawn"), resolution: change(null, "No bug.") };
    expect(await team.apply({ id: "QU-01", set })).toMatchObject({
      conflicts: [{ field: "status", expected: "open", found: "fixed" }],
      withheld: [{ field: "resolution" }],
    });
    expect(team.fields("QU-01").resolution).toBeUndefined();
  });

  test("to the status keeps open a runtime that was to be closed with the whole", async () => {
    const byRuntime = { js: { status: "open" } };
    const team = catalogue({ "QU-01": { ...BOTH, status: "fixed", resolution: "Shipped.", byRuntime } });
    const set = { status: change("open", "withdrawn") };
    const { applied, withheld } = await team.apply(
      { id: "QU-01", set, note: "As designed." },
      { id: "QU-01", runtime: "js", set },
    );
    expect([applied, withheld]).toMatchObject([[], [{ runtime: "js", field: "status" }]]);
    expect(team.fields("QU-01").byRuntime).toEqual(byRuntime);
  });

  test("that deletes one finding loses no decision on another", async () => {
    const team = catalogue({ "QU-02": {} });
    const { status, conflicts } = await team.apply({ ...decision, title: "Gone" }, { ...decision, id: "QU-02" });
    expect([status, conflicts[0].reason, team.fields("QU-02").owner]).toEqual([
      1,
      "The catalogue has no QU-01.",
      "core",
    ]);
    expect(team.minutes()[0]).toMatchObject({ id: "QU-01", title: "Gone" });
  });
});

describe("runtimes", () => {
  const close = { id: "QU-01", set: { status: change("open", "withdrawn") }, note: "As designed." };

  test("the minutes say where a closed finding stays open", async () => {
    const own = { ...BOTH, byRuntime: { js: { status: "open" } } };
    const team = catalogue({ "QU-01": own, "QU-02": own });
    await team.apply(close, { ...close, id: "QU-02", runtime: "js" }, { ...close, id: "QU-02" });
    expect(team.minutes().map(({ changes }) => changes[0].effects)).toEqual([
      ["the note is its resolution", "still open on js"],
      undefined,
      ["the note is its resolution"],
    ]);
  });

  test("one can stay open while the whole is closed", async () => {
    const team = catalogue({ "QU-01": BOTH });
    expect(
      await team.apply({ id: "QU-01", runtime: "js", set: { status: change("open", "open") } }, close),
    ).toMatchObject({ status: 0 });
    expect(team.fields("QU-01")).toMatchObject({ status: "withdrawn", byRuntime: { js: { status: "open" } } });
  });

  test("a milestone and merge requests can be set on one, but a severity needs a split", async () => {
    const team = catalogue({ "QU-01": BOTH });
    const set = {
      milestone: change(null, "2.10"),
      inProgress: change(null, ["!7", "!8"]),
      severity: change("S2", "S1"),
    };
    const { conflicts } = await team.apply(
      { id: "QU-01", runtime: "js", set },
      { id: "QU-01", runtime: "dbos", set: { milestone: set.milestone } },
    );
    expect(conflicts.map(({ reason }) => reason)).toEqual([
      "That is the same on every runtime of a finding, so js must be split off first.",
      "QU-01 doesn't affect dbos.",
    ]);
    expect(team.fields("QU-01")).toMatchObject({
      severity: "S2",
      byRuntime: { js: { milestone: "2.10", inProgress: ["!7", "!8"] } },
    });
  });
});

describe("actions", () => {
  test("a split takes the choice's other changes, a merge takes the meeting's severity, and neither happens twice", async () => {
    const team = catalogue({ "QU-01": BOTH, "QU-02": { severity: "S3" }, "QU-03": { severity: "S3" } });
    const decisions = [
      { id: "QU-02", merge: { into: "QU-03" }, set: { severity: change("S3", "S1") } },
      { id: "QU-01", runtime: "js", split: { title: "On js" }, set: { severity: change("S2", "S1") } },
    ];
    const { status, applied } = await team.apply(...decisions);
    expect([status, applied]).toMatchObject([
      0,
      [
        { field: "severity" },
        { field: "merge", effects: ["QU-03 severity: S3 → S1"] },
        { field: "split", created: "QU-04" },
        { field: "severity" },
      ],
    ]);
    expect(["QU-01", "QU-02", "QU-04"].map(team.fields)).toMatchObject([
      { severity: "S2", runtimes: ["temporal"] },
      { status: "withdrawn", duplicateOf: "QU-03" },
      { severity: "S1", runtimes: ["js"], splitFrom: "QU-01" },
    ]);
    const before = team.snapshot();
    expect([(await team.apply(...decisions)).status, team.snapshot()]).toEqual([0, before]);
  });

  test("a verification bears the meeting's day, and is refused where the cited lines have changed", async () => {
    const team = catalogue({ "QU-01": { evidence: ["src/a.ts:1"] }, "QU-02": { evidence: ["src/b.ts:1"] } });
    team.commit("Start", { "src/a.ts": "retry(job);\n", "src/b.ts": "cancel(job);\n" });
    team.commit("Edit", { "src/b.ts": "cancel(job, now);\n" });
    const { conflicts } = await team.apply({ id: "QU-01", verify: true, note: "Seen." }, { id: "QU-02", verify: true });
    expect(conflicts).toMatchObject([{ id: "QU-02", field: "verify", reason: expect.stringContaining("has changed") }]);
    expect(["QU-01", "QU-02"].map((id) => team.fields(id).verifiedOn)).toEqual([DATE, undefined]);
  });

  test.each([
    [{ status: "fixed", fixedIn: ["!7"] }, "QU-02 is closed, and"],
    [{ byRuntime: { js: { status: "fixed", fixedIn: ["!7"] } } }, "QU-02 is closed on js, and"],
  ])("a merge doesn't undo the survivor's %j", async (fix, reason) => {
    const team = catalogue({ "QU-01": BOTH, "QU-02": { ...BOTH, ...fix } });
    const { conflicts } = await team.apply({ id: "QU-01", merge: { into: "QU-02" } });
    expect(conflicts).toMatchObject([{ field: "merge", reason: expect.stringContaining(reason) }]);
    expect([team.fields("QU-01").status, team.fields("QU-02")]).toMatchObject(["open", fix]);
  });

  test("a chain of merges ends in its last survivor, in whatever order it was chosen", async () => {
    const team = catalogue({ "QU-01": { severity: "S1" }, "QU-02": {}, "QU-03": { severity: "S3" } });
    const { status } = await team.apply(
      { id: "QU-02", merge: { into: "QU-03" } },
      { id: "QU-01", merge: { into: "qu-02" } },
    );
    expect([status, team.fields("QU-03").severity]).toEqual([0, "S1"]);
  });

  test("a finding that was closed since is not merged, and nor is one whose survivor is gone", async () => {
    const team = catalogue({ "QU-01": { status: "fixed", fixedIn: ["!7"] }, "QU-02": {} });
    const { conflicts } = await team.apply(
      { id: "QU-01", merge: { into: "QU-02" } },
      { id: "QU-02", merge: { into: "QU-09" } },
    );
    expect(conflicts.map(({ reason }) => reason)).toEqual([
      "It has been closed since.",
      expect.stringContaining("QU-09"),
    ]);
  });
});

test("a change that would break a rule is left out, and the rest is made", async () => {
  const team = catalogue({ "QU-01": {} });
  const { conflicts } = await team.apply({
    id: "QU-01",
    set: { status: change("open", "withdrawn"), owner: change(null, "core") },
  });
  expect(conflicts).toMatchObject([{ field: "status", reason: "Why is it withdrawn? Give a resolution." }]);
  expect(team.fields("QU-01")).toMatchObject({ status: "open", owner: "core" });
});

test("a fix on one runtime is no reason to call the others fixed", async () => {
  const team = catalogue({ "QU-01": { ...BOTH, byRuntime: { js: { status: "fixed", fixedIn: ["!1"] } } } });
  const { conflicts } = await team.apply({ id: "QU-01", set: { status: change("open", "fixed") } });
  expect(conflicts).toMatchObject([{ field: "status", reason: "Why is it fixed? Give a resolution." }]);
});

test("words and dates may be spelt as in a record, and a deferral into the past is pointed out", async () => {
  const team = catalogue({ "QU-01": {} });
  const set = {
    Severity: change("s2", "s1"),
    defer_until: change(null, "3 Jan 2026"),
    "extra.ticket": change(null, "OPS-1"),
  };
  expect((await team.runOn([{ id: "qu-01", set }])).stdout).toBe(`QU-01  severity: S2 → S1
QU-01  deferred until 2026-01-03 (that day is past, so it stays in the queues)
QU-01  extra.ticket: OPS-1
`);
});

test("a second outcome of the same day adds to its minutes, and keeps what was written there by hand", async () => {
  const team = catalogue({ "QU-01": {}, "QU-02": {} });
  await team.apply({ id: "QU-01", note: "Ask the team." });
  team.write({ [MINUTES]: `${team.read(MINUTES).replace("decisions:", "# Ours\ndecisions:")}\nBy hand.\n` });
  await team.run("apply", "-", { input: team.text([{ id: "QU-02", note: "Later." }], { notes: "After lunch." }) });
  expect(team.read(MINUTES)).toMatch(/# Ours.*Ask the team.*Later.*---\n\nBy hand\.\n\nAfter lunch\.\n$/s);
});

test("a change that the meeting undid is made again if it was chosen since, and is otherwise a conflict", async () => {
  const team = catalogue({ "QU-01": {} });
  const raise = { id: "QU-01", set: { severity: change("S2", "S1") }, note: "It loses data." };
  await team.apply(raise);
  await team.apply({ id: "QU-01", set: { severity: change("S1", "S2") } });
  const undone = team.snapshot();
  expect(await team.apply(raise)).toMatchObject({ status: 1, conflicts: [{ field: "severity", found: "S2" }] });
  expect(team.snapshot()).toEqual(undone);

  const again = { ...raise, minutesSeen: 2 };
  expect(await team.apply(again)).toMatchObject({ status: 0, applied: [{ to: "S1" }] });
  expect(team.minutes()[2]).toMatchObject({ note: raise.note, changes: [{ to: "S1" }] });
  await team.run("set", "QU-01", "severity=S2");
  const reverted = team.snapshot();
  expect([(await team.apply(again)).status, team.snapshot()]).toEqual([0, reverted]);
});

test("of two decisions that disagree on a field, the second is a conflict", async () => {
  const team = catalogue({ "QU-01": {} });
  const result = await team.apply(...["S1", "S3"].map((to) => ({ id: "QU-01", set: { severity: change("S2", to) } })));
  expect(result).toMatchObject({ status: 1, applied: [{ to: "S1" }], conflicts: [{ to: "S3", found: "S1" }] });
});

test("the reason for an earlier status doesn't pass for that of the new one", async () => {
  const untested = { ...BOTH, status: "untested", resolution: "No rig." };
  const team = catalogue({ "QU-01": untested, "QU-02": untested });
  const fix = { set: { status: change("untested", "fixed") }, note: "Shipped." };
  const { applied } = await team.apply({ id: "QU-01", runtime: "js", ...fix }, { id: "QU-02", ...fix });
  expect(team.fields("QU-01").byRuntime.js.resolution).toBe("Shipped.");
  expect(team.fields("QU-02").resolution).toBe("Shipped.");
  expect(applied[1].effects).toEqual(["the note is its resolution", 'its earlier resolution was "No rig."']);
});

describe("the meeting has the last word", () => {
  const fixedOn = (id, runtime) => ({ id, runtime, set: { status: change("open", "fixed") }, note: "Shipped." });

  test("what is chosen for all runtimes also holds on one that is split off, unless it has its own choice", async () => {
    const team = catalogue({ "QU-01": BOTH });
    const set = { owner: change(null, "core"), severity: change("S2", "S3"), deferUntil: change(null, "2026-12-01") };
    const split = { id: "QU-01", runtime: "js", split: { title: "On js" }, set: { severity: change("S2", "S1") } };
    expect(await team.apply(split, { id: "QU-01", set })).toMatchObject({ status: 0 });
    expect(team.fields("QU-02")).toMatchObject({ owner: "core", severity: "S1", deferUntil: "2026-12-01" });
  });

  test("a finding that also lies in shared code stays on every runtime but the one that is split off", async () => {
    const team = catalogue({ "QU-01": { evidence: ["a/x.ts:1", "b/x.ts:1", "core/x.ts:1"] } });
    team.write({ "findings/catalogue.yaml": "runtimes: {a: {paths: [a/]}, b: {paths: [b/]}, c: {}}" });
    await team.apply({ id: "QU-01", runtime: "a", split: { title: "On a" } });
    expect(team.fields("QU-01").runtimes).toEqual(["b", "c"]);
  });

  test("a survivor keeps the severity chosen for it, and takes the other's fix and merge requests", async () => {
    const team = catalogue({ "QU-01": { ...BOTH, severity: "S1", inProgress: ["!1"] }, "QU-02": BOTH });
    const { status } = await team.apply(
      { id: "QU-02", set: { severity: change("S2", "S3"), inProgress: change(null, ["!2"]) } },
      { id: "QU-01", merge: { into: "QU-02" } },
      fixedOn("QU-01", "js"),
    );
    expect([status, team.fields("QU-02")]).toMatchObject([
      0,
      { severity: "S3", inProgress: ["!2", "!1"], byRuntime: { js: { status: "fixed", resolution: "Shipped." } } },
    ]);
  });

  test("a fix that it chose for the survivor is not reopened by the merge", async () => {
    const team = catalogue({ "QU-01": BOTH, "QU-02": BOTH });
    expect(await team.apply(fixedOn("QU-02", "js"), { id: "QU-01", merge: { into: "QU-02" } })).toMatchObject({
      status: 0,
    });
    expect(team.fields("QU-02").byRuntime.js.status).toBe("fixed");
  });

  test("it can correct or take back its own choice from the same page, and not a colleague's", async () => {
    const team = catalogue({ "QU-01": {} });
    const rate = (to) => team.apply({ id: "QU-01", set: { severity: change("S2", to) } });
    await rate("S1");
    expect(await rate("S3")).toMatchObject({ status: 0, applied: [{ to: "S3", effects: ["in place of S1"] }] });
    expect([(await rate("S2")).status, team.fields("QU-01").severity]).toEqual([0, "S2"]);
    await team.run("set", "QU-01", "severity=S1");
    expect(await rate("unrated")).toMatchObject({ status: 1, conflicts: [{ found: "S1" }] });
  });

  test("a status is held back when a colleague has written another reason", async () => {
    const team = catalogue({ "QU-01": { resolution: "Still looking." } });
    const set = { status: change("open", "withdrawn"), resolution: change(null, "No bug.") };
    expect(await team.apply({ id: "QU-01", set })).toMatchObject({
      conflicts: [{ field: "resolution" }],
      withheld: [{ field: "status" }],
    });
    expect(team.fields("QU-01").status).toBe("open");
  });

  test("a cause that would close a cycle is refused", async () => {
    const team = catalogue({ "QU-01": { causedBy: ["QU-02"] }, "QU-02": {} });
    const { conflicts } = await team.apply({ id: "QU-02", set: { causedBy: change(null, ["QU-01"]) } });
    expect(conflicts).toMatchObject([{ reason: expect.stringContaining("a cause of itself") }]);
  });
});

test("notes that grew between two downloads are in the minutes once", async () => {
  const team = catalogue({ "QU-01": {} });
  for (const notes of ["First.", "First. Second."]) await team.run("apply", "-", { input: team.text([], { notes }) });
  expect(team.read(MINUTES)).toMatch(/---\n\nFirst\. Second\.\n$/);
});

test("notes are kept although an earlier line has the same words", async () => {
  const team = catalogue({ "QU-01": {} });
  for (const notes of ["Do not ship it.", "ship it."])
    await team.run("apply", "-", { input: team.text([], { notes }) });
  expect(team.read(MINUTES)).toMatch(/---\n\nDo not ship it\.\n\nship it\.\n$/);
});

test("a dry run and an empty outcome write nothing", async () => {
  const team = catalogue({ "QU-01": {} });
  const before = team.snapshot();
  expect((await team.runOn([{ id: "QU-01", set: { owner: change(null, "a") } }], "--dry-run")).stderr).toBe(
    "Would apply 1 change.\n",
  );
  expect([(await team.apply()).minutes, team.snapshot()]).toEqual([null, before]);
});

const sound = { id: "QU-01", set: { owner: change(null, "core") } };
const outcome = (decision, more) => JSON.stringify({ version: 1, date: DATE, decisions: [sound, decision], ...more });

test.each([
  ['{"version": 1, "dec', "is not valid JSON"],
  ['{"findings": []}', "is not a meeting's outcome"],
  [outcome(sound, { version: 2 }), "At version: This release reads version 1."],
  [outcome(sound, { date: "../../x" }), "At date: "],
  [outcome({ id: "QU-01", sett: {} }), 'At decisions[1].sett: "sett" is not a field here. Did you mean "set"?'],
  [outcome({ id: "QU-01", set: { owner: { from: "a" } } }), 'At decisions[1].set.owner.to: "to" is missing.'],
  [
    outcome({ id: "QU-01", set: { severity: change("S2", "S9") } }),
    'At decisions[1], on QU-01: severity=S9: "S9" is not a severity.',
  ],
  [outcome({ id: "QU-01", set: { id: change("QU-01", "QU-02") } }), "findings renumber"],
  [outcome({ id: "QU-01", set: { evidence: change(null, "a.ts:1") } }), `A meeting can't set "evidence".`],
  [outcome({ id: "QU-01", split: { title: "A" } }), 'Add the "runtime" to split off.'],
])("%s is refused whole: %s", async (input, message) => {
  const team = catalogue({ "QU-01": {} });
  const before = team.snapshot();
  const { status, stderr } = await team.run("apply", "-", { input });
  expect([status, stderr, team.snapshot()]).toEqual([2, expect.stringContaining(message), before]);
});

test.each([["findings/QU-01.md"], [MINUTES]])("%s that can't be read is mended first", async (path) => {
  const team = catalogue({ "QU-01": {} });
  team.write({ [path]: "No frontmatter" });
  const before = team.snapshot();
  const { status, stderr } = await team.runOn([sound]);
  expect([status, stderr, team.snapshot()]).toEqual([1, expect.stringContaining("can't be read"), before]);
});
