// Times `triage` on a generated repository. `node bench/triage.js [RECORDS] [COMMITS]`, 2,000 of each by default.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { dice, generateCatalogue } from "./generate.js";
import { describe, findings, measure } from "./measure.js";

const [records = 2000, commits = 2000] = process.argv.slice(2).map(Number);
const START = Date.parse("2025-01-06") / 1000;
const END = START + 2 * 365 * 86_400;

/** A `git fast-import` stream: an import of all records, then commits over two years that each edit one. */
function historyStream() {
  const roll = dice(1);
  const files = generateCatalogue(records);
  const paths = Object.keys(files).filter((path) => path.endsWith(".md"));
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commit = (number, changed) => {
    const time = START + Math.floor((number / commits) * (END - START));
    const entries = changed.map((path) => `M 100644 inline findings/${path}\n${data(files[path])}`);
    return `commit refs/heads/main\ncommitter Bench <bench@example.test> ${time} +0000\n${data("Edit")}${entries.join("")}`;
  };
  const flip = (field, one, other) => (text) =>
    text.replace(new RegExp(`^${field}: (.*)`, "m"), (_, value) => `${field}: ${value === one ? other : one}`);
  const edits = [
    flip("severity", "S1", "S2"),
    flip("status", "open", "fixed"),
    flip("verification", "verified", "unverified"),
    (text) => text.replace("evidence:\n", "evidence:\n  - live: Seen in production.\n"),
    (text) => `${text}\nSeen again.\n`,
  ];

  const stream = [commit(0, Object.keys(files))];
  for (let number = 1; number < commits; number++) {
    const path = roll.pick(paths);
    files[path] = roll.pick(edits)(files[path]);
    stream.push(commit(number, [path]));
  }
  return stream.join("");
}

const cwd = mkdtempSync(join(tmpdir(), "findings-bench-"));
try {
  execFileSync("git", ["init", "--quiet", "--initial-branch=main"], { cwd });
  execFileSync("git", ["fast-import", "--quiet"], { cwd, input: historyStream() });
  execFileSync("git", ["reset", "--quiet", "--hard"], { cwd });

  const options = { cwd, env: { SOURCE_DATE_EPOCH: String(END) } };
  const week = measure(findings("triage"), options);
  const whole = measure(findings("triage", "--since", "2025-01-01", "--format", "json"), options);
  assert.equal(JSON.parse(whole.stdout).changes.length, commits - 1, "Each commit after the import makes one change.");

  console.log(`triage on ${records} records with ${commits} commits`);
  console.log(`  the last seven days: ${describe(week)}`);
  console.log(`  the whole history:   ${describe(whole)}`);
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
