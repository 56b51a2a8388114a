import { z } from "zod";
import { isError } from "../base/text/diagnostic.ts";
import { DUPLICATE_ID } from "../catalogue/load/duplicate-ids.ts";
import { requireRecord } from "../catalogue/query/find.ts";
import { recordJson } from "../export/json.ts";
import { defineCommand } from "./define.ts";
import { operand } from "./inputs.ts";
import { diagnosticsText } from "./output/diagnostics.ts";
import { recordAnswer, recordText } from "./output/record.ts";

export default defineCommand({
  examples: ["RM-10"],
  input: { id: operand("id", "an id or alias, in any case", z.string()) },

  run({ id }, { load }) {
    const loaded = load();
    const record = requireRecord(loaded, id);
    const problems = loaded.diagnostics.filter(
      ({ file, rule }) => file === record.source.file || rule === DUPLICATE_ID,
    );
    return { catalogue: loaded.catalogue, record, problems };
  },

  formats: { text: ({ catalogue, record }) => recordText(catalogue, record), json: ({ record }) => recordJson(record) },
  notes: ({ problems }) => [problems.length > 0 && `\n${diagnosticsText(problems)}`],
  failed: ({ problems }) => problems.some(isError),

  tool: {
    description:
      "Read one finding or decision in full, with the records that it is linked to. Its line numbers are those of its `commit`; `at` gives today's.",
    effect: "reads",
    answer: ({ catalogue, record, problems }) => recordAnswer(catalogue, record, problems),
  },
});
