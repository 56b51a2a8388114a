// `REBUILD_SEED=7 npx vitest run test/site/rebuild.test.js` tries another run of changes.
import { execFileSync, spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { cpSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { buildSite } from "../../dist/src/site/build/build.js";
import { startSecondThread } from "../../dist/src/site/build/second-thread.js";
import { readSources } from "../../dist/src/site/sources.js";
import { BIN, ENV, project, ROOT } from "../support/project.js";
import { ACCIDENTS, EDITS, FIRST_COMMIT, filesIn } from "../support/site-changes.js";

const SEED = Number(process.env.REBUILD_SEED ?? 1);

// Each build listens for signals.
process.setMaxListeners(0);

function startTeam() {
  const team = project();
  team.commit("Start", FIRST_COMMIT);
  return [team, { flags: [], env: { SOURCE_DATE_EPOCH: Date.parse("2026-02-01") / 1000 } }];
}

/** Builds `site` through the cache, or `cold` without. Gives what it said, and the digest of each file. */
async function build(team, { bin, flags, env }, out = "site") {
  const args = ["build", "--junit", "results.xml", ...flags, "--out", out];
  const settings = { ...env, FINDINGS_CACHE: out === "site" ? "cache" : "off" };
  // In this process, since loading the code again would take most of the test's time.
  const { status, stderr } = bin
    ? spawnSync(process.execPath, [bin, ...args], { cwd: team.dir, env: { ...ENV, ...settings }, encoding: "utf8" })
    : await team.run(...args, { env: settings });
  expect(status, stderr).toBe(0);
  const digests = filesIn(team.path(out)).map((file) => [
    relative(team.path(out), file),
    hash("sha1", readFileSync(file)),
  ]);
  return { said: stderr.replace(`into ${out}.`, ""), ...Object.fromEntries(digests) };
}

const bothBuilds = (team, run) => Promise.all([build(team, run), build(team, run, "cold")]);

test(`a rebuilt site is byte for byte the cold one, after each change of a random run (seed ${SEED})`, async () => {
  const [team, run] = startTeam();
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: 5000 });
  const pick = (list) => list[numbers.pop() % list.length];
  const waiting = Object.keys({ ...EDITS, ...ACCIDENTS });
  const done = [];

  let [, cold] = await bothBuilds(team, run);
  while (waiting.length > 0) {
    const [name] = waiting.splice(waiting.indexOf(pick(waiting)), 1);
    await (EDITS[name] ?? ACCIDENTS[name])(team, pick, run);
    done.push(name);
    // An accident alone meets the check for an unchanged site, and with an edit, the reuse of single pages.
    const isEdited = name in EDITS || pick([true, false]);
    if (isEdited && name in ACCIDENTS) EDITS["a body"](team, pick);

    let rebuilt;
    [rebuilt, cold] = isEdited ? await bothBuilds(team, run) : [await build(team, run), cold];
    expect(rebuilt, `after ${done.join(", ")}`).toEqual(cold);
    execFileSync("chmod", ["-R", "u+w", team.path("cache")]);
  }
}, 600_000);

test("from the third build on, only the files that differ are written, and with no edit none is", async () => {
  const [team, run] = startTeam();
  const paths = ["index.html", ...["QU-1", "QU-3", "QU-4", "QU-5"].map((id) => `${id}/index.html`)];
  const writtenAfter = async (changes) => {
    const start = statSync(team.write({ ...changes, ".git/clock": "" }).path(".git/clock")).mtimeMs;
    await build(team, run);
    return paths.filter((path) => statSync(team.path("site", path)).mtimeMs > start);
  };
  await build(team, run);
  expect(await writtenAfter({})).toEqual([]);
  expect(await writtenAfter({ "findings/README.md": "Welcome." })).toEqual(paths);

  const original = { "findings/QU-4.md": team.read("findings/QU-4.md") };
  const showingIt = ["index.html", "QU-3/index.html", "QU-4/index.html", "QU-5/index.html"];
  const retitled = { "findings/QU-4.md": original["findings/QU-4.md"].replace("Fault 4", "Retitled") };
  expect(await writtenAfter(retitled)).toEqual(showingIt);
  // An older file would make a web server tell a browser that its copy is still right.
  expect(await writtenAfter(original)).toEqual(showingIt);
});

test("two threads write the same site as one, also when a file changes between their readings", async () => {
  const [team] = startTeam();
  const options = { dir: team.path("findings") };
  const builtBy = async (thread, sources, out) => {
    await buildSite(sources, team.path(out), thread);
    return Object.values(team.snapshot(out));
  };
  const sources = await readSources(options, { refuseErrors: true });
  const alone = await builtBy(undefined, sources, "alone");
  for (const takesPart of [true, false]) {
    const thread = startSecondThread(options);
    let share;
    // The first thread would finish so small a site before the second had started.
    const waiting = (job) => {
      share = thread.run(job);
      while (takesPart && job.taken.every((_, index) => Atomics.load(job.taken, index) === 0))
        Atomics.wait(job.taken, 0, 0, 20);
      return share;
    };
    expect(await builtBy({ ...thread, run: waiting }, sources, `shared-${takesPart}`)).toEqual(alone);
    expect((await share).size > 0).toBe(takesPart);
    EDITS["a title"](team, (list) => list[0]);
  }
});

test("another build of the product, though of the same version, keeps no page of this one", async () => {
  const other = project();
  for (const name of ["src", "schema", "public", "scripts", "package.json", "tsconfig.json"])
    cpSync(join(ROOT, name), other.path(name), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), other.path("node_modules"));
  const header = "src/site/components/Header.astro";
  other.write({ [header]: other.read(header).replace("Skip to the content", "Skip ahead") });
  execFileSync(process.execPath, ["scripts/compile.js", "--quick"], { cwd: other.dir, env: ENV });

  const [team, run] = startTeam();
  await build(team, { ...run, bin: BIN });
  const [rebuilt, cold] = await bothBuilds(team, { ...run, bin: other.path(relative(ROOT, BIN)) });
  expect(rebuilt).toEqual(cold);
  expect(team.read("site/QU-1/index.html")).toContain("Skip ahead");
});

test("`astro build` with the integration writes the same bytes as `findings build`", async () => {
  const [team, run] = startTeam();
  const script = `import { build } from "astro";
    import findings from "${join(ROOT, "dist/src/site/integration/index.js")}";
    const integrations = [findings({ junit: ["results.xml"] })];
    await build({ site: "https://pages.example.test", base: "/g/p", outDir: "cold", integrations, logLevel: "error" });`;
  team.write({ "node_modules/.keep": "", "build.mjs": script });
  symlinkSync(join(ROOT, "node_modules/astro"), team.path("node_modules/astro"));
  const env = { ...ENV, ...run.env, ASTRO_TELEMETRY_DISABLED: "1" };
  execFileSync(process.execPath, ["build.mjs"], { cwd: team.dir, env });
  await build(team, { ...run, flags: ["--site", "https://pages.example.test/g/p"] });
  team.write({ "site/.findings-site.json": null });
  const inside = (out) => Object.entries(team.snapshot(out)).map(([path, text]) => [relative(out, path), text]);
  expect(Object.fromEntries(inside("site"))).toEqual(Object.fromEntries(inside("cold")));
});
