import { text } from "../../schema/values.ts";
import { count } from "../../schema/wording.ts";
import { derive } from "../base/cache/cache.ts";
import { rankRecords } from "../catalogue/search/rank.ts";
import { holdersOfPhrase, indexWords } from "../catalogue/search/word-index.ts";
import { defineCommand } from "./define.ts";
import { noFlag } from "./inputs.ts";
import { recordLine } from "./output/record-line.ts";

export default defineCommand({
  examples: ["retry drops the deadline", "'\"stale lease\"' --format json"],
  input: { query: noFlag(text.describe("A few telling words, a function's name or an error message.")) },
  operands: {
    usage: "WORD...",
    description: "what you remember of it",
    read: (words) => ({ query: words.join(" ") }),
  },

  async run({ query }, context) {
    const catalogue = context.catalogue();
    const { positions, caveat } = await rankRecords(derive(catalogue.cache, catalogue, indexWords), query);
    const ranked = positions.flatMap((position) => catalogue.records[position] ?? []);
    const withPhrase = holdersOfPhrase(ranked, query);
    return { catalogue, records: withPhrase.length > 0 ? withPhrase : ranked, caveat };
  },

  formats: {
    text: ({ catalogue, records }) => records.map((record) => recordLine(catalogue, record)).join("\n"),
    json: ({ records }) => ({ results: records.map(({ id, title }) => ({ id, title })) }),
  },
  notes: ({ records, caveat }) => [
    records.length > 0 ? count(records.length, "record") + (caveat || ".") : "No record matches. Try other words.",
  ],

  tool: {
    description:
      "Search all findings, open or closed, and all decisions, best match first. Use it to learn whether a symptom is known, or why the code is as it is.",
    effect: "reads",
  },
});
