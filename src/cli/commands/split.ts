import type { Command } from "commander";
import { catalogueFile } from "../../catalogue/load/read-files.ts";
import { splitFinding } from "../../commands/split.ts";
import { type CommonOptions, command, dryRunOption, formatOption } from "../command.ts";
import { diagnosticsText } from "../reporters/diagnostics-text.ts";
import { fieldChangesText } from "../reporters/field-changes.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  runtime: string;
  format: "text" | "json";
  dryRun?: boolean;
}

export const split = ({ print, printJson, progress, tell }: Terminal): Command =>
  command(
    "split",
    "move one runtime of a finding, with its evidence and tests, to a new finding",
    `RM-10 "History is lost on Temporal" --runtime temporal --dry-run`,
  )
    .argument("<id>", "a finding that is on two runtimes or more")
    .argument("<title>", "the new finding's, in quotes")
    .requiredOption("--runtime <name>", "the runtime that moves")
    .addOption(formatOption(["text", "json"]))
    .addOption(dryRunOption())
    .action(async (original: string, title: string, { format, ...options }: Options) => {
      progress("Reading the catalogue…");
      const { id, path, from, runtime, changes, warnings, advice } = await splitFinding({
        ...options,
        id: original,
        title,
      });
      const { file } = catalogueFile(options.dir, path, "");

      if (warnings.length > 0) tell(`${diagnosticsText(warnings)}\n`);
      if (format === "json") printJson({ id, file, from, runtime, changes });
      else print(`${file}\n${fieldChangesText(changes)}`);
      tell(`${options.dryRun ? "Would move" : "Moved"} ${runtime} from ${from} to ${id}.`);
      for (const line of advice) tell(line);
    });
