import { describe, expect, test } from "vitest";
import { EDITS, filed, TWO_RUNTIMES } from "../support/fixes.js";
import { finding } from "../support/project.js";

const witnessed = { witnessedBy: ["keeps it"] };
const short = (hash) => hash.slice(0, 10);
const revert = (team, ...args) => {
  team.git("revert", "--no-edit", ...args);
  return team.git("rev-parse", "HEAD").trim();
};

describe("a revert", () => {
  test("of the commit that brought the defect is its fix", async () => {
    const team = filed({ evidence: ["a/x.ts:9"] });
    const cause = team.commit("Check it", { "core/x.ts": EDITS.fixed });
    team.commit("File another", { "findings/QU-2.md": finding("QU-2", { ...witnessed, evidence: ["core/x.ts:9"] }) });
    const fix = revert(team, cause);
    const { details } = await team.json("sync", ...team.ran({ "keeps it": "passed" }));
    expect(details).toMatchObject([{ id: "QU-2", commits: [{ hash: fix }] }]);
  });

  test("reopens a finding, and its own revert closes it, whatever the commits of the records say", async () => {
    const team = filed(witnessed);
    const fix = team.commit("Mend it", { "core/x.ts": EDITS.fixed });
    await team.run("sync", ...team.ran({ "keeps it": "passed" }));
    team.commit("Close QU-1");
    const regression = revert(team, fix);
    const { stdout } = await team.run("sync", ...team.ran({ "keeps it": "failed" }));
    expect(stdout).toMatch(/^Reopened\n.*\n {4}`keeps it` failed.*\n$/);
    team.commit("Update the records");
    const again = revert(team, regression);
    await team.run("sync", ...team.ran({ "keeps it": "passed" }));
    expect(await team.record()).toMatchObject({ status: "fixed", fixedIn: [fix, again].map(short) });
  });

  test("of a proposed guard is no fix, though the pin has moved past the guard", async () => {
    const team = filed();
    const guard = team.commit("Guard it", { "core/x.ts": EDITS.guarded });
    await team.run("sync");
    team.commit("Update the records");
    revert(team, guard);
    expect((await team.json("sync")).proposed).toEqual([]);
  });

  test("of a merge takes back the claims of its branch, also by a short hash", async () => {
    const team = filed();
    team.git("switch", "-qc", "fix");
    team.commit("Fixes QU-1", { "core/x.ts": EDITS.fixed });
    team.git("switch", "-q", "-");
    team.git("merge", "--no-ff", "--no-edit", "fix");
    const merge = team.git("rev-parse", "--short", "HEAD").trim();
    team.commit(`Take it back\n\nThis reverts commit ${merge} (Merge branch 'fix').`, { "core/x.ts": EDITS.original });
    expect((await team.json("sync")).proposed).toEqual([]);
  });
});

describe("with a site on each of two runtimes", () => {
  const onBoth = (fields) =>
    filed({ evidence: ["a/x.ts:9", "b/x.ts:9"], ...fields }, { "findings/catalogue.yaml": TWO_RUNTIMES });

  test("a claim doesn't take the credit for the site that another commit fixed", async () => {
    const team = onBoth();
    const claim = team.commit("Fixes QU-1", { "a/x.ts": EDITS.fixed });
    const rest = team.commit("The same for b", { "b/x.ts": EDITS.fixed });
    const commitsOf = async (...flags) => (await team.json("close", "QU-1", "--dry-run", ...flags)).details[0].commits;
    expect(await commitsOf()).toMatchObject([{ hash: claim }, { hash: rest }]);
    expect(await commitsOf("--runtime", "b")).toMatchObject([{ hash: rest }]);
  });

  test.each([
    ["--runtime", "a"],
    ["--evidence", "1"],
  ])("a squash that claims the fix, and closes %s %s, claims nothing of the rest", async (...part) => {
    const team = onBoth();
    team.commit("Mend a", { "a/x.ts": EDITS.fixed });
    await team.run("close", "QU-1", ...part);
    team.git("reset", "--soft", "HEAD^");
    team.commit("Fix QU-1 on a (#5)");
    expect((await team.json("sync")).proposed).toEqual([]);
  });

  test("the test that proved one runtime's fix is no sign for the other", async () => {
    const team = onBoth(witnessed);
    team.commit("Mend a", { "a/x.ts": EDITS.fixed });
    const passed = team.ran({ "keeps it": "passed" });
    expect(await team.json("sync", ...passed)).toMatchObject({ closed: ["QU-1"], proposed: [] });
    team.commit("Edit b", { "b/x.ts": EDITS.guarded });
    expect(await team.json("sync", ...passed)).toMatchObject({ closed: [], proposed: [{ id: "QU-1" }] });
  });

  test.each([[{}], [{ runtimes: ["a", "b"] }]])("%j is proposed as a whole once both are fixed", async (fields) => {
    const fixedIn = (request) => ({ status: "fixed", fixedIn: [request] });
    const team = onBoth({ ...fields, byRuntime: { a: fixedIn("!1"), b: fixedIn("!2") } });
    await team.accept((await team.json("sync")).proposed[0]);
    expect(await team.record()).toMatchObject({ status: "fixed", fixedIn: ["!1", "!2"] });
    expect((await team.run("check", "--strict")).status).toBe(0);
  });
});

test("a claim of an id that has gone to another record is no sign for that one", async () => {
  const team = filed();
  const own = (id) => finding(id, { title: "Mine", evidence: ["a/x.ts:9"] });
  team.commit("Fixes QU-2", { "findings/QU-2.md": own("QU-2"), "b/x.ts": EDITS.fixed });
  const theirs = finding("QU-2", { title: "Theirs", evidence: [{ live: "It hangs" }] });
  team.commit("Part them", { "findings/QU-2.md": theirs, "findings/QU-3.md": own("QU-3") });
  expect((await team.json("sync")).proposed).toEqual([]);
});

test("a finding whose last sites were split off by two branches is proposed", async () => {
  const part = (id, request) => ({
    [`findings/${id}.md`]: finding(id, { status: "fixed", fixedIn: [request], splitFrom: "QU-1" }),
  });
  const team = filed({ evidence: [] }, { ...part("QU-2", "!1"), ...part("QU-3", "!2") });
  await team.accept((await team.json("sync")).proposed[0]);
  expect(await team.record()).toMatchObject({ status: "fixed", fixedIn: ["!1", "!2"] });
});

test("sync names a finding whose lines it can't follow", async () => {
  expect((await filed({ evidence: ["core/x.ts:900"] }).run("sync")).stderr).toContain(
    "lines of QU-1 could not be followed",
  );
});

test("closing a part says which witnesses stay behind", async () => {
  const team = filed({ ...witnessed, evidence: ["a/x.ts:9", "b/x.ts:9"] });
  team.commit("Mend a", { "a/x.ts": EDITS.fixed });
  expect((await team.run("close", "QU-1", "--evidence", "1")).stderr).toContain(
    "These tests stay with QU-1: keeps it.",
  );
});

test("a merge request's proposal can be accepted on any branch, though only a test speaks for it", async () => {
  const team = filed(witnessed);
  const head = team.commit("Tidy", { "a/x.ts": EDITS.fixed });
  const { proposed } = await team.json("sync", "--merge-request", "--dry-run", ...team.ran({ "keeps it": "passed" }));
  expect(proposed[0].command).toContain(`--by ${short(head)}`);
  expect((await team.accept(proposed[0])).status).toBe(0);
});
