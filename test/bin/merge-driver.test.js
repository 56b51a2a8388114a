import { expect, test } from "vitest";
import { finding, project } from "../support/project.js";

const FILE = "docs/known faults/QU-1.md";
const DIR = ["--dir", "docs/known faults"];

/** Each branch's changes are committed, after `init`. */
function branches(onTopic, onMain) {
  const team = project();
  team.commit("Start", { [FILE]: finding("QU-1") });
  expect(team.bin("init", ...DIR).stdout).toContain(".git/config");
  team.commit("Set up");
  team.git("switch", "--create", "topic");
  team.commit("On topic", onTopic);
  team.git("switch", "main");
  team.commit("On main", onMain);
  return team;
}

const edited = (fields) => ({ [FILE]: finding("QU-1", fields) });

test("after init, edits of neighbouring lines don't stop a merge, and init has nothing to add", () => {
  const team = branches(edited({ severity: "S1" }), edited({ verification: "unverified" }));
  team.git("merge", "topic");
  expect(team.read(FILE)).toBe(finding("QU-1", { severity: "S1", verification: "unverified" }));
  expect(team.bin("init", ...DIR).stderr).toBe("Nothing to change.\n");
});

test("a true conflict stops it, with markers around that field", () => {
  const team = branches(edited({ severity: "S1", verification: "unverified" }), edited({ severity: "S3" }));
  expect(() => team.git("merge", "topic")).toThrow("Run `findings resolve`");
  expect(team.read(FILE)).toContain(
    "<<<<<<< ours\nseverity: S3\n=======\nseverity: S1\n>>>>>>> theirs\nverification: unverified\n",
  );
});

test("two records with one id are never merged into one", () => {
  const added = (title) => ({ "docs/known faults/QU-2.md": finding("QU-2", { title }) });
  const team = branches(added("On topic"), added("On main"));
  expect(() => team.git("merge", "topic")).toThrow();
  expect(team.bin("resolve", ...DIR)).toMatchObject({ status: 0, stdout: "renumbered  QU-2 → QU-3\n" });
});

test("a commit that is picked after its record was renumbered doesn't edit the id's new record", () => {
  const added = (fields) => ({ "docs/known faults/QU-2.md": finding("QU-2", fields) });
  const team = branches(added({ title: "On topic" }), added({ title: "On main", evidence: ["b.ts:1"] }));
  expect(() => team.git("cherry-pick", "topic")).toThrow();
  team.bin("resolve", ...DIR);
  team.commit("Picked");
  team.git("switch", "topic");
  team.commit("Assign", added({ title: "On topic", owner: "ana" }));
  team.git("switch", "main");
  expect(() => team.git("cherry-pick", "topic")).toThrow();
  expect(team.bin("resolve", ...DIR).status).toBe(0);
  expect(["QU-2", "QU-3"].map((id) => team.read(`docs/known faults/${id}.md`).includes("ana"))).toEqual([false, true]);
});

test.each([
  ["merges", edited({ title: "Slow" }), "title: Slow"],
  ["stops with both sides", edited({ owner: "bo" }), "=======\nowner: bo"],
])("where the package has gone, git's own merge %s", (_name, onTopic, expected) => {
  const team = branches(onTopic, edited({ owner: "ana" }));
  team.git(
    "config",
    "merge.findings.driver",
    team.git("config", "merge.findings.driver").replaceAll("bin.js", "no.js"),
  );
  try {
    team.git("merge", "topic");
  } catch {
    expect(team.git("status", "--short")).toContain("UU");
  }
  expect(team.read(FILE)).toContain(expected);
  expect(team.read(FILE)).toContain("owner: ana");
});
