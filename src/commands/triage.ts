import { driftAtHand } from "../code/drift/at-hand.ts";
import { readReports } from "../proof/junit.ts";
import { judgeFindings } from "../proof/verdicts.ts";
import { prepareTriage, triageJson } from "../triage/report.ts";
import { defineCommand } from "./define.ts";
import { flag, junit, option, optionalText, repos } from "./inputs.ts";
import { warning } from "./output/style.ts";
import { triageMarkdown, triageText } from "./output/triage.ts";

export default defineCommand({
  examples: ["", "--since 2026-W02 --until 2026-W02 --format markdown", "--since v1.4.0"],
  input: {
    since: option(
      "date|rev",
      "the first day, an ISO week, a span such as 14d, or a revision (default: 7d)",
      optionalText,
    ),
    until: option("date|rev", "the last day, week or revision (default: the work tree)", optionalText),
    all: flag("show the whole agenda, and every edit"),
    site: option("url", "the site's address, for links in markdown (default: `site` in catalogue.yaml)", optionalText),
    junit,
    repos,
  },

  run({ since, until, all, site, junit, repos }, context) {
    const catalogue = context.catalogue();
    const proof = junit && judgeFindings(catalogue, readReports(junit, context.warn));
    context.progress("Reading the history…");
    const drifts = driftAtHand(catalogue, catalogue.findings, repos);
    const report = prepareTriage(catalogue, { since, until, proof, drifts });
    return { report, view: { catalogue, all, site: site ?? catalogue.config.site, spell: context.spell } };
  },

  formats: {
    text: ({ report, view }) => triageText(report, view),
    markdown: ({ report, view }) => triageMarkdown(report, view),
    json: ({ report }) => triageJson(report),
  },
  notes: ({ report }) => report.warnings.map(warning),
});
