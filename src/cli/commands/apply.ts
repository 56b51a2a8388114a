import { readFileSync, statSync } from "node:fs";
import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { count } from "../../../schema/wording.ts";
import { UsageError } from "../../base/text/errors.ts";
import { applyOutcome } from "../../triage/apply/apply.ts";
import { describeRecorded, describeSubject } from "../../triage/choice.ts";
import { readOutcome } from "../../triage/read-outcome.ts";
import { type CommonOptions, command, dryRunOption, formatOption } from "../command.ts";
import { repoOption } from "../repo-option.ts";
import { columns, paint, type Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  repo?: string[];
  format: "text" | "json";
  dryRun?: boolean;
}

export const apply = ({ io, print, printJson, progress, tell, fail }: Terminal): Command =>
  command("apply", "make the changes that a triage meeting chose, and keep its minutes", "triage-2026-11-03.json")
    .argument("<file>", "the outcome that the meeting downloaded, or - for standard input")
    .addOption(repoOption())
    .addOption(formatOption(["text", "json"]))
    .addOption(dryRunOption())
    .action(async (file: string, { dir, repo, format, dryRun }: Options) => {
      if (file !== "-" && !statSync(file, { throwIfNoEntry: false })?.isFile())
        throw new UsageError(`There is no file ${file}. Name the outcome that the meeting downloaded.`);
      const json = file === "-" ? await text(io.stdin) : new TextDecoder().decode(readFileSync(file));
      const outcome = readOutcome({ file: file === "-" ? "The input" : file, text: json });

      progress("Reading the catalogue…");
      const result = await applyOutcome({ dir, outcome, repo, dryRun });
      const { applied, conflicts, withheld, unchanged, minutes } = result;
      const rows = [
        ...applied.map((each) => [paint("bold", describeSubject(each)), describeRecorded(each)]),
        ...[...conflicts, ...withheld].map(({ expected, reason, ...each }) => [
          paint("bold", describeSubject(each)),
          paint("red", describeRecorded({ ...each, from: expected, notApplied: reason })),
        ]),
      ];
      if (format === "json") printJson(result);
      else if (rows.length > 0) print(columns(rows));

      const summary = [
        `${dryRun ? "Would apply" : "Applied"} ${count(applied.length, "change")}`,
        unchanged.length > 0 && `${unchanged.length} made before`,
        conflicts.length > 0 && count(conflicts.length, "conflict"),
      ];
      const where = minutes && !dryRun ? ` The minutes are in ${minutes}.` : "";
      tell(`${summary.filter(Boolean).join(", ")}.${where}`);
      if (conflicts.length > 0) fail();
    });
