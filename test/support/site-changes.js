/** What can happen between two builds. Each change takes the team's folder and a function that picks from a list. */
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { routines } from "./code.js";
import { junit } from "./junit.js";
import { decision, finding } from "./project.js";

const image = (side) => `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"/>`;
const CONFIG = `title: Queue
logo: logo.svg
runtimes: {node: {paths: node/}, edge: {paths: edge/}}
repositories: {code: {url: "https://gitlab.example.test/code", publishSource: true}}
`;

/** Records that name, block and cite one another's code, so that each is an input of other pages. */
export const FIRST_COMMIT = {
  ".gitignore": "site\ncold\ncache\n",
  "node/a.ts": routines("retry", "cancel"),
  "edge/b.ts": routines("wake", "sleep"),
  "results.xml": junit({ retries: "failed" }),
  "findings/catalogue.yaml": CONFIG,
  "findings/logo.svg": image(8),
  "findings/trace.svg": image(8),
  "findings/ADR-1.md": decision("ADR-1", { body: "Because of QU-1." }),
  ...Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((n) => [
      `findings/QU-${n}.md`,
      finding(`QU-${n}`, {
        title: `Fault ${n}`,
        evidence: [n % 2 ? "node/a.ts:2-3" : "edge/b.ts:8-9"],
        milestone: "2.4",
        witnessedBy: n < 3 ? ["retries"] : undefined,
        body: `Like QU-${(n % 6) + 1} and QU-9. ${n === 1 ? "![trace](trace.svg)" : ""}`,
      }),
    ]),
  ),
};

export function filesIn(folder) {
  if (!existsSync(folder)) return [];
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : [])).sort();
}

const findingsOf = (team) => filesIn(team.path("findings")).filter((file) => /^QU-/.test(basename(file)));
const pagesOf = (team) => filesIn(team.path("site")).filter((file) => /QU-\d+.index\.html$/.test(file));
const edit = (file, from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
const number = (pick) => pick(Array.from({ length: 900 }, (_, index) => index + 100));
const idOf = (file) => basename(file, ".md");

/** They change what the site shows. `run` is how it is built: `env`, `flags` and `bin`. */
export const EDITS = {
  "a title": (team, pick) => edit(pick(findingsOf(team)), /^title: .*/m, `title: Title ${number(pick)}`),
  "a status": (team, pick) =>
    edit(pick(findingsOf(team)), /^status: .*/m, (line) =>
      line === "status: open" ? "status: withdrawn\nresolution: No." : "status: open",
    ),
  "a body": (team, pick) => edit(pick(findingsOf(team)), /$/, `\nZebra ${number(pick)}, as in ADR-1.\n`),
  "a new record that others name": (team, pick) =>
    team.write({ "findings/QU-9.md": finding("QU-9", { title: `Late ${number(pick)}`, evidence: "node/a.ts:8" }) }),
  "a new id": (team, pick) => team.run("renumber", idOf(pick(findingsOf(team))), `QU-${number(pick)}`),
  "a moved file": (team, pick) => {
    const file = pick(findingsOf(team).filter((each) => !readFileSync(each, "utf8").includes("trace.svg")));
    team.write({ [`findings/${number(pick)}/${basename(file)}`]: readFileSync(file) });
    rmSync(file);
  },
  "a deletion": (team, pick) => rmSync(pick(findingsOf(team))),
  "a commit": (team, pick) => team.commit(`Change ${number(pick)}`, {}, "2026-01-20T12:00:00Z"),
  "a reworded commit": (team, pick) => team.git("commit", "--amend", "--allow-empty", "-m", `Better ${number(pick)}`),
  "a commit to the code": (team, pick) =>
    team.commit("Shift", { "node/a.ts": routines(`step${number(pick)}`, "retry", "cancel") }, "2026-01-21T12:00:00Z"),
  "another branch": (team, pick) => {
    team.commit("Save", {}, "2026-01-22T12:00:00Z");
    team.git("switch", "--create", `branch-${number(pick)}`, "HEAD^");
  },
  "a release": (team) => team.git("tag", "--force", "v2.4"),
  "another origin": (team, pick) =>
    team.git("config", "remote.origin.url", `https://gitlab.example.test/team-${number(pick)}/notes.git`),
  "the catalogue's title": (team, pick) =>
    edit(team.path("findings/catalogue.yaml"), /^title: .*/, `title: Queue ${number(pick)}`),
  "the catalogue's glossary": (team, pick) =>
    team.write({ "findings/catalogue.yaml": `${CONFIG}glossary: {Like: Meaning ${number(pick)}}\n` }),
  "an attachment": (team, pick) => team.write({ "findings/trace.svg": image(number(pick)) }),
  "a public file": (team, pick) => team.write({ "findings/public/CNAME": `${number(pick)}.example.test` }),
  "the logo": (team, pick) => team.write({ "findings/logo.svg": image(number(pick)) }),
  "a test's result": (team) =>
    team.write({
      "results.xml": junit({ retries: team.read("results.xml").includes("<failure") ? "passed" : "failed" }),
    }),
  "another day": (_, pick, run) => {
    run.env.SOURCE_DATE_EPOCH += number(pick) * 86_400;
  },
  "another address": (_, pick, run) => {
    run.flags = ["--site", `https://pages.example.test/p${number(pick)}`];
  },
};

/** They change nothing that the site shows. */
export const ACCIDENTS = {
  "an edited page": (team, pick) => edit(pick(pagesOf(team)), "<h1", "<h2"),
  "a page that became a link": (team, pick) => {
    const page = pick(pagesOf(team));
    writeFileSync(team.path(".git/copy"), readFileSync(page));
    rmSync(page);
    symlinkSync(team.path(".git/copy"), page);
  },
  "a missing file": (team, pick) => rmSync(pick(filesIn(team.path("site/pagefind")))),
  "a stray file": (team) => team.write({ "site/stray/index.html": "Not ours" }),
  "a folder that became a link": (team, pick) => {
    const folder = dirname(pick(pagesOf(team)));
    rmSync(folder, { recursive: true });
    symlinkSync(team.path("findings"), folder);
  },
  "no output": (team) => team.write({ site: null }),
  "a cache that is cut short": (team, pick) => {
    for (const file of filesIn(team.path("cache")))
      truncateSync(file, Math.min(number(pick), readFileSync(file).length));
  },
  "a cache with a wrong byte": (team, pick) => {
    for (const file of filesIn(team.path("cache"))) {
      const bytes = readFileSync(file);
      bytes[Math.floor((bytes.length * number(pick)) / 1000)] ^= 1;
      writeFileSync(file, bytes);
    }
  },
  "a read-only cache": (team) => execFileSync("chmod", ["-R", "a-w", team.path("cache")]),
  // A cache that can't be written falls behind the output in this way, even for root.
  "a build that the cache missed": (team) => team.run("build", "--base", "elsewhere"),
};
