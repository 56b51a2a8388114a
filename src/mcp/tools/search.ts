import { text } from "../../../schema/values.ts";
import { count } from "../../../schema/wording.ts";
import { searcher } from "../../catalogue/query/search.ts";
import { page, recordLine } from "../lines.ts";
import { caveats, perState } from "../session.ts";
import { offset, type ToolFactory, tool } from "../tool.ts";

export const search: ToolFactory = () => {
  const searchIn = perState(searcher);
  return tool({
    name: "search",
    description:
      "Search all findings, open or closed, and all decisions, best match first. Use it to learn whether a symptom is known, or why the code is as it is.",
    effect: "reads",
    input: () => ({ query: text.describe("A few telling words, a function's name or an error message."), offset }),
    run({ query, offset }, loaded) {
      const remarks = caveats(loaded);
      const records = searchIn(loaded.catalogue)(query);
      const heading =
        records.length > 0 ? `${count(records.length, "record")}.` : "No record matches. Try fewer or other words.";
      return [heading, ...page(records, offset, (record) => recordLine(loaded.catalogue, record)), ...remarks];
    },
  });
};
