import { describe, expect, test } from "vitest";
import { finding, project } from "../support/project.js";

const file = (id) => `findings/QU/${id}.md`;
const record = (id, fields) => ({ [file(id)]: finding(id, fields) });
const SHARED = { title: "Shared", evidence: ["a.ts:1"] };
const MAINS = record("QU-2", { title: "On main", evidence: ["b.ts:1"] });
const MINE = { title: "On topic", evidence: ["c.ts:1"] };

/** A repository on `topic`, in which each branch has made a commit for each of its changes. */
function branches(onMain, ...onTopic) {
  const team = project();
  team.commit("Start", record("QU-1", SHARED));
  team.git("branch", "topic");
  team.commit("On main", onMain);
  team.git("switch", "topic");
  for (const [index, changes] of onTopic.entries()) team.commit(`Step ${index + 1} of QU-2`, changes);
  return team;
}

const stop = (team, ...command) => expect(() => team.git(...command)).toThrow();
const goOn = (team, command) => team.git("-c", "core.editor=true", command, "--continue");
const unmerged = (team) => team.git("diff", "--name-only", "--diff-filter=U");

/** Each brings the last commit of `topic` and `main` together, and stops. */
const WAYS = {
  "merge of main": (team) => stop(team, "merge", "main"),
  rebase: (team) => stop(team, "rebase", "main"),
  ...Object.fromEntries(
    ["merge", "merge --squash", "cherry-pick", "cherry-pick --no-commit"].map((command) => [
      `${command} of the branch`,
      (team) => {
        team.git("switch", "main");
        stop(team, ...command.split(" "), "topic");
      },
    ]),
  ),
  ...Object.fromEntries(
    [
      ["stash", "--soft"],
      ["stash with untracked files", "--mixed"],
    ].map(([name, reset]) => [
      name,
      (team) => {
        team.git("reset", reset, "HEAD^");
        team.git("stash", "--include-untracked");
        team.git("merge", "main");
        stop(team, "stash", "pop");
      },
    ]),
  ),
};

test.each(Object.keys(WAYS))("after a %s, fields merge and the branch's record moves", async (way) => {
  const team = branches(
    { ...MAINS, ...record("QU-1", { ...SHARED, owner: "ana", related: ["QU-2"] }) },
    {
      ...record("QU-2", MINE),
      ...record("QU-1", { ...SHARED, blockedBy: ["QU-2"] }),
      ...record("QU-3", { title: "Later", body: "As [QU-2](QU-2.md) says." }),
    },
  );
  WAYS[way](team);
  expect(await team.json("resolve")).toEqual({
    merged: ["QU-1"],
    renumbered: [{ from: "QU-2", to: "QU-4" }],
    conflicts: [],
  });
  const result = {
    ...MAINS,
    ...record("QU-1", { ...SHARED, owner: "ana", related: ["QU-2"], blockedBy: ["QU-4"] }),
    ...record("QU-3", { title: "Later", body: "As [QU-4](QU-4.md) says." }),
    ...record("QU-4", MINE),
  };
  const sorted = (files) =>
    Object.entries(files)
      .map(([path, text]) => [path, text.split("\n").sort()])
      .sort();
  expect(sorted(team.snapshot())).toEqual(sorted(result));
  expect(team.git("diff", "--name-only")).toBe("");

  expect(await team.json("resolve")).toEqual({ merged: [], renumbered: [], conflicts: [] });
  expect(sorted(team.snapshot())).toEqual(sorted(result));
});

test("the same mention on both sides becomes one of each record", async () => {
  const mention = record("QU-1", { ...SHARED, related: ["QU-2"] });
  const team = branches({ ...MAINS, ...mention }, { ...record("QU-2", MINE), ...mention });
  stop(team, "rebase", "main");
  await team.run("resolve");
  expect((await team.json("show", "QU-1")).related).toEqual(["QU-2", "QU-3"]);
});

describe.each([
  ["rebase", (team) => stop(team, "rebase", "main")],
  ["cherry-pick", (team) => team.git("switch", "main") || stop(team, "cherry-pick", "main..topic")],
])("in a %s", (command, begin) => {
  test("the later commits follow, with their messages and authors", async () => {
    const team = branches(
      MAINS,
      record("QU-2", MINE),
      record("QU-2", { ...MINE, severity: "S1" }),
      record("QU-3", { title: "Later", blockedBy: ["QU-2"] }),
    );
    begin(team);
    await team.run("resolve");
    goOn(team, command);
    expect(team.snapshot()).toEqual({
      ...record("QU-1", SHARED),
      ...MAINS,
      ...record("QU-3", { title: "Later", blockedBy: ["QU-4"] }),
      ...record("QU-4", { ...MINE, severity: "S1" }),
    });
    expect(team.git("log", "-3", "--format=%s, %an %as").split("\n")).toEqual(
      [3, 2, 1].map((step) => `Step ${step} of QU-4, Test author 2026-01-05`),
    );
  });
});

test("a rebase that keeps patches is refused, since they can't follow", async () => {
  const team = branches(MAINS, record("QU-2", MINE), record("QU-2", { ...MINE, severity: "S1" }));
  stop(team, "rebase", "--apply", "main");
  expect(await team.run("resolve")).toMatchObject({ status: 2, stderr: expect.stringContaining("rebase --merge") });
});

test("a record that was squashed and then edited on both sides is one record", async () => {
  const team = branches(record("QU-2", MINE), record("QU-2", MINE), record("QU-2", { ...MINE, title: "Renamed" }));
  team.git("switch", "main");
  team.commit("Rate", record("QU-2", { ...MINE, severity: "S1" }));
  stop(team, "merge", "topic");
  expect(await team.json("resolve")).toEqual({ merged: ["QU-2"], renumbered: [], conflicts: [] });
  expect(await team.json("show", "QU-2")).toMatchObject({ title: "Renamed", severity: "S1" });
});

test("a branch that began before its record was renumbered edits that record, and not the id's new one", async () => {
  const team = branches(MAINS, record("QU-2", MINE));
  team.git("switch", "--create", "stacked");
  team.commit("Retitle", record("QU-2", { ...MINE, title: "On stacked" }));
  team.git("switch", "main");
  stop(team, "merge", "topic");
  await team.run("resolve");
  team.commit("Merge");
  stop(team, "merge", "stacked");
  expect((await team.run("resolve")).status).toBe(0);
  expect(team.snapshot()).toMatchObject({ ...MAINS, ...record("QU-3", { ...MINE, title: "On stacked" }) });
});

test("two records with one id in different folders are parted after the merge", async () => {
  const team = branches(MAINS, { "findings/QU-2.md": finding("QU-2", MINE), ...record("QU-3", { related: ["QU-2"] }) });
  team.git("merge", "main");
  expect((await team.json("resolve")).renumbered).toEqual([{ from: "QU-2", to: "QU-4" }]);
  expect((await team.json("show", "QU-3")).related).toEqual(["QU-4"]);
  expect((await team.run("check")).status).toBe(0);
});

describe("a true conflict", () => {
  function disputed() {
    const team = branches(
      record("QU-1", { ...SHARED, severity: "S1", owner: "ana" }),
      record("QU-1", { ...SHARED, verification: "unverified", owner: "bo" }),
    );
    stop(team, "rebase", "main");
    return team;
  }

  test("stays unmerged, with both values named", async () => {
    const team = disputed();
    expect((await team.run("check")).stdout).toContain("Run `findings resolve`");
    expect(await team.run("resolve")).toMatchObject({
      status: 1,
      stdout: 'conflict  QU-1 owner: ours "ana", theirs "bo"\n',
    });
    expect(team.read(file("QU-1"))).toBe(
      finding("QU-1", { ...SHARED, severity: "S1", verification: "unverified", owner: "ana" }).replace(
        "owner: ana\n",
        "<<<<<<< ours\nowner: ana\n=======\nowner: bo\n>>>>>>> theirs\n",
      ),
    );
    expect(unmerged(team)).toBe(file("QU-1"));
  });

  test("doesn't come back once a person has kept our side and staged it", async () => {
    const team = disputed();
    await team.run("resolve");
    team.write({ [file("QU-1")]: team.read(file("QU-1")).replace(/^<{7}.*\n|^={7}[^>]*>{7}.*\n/gm, "") });
    team.git("add", ".");
    expect(await team.json("resolve")).toEqual({ merged: [], renumbered: [], conflicts: [] });
  });

  test("is left alone by a dry run", async () => {
    const team = disputed();
    const before = team.snapshot();
    expect((await team.run("resolve", "--dry-run")).status).toBe(1);
    expect(team.snapshot()).toEqual(before);
  });

  test("keeps what a person has typed, and is staged once its markers are gone", async () => {
    const team = disputed();
    const typed = `${team.read(file("QU-1"))}\nTyped.\n`;
    team.write({ [file("QU-1")]: typed });
    expect([(await team.run("resolve")).status, team.read(file("QU-1"))]).toEqual([1, typed]);
    team.write(record("QU-1", { owner: "cy" }));
    expect([(await team.run("resolve")).status, unmerged(team)]).toEqual([0, ""]);
    expect((await team.json("show", "QU-1")).owner).toBe("cy");
  });

  test("is found for a changed record that was deleted, though git takes a new one for its successor", async () => {
    const team = branches({ ...MAINS, [file("QU-1")]: null }, record("QU-1", { ...SHARED, owner: "bo" }));
    stop(team, "rebase", "main");
    expect((await team.json("resolve")).conflicts).toEqual([
      { id: "QU-1", field: "file", ours: "deleted", theirs: "changed" },
    ]);
    expect([team.snapshot(), unmerged(team)]).toEqual([
      { ...MAINS, ...record("QU-1", { ...SHARED, owner: "bo" }) },
      file("QU-1"),
    ]);
  });
});

test("following the same code gives way to citing other code", async () => {
  const team = project();
  const cite = (commit, line) => record("QU-1", { commit, evidence: [`a.ts:${line}`] });
  const first = team.commit("Code", { "a.ts": "one\ntwo\n" });
  team.commit("File", cite(first, 1));
  const second = team.commit("Shift", { "a.ts": "zero\none\ntwo\n" });
  team.git("branch", "topic");
  team.commit("Follow", cite(second, 2));
  team.git("switch", "topic");
  const third = team.commit("Other work");
  team.commit("Correct", cite(third, 3));
  stop(team, "rebase", "main");
  await team.run("resolve");
  const { commit, evidence } = await team.json("show", "QU-1");
  expect([evidence[0].text, evidence[0].commit ?? commit]).toEqual(["a.ts:3", third]);
});

test("conflicts in the code are named, and left to git", async () => {
  const team = branches({ "a.ts": "main\n" }, { "a.ts": "topic\n" });
  stop(team, "merge", "main");
  expect(await team.run("resolve")).toMatchObject({ status: 0, stderr: expect.stringContaining("waits for a.ts") });
});

test("with `ids: unique`, a new id is short, random and in its area", async () => {
  const team = project({ "findings/catalogue.yaml": "ids: unique\n", ...record("QU-1") });
  const { id } = await team.json("new", "QU", "Leaks");
  expect(id).toMatch(/^QU-\d[a-z][a-z\d]{3}$/);
  await team.run("set", "QU-1", `body=See ${id}.`);
  expect(await team.json("show", id)).toMatchObject({ area: "QU", backlinks: ["QU-1"] });
});

test("an edit that git has merged into a look-alike goes to the renumbered record", async () => {
  const body = "It goes wrong.\n\n".repeat(9).trim();
  const team = branches(record("QU-1", { ...SHARED, body, owner: "ana" }));
  team.git("merge", "main");
  team.commit("Renumber, rewrite and split", {
    [file("QU-1")]: null,
    ...record("QU-5", { ...SHARED, title: "Part", body, owner: "ana" }),
    ...record("QU-6", { aliases: ["QU-1"], ...SHARED, body: "Shorter.", owner: "ana" }),
  });
  team.git("switch", "main");
  team.commit("Rate", record("QU-1", { ...SHARED, body, owner: "ana", verification: "unverified" }));
  team.git("merge", "--no-commit", "topic");
  expect(team.read(file("QU-5"))).toContain("unverified");
  await team.run("resolve");
  expect(["QU-5", "QU-6"].map((id) => team.read(file(id)).includes("unverified"))).toEqual([false, true]);
});

test("before the merge, `affected` says in each format that an id is taken", async () => {
  const team = branches(MAINS, { ...record("QU-2", MINE), ...record("QU-3") });
  const affected = (...args) => team.run("affected", "--base", "main", ...args);
  for (const format of ["text", "markdown", "github", "gitlab"])
    expect((await affected("--format", format)).stdout).toContain("QU-2 is taken on the target branch");
  const taken = async (...args) => (await team.json("affected", "--base", "main", ...args)).takenIds;
  expect(await taken("--head", "topic")).toEqual([{ id: "QU-2", title: "On topic", takenBy: "On main" }]);
  await team.run("renumber", "QU-2");
  expect(await taken()).toBeUndefined();
});

test("numbers that git has put under the other side's pin get their own back", async () => {
  const cite = (commit, ...evidence) => record("QU-1", { evidence: [...evidence], commit });
  const team = project();
  team.commit("Start", cite("aaaaaaa", "a.ts:1", "live: seen"));
  team.git("switch", "--create", "topic");
  team.commit("Cite", cite("aaaaaaa", "b.ts:2", "a.ts:1", "live: seen"));
  team.git("switch", "main");
  team.commit("Verify", cite("bbbbbbb", "a.ts:1", "live: seen"));
  team.git("merge", "--no-commit", "topic");
  expect((await team.json("resolve")).merged).toEqual(["QU-1"]);
  expect((await team.json("show", "QU-1")).evidence[0]).toMatchObject({ text: "b.ts:2", commit: "aaaaaaa" });
});

test("an id that is another record's alias is given up, also after a rebase that didn't stop", async () => {
  const renumbered = record("QU-5", { title: "On main", aliases: ["QU-2"] });
  const team = branches(renumbered, record("QU-2", MINE), record("QU-3", { related: ["QU-2"] }));
  team.git("rebase", "main");
  expect((await team.json("resolve")).renumbered).toEqual([{ from: "QU-2", to: "QU-6" }]);
  expect(team.snapshot()).toMatchObject({ ...renumbered, ...record("QU-3", { related: ["QU-6"] }) });
});

test("a mention by a former id follows its record when both of its ids are taken", async () => {
  const onMain = { ...MAINS, ...record("QU-3", { title: "Also on main", evidence: ["e.ts:1"] }) };
  const mention = (id) => record("QU-1", { ...SHARED, related: [id] });
  const team = branches(onMain, { ...record("QU-3", { ...MINE, aliases: ["QU-2"] }), ...mention("QU-2") });
  stop(team, "rebase", "main");
  await team.run("resolve");
  expect(team.snapshot()).toMatchObject({
    ...onMain,
    ...mention("QU-4"),
    [file("QU-4")]: expect.stringContaining("On topic"),
  });
});

test("a record that was parted during that rebase is left as it is, but for its mentions", async () => {
  const renumbered = record("QU-3", { title: "On main", aliases: ["QU-2"] });
  const later = { title: "Later", evidence: ["d.ts:1"] };
  const team = branches(renumbered, record("QU-2", MINE), record("QU-3", { ...later, body: "Like QU-2." }));
  stop(team, "rebase", "main");
  await team.run("resolve");
  goOn(team, "rebase");
  expect((await team.json("resolve")).renumbered).toEqual([{ from: "QU-2", to: "QU-5" }]);
  expect(team.snapshot()).toMatchObject({ ...renumbered, ...record("QU-4", { ...later, body: "Like QU-5." }) });
});

test("an edit follows a record that was renumbered and rewritten past git's recognition", async () => {
  const rewritten = { ...SHARED, aliases: ["QU-1"], body: "All is new here.\n\n".repeat(30).trim() };
  const team = branches(
    { [file("QU-1")]: null, ...record("QU-5", rewritten) },
    record("QU-1", { ...SHARED, severity: "S1" }),
  );
  stop(team, "rebase", "main");
  await team.run("resolve");
  expect(team.snapshot()).toEqual(record("QU-5", { ...rewritten, severity: "S1" }));
});
