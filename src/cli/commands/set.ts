import type { Command } from "commander";
import { count } from "../../../schema/wording.ts";
import { isAssignment, parseEdit } from "../../authoring/parse-edit.ts";
import { UsageError } from "../../base/text/errors.ts";
import { setFields } from "../../commands/set.ts";
import { type CommonOptions, collect, command, dryRunOption, formatOption, splitIds } from "../command.ts";
import { repoOption } from "../repo-option.ts";
import { diagnosticsText } from "../reporters/diagnostics-text.ts";
import { fieldChangesText } from "../reporters/field-changes.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  runtime?: string[];
  repo?: string[];
  body?: string;
  format: "text" | "json";
  dryRun?: boolean;
}

export const set = ({ print, printJson, progress, tell }: Terminal): Command =>
  command(
    "set",
    "change fields of records: all of them, or none",
    "RM-10 RM-11 owner=platform reviewed=today",
    "RM-10 tags+=history deferUntil= extra.ticket=OPS-12",
    "RM-10 --runtime temporal status=fixed 'fixedIn+=!279'",
    "RM-10 'evidence.2=live: seen in 3 of 10 runs' 'body+=It also drops retries.'",
  )
    .usage("[options] ID... KEY=VALUE...")
    .argument("<arguments...>", "ids, then KEY=VALUE to set, KEY= to remove, KEY+=ITEM or KEY-=ITEM for a list")
    .option("--runtime <name>", "set the fields on this runtime alone; may be repeated", collect)
    .option("--body <markdown>", "the same as body=MARKDOWN")
    .addOption(repoOption())
    .addOption(formatOption(["text", "json"]))
    .addOption(dryRunOption())
    .action(async (given: string[], { dir, runtime, repo, body, format, dryRun }: Options) => {
      const typed = body === undefined ? given : [...given, `body=${body}`];
      const first = typed.findIndex(isAssignment);
      if (first < 1)
        throw new UsageError("Name the records, then what to change, as in `findings set QU-07 owner=core`.");
      const ids = splitIds(typed.slice(0, first));

      progress("Reading the catalogue…");
      const { changes, warnings, advice } = await setFields({
        dir,
        ids,
        edits: typed.slice(first).map(parseEdit),
        runtimes: runtime,
        repos: repo,
        dryRun,
      });

      if (warnings.length > 0) tell(`${diagnosticsText(warnings)}\n`);
      if (format === "json") printJson({ changes });
      else if (changes.length > 0) print(fieldChangesText(changes));
      const records = new Set(changes.map(({ id }) => id)).size;
      tell(records ? `${dryRun ? "Would change" : "Changed"} ${count(records, "record")}.` : "Nothing to change.");
      for (const line of advice) tell(line);
    });
