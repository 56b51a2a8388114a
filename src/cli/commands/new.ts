import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { didYouMean } from "../../../schema/wording.ts";
import { editsSetting } from "../../authoring/edit.ts";
import type { RecordRequest } from "../../authoring/new-record.ts";
import { parseEdit } from "../../authoring/parse-edit.ts";
import { parseRecordJson } from "../../authoring/record-json.ts";
import { UsageError } from "../../base/text/errors.ts";
import { createRecord } from "../../commands/new.ts";
import { type CommonOptions, command, dryRunOption, formatOption } from "../command.ts";
import { repoOption } from "../repo-option.ts";
import { diagnosticsText } from "../reporters/diagnostics-text.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  decision?: boolean;
  body?: string;
  repo?: string[];
  format: "text" | "json";
  dryRun?: boolean;
}

export const newCommand = ({ io, print, printJson, progress, tell, warn }: Terminal): Command =>
  command(
    "new",
    "start a finding or a decision, with the next free id",
    `QU "Retry drops the deadline" severity=S1 'evidence+=worker/src/retry.ts:84-104'`,
    `--decision ADR "Retry at most three times"`,
    "- < finding.json",
  )
    .argument("<area>", "the prefix of its id or the area's name, or - to read a whole record as JSON from stdin")
    .argument("[title]", "one line, in quotes")
    .argument("[fields...]", "KEY=VALUE or KEY+=ITEM, as for `set`")
    .option("--decision", "record a decision; implied in an area that holds only decisions")
    .option("--body <markdown>", "the description")
    .addOption(repoOption())
    .addOption(formatOption(["text", "json"]))
    .addOption(dryRunOption())
    .action(async (area: string, title: string | undefined, assignments: string[], options: Options) => {
      const { dir, repo, format, dryRun } = options;
      let request: RecordRequest;
      if (area === "-")
        request = {
          ...parseRecordJson(await text(io.stdin)),
          edits: (title ? [title, ...assignments] : []).map(parseEdit),
        };
      // As an assignment too, so that a second title is refused like any field that is given twice.
      else if (title !== undefined)
        request = { area, title, edits: [...editsSetting({ title }), ...assignments.map(parseEdit)] };
      else
        throw new UsageError(`The title is missing. Give the area and a title, as in: findings new QU "It drops jobs"`);
      request.edits = [...editsSetting({ body: options.body }), ...(request.edits ?? [])];
      request.decision ||= options.decision;

      progress("Reading the catalogue…");
      const record = await createRecord({ ...request, dir, repos: repo, dryRun });
      const { id, file, warnings, duplicates, advice, knownAreas } = record;

      if (warnings.length > 0) tell(`${diagnosticsText(warnings)}\n`);
      const remarks = Object.entries({ duplicates, warnings, advice }).filter(([, list]) => list.length > 0);
      if (format === "json") printJson({ id, file, ...Object.fromEntries(remarks) });
      else print(file);
      const ending = knownAreas.includes(record.area) ? "." : `, in a new area.${didYouMean(record.area, knownAreas)}`;
      tell(`${dryRun ? "Would create" : "Created"} ${id}${ending}`);
      for (const line of advice) tell(line);

      for (const other of duplicates)
        warn(`It may repeat ${other.id} (${other.status}): ${other.title}\n  ${other.reason}`);
      if (duplicates[0] && !dryRun) tell(`If it does, run \`findings merge ${id} --into ${duplicates[0].id}\`.`);
    });
