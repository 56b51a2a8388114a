import { type Command, Option } from "commander";
import { count } from "../../../schema/wording.ts";
import type { Finding } from "../../catalogue/model/model.ts";
import { effectiveFields } from "../../catalogue/model/status.ts";
import { openCatalogue } from "../../catalogue/query/find.ts";
import { type FilterOptions, selectFindings } from "../../catalogue/query/select.ts";
import { decisionsCsv, findingsCsv } from "../../export/csv.ts";
import { catalogueJson, ownFiles } from "../../export/json.ts";
import { decisionsMarkdown, findingsMarkdown } from "../../export/markdown.ts";
import { findingsSarif } from "../../export/sarif.ts";
import { UsageError } from "../../text/errors.ts";
import { type CommonOptions, command, formatOption } from "../command.ts";
import { addFilterOptions } from "../filter-options.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions, FilterOptions {
  format: "json" | "csv" | "sarif" | "markdown";
  type?: "finding" | "decision";
}

export const exportCommand = ({ printData, printJson, tell, progress }: Terminal): Command =>
  addFilterOptions(
    command(
      "export",
      "print the catalogue as JSON, CSV, SARIF or one markdown page",
      "--format json > catalogue.json",
      "--format csv --status open > open.csv",
    ),
  )
    .addOption(formatOption(["json", "csv", "sarif", "markdown"]))
    .addOption(new Option("--type <type>", "only findings, or only decisions").choices(["finding", "decision"]))
    .action((options: Options) => {
      const { format, type } = options;
      progress("Reading the catalogue…");
      const catalogue = openCatalogue(options.dir);
      const { findings: selected, runtimes, isFiltered } = selectFindings(catalogue, options);
      if (type === "decision" && (isFiltered || format === "sarif"))
        throw new UsageError("Filters and SARIF are for findings. Leave them out, or leave out --type decision.");

      const decisions = isFiltered || type === "finding" ? [] : catalogue.decisions;
      if (format === "json") {
        const records = catalogueJson({ findings: type === "decision" ? [] : selected, decisions });
        return printJson({ ...records, files: ownFiles(catalogue) });
      }

      // These formats have room for one status.
      const findings = runtimes.length === 1 ? selected.map((finding) => asOn(finding, runtimes[0])) : selected;
      if (format === "sarif") return printJson(findingsSarif(catalogue, findings));
      if (type === "decision")
        return printData(format === "csv" ? decisionsCsv(decisions) : decisionsMarkdown(decisions));

      printData(format === "csv" ? findingsCsv(findings) : findingsMarkdown(catalogue, findings));
      const uneven = findings.filter(({ byRuntime }) => Object.keys(byRuntime).length > 0);
      if (uneven.length > 0)
        tell(`This leaves out "byRuntime" of ${count(uneven.length, "finding")}. Pass one --runtime, or use JSON.`);
      if (decisions.length > 0)
        tell(`This holds the findings. For the ${count(decisions.length, "decision")}, add --type decision.`);
    });

function asOn(finding: Finding, runtime: string | undefined): Finding {
  return { ...finding, ...effectiveFields(finding, runtime), byRuntime: {} };
}
