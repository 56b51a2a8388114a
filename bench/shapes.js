// The repositories that commands and servers are timed in. Each `make` gives some files of the cited code.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { stringify } from "yaml";
import { editHistory, fastImport } from "./edit-history.js";
import { dice } from "./generate.js";
import { citedCode, importRepository } from "./repositories.js";

const usual = (total, files, commits) => ({
  name: total.toLocaleString("en"),
  total,
  make: (cwd) => citedCode(cwd, { total, files, commits }),
});

export const SHAPES = [
  usual(186, 100, 200),
  usual(1860, 400, 500),
  usual(10_000, 400, 500),
  { name: "5,000 small ones, 30 runtimes and 3,000 commits", total: 5000, make: smallRecords },
];

/** Unlike the usual catalogue: one folder of one-line findings with no pin, filed all through a long history. */
function smallRecords(cwd) {
  const roll = dice(7);
  const commits = 3000;
  const versions = editHistory(roll, { files: 150, functions: 12, commits });
  const runtimes = Array.from({ length: 30 }, (_, index) => `host-${index}`);
  const filed = Array.from({ length: commits }, () => ({}));
  filed[0]["findings/catalogue.yaml"] = stringify({ runtimes: Object.fromEntries(runtimes.map((name) => [name, {}])) });

  for (let number = 1; number <= 5000; number++) {
    const version = Math.floor((number / 5001) * commits);
    const { path, lines } = roll.pick(versions[version]);
    const own = [...new Set(Array.from({ length: roll.between(2, 12) }, () => roll.pick(runtimes)))];
    const fields = {
      id: `QU-${String(number).padStart(2, "0")}`,
      title: `Step ${roll.between(1, 9999)} loses its ${roll.pick(["deadline", "checkpoint", "lease", "cursor"])}`,
      severity: roll.pick(["S1", "S2", "S3"]),
      verification: "verified",
      status: "open",
      runtimes: own,
      evidence: [`${path}:${roll.between(1, lines.length)}`],
    };
    filed[version][`findings/${fields.id}.md`] = `---\n${stringify(fields)}---\n`;
  }
  importRepository(
    cwd,
    fastImport(versions, (number) => filed[number]),
  );
  execFileSync("git", ["gc", "--quiet"], { cwd });
  return [...new Set(Array.from({ length: 9 }, () => join(cwd, roll.pick(versions.at(-1)).path)))];
}
