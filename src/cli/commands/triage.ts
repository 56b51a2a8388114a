import type { Command } from "commander";
import { openCache } from "../../base/cache/open.ts";
import { openCatalogue } from "../../catalogue/query/find.ts";
import { driftAtHand } from "../../code/drift/queue.ts";
import { readReports } from "../../proof/junit.ts";
import { judgeFindings } from "../../proof/verdicts.ts";
import { prepareTriage } from "../../triage/prepare.ts";
import { triageJson } from "../../triage/report.ts";
import { type CommonOptions, command, formatOption, junitOption } from "../command.ts";
import { repoOption } from "../repo-option.ts";
import { triageMarkdown, triageText } from "../reporters/triage.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  format: "text" | "markdown" | "json";
  since?: string;
  until?: string;
  all?: boolean;
  junit?: string[];
  repo?: string[];
  site?: string;
}

export const triage = ({ print, printData, printJson, progress, warn }: Terminal): Command =>
  command(
    "triage",
    "report what changed, and what needs a decision",
    "",
    "--since 2026-W02 --until 2026-W02 --format markdown",
    "--since v1.4.0",
  )
    .option("--since <date|rev>", "the first day, an ISO week, a span such as 14d, or a revision (default: 7d)")
    .option("--until <date|rev>", "the last day, week or revision (default: the work tree)")
    .option("--all", "show long queues whole")
    .option("--site <url>", "the site's address, for links in markdown (default: `site` in catalogue.yaml)")
    .addOption(junitOption())
    .addOption(repoOption())
    .addOption(formatOption(["text", "markdown", "json"]))
    .action((options: Options) => {
      progress("Reading the catalogue…");
      const catalogue = openCatalogue(options.dir, openCache(options.dir, warn));
      const proof = options.junit && judgeFindings(catalogue, readReports(options.junit, warn));
      progress("Reading the history…");
      const drifts = driftAtHand(catalogue, catalogue.findings, options.repo);
      const report = prepareTriage(catalogue, { since: options.since, until: options.until, proof, drifts });
      for (const warning of report.warnings) warn(warning);

      const view = { catalogue, all: options.all, site: options.site ?? catalogue.config.site };
      if (options.format === "json") printJson(triageJson(report));
      else if (options.format === "markdown") printData(triageMarkdown(report, view));
      else print(triageText(report, view));
    });
