import { statedRelations } from "../model/relations.ts";
import { missingIds } from "../query/missing-ids.ts";
import type { Rule } from "./rule.ts";

export const unknownRelation: Rule = {
  name: "unknown-relation",
  level: "error",
  reason: "A relation is shown on both of its records, so both must exist.",
  bad: { "QU-01.md": {}, "QU-02.md": { related: ["QU-1"] } },
  good: { "QU-01.md": {}, "QU-02.md": { related: ["QU-01"] } },
  check: ({ fields }, _catalogue, once) =>
    statedRelations(fields).flatMap(({ type, id }) => {
      const missing = once(missingIds)(id);
      return missing ? { field: [type], word: id, message: `${missing} Correct it, or remove it from "${type}".` } : [];
    }),
};
