import type { Command } from "commander";
import { count } from "../../../schema/wording.ts";
import type { Renumbering } from "../../authoring/renumber.ts";
import { catalogueFile } from "../../catalogue/load/load.ts";
import { renumberRecord } from "../../commands/renumber.ts";
import { type CommonOptions, command, dryRunOption } from "../command.ts";
import { diagnosticsText } from "../reporters/diagnostics-text.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  alias?: boolean;
  dryRun?: boolean;
}

export const renumber = ({ print, progress, tell }: Terminal): Command =>
  command(
    "renumber",
    "give a record another id, or part two that took the same one",
    "QU-07",
    "QU-07 ST-12",
    "findings/queue/QU-07.md",
  )
    .argument("<old>", "its id, or its file")
    .argument("[new]", "an id, or an area; the default is the next free id of its own area")
    .option("--alias", "keep the old id as an alias, although another branch has a record with it")
    .option("--no-alias", "free the old id")
    .addOption(dryRunOption())
    .action(async (old: string, wanted: string | undefined, { dir, alias, dryRun }: Options) => {
      progress("Reading the catalogue…");
      const plan = await renumberRecord({ dir, old, wanted, alias, dryRun });
      if ("already" in plan) return tell(`Nothing to change: ${old} is already ${plan.already}.`);

      const fileAt = (path: string): string => catalogueFile(dir, path, "").file;
      print(`${plan.from} → ${plan.to}  ${fileAt(plan.path.from)} → ${fileAt(plan.path.to)}`);
      for (const path of plan.rewritten) print(`rewritten  ${fileAt(path)}`);
      if (plan.ambiguous.length > 0) print(`\n${diagnosticsText(plan.ambiguous)}\n`);
      tell(fateOfOldId(plan));
      if (dryRun) tell("Nothing was written.");
    });

function fateOfOldId({ from, keeper, otherTitle, isAliasKept, ambiguous, path }: Renumbering): string {
  if (keeper) {
    const next = keeper.path === path.from ? " Mark the conflict as resolved with `git add`." : "";
    return `${keeper.file} keeps ${from}. ${count(ambiguous.length, "mention is", "mentions are")} ambiguous.${next}`;
  }
  if (isAliasKept) return `${from} stays as an alias.`;
  return otherTitle ? `${from} is left to "${otherTitle}", which has it on another branch.` : `${from} is free.`;
}
