import { count } from "../../schema/wording.ts";
import { claimOutput, restoreSite } from "../site/build/output.ts";
import { isWorthTwoThreads, startSecondThread } from "../site/build/second-thread.ts";
import { readSources } from "../site/sources.ts";
import { defineCommand } from "./define.ts";
import { dryRun } from "./inputs.ts";
import { diagnosticsNote } from "./output/diagnostics.ts";
import { out, outputFolder, siteInputs } from "./site-inputs.ts";

export default defineCommand({
  examples: ["--out site --base /group/project/"],
  input: { ...siteInputs, out: out("where to write the site"), dryRun },

  async run({ junit, repos, base, site, dryRun, ...input }, context) {
    const { dir, progress, warn } = context;
    const out = outputFolder(input.out, context);
    progress("Checking the catalogue…");
    if (!dryRun) restoreSite(out);
    const options = { dir, junit, repo: repos, base, site, warn, cache: context.cache() };
    const thread = !dryRun && isWorthTwoThreads(dir) ? startSecondThread(options) : undefined;
    try {
      const sources = await readSources(options, { refuseErrors: true });
      const { findings, decisions } = sources.catalogue;
      const contents = `${count(findings.length, "finding")} and ${count(decisions.length, "decision")}`;
      const claimed = claimOutput(out, sources.catalogue.dir);
      if (!dryRun) {
        progress(`Building the site of ${contents}…`);
        context.exitOnSignal?.();
        const { buildSite } = await import("../site/build/build.ts");
        await buildSite(sources, claimed, thread);
      }
      return { out, contents, warnings: sources.diagnostics };
    } finally {
      await thread?.stop();
    }
  },

  notes: ({ out, contents, warnings }, { dryRun }) => [
    diagnosticsNote(warnings),
    `${dryRun ? "Would build" : "Built"} ${contents} into ${out}.`,
  ],
});
