// It runs in process, but starts git some thousand times, which is too slow for the unit tests.
// To try other runs of changes: CACHE_SEEDS=2,3,4 npx vitest run test/bin/cache.test.js
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { dice } from "../../bench/generate.js";
import { routine, routines } from "../support/code.js";
import { BIN, ENV, finding, project } from "../support/project.js";

const SEEDS = (process.env.CACHE_SEEDS ?? "1").split(",").map(Number);
const DAY = 86_400;

const COMMANDS = [
  ["check"],
  ["export"],
  ["triage", "--since", "2026-01-01"],
  ["drift", "--closed"],
  ["affected", "--base", "start", "--uncommitted"],
  ["at", "src"],
];

/** A shallow clone of three commits, with findings that are pinned by history, by `commit`, and to a missing commit. */
function startWorld(seed) {
  const origin = project();
  const first = origin.commit("Start", {
    "src/job.ts": routines("retry", "cancel", "resume"),
    "src/lock.ts": routines("take", "renew", "drop"),
    "findings/catalogue.yaml": "title: Queue\n",
    "findings/QU-1.md": finding("QU-1", { evidence: ["src/job.ts:2-3"] }),
  });
  const second = origin.commit("File", {
    "findings/QU-2.md": finding("QU-2", { evidence: ["src/lock.ts:8-9"], commit: first, body: "See QU-1." }),
  });
  origin.git("tag", "start");
  origin.commit("Schedule later", {
    "src/job.ts": routines("retry", "cancel", "resume").replace('schedule("cancel', 'defer("cancel'),
    "findings/QU-3.md": finding("QU-3", { evidence: ["src/job.ts:8-9", "src/lock.ts"], commit: second }),
    "findings/QU-4.md": finding("QU-4", { evidence: ["src/lock.ts:2-3"] }),
  });
  const clone = project();
  clone.git("clone", "--quiet", "--depth=2", `file://${origin.dir}`, ".");
  return { ...clone, roll: dice(seed), cache: project().dir, now: Date.parse("2026-01-06") / 1000, serial: 10 };
}

const anyIn = (world, folder, ending) =>
  `${folder}/${world.roll.pick(readdirSync(world.path(folder)).filter((name) => name.endsWith(ending)))}`;
const anyRecord = (world) => anyIn(world, "findings", ".md");
const anySource = (world) => anyIn(world, "src", ".ts");
const edit = (world, path, change) => world.write({ [path]: change(world.read(path)) });
const commit = (world) => world.commit("Work", {}, new Date(world.now * 1000).toISOString());
const entriesOf = ({ cache }) => readdirSync(cache).filter((name) => /\.[0-9a-f]{32}$/.test(name));

const CHANGES = {
  "an edit that keeps the file's size and time"(world) {
    const path = anyRecord(world);
    const { atime, mtime } = statSync(world.path(path));
    edit(world, path, (text) => text.replace(/severity: S(\d)/, (_, rank) => `severity: S${(rank % 3) + 1}`));
    utimesSync(world.path(path), atime, mtime);
  },
  "other cited lines": (world) =>
    edit(world, anyRecord(world), (text) => text.replace(/:(\d+)-(\d+)/, (_, from, to) => `:${from}-${+to + 1}`)),
  "other words": (world) =>
    edit(world, anyRecord(world), (text) => text.replace(/title: .*/, `title: Lease ${world.serial++} is never freed`)),
  "a new record"(world) {
    const id = `QU-${world.serial++}`;
    world.write({ [`findings/${id}.md`]: finding(id, { evidence: [`${anySource(world)}:2-4`] }) });
  },
  "a new id"(world) {
    const [path, id] = [anyRecord(world), `QU-${world.serial++}`];
    const text = world.read(path).replace(/^aliases: .*\n/m, "");
    world.write({ [path]: null, [`findings/${id}.md`]: text.replace(/id: (.*)/, `id: ${id}\naliases: [$1]`) });
  },
  "a renamed record file"(world) {
    const path = anyRecord(world);
    world.write({ [path]: null, [`findings/note-${world.serial++}.md`]: world.read(path) });
  },
  "a deleted record": (world) => world.write({ [anyRecord(world)]: null }),
  "a commit": commit,
  "a commit that moves and edits cited lines"(world) {
    edit(world, anySource(world), (text) => routine(`step${world.serial++}`) + text.replace("schedule(", "defer("));
    commit(world);
  },
  "a commit that renames a cited file"(world) {
    world.git("mv", anySource(world), `src/part${world.serial++}.ts`);
    commit(world);
  },
  "an amended commit": (world) => world.git("commit", "--quiet", "--all", "--amend", "--allow-empty", "-m", "Amended"),
  "another branch"(world) {
    commit(world);
    world.git("switch", "--quiet", "--create", `branch${world.serial++}`, "origin/main");
  },
  "a deepened clone": (world) => world.git("fetch", "--quiet", "--deepen=1"),
  "a mailmap": (world) => world.write({ ".mailmap": `Name ${world.serial++} <author@example.test>\n` }),
  "a changed catalogue.yaml": (world) =>
    world.write({ "findings/catalogue.yaml": "repositories:\n  code: { root: src }\nseverities: [S3, S2, S1]\n" }),
  "another day"(world) {
    world.now += 200 * DAY;
  },
  "another version": () => Object.defineProperty(process, "version", { value: `${process.version}.1` }),
  "damaged entries"(world) {
    for (const file of entriesOf(world).map((name) => join(world.cache, name))) {
      const bytes = readFileSync(file);
      const at = world.roll.between(0, bytes.length - 1);
      if (world.roll.chance(0.2)) rmSync(file);
      else writeFileSync(file, world.roll.pick([bytes.subarray(0, at), bytes.with(at, bytes[at] ^ 1), bytes]));
    }
  },
};

async function answers(world, FINDINGS_CACHE) {
  const options = { env: { FINDINGS_CACHE, SOURCE_DATE_EPOCH: String(world.now) } };
  const all = {};
  for (const args of COMMANDS) all[args[0]] = await world.run(...args, "--format", "json", options);
  return all;
}

test.each(SEEDS)("commands answer the same with the cache and without, after each change of run %i", async (seed) => {
  const { version } = process;
  onTestFinished(() => Object.defineProperty(process, "version", { value: version }));
  const world = startWorld(seed);
  const order = Object.keys(CHANGES).map((name) => [world.roll.fraction(), name]);
  await answers(world, world.cache);

  const done = [];
  for (const [, name] of order.sort(([a], [b]) => a - b)) {
    CHANGES[name](world);
    done.push(name);
    const uncached = await answers(world, "off");
    for (const { stdout, stderr } of Object.values(uncached)) expect(stdout, stderr).toMatch(/^\{/);
    expect(await answers(world, world.cache), `After ${done.join(", ")}`).toEqual(uncached);
  }
});

test("a second run of each command works out nothing that the first has kept", async () => {
  const world = startWorld(1);
  const files = () => entriesOf(world).map((name) => `${name} ${statSync(join(world.cache, name)).ino}`);
  await answers(world, world.cache);
  const before = files();
  await answers(world, world.cache);
  expect(files()).toEqual(before);
  const kinds = new Set(before.map((name) => name.split(".")[0]));
  expect([...kinds].sort()).toEqual([
    "commits",
    "duplicates",
    "folder-log",
    "history",
    "introductions",
    "origins",
    "records",
    "settings",
    "traces",
    "words",
  ]);
});

test("runs of the bin that fill one cache at once all give the uncached answer", async () => {
  const world = startWorld(1);
  const args = ["triage", "--since", "2026-01-01"];
  const options = { cwd: world.dir, env: { ...ENV, FINDINGS_CACHE: join(world.cache, "new") } };
  const start = () => promisify(execFile)(process.execPath, [BIN, ...args], options);
  const runs = [...(await Promise.all([start(), start(), start()])), await start()];
  const { stdout, stderr } = await world.run(...args);
  expect(runs).toEqual(runs.map(() => ({ stdout, stderr })));
});
