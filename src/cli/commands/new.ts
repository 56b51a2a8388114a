import type { Command } from "commander";
import { didYouMean } from "../../../schema/wording.ts";
import { planNewRecord } from "../../authoring/new-record.ts";
import { knownAreas } from "../../authoring/next-id.ts";
import { catalogueFile } from "../../catalogue/load/load.ts";
import { openForAuthoring } from "../../catalogue/query/find.ts";
import { type CommonOptions, command, dryRunOption, formatOption } from "../command.ts";
import { saveAndWarn } from "../save.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  decision?: boolean;
  body?: string;
  format: "text" | "json";
  dryRun?: boolean;
}

export const newCommand = ({ print, printJson, progress, tell }: Terminal): Command =>
  command(
    "new",
    "start a finding or a decision, with the next free id",
    `QU "Retry drops the deadline" severity=S1 'evidence+=worker/src/retry.ts:84-104'`,
    `--decision ADR "Retry at most three times"`,
  )
    .argument("<area>", "the prefix of its id, or the area's name")
    .argument("<title>", "one line, in quotes")
    .argument("[fields...]", "KEY=VALUE or KEY+=ITEM, as for `set`")
    .option("--decision", "record a decision; implied in an area that holds only decisions")
    .option("--body <markdown>", "the description")
    .addOption(formatOption(["text", "json"]))
    .addOption(dryRunOption())
    .action((area: string, title: string, assignments: string[], { dir, format, dryRun, decision, body }: Options) => {
      progress("Reading the catalogue…");
      const { catalogue } = openForAuthoring(dir);
      const record = planNewRecord(catalogue, { area, title, assignments, decision, body });
      saveAndWarn(tell, catalogue, [record], dryRun);

      const { file } = catalogueFile(catalogue.dir, record.path, record.text);
      if (format === "json") printJson({ id: record.id, file });
      else print(file);
      const known = knownAreas(catalogue);
      const ending = known.includes(record.area) ? "." : `, in a new area.${didYouMean(record.area, known)}`;
      tell(`${dryRun ? "Would create" : "Created"} ${record.id}${ending}`);
    });
