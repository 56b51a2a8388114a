import { text } from "../../schema/values.ts";
import { count } from "../../schema/wording.ts";
import { derive } from "../base/cache/cache.ts";
import { searcher } from "../catalogue/query/search.ts";
import { defineCommand } from "./define.ts";
import { operand } from "./inputs.ts";
import { recordLine } from "./output/brief.ts";

export default defineCommand({
  examples: ['"retry drops the deadline"'],
  input: { query: operand("query", "a few telling words, a function's name or an error message", text) },

  run({ query }, context) {
    const catalogue = context.catalogue();
    return { catalogue, records: derive(catalogue.cache, catalogue, searcher)(query) };
  },

  formats: {
    text: ({ catalogue, records }) => records.map((record) => recordLine(catalogue, record)).join("\n"),
    json: ({ records }) => ({ results: records.map(({ id, title }) => ({ id, title })) }),
  },
  notes: ({ records }) => [
    records.length > 0 ? `${count(records.length, "record")}.` : "No record matches. Try fewer or other words.",
  ],

  tool: {
    description:
      "Search all findings, open or closed, and all decisions, best match first. Use it to learn whether a symptom is known, or why the code is as it is.",
    effect: "reads",
  },
});
