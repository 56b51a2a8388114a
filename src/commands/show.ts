import { z } from "zod";
import { isError } from "../base/text/diagnostic.ts";
import { DUPLICATE_ID } from "../catalogue/load/duplicate-ids.ts";
import { requireRecord } from "../catalogue/query/find.ts";
import { locateRecord } from "../code/at/cited-code.ts";
import { recordJson } from "../export/json.ts";
import { defineCommand } from "./define.ts";
import { operand, repos } from "./inputs.ts";
import { diagnosticsText } from "./output/diagnostics.ts";
import { recordText, todayJson } from "./output/record.ts";

export default defineCommand({
  examples: ["RM-10"],
  input: { id: operand("id", "an id or alias, in any case", z.string()), repos },

  run({ id, repos }, { load }) {
    const loaded = load();
    const record = requireRecord(loaded, id);
    const { catalogue, diagnostics } = loaded;
    const problems = diagnostics.filter(({ file, rule }) => file === record.source.file || rule === DUPLICATE_ID);
    return { catalogue, record, problems, code: locateRecord(catalogue, record, repos) };
  },

  formats: {
    text: ({ catalogue, record, code }) => recordText(catalogue, record, code),
    json: ({ record, code }) => ({ ...recordJson(record), today: todayJson(code) }),
  },
  notes: ({ problems }) => [problems.length > 0 && `\n${diagnosticsText(problems)}`],
  failed: ({ problems }) => problems.some(isError),

  tool: {
    description:
      "Read one finding or decision in full, before you work on it: its cited lines as they are today, its tests, its blockers, and the decisions on the same code.",
    effect: "reads",
  },
});
