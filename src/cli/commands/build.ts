import type { Command } from "commander";
import { count } from "../../../schema/wording.ts";
import { openCache } from "../../base/cache/open.ts";
import { claimOutput, restoreSite } from "../../site/build/output.ts";
import { command, dryRunOption } from "../command.ts";
import { diagnosticsText } from "../reporters/diagnostics-text.ts";
import { addOutOption, addSiteOptions, exitOnSignal, type SiteFlags } from "../site-options.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends SiteFlags {
  out: string;
  dryRun?: boolean;
}

export const build = ({ progress, tell, warn }: Terminal): Command =>
  addOutOption(
    addSiteOptions(command("build", "check the catalogue and write its site", "--out site --base /group/project/")),
    "where to write the site",
  )
    .addOption(dryRunOption())
    .action(async (options: Options) => {
      progress("Checking the catalogue…");
      const { readSources } = await import("../../site/sources.ts");
      if (!options.dryRun) restoreSite(options.out);
      const cache = openCache(options.dir, warn);
      const sources = await readSources({ ...options, warn, cache }, { refuseErrors: true });
      if (sources.diagnostics.length > 0) tell(`${diagnosticsText(sources.diagnostics)}\n`);

      const { findings, decisions, dir } = sources.catalogue;
      const contents = `${count(findings.length, "finding")} and ${count(decisions.length, "decision")}`;
      const out = claimOutput(options.out, dir);
      if (options.dryRun) return tell(`Would build ${contents} into ${options.out}.`);
      progress(`Building the site of ${contents}…`);
      exitOnSignal();
      const { buildSite } = await import("../../site/build/build.ts");
      await buildSite(sources, out);
      tell(`Built ${contents} into ${options.out}.`);
    });
