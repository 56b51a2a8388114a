import { count } from "../../schema/wording.ts";
import { UsageError } from "../base/text/errors.ts";
import { formatCitation } from "../catalogue/model/cite.ts";
import { findImpact } from "../code/affected/impact.ts";
import { syncComment } from "../code/host/comment.ts";
import { requireCheckouts } from "../code/tracing/checkout.ts";
import { defineCommand } from "./define.ts";
import { flag, option, optionalText, repos, site } from "./inputs.ts";
import { affectedAnnotations, affectedJson, affectedMarkdown, affectedText } from "./output/affected.ts";
import { githubReport, gitlabReport } from "./output/annotations.ts";
import { warning } from "./output/style.ts";
import { oneWord, wordsNamed } from "./vocabulary.ts";

export default defineCommand({
  examples: ["--base origin/main", "--uncommitted", "--base origin/main --format markdown > comment.md"],
  input: {
    base: option("revision", "the branch that the change will be merged into", optionalText),
    head: option("revision", "the change's last commit (default: HEAD)", optionalText),
    staged: flag("end the change with what is staged; the base is then HEAD by default"),
    uncommitted: flag("end the change with the working tree; the base is then HEAD by default"),
    repos: repos.describe("the clone that holds the change, if not the catalogue's; NAME=FOLDER names its repository"),
    site,
    strict: flag("fail when a commit says that it fixes a finding which stays open"),
    comment: flag("in a CI job, keep the report as one comment on the merge request, using FINDINGS_TOKEN"),
  },

  async run({ base, head, staged, uncommitted, repos, ...input }, context) {
    if (repos && repos.length > 1)
      throw new UsageError((spell) => `A change lies in one repository. Give ${spell("repos")} once.`);
    if ([head, staged, uncommitted].filter(Boolean).length > 1)
      throw new UsageError(
        (spell) =>
          `${spell("head")}, ${spell("staged")} and ${spell("uncommitted")} each say where the change ends. Give one of them.`,
      );
    if (base === undefined && !staged && !uncommitted)
      throw new UsageError(
        (spell) =>
          `Say what to compare: ${spell("base", "REV")} for a branch, or ${spell("staged")} or ${spell("uncommitted")}.`,
      );

    const catalogue = context.catalogue();
    context.progress("Following citations…");
    const [usual, named = usual] = requireCheckouts(catalogue, repos);
    const pending = (staged && "staged") || (uncommitted && "uncommitted") || undefined;
    const impact = findImpact(catalogue, named, { base: base ?? "HEAD", head, pending });
    const site = input.site ?? catalogue.config.site;
    const comments =
      input.comment && !impact.blindSpot ? await syncComment(process.env, impact, affectedMarkdown(impact, site)) : [];
    return { impact, site, comments };
  },

  formats: {
    text: ({ impact }) => affectedText(impact),
    markdown: ({ impact, site }) => affectedMarkdown(impact, site),
    json: ({ impact, site }) => affectedJson(impact, site),
    gitlab: ({ impact, site }) => gitlabReport(affectedAnnotations(impact, site)),
    github: ({ impact, site }) => githubReport(affectedAnnotations(impact, site)),
  },
  notes({ impact: { unplaced }, comments }) {
    const [first] = unplaced;
    const example = first && `such as ${formatCitation(first.citation)} in ${first.record.id}`;
    return [
      example && warning(`No single file of this repository fits ${count(unplaced.length, "citation")}, ${example}.`),
      ...comments.map(({ isCurrent, message }) => (isCurrent ? message : warning(message))),
    ];
  },
  failed: ({ impact }, { strict }) => strict && impact.claims.length > 0,
  blindSpot: ({ impact }) => impact.blindSpot,

  tool: {
    description:
      "The findings that your change touches: those it may fix, and fixes it could undo. Call it before you commit or hand over.",
    effect: "reads",
    input: ({ base, repos }, { config }) => ({
      base: base.describe("A branch, such as origin/main, to take in your commits too. Default: what is uncommitted."),
      repository: oneWord(wordsNamed(Object.keys(config.repositories)), "Where your change is, if there are several."),
      repos,
    }),
    prepare({ base, repos, repository }, context) {
      const catalogue = context.catalogue();
      const wanted = repository && catalogue.config.repositories[repository];
      const [clone, other] = requireCheckouts(catalogue, repos).filter(
        (each) => !repository || each.repository === wanted,
      );
      if (!clone || other)
        throw new UsageError(
          (spell) =>
            `Set repository to the one that holds your change. It needs a clone: the catalogue's own, or one in ${spell("repos")}.`,
        );
      return { base, uncommitted: true, repos: repository ? [`${repository}=${clone.top}`] : repos?.slice(-1) };
    },
  },
});
