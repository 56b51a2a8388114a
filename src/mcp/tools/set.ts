import { list, text, word } from "../../../schema/values.ts";
import { editsSetting } from "../../authoring/edit.ts";
import { parseEdit } from "../../authoring/parse-edit.ts";
import { UsageError } from "../../base/text/errors.ts";
import { setFields } from "../../commands/set.ts";
import { changeReport } from "../lines.ts";
import { dryRun, ids, type ToolFactory, tool, vocabulary } from "../tool.ts";

export const set: ToolFactory = ({ dir, repos }) =>
  tool({
    name: "set",
    description:
      "Change records: all of them, or none. To close a finding that you fixed, give its status and a resolution, and name the test that proves it with provenBy+=TEST.",
    effect: "changes",
    input({ config, runtimes }) {
      const { severity, verification, status } = vocabulary(config);
      const statuses = [...new Set([...config.statuses, ...config.decisionStatuses].map(({ name }) => name))];
      const runtime = config.runtimes ? text.meta({ enum: runtimes.map(({ name }) => name) }) : text;
      return {
        ids,
        status: word("a status", statuses).optional().describe(`${status.description} The others are for decisions.`),
        resolution: text.optional().describe("Why it is closed."),
        severity: severity.describe("As for `new`."),
        verification: verification.describe("As for `new`."),
        changes: list(text)
          .optional()
          .describe(
            'Any other field: KEY=VALUE sets, KEY= removes, KEY+=ITEM and KEY-=ITEM change a list. Such as "owner=platform", "fixedIn+=!279", "evidence+=src/a.ts:10", "evidence.2=NEW TEXT" or "body+=A paragraph."',
          ),
        runtime: runtime.optional().describe("Change it on this runtime alone, as for a fix that reaches only one."),
        dryRun,
      };
    },
    async run({ ids, changes = [], runtime, dryRun, ...fields }) {
      const edits = [...editsSetting(fields), ...changes.map(parseEdit)];
      if (edits.length === 0) throw new UsageError("Say what to change, with status, severity or changes.");
      const runtimes = runtime === undefined ? [] : [runtime];
      return changeReport(await setFields({ dir, repos, ids, edits, runtimes, dryRun }), dryRun);
    },
  });
