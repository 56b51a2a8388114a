// A seeded catalogue shaped like a real one: 1.5 kB of text a finding on average and up to 9 kB, about seven
// evidence items, and cross-links. `node bench/generate.js FOLDER FINDINGS` writes one.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { stringify } from "yaml";

const AREAS = { QU: "Queues", ST: "Storage", SC: "Scheduling", NW: "Network", AU: "Access", OB: "Observability" };
const RUNTIMES = ["node", "edge", "temporal", "lambda", "browser"];
const PACKAGES = ["core", "store", "client", ...RUNTIMES.map((name) => `runtime-${name}`)];
const NOUNS = `worker job deadline queue lease checkpoint session stream buffer cursor snapshot token handler request
  response timer batch shard replica index cache message event payload retry signal lock journal schema tenant quota
  socket header version record offset commit scheduler heartbeat timeout callback transaction partition`.split(/\s+/);
const VERBS = `drops keeps overwrites skips repeats reads ignores closes resets leaks reorders truncates delays rejects
  resumes cancels flushes reuses`.split(/\s+/);
const JOINTS = ["before", "after", "while", "because", "unless", "so", "although", "whenever"];
const SYLLABLES = "ba co de fi gu ka lo me ni pa ro su ta ve xi zo".split(" ");
const LINES_IN_A_FILE = 400;

/** Every source file that a generated finding may cite, each at most `lines` long. */
export const CITED = {
  paths: PACKAGES.flatMap((name) => NOUNS.map((noun) => `${name}/src/${noun}.ts`)),
  lines: LINES_IN_A_FILE,
};

/** Dice that roll the same for the same seed. */
export function dice(seed) {
  let state = seed;
  const fraction = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const between = (least, most) => least + Math.floor(fraction() * (most - least + 1));
  return {
    fraction,
    between,
    chance: (probability) => fraction() < probability,
    pick: (items) => items[between(0, items.length - 1)],
    /** Favours the first items, as defects favour a few files. */
    skewed: (items) => items[Math.floor(fraction() ** 2 * items.length)],
  };
}

const capital = (text) => text[0].toUpperCase() + text.slice(1);
const times = (count, make) => Array.from({ length: count }, make);

function idAt(index) {
  const areas = Object.keys(AREAS);
  return `${areas[index % areas.length]}-${String(Math.floor(index / areas.length) + 1).padStart(2, "0")}`;
}

function clause(roll) {
  // Rare names give the search index a vocabulary that grows with the catalogue, as real identifiers do.
  const name = () => times(3, () => roll.skewed(SYLLABLES)).join("") + capital(roll.pick(NOUNS));
  const subject = roll.chance(0.3) ? `\`${name()}\`` : `the ${roll.skewed(NOUNS)}`;
  return `${subject} ${roll.pick(VERBS)} the ${roll.pick(NOUNS)}`;
}

function sentence(roll) {
  return `${capital(clause(roll))} ${roll.pick(JOINTS)} ${clause(roll)}.`;
}

function citation(roll) {
  const start = roll.between(1, LINES_IN_A_FILE - 30);
  const lines = roll.chance(0.5) ? start : `${start}-${start + roll.between(1, 30)}`;
  const more = roll.chance(0.3) ? `, :${roll.between(1, LINES_IN_A_FILE)}` : "";
  return `${roll.skewed(CITED.paths)}:${lines} (${clause(roll)})${more}`;
}

function evidenceItem(roll, index) {
  if (index === 0 || roll.chance(0.6)) return citation(roll);
  if (roll.chance(0.4)) return { contrast: citation(roll) };
  return { [roll.pick(["live", "inferred", "note"])]: sentence(roll) };
}

function finding(roll, index, total) {
  const isLong = roll.chance(0.02);
  const status = roll.pick(["open", "open", "open", "open", "open", "open", "fixed", "fixed", "untested", "withdrawn"]);
  const runtimes = [...new Set(times(roll.between(1, 3), () => roll.pick(RUNTIMES)))];
  const other = () => idAt((index + roll.between(1, Math.max(1, total - 1))) % total);
  const fields = {
    id: idAt(index),
    title: sentence(roll).slice(0, -1),
    severity: roll.pick(["S1", "S2", "S2", "S3", "S3", "unrated"]),
    verification: roll.pick(["verified", "verified", "verified", "partly-inferred", "unverified"]),
    status,
    resolution: status === "open" ? undefined : sentence(roll),
    provenance: [roll.pick(["source", "probe", "live-repro"])],
    runtimes: roll.chance(0.7) ? runtimes : undefined,
    owner: roll.chance(0.4) ? `${roll.pick(PACKAGES)}-team` : undefined,
    tags: roll.chance(0.3) ? [roll.skewed(NOUNS)] : undefined,
    related: roll.chance(0.2) ? [other()] : undefined,
    evidence: times(isLong ? roll.between(15, 30) : roll.between(2, 11), (_, item) => evidenceItem(roll, item)),
    witnessedBy: roll.chance(0.4) ? [`${roll.pick(NOUNS)}.${roll.pick(VERBS)}|${runtimes[0]}-memory`] : undefined,
  };
  const paragraphs = times(isLong ? roll.between(8, 22) : roll.between(1, 3), () => {
    const mention = roll.chance(0.5) ? ` See ${other()}.` : "";
    return times(roll.between(2, 6), () => sentence(roll)).join(" ") + mention;
  });
  return { fields, body: paragraphs.join("\n\n") };
}

/** Each finding's `fields` and `body`, for a benchmark that gives another tool the same text. */
export function generateFindings(total, seed = 1) {
  const roll = dice(seed);
  return times(total, (_, index) => finding(roll, index, total));
}

/** The text of each file, by its path in the catalogue. */
export function generateCatalogue(total, seed = 1) {
  const config = {
    version: 1,
    title: "Generated findings",
    areas: AREAS,
    runtimes: Object.fromEntries(
      RUNTIMES.map((name) => [name, { paths: [`runtime-${name}/`], backends: [`${name}-*`] }]),
    ),
    repositories: { code: { url: "https://gitlab.example.com/team/code" } },
  };
  const records = generateFindings(total, seed).map(({ fields, body }) => [
    `${fields.id.split("-")[0]}/${fields.id}.md`,
    `---\n${stringify(fields, { lineWidth: 0 })}---\n\n${body}\n`,
  ]);
  return { "catalogue.yaml": stringify(config), ...Object.fromEntries(records) };
}

/** Writes a generated catalogue into `folder`, and returns its files. */
export function writeCatalogue(folder, total, seed = 1) {
  const files = generateCatalogue(total, seed);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return files;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder, total] = process.argv.slice(2);
  if (folder && Number(total) > 0) writeCatalogue(folder, Number(total));
  else {
    console.error("Usage: node bench/generate.js FOLDER FINDINGS");
    process.exitCode = 2;
  }
}

/** A new repository with the catalogue in its one commit, so that the site has a history to read. */
export function commitCatalogue(cwd, total) {
  writeCatalogue(join(cwd, "findings"), total);
  execFileSync("git", ["init"], { cwd, stdio: "ignore" });
  commitEverything(cwd, "Start");
  execFileSync("git", ["gc"], { cwd, stdio: "ignore" });
}

export function commitEverything(cwd, message) {
  const settings = ["-c", "user.name=Benchmark", "-c", "user.email=bench@example.test", "-c", "gc.auto=0"];
  for (const step of [
    ["add", "findings"],
    ["commit", "--message", message],
  ])
    execFileSync("git", [...settings, ...step], { cwd, stdio: "ignore" });
}

/** Edits the title of the first finding of a generated catalogue, and returns its id. */
export function retitle(folder, title) {
  const file = join(folder, "QU/QU-01.md");
  writeFileSync(file, readFileSync(file, "utf8").replace(/^title: .*/m, `title: ${title}`));
  return "QU-01";
}
