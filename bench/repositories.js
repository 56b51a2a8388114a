// Generated repositories, for the commands that read git.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { editHistory, fastImport } from "./edit-history.js";
import { dice, generateCatalogue, writeCatalogue } from "./generate.js";

const START = Date.parse("2025-01-06") / 1000;
/** When the last commit of `editedRecords` is made, in seconds. */
export const END = START + 2 * 365 * 86_400;
const CITATIONS_IN_A_FINDING = 5;

/** Makes a repository from a `git fast-import` stream, and returns its commits, oldest first. */
export function importRepository(cwd, stream) {
  const git = (args, input) => execFileSync("git", args.split(" "), { cwd, input, encoding: "utf8" });
  mkdirSync(cwd, { recursive: true });
  git("init --quiet --initial-branch=main");
  git("fast-import --quiet", stream);
  git("reset --quiet --hard");
  return git("rev-list --reverse main").trim().split("\n");
}

/** A catalogue with a long history, and no code. */
export function editedRecords(cwd, { records, commits }) {
  importRepository(cwd, historyStream(records, commits));
}

/** A `git fast-import` stream: an import of all records, then commits over two years that each edit one. */
function historyStream(records, commits) {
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
    // A build refuses a fix that nothing supports.
    (text) => flip("status", "open", "fixed")(text).replace(/^(?:fixedIn: .*\n)?status:/m, 'fixedIn: ["!1"]\nstatus:'),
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

/** Code with a long history, and findings that cite it. `pinAll` writes each finding's commit into its file. */
export function editedCode(cwd, { citations, files, commits }) {
  const roll = dice(1);
  const versions = editHistory(roll, { files, functions: 30, commits });

  // Findings are filed all through the history, so each has a pin of its own.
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

  const hashes = importRepository(cwd, fastImport(versions, filedAt));
  const pinAll = () => {
    for (const { version, path, text } of records)
      writeFileSync(join(cwd, path), text.replace("evidence:", `commit: "${hashes[version]}"\nevidence:`));
  };
  return { hashes, pinAll };
}

/** The usual generated catalogue, each finding pinned to a commit of its own. Returns some files of the cited code. */
export function citedCode(cwd, { total, files, commits }) {
  const roll = dice(1);
  const versions = editHistory(roll, { files, functions: 30, commits });
  const hashes = importRepository(cwd, fastImport(versions));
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
  execFileSync("git", ["add", "."], { cwd });
  commitAll(cwd);
  return [...new Set(Array.from({ length: 9 }, () => join(cwd, roll.pick(versions.at(-1)).path)))];
}

export function commitAll(cwd) {
  const settings = "-c user.name=Bench -c user.email=bench@example.test -c gc.auto=0";
  execFileSync("git", `${settings} commit --quiet --allow-empty --all --message More`.split(" "), { cwd });
}
