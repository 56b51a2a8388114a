import { z } from "zod";
import { count } from "../../schema/wording.ts";
import { UsageError } from "../base/text/errors.ts";
import { readTable } from "../catalogue/history/read-table.ts";
import { findingOn } from "../catalogue/model/on-runtime.ts";
import { isOpenAnywhere } from "../catalogue/model/status.ts";
import { NONE } from "../catalogue/query/filter.ts";
import { selectFindings } from "../catalogue/query/select.ts";
import { decisionsCsv, findingsCsv } from "../export/csv.ts";
import { catalogueJson, filesLeftOut, ownFiles } from "../export/json.ts";
import { decisionsMarkdown, findingsMarkdown } from "../export/markdown.ts";
import { findingsSarif } from "../export/sarif.ts";
import { defineCommand } from "./define.ts";
import { filters } from "./filters.ts";
import { flag, option, repos } from "./inputs.ts";
import { warning } from "./output/style.ts";

export default defineCommand({
  examples: ["--format json > catalogue.json", "--format csv --status open > open.csv"],
  input: {
    ...filters,
    type: option("type", "only findings, or only decisions", z.enum(["finding", "decision"]).optional()),
    repos,
    withClosed: flag("keep closed findings in SARIF, as suppressed results, which GitHub shows as open"),
  },

  run({ format, type, withClosed, ...filters }, context) {
    if (withClosed && format !== "sarif")
      throw new UsageError(
        (spell) =>
          `${spell("withClosed")} is for ${spell("format", "sarif")}. The other formats always hold closed findings.`,
      );
    const catalogue = context.catalogue();
    const selection = selectFindings(catalogue, filters, (filter) => readTable(catalogue, filter));
    const { runtimes, isFiltered } = selection;
    if (type === "decision" && (isFiltered || format === "sarif"))
      throw new UsageError(
        (spell) => `Filters and SARIF are for findings. Leave them out, or leave out ${spell("type", "decision")}.`,
      );

    // JSON holds each record whole. The others show a finding as it is on the one runtime that was asked about.
    const runtime = format !== "json" && runtimes.length === 1 && runtimes[0] !== NONE ? runtimes[0] : undefined;
    const selected = type === "decision" ? [] : selection.findings;
    const all = selected.map((finding) => (runtime ? findingOn(catalogue, finding, runtime) : finding));
    // GitHub ignores suppressions, and closes an alert only when its result is gone.
    const findings = all.filter((each) => format !== "sarif" || withClosed || isOpenAnywhere(catalogue.config, each));
    const decisions = isFiltered || type === "finding" ? [] : catalogue.decisions;
    // Minutes would tell of the findings that a filter leaves out.
    const meetings = isFiltered ? [] : catalogue.meetings;
    return { catalogue, findings, decisions, meetings, runtime, closed: all.length - findings.length };
  },

  formats: {
    json: ({ catalogue, findings, decisions, meetings }) => ({
      ...catalogueJson({ findings, decisions }),
      files: ownFiles({ ...catalogue, meetings }),
    }),
    csv: ({ findings, decisions, runtime }, { type }) =>
      type === "decision" ? decisionsCsv(decisions) : findingsCsv(findings, runtime),
    sarif: ({ catalogue, findings }, { repos }) => findingsSarif(catalogue, findings, repos),
    markdown: ({ catalogue, findings, decisions, runtime }, { type }) =>
      type === "decision" ? decisionsMarkdown(decisions) : findingsMarkdown(catalogue, findings, runtime),
  },
  notes({ catalogue, findings, decisions, closed }, { format, type }, spell) {
    const leftOut = format === "json" ? filesLeftOut(catalogue, [...findings, ...decisions]) : [];
    const lacksDecisions = ["csv", "markdown"].includes(format) && !type && decisions.length > 0;
    return [
      leftOut.length > 0 &&
        warning(`The export names these files, and doesn't hold them: ${leftOut.join(", ")}. Copy them too.`),
      closed > 0 && `This leaves out ${count(closed, "closed finding")}. Add ${spell("withClosed")} for all.`,
      lacksDecisions &&
        `This holds the findings. For the ${count(decisions.length, "decision")}, add ${spell("type", "decision")}.`,
    ];
  },
});
