import { readFileSync, statSync } from "node:fs";
import { z } from "zod";
import { count } from "../../schema/wording.ts";
import { UsageError } from "../base/text/errors.ts";
import { applyOutcome } from "../triage/apply/apply.ts";
import { readOutcome } from "../triage/apply/read-outcome.ts";
import { describeRecorded, describeRefused, describeSubject } from "../triage/meeting/choice.ts";
import { defineCommand } from "./define.ts";
import { dryRun, operand, repos } from "./inputs.ts";
import { columns, paint } from "./output/style.ts";

export default defineCommand({
  examples: ["triage-2026-11-03.json"],
  input: {
    file: operand("file", "the outcome that the meeting downloaded, or - for standard input", z.string()),
    repos,
    dryRun,
  },

  async run({ file, repos, dryRun }, { dir, readStdin, progress }) {
    if (file !== "-" && !statSync(file, { throwIfNoEntry: false })?.isFile())
      throw new UsageError(`There is no file ${file}. Name the outcome that the meeting downloaded.`);
    const text = file === "-" ? await readStdin() : new TextDecoder().decode(readFileSync(file));
    const outcome = readOutcome({ file: file === "-" ? "The input" : file, text });
    progress("Reading the catalogue…");
    return applyOutcome({ dir, outcome, repo: repos, dryRun });
  },

  formats: {
    text: ({ applied, conflicts, withheld }) =>
      columns([
        ...applied.map((each) => [paint("bold", describeSubject(each)), describeRecorded(each)]),
        ...[...conflicts, ...withheld].map((each) => [
          paint("bold", describeSubject(each)),
          paint("red", describeRefused(each)),
        ]),
      ]),
    json: (result) => result,
  },
  notes({ applied, conflicts, unchanged, minutes }, { dryRun }) {
    const summary = [
      `${dryRun ? "Would apply" : "Applied"} ${count(applied.length, "change")}`,
      unchanged.length > 0 && `${unchanged.length} made before`,
      conflicts.length > 0 && count(conflicts.length, "conflict"),
    ];
    const where = minutes && !dryRun ? ` The minutes are in ${minutes}.` : "";
    return [`${summary.filter(Boolean).join(", ")}.${where}`];
  },
  failed: ({ conflicts }) => conflicts.length > 0,
});
