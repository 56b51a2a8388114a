// Times `drift` and `affected` on a generated repository. `node bench/drift.js [CITATIONS] [FILES] [COMMITS]`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { editHistory, fastImport } from "./edit-history.js";
import { dice } from "./generate.js";
import { describe, findings, measure } from "./measure.js";

const [citations = 2000, files = 200, commits = 1000] = process.argv.slice(2).map(Number);
const CITATIONS_IN_A_FINDING = 5;
const roll = dice(1);
const versions = editHistory(roll, { files, functions: 30, commits });

/** Findings are filed all through the history, so each has a pin of its own. */
const records = Array.from({ length: Math.ceil(citations / CITATIONS_IN_A_FINDING) }, (_, index) => {
  const version = roll.between(0, commits - 1);
  const evidence = Array.from({ length: CITATIONS_IN_A_FINDING }, () => {
    const { path, lines } = roll.pick(versions[version]);
    const start = roll.between(1, lines.length - 20);
    return `  - ${path}:${start}-${start + roll.between(1, 20)}\n`;
  });
  const fields = `id: QU-${index}\ntitle: It goes wrong\nseverity: S2\nverification: verified\nstatus: open\n`;
  return {
    version,
    path: `findings/QU-${index}.md`,
    text: `---\n${fields}evidence:\n${evidence.join("")}---\n\nIt does.\n`,
  };
});
const filedAt = (number) =>
  Object.fromEntries(records.filter(({ version }) => version === number).map(({ path, text }) => [path, text]));

const cwd = mkdtempSync(join(tmpdir(), "findings-bench-"));
const git = (args, input) => execFileSync("git", args, { cwd, input, encoding: "utf8" });
try {
  git(["init", "--quiet", "--initial-branch=main"]);
  git(["fast-import", "--quiet"], fastImport(versions, filedAt));
  git(["reset", "--quiet", "--hard"]);
  const hashes = git(["rev-list", "--reverse", "main"]).split("\n");
  const pinAll = () => {
    for (const { version, path, text } of records)
      writeFileSync(join(cwd, path), text.replace("evidence:", `commit: "${hashes[version]}"\nevidence:`));
  };

  const options = { cwd, status: 1 };
  const unpinned = measure(findings("drift", "--format", "json"), options);
  const affected = measure(findings("affected", "--base", hashes[Math.max(0, commits - 21)]), { cwd });
  const pinned = measure(findings("drift", "--format", "json"), { ...options, before: pinAll });
  const fix = measure(findings("drift", "--fix"), { ...options, before: pinAll });

  const statesIn = ({ stdout }) => JSON.parse(stdout).citations.map(({ state }) => state);
  const states = statesIn(pinned);
  assert.deepEqual(statesIn(unpinned), states, "The commit that files a finding is its pin.");
  const tallies = [...new Set(states)].map((state) => `${states.filter((each) => each === state).length} ${state}`);

  console.log(`${states.length} citations in ${files} files across ${commits} commits: ${tallies.join(", ")}`);
  console.log(`  drift, pinned by \`commit\`:   ${describe(pinned)}`);
  console.log(`  drift, pinned by history:    ${describe(unpinned)}`);
  console.log(`  drift --fix:                 ${describe(fix)}`);
  console.log(`  affected, twenty commits:    ${describe(affected)}`);
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
