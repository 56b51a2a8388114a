import { z } from "zod";
import { count } from "../../schema/wording.ts";
import { planRenumber, type Renumbering } from "../authoring/renumber.ts";
import { takingIds } from "../authoring/taking-ids.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { catalogueFile } from "../catalogue/load/load.ts";
import { requireRecord } from "../catalogue/query/find.ts";
import { defineCommand } from "./define.ts";
import { dryRun, flag, operand, optionalText } from "./inputs.ts";
import { diagnosticsText } from "./output/diagnostics.ts";

export default defineCommand({
  examples: ["QU-07", "QU-07 ST-12", "findings/queue/QU-07.md"],
  input: {
    old: operand("old", "its id, or its file", z.string()),
    wanted: operand("new", "an id, or an area; the default is the next free id of its own area", optionalText),
    alias: flag("keep the old id as an alias, although another branch has a record with it", {
      negated: "free the old id",
    }),
    dryRun,
  },

  run: ({ old, wanted, alias, dryRun }, { dir }) =>
    takingIds({ dir, dryRun }, () =>
      changeCatalogue(dir, { dryRun, allowInvalidRecords: true, allowDuplicateIds: true }, (loaded, save) => {
        const plan = planRenumber(loaded, old, wanted, alias);
        if (plan) save(plan.files);
        return { dir, plan, id: plan?.to ?? requireRecord(loaded, old).id };
      }),
    ),

  formats: {
    text({ dir, plan }) {
      if (!plan) return "";
      const fileAt = (path: string): string => catalogueFile(dir, path, "").file;
      return [
        `${plan.from} → ${plan.to}  ${fileAt(plan.path.from)} → ${fileAt(plan.path.to)}`,
        ...plan.rewritten.map((path) => `rewritten  ${fileAt(path)}`),
        ...(plan.ambiguous.length > 0 ? [`\n${diagnosticsText(plan.ambiguous)}\n`] : []),
      ].join("\n");
    },
    json: ({ id }) => ({ id }),
  },
  notes: ({ plan, id }, { old, dryRun }) =>
    plan ? [describeOldId(plan), dryRun && "Nothing was written."] : [`Nothing to change: ${old} is already ${id}.`],
});

function describeOldId({ from, keeper, otherTitle, isAliasKept, ambiguous, path }: Renumbering): string {
  if (keeper) {
    const next = keeper.path === path.from ? " Mark the conflict as resolved with `git add`." : "";
    return `${keeper.file} keeps ${from}. ${count(ambiguous.length, "mention is", "mentions are")} ambiguous.${next}`;
  }
  if (isAliasKept) return `${from} stays as an alias.`;
  return otherTitle ? `${from} is left to "${otherTitle}", which has it on another branch.` : `${from} is free.`;
}
