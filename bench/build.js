// Cold builds and rebuilds, beside Hugo followed by Pagefind, and Starlight, on the same text.
import assert from "node:assert/strict";
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { commitCatalogue, commitEverything } from "./generate.js";
import { findings, inTurns, measureOnce } from "./measure.js";
import { editedRecords } from "./repositories.js";
import { hugo } from "./rivals/hugo.js";
import { starlight } from "./rivals/starlight.js";

/** What people do between two builds. Each edits the catalogue in `dir`, and gives a page and what it must then show. */
const CHANGES = {
  "a new owner"(dir, turn) {
    edit(join(dir, "ST/ST-07.md"), /^owner: .*\n/m, "");
    edit(join(dir, "ST/ST-07.md"), /^evidence:/m, `owner: team-${turn}\nevidence:`);
    return ["ST-07", `team-${turn}`];
  },
  "a new citation"(dir, turn) {
    edit(join(dir, "SC/SC-11.md"), /^evidence:\n/m, `evidence:\n  - core/src/late-${turn}.ts:12\n`);
    return ["SC-11", `late-${turn}.ts`];
  },
  "a new finding"(dir, turn) {
    const id = `NW-${90_000 + turn}`;
    const text = readFileSync(join(dir, "NW/NW-03.md"), "utf8");
    writeFileSync(
      join(dir, `NW/${id}.md`),
      text.replace("id: NW-03", `id: ${id}`).replace(/^title: .*/m, `title: Late ${turn}`),
    );
    appendFileSync(join(dir, `NW/${id}.md`), "\nAs in NW-03.\n");
    return ["NW-03", id];
  },
};

export default async function ({ quick, runs, scratch, report }) {
  for (const total of quick ? [10_000] : [186, 1860, 10_000]) {
    const [cwd, rival] = [join(scratch, `ours-${total}`), hugo(total, join(scratch, `hugo-${total}`))];
    commitCatalogue(cwd, total);
    const rebuilds = Object.entries(CHANGES).map(([name, change]) => [name, (turn) => rebuild(cwd, change, turn)]);
    const { theirs, cold, first, ...others } = await inTurns(runs, {
      theirs: () => buildCold(rival, total),
      cold: () => buildCold(ours(cwd), total),
      // There is no older site to start from yet, so this one writes every file.
      first: (turn) => rebuild(cwd, CHANGES["a new owner"], -turn),
      ...Object.fromEntries(rebuilds),
      ...(!quick && { "no change": () => measureOnce(ours(cwd).command, ours(cwd)) }),
    });
    const [at, peer] = [`at ${total.toLocaleString("en")}`, { name: rival.label, samples: theirs }];
    const targetOf = (ratio) => (total === 10_000 ? ratio : undefined);
    report({ what: `Cold build ${at}`, ours: cold, peer, target: targetOf(1.5) });
    report({ what: `First rebuild ${at}, after a new owner`, ours: first, peer });
    for (const [name, samples] of Object.entries(others))
      report({ what: `Rebuild ${at} after ${name}`, ours: samples, peer, target: targetOf(0.75) });
  }

  for (const total of quick ? [1860] : [186, 1860]) {
    const [cwd, rival] = [join(scratch, `beside-starlight-${total}`), starlight(total)];
    commitCatalogue(cwd, total);
    const { cold, theirs } = await inTurns(runs, {
      theirs: () => buildCold(rival, total),
      cold: () => buildCold(ours(cwd), total),
    });
    const [peer, target] = [{ name: rival.label, samples: theirs }, total === 1860 ? 0.4 : undefined];
    report({ what: `Cold build at ${total.toLocaleString("en")}`, ours: cold, peer, target });
  }
  if (quick) return;

  const cwd = join(scratch, "long-history");
  editedRecords(cwd, { records: 2000, commits: 2000 });
  const { cold, again } = await inTurns(runs, {
    cold: () => buildCold(ours(cwd), 2000),
    again(turn) {
      writeFileSync(join(cwd, "findings/README.md"), `Turn ${turn}\n`);
      commitEverything(cwd, "Introduce the catalogue");
      return measureOnce(ours(cwd).command, ours(cwd));
    },
  });
  report({ what: "Cold build at 2,000, with 2,000 commits", ours: cold });
  report({ what: "Rebuild of that after one more", ours: again });
}

function ours(cwd) {
  const env = { FINDINGS_CACHE: `${cwd}-cache` };
  return { label: "findings build", command: findings("build"), cwd, env, out: "site", caches: [env.FINDINGS_CACHE] };
}

function edit(file, from, to) {
  writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
}

function rebuild(cwd, change, turn) {
  const [id, shown] = change(join(cwd, "findings"), turn);
  commitEverything(cwd, `Change ${id}`);
  const sample = measureOnce(ours(cwd).command, ours(cwd));
  assert(readFileSync(join(cwd, "site", id, "index.html"), "utf8").includes(shown), "The rebuild shows the change.");
  return sample;
}

function buildCold({ label, command, cwd, env, out, caches }, total) {
  for (const folder of [...caches, out]) rmSync(resolve(cwd, folder), { recursive: true, force: true });
  const sample = measureOnce(command, { cwd, env });
  const isWhole = readdirSync(join(cwd, out)).length >= total && existsSync(join(cwd, out, "pagefind"));
  assert(isWhole, `${label} makes every page and the search index.`);
  return sample;
}
