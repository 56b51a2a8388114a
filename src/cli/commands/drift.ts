import type { Command } from "commander";
import { count } from "../../../schema/wording.ts";
import { UsageError } from "../../base/text/errors.ts";
import { checkDrift } from "../../commands/drift.ts";
import { type CommonOptions, command, dryRunOption, formatOption, splitIds } from "../command.ts";
import { repoOption } from "../repo-option.ts";
import { driftJson, driftSummary, driftText } from "../reporters/drift.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  format: "text" | "json";
  repo?: string[];
  to: string;
  fix?: boolean;
  dryRun?: boolean;
  closed?: boolean;
  verbose?: boolean;
  strict?: boolean;
}

export const drift = ({ print, printJson, progress, tell, warn, fail }: Terminal): Command =>
  command(
    "drift",
    "follow each cited line from its pinned commit to today's code",
    "--fix",
    "QU-07 --repo ../sdk --to origin/main",
  )
    .argument("[ids...]", "only these records")
    .addOption(repoOption())
    .option("--to <revision>", "the revision of the code to follow citations to", "HEAD")
    .option("--fix", "rewrite the paths, numbers and pins of what has moved")
    .addOption(dryRunOption())
    .option("--closed", "also report on closed findings, which are never rewritten")
    .option("--verbose", "list every citation, intact and unknown ones too")
    .option("--strict", "fail unless every citation is intact or fixed")
    .addOption(formatOption(["text", "json"]))
    .action(async (ids: string[], options: Options) => {
      progress("Following citations…");
      const { drifts, fix, moved, broken, unsettled, blindSpot } = await checkDrift({
        ...options,
        ids: splitIds(ids),
        repos: options.repo,
      });

      const text = options.format === "text" ? driftText(drifts, fix, options.verbose ?? false) : "";
      if (text) print(`${text}\n`);
      if (options.format === "json") printJson(driftJson(drifts, fix));
      tell(driftSummary(drifts));
      if (!blindSpot && !options.repo && drifts.length > 0 && !drifts.some(({ from }) => from))
        tell("None was found. If the code is in another repository, name a clone of it with --repo.");

      if (fix) {
        const verb = options.dryRun ? "Would re-point" : "Re-pointed";
        const fixed = moved.filter((each) => !fix.left.has(each));
        tell(`${verb} ${count(fixed.length, "citation")} in ${count(fix.changes.length, "record")}.`);
      } else if (moved.length > 0) tell("Add --fix to re-point what has moved.");

      const beside = new Set(
        drifts.filter(({ nearby, closedOn }) => nearby && !closedOn).map(({ record }) => record.id),
      );
      if (beside.size > 0)
        warn(`Code was edited close to the lines of ${count(beside.size, "record")}. Such an edit may be a fix.`);
      if (blindSpot) throw new UsageError(blindSpot);
      if (broken.length > 0 || (options.strict && unsettled.length > 0)) fail();
    });
