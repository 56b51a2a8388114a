import { type Catalogue, findRecord } from "../model/model.ts";
import { missingIds } from "../query/missing-ids.ts";
import type { Rule } from "./rule.ts";

export const unknownMention: Rule = {
  name: "unknown-mention",
  level: "warning",
  reason:
    "Prose that names a missing id of a known area is usually a typo. Code, and ids of other areas, are left alone.",
  bad: { "QU-1.md": { body: "The same cause as QU-11." } },
  good: { "QU-1.md": { body: "See JIRA-11. The log says `QU-11`." } },
  check: ({ mentions }, catalogue, once) =>
    mentions.ids.flatMap(({ id, within = id, place }) => {
      const missing = !findRecord(catalogue, within) && once(shapesInUse).has(shapeOf(id)) && once(missingIds)(id);
      if (!missing) return [];
      return { ...place, message: `${missing} Correct it, or put it in backticks if it names something else.` };
    }),
};

/** With areas `F` (F001) and `H` (H-1), neither the key F5 nor the heading H1 is an id. */
const shapeOf = (id: string): string => id.replace(/-\d+$/, "-#").replace(/\d(?=\d{0,9}$)/g, "#");

function shapesInUse({ records, config }: Catalogue): Set<string> {
  return new Set([...records.map(({ id }) => shapeOf(id)), ...Object.keys(config.areas).map((area) => `${area}-#`)]);
}
