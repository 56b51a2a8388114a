// Times `at` beside `check`, both uncached, and the running servers. `node bench/at.js [FINDINGS] [FILES] [COMMITS]`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { load } from "../dist/src/index.js";
import { findingsAt, followAhead } from "../dist/src/operations/at.js";
import { editHistory, fastImport } from "./edit-history.js";
import { dice, writeCatalogue } from "./generate.js";
import { timeLanguageServer } from "./lsp.js";
import { timeMcp } from "./mcp.js";
import { findings, measureOnce, median } from "./measure.js";

const [total = 1860, files = 400, commits = 500] = process.argv.slice(2).map(Number);
const COMMIT = "-c user.name=Bench -c user.email=bench@example.test -c gc.auto=0 commit --quiet";
const roll = dice(1);
const versions = editHistory(roll, { files, functions: 30, commits });
const cwd = mkdtempSync(join(tmpdir(), "findings-bench-"));
const git = (args, input) => execFileSync("git", args.split(" "), { cwd, input, encoding: "utf8" });

/** The usual generated catalogue, with each finding pinned to a commit of its own and citing the code of that commit. */
function writeFindings() {
  const hashes = git("rev-list --reverse main").split("\n");
  for (const [path, text] of Object.entries(writeCatalogue(join(cwd, "findings"), total))) {
    const version = roll.between(0, commits - 1);
    const cite = () => {
      const file = roll.pick(versions[version]);
      const start = roll.between(1, file.lines.length - 20);
      return `${file.path}:${start}-${start + roll.between(1, 20)}`;
    };
    const pinned = text.replace(/^commit:.*\n/m, "").replace(/^evidence:/m, `commit: "${hashes[version]}"\nevidence:`);
    writeFileSync(join(cwd, "findings", path), pinned.replace(/[\w/-]+\.ts:[\d-]+/g, cite));
  }
}

async function time(what, items, work, before) {
  const times = [];
  for (const item of items) {
    before?.();
    const started = performance.now();
    await work(item);
    times.push(performance.now() - started);
  }
  console.log(`  ${what}: ${median(times).toFixed(0)} ms, at most ${Math.max(...times).toFixed(0)} ms`);
}

try {
  git("init --quiet --initial-branch=main");
  git("fast-import --quiet", fastImport(versions));
  git("reset --quiet --hard");
  writeFindings();
  git("add .");
  git(`${COMMIT} --message Findings`);
  const paths = [...new Set(Array.from({ length: 9 }, () => join(cwd, roll.pick(versions.at(-1)).path)))];

  const uncached = { cwd, env: { FINDINGS_CACHE: "off" } };
  // The two take turns, so that a busy machine slows both.
  const runs = paths.map((path) => ({
    at: measureOnce(findings("at", path, "--format", "json"), uncached),
    check: measureOnce(findings("check"), uncached),
  }));
  const [at, check] = ["at", "check"].map((name) => median(runs.map((run) => run[name].seconds)));
  console.log(`${total} findings, ${files} files, ${commits} commits`);
  console.log(`  at ${at.toFixed(2)} s, check ${check.toFixed(2)} s: ${(at / check).toFixed(2)} of it`);

  const catalogue = load(join(cwd, "findings"));
  console.log("the language server");
  await timeLanguageServer({
    cwd,
    sources: paths,
    records: catalogue.findings.slice(0, paths.length).map(({ source }) => join(catalogue.dir, source.path)),
    commit: () => git(`${COMMIT} --allow-empty --all --message More`),
    time,
  });

  const ahead = {};
  while (followAhead(catalogue, ahead, { most: Number.POSITIVE_INFINITY }));
  const idsIn = (result) => result.findings.map(({ id }) => id);
  for (const [index, path] of paths.entries()) {
    const expected = idsIn(findingsAt(catalogue, { path }, ahead));
    assert.deepEqual(idsIn(JSON.parse(runs[index].at.stdout)), expected, "Following fewer citations loses none.");
  }

  // Last, because it files findings.
  console.log("the agent server");
  await timeMcp(cwd, paths);
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
