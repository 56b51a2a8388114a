// The share of pairs of different edits to one record that git merges by itself, as a host's merge button does.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { mergeFile } from "../dist/src/authoring/branches/merge-file.js";
import { parseEdit } from "../dist/src/authoring/edit/parse-edit.js";
import { planSet } from "../dist/src/authoring/edit/set.js";
import { loadCatalogue } from "../dist/src/catalogue/load/load.js";

/** Each is a `set`, with the runtime that it is about. */
const EDITS = [
  [["severity=unrated"]],
  [["verification=unverified"]],
  [["status=fixed", "fixedIn+=!12"]],
  [["status=fixed", "fixedIn+=!13"], "temporal"],
  [["owner=platform"]],
  [["milestone=2.5"]],
  [["inProgress+=!14"]],
  [["reviewed=2026-11-02"]],
  [["deferUntil=2027-03-01"]],
  [["tags+=flaky"]],
  [["related+=RM-01"]],
  [["evidence+=live: seen in 3 of 10 runs"]],
  [["body+=It also drops retries."]],
];

export default async function ({ scratch, report }) {
  const loaded = loadCatalogue(join(import.meta.dirname, "../findings"));
  const open = loaded.catalogue.findings.filter(({ status }) => status === "open");
  const merged = { git: 0, driver: 0, pairs: 0 };
  for (const { id, source } of open.filter((_, index) => index % 10 === 0)) {
    const texts = EDITS.flatMap(
      ([words, runtime]) => planSet(loaded, [id], words.map(parseEdit), runtime).files[0]?.text ?? [],
    );
    for (const [index, text] of [source.text, ...texts].entries()) writeFileSync(join(scratch, String(index)), text);
    for (const [first, ours] of texts.entries()) {
      for (const [second, theirs] of texts.slice(0, first).entries()) {
        const { status } = spawnSync("git", ["merge-file", "--stdout", first + 1, 0, second + 1], { cwd: scratch });
        const { conflicts } = mergeFile(loaded.catalogue, source.path, { base: source.text, ours, theirs });
        merged.pairs++;
        merged.git += Number(status === 0);
        merged.driver += Number(conflicts.length === 0);
      }
    }
  }
  for (const by of ["git", "driver"])
    report({
      what: `Of ${merged.pairs} pairs of edits to one record, merged by ${by}`,
      value: `${Math.round((100 * merged[by]) / merged.pairs)}%`,
    });
}
