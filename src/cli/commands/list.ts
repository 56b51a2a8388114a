import type { Command } from "commander";
import { count } from "../../../schema/wording.ts";
import { openCache } from "../../base/cache/open.ts";
import { openCatalogue } from "../../catalogue/query/find.ts";
import { type FilterOptions, selectFindings } from "../../catalogue/query/select.ts";
import { recordJson } from "../../export/json.ts";
import { type CommonOptions, command, formatOption } from "../command.ts";
import { addFilterOptions } from "../filter-options.ts";
import { listText } from "../reporters/list-text.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions, FilterOptions {
  format: "text" | "json";
}

export const list = ({ print, printJson, tell, progress, warn }: Terminal): Command =>
  addFilterOptions(
    command(
      "list",
      "list findings, with the table's filters",
      "--runtime temporal --severity S1 --state open",
      "--runtime temporal --not runtime=dbos",
      "--state open --group owner",
    ),
  )
    .option("--group <facet>", "list them under each owner, tag, milestone, extra.FIELD or other facet")
    .addOption(formatOption(["text", "json"]))
    .action((options: Options) => {
      progress("Reading the catalogue…");
      const catalogue = openCatalogue(options.dir, openCache(options.dir, warn));
      const selection = selectFindings(catalogue, options);
      const { findings } = selection;
      if (options.format === "json") {
        const groups = selection.groups?.map(({ findings, ...group }) => ({
          ...group,
          ids: findings.map(({ id }) => id),
        }));
        return printJson({ findings: findings.map(recordJson), groups });
      }
      if (findings.length > 0) print(listText(selection));
      tell(`${findings.length} of ${count(catalogue.findings.length, "finding")}.`);
    });
