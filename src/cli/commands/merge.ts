import type { Command } from "commander";
import { mergeFindings } from "../../commands/merge.ts";
import { type CommonOptions, command, dryRunOption, formatOption, splitIds } from "../command.ts";
import { diagnosticsText } from "../reporters/diagnostics-text.ts";
import { fieldChangesText } from "../reporters/field-changes.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  into: string;
  format: "text" | "json";
  dryRun?: boolean;
}

export const merge = ({ print, printJson, progress, tell }: Terminal): Command =>
  command("merge", "close duplicates, and give one finding all that they know", "RM-11 --into RM-10 --dry-run")
    .argument("<ids...>", "the duplicates")
    .requiredOption("--into <id>", "the finding that stays")
    .addOption(formatOption(["text", "json"]))
    .addOption(dryRunOption())
    .action(async (ids: string[], { format, ...options }: Options) => {
      progress("Reading the catalogue…");
      const { into, merged, changes, warnings, advice } = await mergeFindings({ ...options, ids: splitIds(ids) });

      if (warnings.length > 0) tell(`${diagnosticsText(warnings)}\n`);
      if (format === "json") printJson({ into, merged, changes });
      else if (changes.length > 0) print(fieldChangesText(changes));
      if (changes.length === 0) tell("Nothing to change.");
      else tell(`${options.dryRun ? "Would merge" : "Merged"} ${merged.join(", ")} into ${into}.`);
      for (const line of advice) tell(line);
    });
