import { z } from "zod";
import { planMerge } from "../authoring/merge/merge.ts";
import { writePlan } from "../catalogue/change-catalogue.ts";
import { defineCommand } from "./define.ts";
import { dryRun, ids, operand, option } from "./inputs.ts";
import { changeNotes, changesText } from "./output/field-changes.ts";

export default defineCommand({
  examples: ["RM-11 --into RM-10 --dry-run"],
  input: {
    ids: operand("ids", "the duplicates", ids),
    into: option("id", "the finding that stays", z.string()),
    dryRun,
  },

  run: (input, { dir, reload }) =>
    writePlan({ dir, reload, dryRun: input.dryRun }, (loaded) => planMerge(loaded, input)),

  formats: { text: changesText, json: ({ into, merged, changes }) => ({ into, merged, changes }) },
  notes: (plan, { dryRun }) =>
    changeNotes(plan, `${dryRun ? "Would merge" : "Merged"} ${plan.merged.join(", ")} into ${plan.into}.`),

  tool: {
    description:
      "Close findings as duplicates of another, which takes over their evidence, runtimes and highest severity.",
    effect: "changes",
  },
});
