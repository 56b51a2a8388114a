import { z } from "zod";
import { takingIds } from "../authoring/ids/taking-ids.ts";
import { planSplit } from "../authoring/split/split.ts";
import { UsageError } from "../base/text/errors.ts";
import { writePlan } from "../catalogue/change-catalogue.ts";
import { catalogueFile } from "../catalogue/load/read-files.ts";
import { defineCommand } from "./define.ts";
import { dryRun, evidenceNumbers, operand, option, optionalText } from "./inputs.ts";
import { changeNotes, changesText } from "./output/field-changes.ts";

export default defineCommand({
  examples: [
    `RM-10 "History is lost on Temporal" --runtime temporal --dry-run`,
    `QU-07 "The pool leaks too" --evidence 2`,
  ],
  input: {
    id: operand("id", "the finding to split", z.string()),
    title: operand("title", "the new finding's, in quotes", z.string()),
    runtime: option("name", "the runtime that moves", optionalText),
    evidence: evidenceNumbers.describe("the items that move, counted from 1"),
    dryRun,
  },

  async run(input, { dir }) {
    if ((input.runtime === undefined) === !input.evidence)
      throw new UsageError((spell) => `Say what moves, with either ${spell("runtime")} or ${spell("evidence")}.`);
    const write = { dir, dryRun: input.dryRun };
    const plan = await takingIds(write, () => writePlan(write, (loaded) => planSplit(loaded, input)));
    return { ...plan, file: catalogueFile(dir, plan.path, "").file };
  },

  formats: {
    text: (plan) => `${plan.file}\n${changesText(plan)}`,
    json: ({ id, file, from, runtime, changes }) => ({ id, file, from, runtime, changes }),
  },
  notes: (plan, { dryRun }) =>
    changeNotes(
      plan,
      `${dryRun ? "Would move" : "Moved"} ${plan.runtime ?? "that evidence"} from ${plan.from} to ${plan.id}.`,
    ),
});
