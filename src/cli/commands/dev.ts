import { createCache } from "../../base/cache/cache.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { defineCommand } from "../../commands/define.ts";
import { diagnosticsText } from "../../commands/output/diagnostics.ts";
import { listenInputs, siteInputs } from "../../commands/site-inputs.ts";
import type { CliContext } from "../run-command.ts";
import { print } from "../terminal.ts";

export default defineCommand({
  examples: ["--port 4000"],
  input: { ...siteInputs, ...listenInputs },

  async run({ junit, repos, base, site, host, port }, { dir, cache, warn, progress, io, exitOnSignal }: CliContext) {
    exitOnSignal?.();
    progress("Starting…");
    const [{ gatherSite }, { serveDev }] = await Promise.all([
      import("../../site/site.ts"),
      import("../../site/build/run.ts"),
    ]);

    let lastReport = "";
    const report = (diagnostics: Diagnostic[]): void => {
      const text = diagnosticsText(diagnostics);
      if (text !== lastReport) print(io, "stderr", text ? `${text}\n` : "No problems.");
      lastReport = text;
    };
    const options = { dir, junit, repo: repos, base, site, warn, cache: cache() ?? createCache() };
    const ready = await gatherSite(options, { refuseErrors: false });
    report(ready.diagnostics);
    return `Serving ${dir} at ${await serveDev({ ...options, ready, report }, { host, port })}`;
  },

  formats: { text: String },
});
