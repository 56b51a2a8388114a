import type { Command } from "commander";
import { count } from "../../../schema/wording.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import { effectiveFields, fixProgress } from "../../catalogue/model/status.ts";
import { openCatalogue } from "../../catalogue/query/find.ts";
import { type FilterOptions, selectFindings } from "../../catalogue/query/select.ts";
import { recordJson } from "../../export/json.ts";
import { type CommonOptions, command, formatOption } from "../command.ts";
import { addFilterOptions } from "../filter-options.ts";
import { columns, paint, type Terminal } from "../terminal.ts";

interface Options extends CommonOptions, FilterOptions {
  format: "text" | "json";
}

export const list = ({ print, printJson, tell, progress }: Terminal): Command =>
  addFilterOptions(
    command(
      "list",
      "list findings, with the table's filters",
      "--runtime temporal --severity S1 --status open",
      "--runtime temporal --not runtime=dbos",
    ),
  )
    .addOption(formatOption(["text", "json"]))
    .action((options: Options) => {
      progress("Reading the catalogue…");
      const catalogue = openCatalogue(options.dir);
      const { findings, runtimes } = selectFindings(catalogue, options);
      if (options.format === "json") return printJson({ findings: findings.map(recordJson) });

      const rows = findings.map((finding) => [
        paint("bold", finding.id),
        finding.severity,
        statusText(catalogue, finding, runtimes),
        paint("dim", [finding.runtimes].flat().join(",") || "shared"),
        finding.title,
      ]);
      if (rows.length > 0) print(columns(rows));
      tell(`${findings.length} of ${count(catalogue.findings.length, "finding")}.`);
    });

function statusText(catalogue: Catalogue, finding: Finding, asked: string[]): string {
  const own = asked.filter((name) => runtimeNames(finding, catalogue.runtimes).includes(name));
  if (asked.length > 0)
    return [...new Set((own.length ? own : asked).map((name) => effectiveFields(finding, name).status))].join(", ");
  const progress = fixProgress(catalogue, finding);
  return progress ? `${finding.status} (${progress})` : finding.status;
}
