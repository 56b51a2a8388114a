import type { Command } from "commander";
import { createCache } from "../../base/cache/cache.ts";
import { openCache } from "../../base/cache/open.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import type { Listen } from "../../site/build/run.ts";
import { command } from "../command.ts";
import { diagnosticsText } from "../reporters/diagnostics-text.ts";
import { addListenOptions, addSiteOptions, exitOnSignal, type SiteFlags } from "../site-options.ts";
import type { Terminal } from "../terminal.ts";

export const dev = ({ print, progress, tell, warn }: Terminal): Command =>
  addListenOptions(addSiteOptions(command("dev", "serve the site, following each edit", "--port 4000"))).action(
    async ({ host, port, ...flags }: SiteFlags & Listen) => {
      exitOnSignal();
      progress("Starting…");
      const [{ gatherSite }, { serveDev }] = await Promise.all([
        import("../../site/site.ts"),
        import("../../site/build/run.ts"),
      ]);

      let lastReport = "";
      const report = (diagnostics: Diagnostic[]): void => {
        const text = diagnosticsText(diagnostics);
        if (text !== lastReport) tell(text ? `${text}\n` : "No problems.");
        lastReport = text;
      };
      const options = { ...flags, warn, cache: openCache(flags.dir, warn) ?? createCache() };
      const ready = await gatherSite(options, { refuseErrors: false });
      report(ready.diagnostics);
      print(`Serving ${flags.dir} at ${await serveDev({ ...options, ready, report }, { host, port })}`);
    },
  );
