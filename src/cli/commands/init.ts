import { type Command, Option } from "commander";
import type { InitOptions } from "../../authoring/init.ts";
import { initialise } from "../../authoring/init.ts";
import { CI_HOSTS } from "../../authoring/pipeline.ts";
import { saveChanges } from "../../operations/save.ts";
import { command, dryRunOption } from "../command.ts";
import { columns, paint, type Terminal } from "../terminal.ts";

export const init = ({ print, tell }: Terminal): Command =>
  command("init", "start a catalogue, or refresh its schemas for editors", "", "--ci gitlab")
    .addOption(new Option("--ci <host>", "also write a pipeline").choices(CI_HOSTS))
    .option("--no-example", "leave out the first record, as before an import")
    .addOption(dryRunOption())
    .action((options: InitOptions) => {
      const { outcomes, advice } = initialise(options, saveChanges);
      if (outcomes.length === 0) return tell("Nothing to change.");

      print(columns(outcomes.map(({ action, file }) => [paint(action === "kept" ? "dim" : "green", action), file])));
      for (const line of advice) tell(line);
      tell(options.dryRun ? "Nothing was written." : "See the site with `findings dev`.");
    });
