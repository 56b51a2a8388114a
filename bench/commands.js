// Times the commands with a cache and without, and prints each ratio beside its target.
// `node bench/commands.js [--runs 3] [--released FOLDER] [--only reading,at,triage,drift]`
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { writeCatalogue } from "./generate.js";
import { describe, findings, measureOnce, median } from "./measure.js";
import { RELEASED, releasedFindings } from "./released.js";
import { citedCode, END, editedCode, editedRecords } from "./repositories.js";

const { values: flags } = parseArgs({
  options: { runs: { type: "string", default: "3" }, released: { type: "string" }, only: { type: "string" } },
});
const scratch = mkdtempSync(join(tmpdir(), "findings-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const released = releasedFindings(flags.released, scratch);

/** Each gives a function that runs the command once. */
function commandsIn(cwd) {
  const runner = (bin, cache) => {
    const env = { FINDINGS_CACHE: cache, SOURCE_DATE_EPOCH: String(END) };
    // What has drifted is a failure.
    return (...args) =>
      () =>
        measureOnce(bin(...args), { cwd, env, status: args[0] === "drift" ? 1 : 0 });
  };
  const cache = `${cwd}-cache`;
  return {
    cached: runner(findings, cache),
    uncached: runner(findings, "off"),
    old: runner(released, "off"),
    emptyCache: () => rmSync(cache, { recursive: true, force: true }),
  };
}

/** The commands take turns, so that a machine that grows busy slows them all. */
function inTurns(commands, runs = Number(flags.runs)) {
  const results = Object.fromEntries(Object.keys(commands).map((name) => [name, []]));
  for (let run = 0; run < runs; run++) for (const name in commands) results[name].push(commands[name]());
  return results;
}

function report(what, ours, baselineName, baseline, target) {
  const middle = (runs, figure) => median(runs.map((run) => run[figure]));
  const summary = (runs) => describe({ seconds: middle(runs, "seconds"), megabytes: middle(runs, "megabytes") });
  const ratio = median(ours.map(({ seconds }, run) => seconds / baseline[run].seconds));
  const verdict = target ? `, target ${target}: ${ratio <= target ? "met" : "MISSED"}` : "";
  console.log(`  ${what}: ${summary(ours)}. ${ratio.toFixed(2)} of ${baselineName} (${summary(baseline)})${verdict}`);
}

/** Returns what the command prints, which the cache must not change. */
function againstReleased({ cached, old, emptyCache }, args) {
  emptyCache();
  const first = cached(...args)();
  const { ours, theirs } = inTurns({ ours: cached(...args), theirs: old(...args) });
  for (const { stdout } of ours) assert.equal(stdout, first.stdout, "The cache changes no answer.");
  report(`${args[0]}, filling the cache (one run)`, [first], RELEASED, theirs);
  report(`${args[0]}, second run`, ours, RELEASED, theirs, 0.4);
  return first.stdout;
}

const SUITES = {
  reading(cwd) {
    console.log("10,000 findings");
    writeCatalogue(join(cwd, "findings"), 10_000);
    const { cached, uncached, old } = commandsIn(cwd);
    const first = cached("check")();
    const { check, theirs, ...second } = inTurns({
      theirs: old("check"),
      check: uncached("check"),
      list: cached("list"),
      show: cached("show", "QU-07"),
      export: cached("export"),
    });
    report("check, uncached", check, RELEASED, theirs, 1);
    report("check, filling the cache (one run)", [first], "an uncached check", check);
    for (const name in second) report(`${name}, second run`, second[name], "an uncached check", check, 0.5);
  },

  at(cwd) {
    console.log("1,860 findings that cite 400 files, with 500 commits");
    const [path] = citedCode(cwd, { total: 1860, files: 400, commits: 500 });
    const { cached, uncached, old } = commandsIn(cwd);
    cached("at", path)();
    const { theirs, check, first, second } = inTurns({
      theirs: old("check"),
      check: uncached("check"),
      first: uncached("at", path),
      second: cached("at", path),
    });
    assert.equal(second[0].stdout, first[0].stdout, "The cache changes no answer.");
    report("check, uncached", check, RELEASED, theirs, 1);
    report("at, uncached", first, "an uncached check", check, 0.7);
    report("at, second run", second, "an uncached check", check, 0.7);
  },

  triage(cwd) {
    console.log("2,000 records, with 2,000 commits");
    editedRecords(cwd, { records: 2000, commits: 2000 });
    const commands = commandsIn(cwd);
    againstReleased(commands, ["triage"]);
    const whole = commands.cached("triage", "--since", "2025-01-01", "--format", "json")();
    assert.equal(JSON.parse(whole.stdout).changes.length, 1999, "Each commit after the import makes one change.");
    console.log(`  triage of the whole history, cached (one run): ${describe(whole)}`);
  },

  drift(cwd) {
    console.log("2,000 citations of 200 files, with 1,000 commits");
    const { pinAll } = editedCode(cwd, { citations: 2000, files: 200, commits: 1000 });
    const commands = commandsIn(cwd);
    againstReleased(commands, ["affected", "--base", "HEAD~20"]);
    const byHistory = againstReleased(commands, ["drift", "--format", "json"]);

    pinAll();
    const pinned = commands.uncached("drift", "--format", "json")();
    const statesIn = (printed) => JSON.parse(printed).citations.map(({ state }) => state);
    assert.deepEqual(statesIn(byHistory), statesIn(pinned.stdout), "The commit that files a finding is its pin.");
    console.log(`  drift, pinned by \`commit\`, uncached (one run): ${describe(pinned)}`);
    console.log(`  drift --fix, uncached (one run): ${describe(commands.uncached("drift", "--fix")())}`);
  },
};

console.log(`Node ${process.version}. Medians of ${flags.runs} runs, and of their ratios.`);
for (const name of flags.only?.split(",") ?? Object.keys(SUITES)) {
  assert(Object.hasOwn(SUITES, name), `--only takes some of ${Object.keys(SUITES)}.`);
  SUITES[name](join(scratch, name));
}
