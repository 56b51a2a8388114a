import { type Command, Option } from "commander";
import type { InitOptions } from "../../authoring/init.ts";
import { CI_HOSTS } from "../../authoring/pipelines/pipeline.ts";
import { initCatalogue } from "../../commands/init.ts";
import { command, dryRunOption } from "../command.ts";
import { columns, paint, type Terminal } from "../terminal.ts";

export const init = ({ print, tell }: Terminal): Command =>
  command(
    "init",
    "start a catalogue, or refresh its schemas for editors",
    "",
    "--agents",
    "--ci gitlab",
    "--ci github --pages --comment",
  )
    .addOption(new Option("--ci <host>", "also write a pipeline").choices(CI_HOSTS))
    .option("--pages", "have the pipeline publish every record on Pages, which may be public")
    .option("--comment", "have the pipeline keep a comment on each merge request")
    .option("--agents", "also tell coding agents: add a section to AGENTS.md, and the server to .mcp.json")
    .option("--no-example", "leave out the first record, as before an import")
    .addOption(dryRunOption())
    .action(async (options: InitOptions) => {
      const { outcomes, advice } = await initCatalogue(options);
      if (outcomes.length === 0) return tell([...advice, "Nothing to change."].join("\n"));

      print(columns(outcomes.map(({ action, file }) => [paint(action === "kept" ? "dim" : "green", action), file])));
      for (const line of advice) tell(line);
      tell(options.dryRun ? "Nothing was written." : "See the site with `findings dev`.");
    });
