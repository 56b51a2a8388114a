import type { Command } from "commander";
import { url } from "../../../schema/values.ts";
import { count } from "../../../schema/wording.ts";
import { openCache } from "../../base/cache/open.ts";
import { UsageError } from "../../base/text/errors.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { openCatalogue } from "../../catalogue/query/find.ts";
import { syncComment } from "../../code/affected/comment.ts";
import { affectedBy, affectedJson } from "../../commands/affected.ts";
import { type CommonOptions, command, formatOption } from "../command.ts";
import { repoOption } from "../repo-option.ts";
import { affectedAnnotations, affectedMarkdown, affectedText } from "../reporters/affected.ts";
import { githubReport, gitlabReport } from "../reporters/annotations.ts";
import type { Terminal } from "../terminal.ts";

const FORMATS = ["text", "markdown", "json", "gitlab", "github"] as const;

interface Options extends CommonOptions {
  format: (typeof FORMATS)[number];
  base?: string;
  staged?: boolean;
  uncommitted?: boolean;
  head?: string;
  repo?: string[];
  site?: string;
  strict?: boolean;
  comment?: boolean;
}

export const affected = ({ print, printData, printJson, progress, tell, warn, fail }: Terminal): Command =>
  command(
    "affected",
    "list the findings that a change touches",
    "--base origin/main",
    "--uncommitted",
    "--base origin/main --format markdown > comment.md",
  )
    .option("--base <revision>", "the branch that the change will be merged into")
    .option("--head <revision>", "the change's last commit (default: HEAD)")
    .option("--staged", "end the change with what is staged; --base is then HEAD by default")
    .option("--uncommitted", "end the change with the working tree; --base is then HEAD by default")
    .addOption(
      repoOption("the clone that holds the change, if not the catalogue's own; NAME=FOLDER names its repository"),
    )
    .option("--site <url>", "the site's address, for links (default: `site` in catalogue.yaml)")
    .option("--strict", "fail when a commit says that it fixes a finding which stays open")
    .option("--comment", "in a CI job, keep the report as one comment on the merge request, using FINDINGS_TOKEN")
    .addOption(formatOption(FORMATS))
    .action(async (options: Options) => {
      const problem = options.site && url.safeParse(options.site).error?.issues[0]?.message;
      if (problem) throw new UsageError(`--site: ${problem}`);
      progress("Reading the catalogue…");
      const catalogue = openCatalogue(options.dir, openCache(options.dir, warn));
      const site = options.site || catalogue.config.site;

      progress("Following citations…");
      const impact = affectedBy(catalogue, { ...options, repos: options.repo });
      const reporters = {
        text: () => print(affectedText(impact)),
        markdown: () => printData(affectedMarkdown(impact, site)),
        json: () => printJson(affectedJson(impact, site)),
        gitlab: () => printJson(gitlabReport(affectedAnnotations(impact, site))),
        github: () => printData(githubReport(affectedAnnotations(impact, site))),
      };
      reporters[options.format]();

      const [example] = impact.unplaced;
      if (example) {
        const such = `such as ${formatCitation(example.citation)} in ${example.record.id}`;
        warn(`No single file of this repository fits ${count(impact.unplaced.length, "citation")}, ${such}.`);
      }
      if (impact.blindSpot) throw new UsageError(impact.blindSpot);
      if (options.comment) {
        const outcomes = await syncComment(process.env, impact, affectedMarkdown(impact, site));
        for (const { isCurrent, message } of outcomes) (isCurrent ? tell : warn)(message);
      }
      if (options.strict && impact.claims.length > 0) fail();
    });
