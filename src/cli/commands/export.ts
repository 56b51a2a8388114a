import { type Command, Option } from "commander";
import { count } from "../../../schema/wording.ts";
import { openCache } from "../../base/cache/open.ts";
import { UsageError } from "../../base/text/errors.ts";
import type { Finding } from "../../catalogue/model/model.ts";
import { effectiveFields, isOpenAnywhere } from "../../catalogue/model/status.ts";
import { NONE } from "../../catalogue/query/filter.ts";
import { openCatalogue } from "../../catalogue/query/find.ts";
import { type FilterOptions, selectFindings } from "../../catalogue/query/select.ts";
import { decisionsCsv, findingsCsv } from "../../export/csv.ts";
import { catalogueJson, filesLeftOut, ownFiles } from "../../export/json.ts";
import { decisionsMarkdown, findingsMarkdown } from "../../export/markdown.ts";
import { findingsSarif } from "../../export/sarif.ts";
import { type CommonOptions, command, formatOption } from "../command.ts";
import { addFilterOptions } from "../filter-options.ts";
import { repoOption } from "../repo-option.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions, FilterOptions {
  format: "json" | "csv" | "sarif" | "markdown";
  type?: "finding" | "decision";
  withClosed?: boolean;
  repo?: string[];
}

export const exportCommand = ({ printData, printJson, tell, progress, warn }: Terminal): Command =>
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
    .addOption(repoOption())
    .option("--with-closed", "keep closed findings in SARIF, as suppressed results, which GitHub shows as open")
    .action((options: Options) => {
      const { format, type, withClosed } = options;
      if (withClosed && format !== "sarif")
        throw new UsageError("--with-closed is for --format sarif. The other formats always hold closed findings.");
      progress("Reading the catalogue…");
      const catalogue = openCatalogue(options.dir, openCache(options.dir, warn));
      const { findings: selected, runtimes, isFiltered } = selectFindings(catalogue, options);
      if (type === "decision" && (isFiltered || format === "sarif"))
        throw new UsageError("Filters and SARIF are for findings. Leave them out, or leave out --type decision.");

      const decisions = isFiltered || type === "finding" ? [] : catalogue.decisions;
      if (format === "json") {
        const findings = type === "decision" ? [] : selected;
        // Minutes would tell of the findings that a filter leaves out.
        const meetings = isFiltered ? [] : catalogue.meetings;
        printJson({ ...catalogueJson({ findings, decisions }), files: ownFiles({ ...catalogue, meetings }) });
        const leftOut = filesLeftOut(catalogue, [...findings, ...decisions]);
        if (leftOut.length > 0)
          warn(`The export names these files, and doesn't hold them: ${leftOut.join(", ")}. Copy them too.`);
        return;
      }

      const runtime = runtimes.length === 1 && runtimes[0] !== NONE ? runtimes[0] : undefined;
      const findings = runtime ? selected.map((finding) => asOn(finding, runtime)) : selected;
      if (format === "sarif") {
        // GitHub ignores suppressions, and closes an alert only when its result is gone.
        const kept = withClosed ? findings : findings.filter((finding) => isOpenAnywhere(catalogue.config, finding));
        printJson(findingsSarif(catalogue, kept, options.repo));
        const closed = findings.length - kept.length;
        if (closed > 0) tell(`This leaves out ${count(closed, "closed finding")}. Add --with-closed for all.`);
        return;
      }
      if (type === "decision")
        return printData(format === "csv" ? decisionsCsv(decisions) : decisionsMarkdown(decisions));

      printData(format === "csv" ? findingsCsv(findings, runtime) : findingsMarkdown(catalogue, findings, runtime));
      if (decisions.length > 0)
        tell(`This holds the findings. For the ${count(decisions.length, "decision")}, add --type decision.`);
    });

/** The finding as it is on one runtime. */
function asOn(finding: Finding, runtime: string): Finding {
  return { ...finding, ...effectiveFields(finding, runtime), byRuntime: {} };
}
