import { type Command, Option } from "commander";
import { UsageError } from "../../base/text/errors.ts";
import type { ImportRequest } from "../../commands/import.ts";
import { collect, command, dryRunOption, formatOption } from "../command.ts";
import { importText } from "../reporters/import-text.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends Omit<ImportRequest, "map" | "paths"> {
  map?: string[];
  format: "text" | "json";
}

export const importCommand = ({ print, printJson, progress }: Terminal): Command =>
  command(
    "import",
    "bring in markdown, spreadsheets, a tracker's issues, ADR folders, SARIF or an export",
    "audit.md docs/adr",
    "jira.csv --map Impact=severity --update",
  )
    .argument("<paths...>", "files or folders")
    .option("--update", "apply what changed in the source since the last import, and keep the team's edits")
    .addOption(
      new Option("--prefer <side>", "with --update, who wins a field that both changed").choices([
        "source",
        "catalogue",
      ]),
    )
    .option("--commit <revision>", "the code revision that the cited lines refer to")
    .option("--map <column=field>", "say what a column holds; may be repeated", collect)
    .addOption(new Option("--type <type>", "say what a table's rows are").choices(["finding", "decision"]))
    .option("--prefix <letters>", "for ids that are bare numbers, or missing")
    .addOption(new Option("--date-order <order>", "how to read 01/02/2026").choices(["day-first", "month-first"]))
    .option("--include-confidential", "also import the issues that GitLab marks as confidential")
    .addOption(dryRunOption())
    .addOption(formatOption(["text", "json"]))
    .action(async (paths: string[], options: Options) => {
      const map = readMappings(options.map ?? []);
      progress("Importing…");
      // `--help` loads every command, and needs none of the formats.
      const { importRegisters } = await import("../../commands/import.ts");
      const result = await importRegisters({ ...options, paths, map });
      if (options.format === "json") printJson(result);
      else print(importText(result, options));
    });

/** Each column's field. */
function readMappings(pairs: readonly string[]): Record<string, string> {
  const fields = new Map<string, string>();
  for (const pair of pairs) {
    const [, typed = "", field = ""] = /^(.+)=(.*)$/s.exec(pair) ?? [];
    const column = typed.trim();
    if (!column) throw new UsageError(`--map takes COLUMN=FIELD, such as "Impact=severity", not "${pair}".`);
    if ((fields.get(column) ?? field) !== field)
      throw new UsageError(`--map gives "${column}" two fields. Give it one.`);
    fields.set(column, field);
  }
  return Object.fromEntries(fields);
}
