import { z } from "zod";
import { planSplit } from "../authoring/split.ts";
import { takingIds } from "../authoring/taking-ids.ts";
import { writePlan } from "../catalogue/change-catalogue.ts";
import { catalogueFile } from "../catalogue/load/read-files.ts";
import { defineCommand } from "./define.ts";
import { dryRun, operand, option } from "./inputs.ts";
import { diagnosticsNote } from "./output/diagnostics.ts";
import { fieldChangesText } from "./output/field-changes.ts";

export default defineCommand({
  examples: [`RM-10 "History is lost on Temporal" --runtime temporal --dry-run`],
  input: {
    id: operand("id", "a finding that is on two runtimes or more", z.string()),
    title: operand("title", "the new finding's, in quotes", z.string()),
    runtime: option("name", "the runtime that moves", z.string()),
    dryRun,
  },

  async run(input, { dir }) {
    const write = { dir, dryRun: input.dryRun };
    const plan = await takingIds(write, () => writePlan(write, (loaded) => planSplit(loaded, input)));
    return { ...plan, file: catalogueFile(dir, plan.path, "").file };
  },

  formats: {
    text: ({ file, changes }) => `${file}\n${fieldChangesText(changes)}`,
    json: ({ id, file, from, runtime, changes }) => ({ id, file, from, runtime, changes }),
  },
  notes: ({ id, from, runtime, warnings, advice }, { dryRun }) => [
    diagnosticsNote(warnings),
    `${dryRun ? "Would move" : "Moved"} ${runtime} from ${from} to ${id}.`,
    ...advice,
  ],
});
