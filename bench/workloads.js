// A typical use of each command that has no peer. Those that write are dry runs, so that every run does the same work.
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { commitAll } from "./repositories.js";

/** `status` is the exit code to expect. `before` and `after` are not timed. */
export function workloads(project) {
  const { cwd, run, paths, catalogue } = project;
  const git = (...args) => execFileSync("git", args, { cwd, stdio: "ignore" });
  const open = catalogue.findings.filter(({ status, relations }) => status === "open" && relations.length === 0);
  const [one, other] = open.filter(({ runtimes }) => runtimes.length > 1);
  const dry = (...args) => ({ args: [...args, "--dry-run"] });
  const [sheet, junit] = [`${cwd}.csv`, `${cwd}.xml`];
  const tests = catalogue.findings.flatMap(({ witnessedBy }) => witnessedBy).concat("one that no finding names");
  writeFileSync(junit, `<testsuite>${tests.map((name) => `<testcase name="${name}"/>`).join("\n")}</testsuite>`);
  writeFileSync(sheet, run(["export", "--format", "csv"]).stdout);
  const { id: fresh } = JSON.parse(run(["new", "QU", "Slow", `evidence+=${paths[0]}:1`, "--format", "json"]).stdout);
  git("add", ".");
  commitAll(cwd);

  const conflict = {
    before() {
      for (const [branch, edit] of Object.entries({ ours: "severity=S1", theirs: "verification=unverified" })) {
        git("switch", "--create", branch, "main");
        run(["set", ...open.slice(0, 20).map(({ id }) => id), edit, `tags+=${branch}`]);
        commitAll(cwd);
      }
      spawnSync("git", ["-c", "user.name=Bench", "-c", "user.email=bench@example.test", "merge", "ours"], { cwd });
    },
    after: () => git("checkout", "--force", "main"),
  };

  return [
    { args: ["check"] },
    { args: ["at", paths[0]] },
    { args: ["export"] },
    { args: ["review"] },
    { args: ["triage"] },
    { args: ["release-notes", "--since", "HEAD~1"] },
    { args: ["affected", "--base", "HEAD~20"] },
    // Some of the cited lines have changed.
    { args: ["drift"], status: 1 },
    { args: ["prove", junit] },
    { args: ["completion", "bash", "--", "show", "QU-1"] },
    dry("sync"),
    dry("verify", fresh),
    dry("close", one.id, "--by", "HEAD"),
    dry("merge", one.id, "--into", other.id),
    dry("split", one.id, "On one runtime", "--runtime", one.runtimes[0]),
    dry("renumber", one.id),
    dry("apply", meetingOf(project, 30)),
    dry("import", sheet, "--dir", `${cwd}-imported`),
    dry("init"),
    { ...dry("resolve"), ...conflict },
  ];
}

/** Writes a meeting's outcome, in which every tenth decision is a merge, and gives its file. */
export function meetingOf({ cwd, catalogue }, total) {
  const open = catalogue.findings.filter(({ status, relations }) => status === "open" && relations.length === 0);
  const decisions = open.slice(-total).map(({ id, milestone = null }, index) => {
    if (index % 10 === 9) return { id, merge: { into: open[index].id } };
    return { id, set: { milestone: { from: milestone, to: "2.4" } } };
  });
  const file = `${cwd}-meeting-${total}.json`;
  writeFileSync(file, JSON.stringify({ version: 1, date: "2026-11-03", decisions }));
  return file;
}
