import { text } from "../../../schema/values.ts";
import { mergeFindings } from "../../commands/merge.ts";
import { changeReport } from "../lines.ts";
import { dryRun, ids, type ToolFactory, tool } from "../tool.ts";

export const merge: ToolFactory = ({ dir }) =>
  tool({
    name: "merge",
    description:
      "Close findings as duplicates of another, which takes over their evidence, runtimes and highest severity.",
    effect: "changes",
    input: () => ({ ids: ids.describe("The duplicates."), into: text.describe("The finding that stays."), dryRun }),
    run: async (input) => changeReport(await mergeFindings({ ...input, dir }), input.dryRun),
  });
