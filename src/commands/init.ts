import { z } from "zod";
import { initialise } from "../authoring/init/init.ts";
import { CI_HOSTS } from "../authoring/init/pipeline.ts";
import { spellOut } from "../base/text/errors.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { defineCommand } from "./define.ts";
import { dryRun, flag, option } from "./inputs.ts";
import { columns, paint } from "./output/style.ts";
import { outputFolder } from "./site-inputs.ts";

export default defineCommand({
  examples: ["", "--agents", "--ci gitlab", "--ci github --pages --comment"],
  input: {
    ci: option("host", "also write a pipeline", z.enum(CI_HOSTS).optional()),
    pages: flag("have the pipeline publish every record on Pages, which may be public"),
    comment: flag("have the pipeline keep a comment on each merge request"),
    sync: flag("have the pipeline keep one merge request open with what `sync` changes"),
    agents: flag("also tell coding agents: add a section to AGENTS.md, and the server to .mcp.json"),
    example: z.boolean().default(true).meta({ negated: "leave out the first record, as before an import" }),
    dryRun,
  },

  run(input, context) {
    const options = { ...input, dir: context.dir, out: outputFolder(undefined, context) };
    const how = { dryRun: input.dryRun, create: true, allowInvalidRecords: true };
    return changeCatalogue(context.dir, how, ({ catalogue }, save) => initialise(options, catalogue, save));
  },

  formats: {
    text: ({ outcomes }) =>
      columns(outcomes.map(({ action, file }) => [paint(action === "kept" ? "dim" : "green", action), file])),
  },
  notes({ outcomes, advice }, { dryRun }, spell) {
    const next = dryRun ? "Nothing was written." : "See the site with `findings dev`.";
    return [...advice.map((each) => spellOut(each, spell)), outcomes.length > 0 ? next : "Nothing to change."];
  },
});
