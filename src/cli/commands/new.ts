import type { Command } from "commander";
import { didYouMean } from "../../../schema/wording.ts";
import { createRecord } from "../../operations/new.ts";
import { type CommonOptions, command, dryRunOption, formatOption } from "../command.ts";
import { diagnosticsText } from "../reporters/diagnostics-text.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  decision?: boolean;
  body?: string;
  format: "text" | "json";
  dryRun?: boolean;
}

export const newCommand = ({ print, printJson, progress, tell }: Terminal): Command =>
  command(
    "new",
    "start a finding or a decision, with the next free id",
    `QU "Retry drops the deadline" severity=S1 'evidence+=worker/src/retry.ts:84-104'`,
    `--decision ADR "Retry at most three times"`,
  )
    .argument("<area>", "the prefix of its id, or the area's name")
    .argument("<title>", "one line, in quotes")
    .argument("[fields...]", "KEY=VALUE or KEY+=ITEM, as for `set`")
    .option("--decision", "record a decision; implied in an area that holds only decisions")
    .option("--body <markdown>", "the description")
    .addOption(formatOption(["text", "json"]))
    .addOption(dryRunOption())
    .action(
      async (area: string, title: string, assignments: string[], { dir, format, dryRun, decision, body }: Options) => {
        progress("Reading the catalogue…");
        const record = await createRecord({ dir, area, title, assignments, decision, body, dryRun });
        const { id, file, warnings, knownAreas } = record;

        if (warnings.length > 0) tell(`${diagnosticsText(warnings)}\n`);
        if (format === "json") printJson({ id, file });
        else print(file);
        const ending = knownAreas.includes(record.area)
          ? "."
          : `, in a new area.${didYouMean(record.area, knownAreas)}`;
        tell(`${dryRun ? "Would create" : "Created"} ${id}${ending}`);
      },
    );
