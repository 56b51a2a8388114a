// FINDINGS_SEEDS=40 tries more than the usual two.
import fc from "fast-check";
import { expect, test } from "vitest";
import { project } from "../support/project.js";
import { EDITS, factsOf, SHARED_RECORDS, startCatalogue } from "../support/team-edits.js";

const SEEDS = Array.from({ length: Number(process.env.FINDINGS_SEEDS ?? 2) }, (_, index) => index + 1);

function randomFrom(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 5000 }).values();
  const below = (limit) => numbers.next().value % limit;
  return { below, pick: (items) => items[below(items.length)] };
}

const read = async (team) => factsOf(await team.json("export"));

/** Edits and commits in a clone. Gives each value that a fact had there after an edit, if not the first. */
async function work(team, clone, start, { below, pick }) {
  const own = [];
  const written = new Map();
  const log = [];
  for (let step = 0, steps = 3 + below(5); step < steps; step++) {
    const shared = `QU-${1 + below(SHARED_RECORDS)}`;
    const name = step === 0 ? "new" : pick(Object.keys(EDITS));
    const choices = { shared, own: pick(own), any: pick([shared, shared, ...own]), assigned: `QU-${clone + 1}` };
    const command = EDITS[name]({ ...choices, team, clone, pick, unique: `c${clone}s${step}`, line: 10 + below(30) });
    const { stdout, stderr } = await team.run(...command);
    // A command may be refused, as for a finding that is closed already, but it must be understood.
    expect(stderr).not.toMatch(/--help|\n +at /);
    log.push(`${command.join(" ")}: ${stderr.split("\n").at(-2)}`);
    if (name === "new") own.push(/QU-\d+/.exec(stdout)[0]);

    for (const [key, value] of changes(start, await read(team))) written.set(key, [...(written.get(key) ?? []), value]);
    if (below(2) || step === steps - 1) team.commit(`Step ${step} in clone ${clone}`);
  }
  return { log, written, changed: changes(start, await read(team)) };
}

function changes(before, after) {
  const keys = [...new Set([...before.keys(), ...after.keys()])].filter((key) => before.get(key) !== after.get(key));
  return new Map(keys.map((key) => [key, after.get(key)]));
}

/** A status and its reasons are one fact. */
const asFact = (field) => field.replace(/(?:resolution|duplicateOf)$/, "status").replace(".status", " status");

/** Lands a clone's branch. Gives the conflicts for which a person was needed, who keeps the branch's side. */
async function land({ team, log }, way) {
  const conflicts = [];
  const succeeds = (...command) => {
    try {
      return team.git("-c", "core.editor=true", ...command) !== undefined;
    } catch {
      return false;
    }
  };
  team.git("fetch");
  if (way === "squash") team.git("switch", "--detach", "origin/main");
  const begin =
    way === "squash"
      ? ["merge", "--squash", "topic"]
      : [way, ...(way === "merge" ? ["--no-commit"] : []), "origin/main"];
  let isDone = succeeds(...begin);
  // Two records with one id don't always stop git, so every merge is followed by `resolve`.
  do {
    const status = team.git("status", "--short");
    const { conflicts: left, ...settled } = await team.json("resolve");
    log.push(way, status, JSON.stringify(settled));
    for (const id of new Set(left.map(({ id }) => id))) {
      const path = `findings/QU/${id}.md`;
      const hunk = /^<{7} ours\n(.*?)^={7}\n(.*?)^>{7} theirs\n/gms;
      team.write({ [path]: team.read(path).replace(hunk, way === "merge" ? "$1" : "$2") });
      const name = /<(\w+)>/.exec(team.read(path))[1];
      conflicts.push(...left.filter((each) => each.id === id).map(({ field }) => `${name} ${asFact(field)}`));
      team.git("add", path);
    }
    expect(team.git("diff", "--name-only")).toBe("");
    isDone ||= way !== "rebase" || succeeds("rebase", "--continue");
  } while (!isDone);
  if (way === "rebase") await team.run("resolve");
  team.commit("Land");
  team.git("push", "origin", "HEAD:main");
  return conflicts;
}

test.each(SEEDS)(
  "clones edit and land in any order, and every edit ends on its record (seed %i)",
  async (seed) => {
    const random = randomFrom(seed);
    const origin = project();
    startCatalogue(origin);
    origin.bin("init", "--no-example");
    origin.commit("Start");
    origin.git("config", "receive.denyCurrentBranch", "updateInstead");
    const driver = origin.git("config", "merge.findings.driver");
    const start = await read(origin);

    const clones = [];
    for (let clone = 0, all = seed === 1 ? 8 : 2 + random.below(7); clone < all; clone++) {
      const team = project();
      team.git("clone", origin.dir, ".");
      team.git("switch", "--create", "topic");
      if (seed % 2 === 0 && random.below(4) > 0) team.git("config", "merge.findings.driver", driver);
      clones.splice(random.below(clones.length + 1), 0, { team, ...(await work(team, clone, start, random)) });
    }
    const conflicts = [];
    for (const clone of clones) conflicts.push(...(await land(clone, random.pick(["merge", "rebase", "squash"]))));
    const story = clones.flatMap(({ log }) => log).join("\n");

    const isDisputed = (key) => {
      const writers = clones.map(({ written }) => [...written].filter(([each]) => each.startsWith(key)));
      return new Set(writers.filter((each) => each.length > 0).map(String)).size > 1;
    };
    expect(
      conflicts.filter((key) => !isDisputed(key)),
      story,
    ).toEqual([]);

    const end = await read(origin);
    const keys = new Set([start, end, ...clones.map(({ changed }) => changed)].flatMap((facts) => [...facts.keys()]));
    // What goes with a value that a person has chosen against is gone too.
    const wasChosen = (key) => conflicts.some((each) => key.replace(/ fixedIn .*/, " status").startsWith(each));
    const wrong = [...keys].flatMap((key) => {
      const given = clones.filter(({ changed }) => changed.has(key)).map(({ changed }) => changed.get(key));
      const isRight =
        given.length === 0 ? end.get(key) === start.get(key) : given.every((value) => value === end.get(key));
      return isRight || wasChosen(key) ? [] : [{ key, given, end: end.get(key) }];
    });
    expect(wrong, story).toEqual([]);
    expect(
      (await origin.json("check")).diagnostics.filter(({ rule }) =>
        /yaml|schema|conflict|duplicate-id|unknown/.test(rule),
      ),
    ).toEqual([]);

    // Line numbers have stayed with their pins: each shared site is still on its own line.
    const { citations } = await origin.json("drift", "--closed");
    const shared = (await origin.json("export")).findings.filter(({ title }) => /shared/.test(title));
    for (const { id, title, evidence } of shared) {
      for (const { anchor } of evidence.filter(({ text }) => text.includes("(site"))) {
        const { path, start } = citations.find((each) => each.id === id && each.anchor === anchor).to;
        expect(origin.read(path).split("\n")[start - 1]).toContain(`_${/\d/.exec(title)[0] - 1} =`);
      }
    }
  },
  600_000,
);
