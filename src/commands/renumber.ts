import { z } from "zod";
import { count } from "../../schema/wording.ts";
import { resolveConflicts } from "../authoring/branches/resolve.ts";
import { idInConflict } from "../authoring/ids/collision.ts";
import { planRenumber, type Renumbering } from "../authoring/ids/renumber.ts";
import { takingIds } from "../authoring/ids/taking-ids.ts";
import { UsageError } from "../base/text/errors.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { catalogueFile } from "../catalogue/load/read-files.ts";
import { isSameId } from "../catalogue/model/ids.ts";
import { requireRecord } from "../catalogue/query/find.ts";
import { defineCommand, type Note } from "./define.ts";
import { dryRun, flag, operand, optionalText } from "./inputs.ts";
import { diagnosticsText } from "./output/diagnostics.ts";
import { resolutionNotes, resolutionText } from "./resolve.ts";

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

  async run({ old, wanted, alias, dryRun }, { dir }): Promise<{ id: string; text?: string; notes: Note[] }> {
    // Two records in one file are parted along with all that the branch wrote about its own.
    const clash = idInConflict(dir, old);
    if (clash && alias) throw new UsageError(`The other record keeps ${clash}, so it can't be an alias too.`);
    if (clash) {
      const resolution = await resolveConflicts({ dir, dryRun }, new Map([[clash.toLowerCase(), wanted]]));
      const id = resolution.renumbered.find(({ from }) => isSameId(from, clash))?.to ?? clash;
      return { id, text: resolutionText(resolution), notes: resolutionNotes(resolution, dryRun) };
    }
    return takingIds({ dir, dryRun }, () =>
      changeCatalogue(dir, { dryRun, allowInvalidRecords: true, allowDuplicateIds: true }, (loaded, save) => {
        const plan = planRenumber(loaded, old, wanted, alias);
        const id = plan?.to ?? requireRecord(loaded, old).id;
        if (!plan) return { id, notes: [`Nothing to change: ${old} is already ${id}.`] };
        save(plan.files);
        return { id, text: planText(dir, plan), notes: [describeOldId(plan), dryRun && "Nothing was written."] };
      }),
    );
  },

  formats: { text: ({ text }) => text, json: ({ id }) => ({ id }) },
  notes: ({ notes }) => notes,
});

function planText(dir: string, { from, to, path, rewritten, ambiguous }: Renumbering): string {
  const fileAt = (path: string): string => catalogueFile(dir, path, "").file;
  return [
    `${from} → ${to}  ${fileAt(path.from)} → ${fileAt(path.to)}`,
    ...rewritten.map((path) => `rewritten  ${fileAt(path)}`),
    ...(ambiguous.length > 0 ? [`\n${diagnosticsText(ambiguous)}\n`] : []),
  ].join("\n");
}

function describeOldId({ from, keeper, otherTitle, isAliasKept, ambiguous }: Renumbering): string {
  if (keeper)
    return `${keeper.file} keeps ${from}. ${count(ambiguous.length, "mention is", "mentions are")} ambiguous.`;
  if (isAliasKept) return `${from} stays as an alias.`;
  return otherTitle ? `${from} is left to "${otherTitle}", which has it on another branch.` : `${from} is free.`;
}
