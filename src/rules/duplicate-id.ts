import { groupBy } from "../catalogue/model/group.ts";
import type { Rule } from "./rule.ts";

export const duplicateId: Rule = {
  name: "duplicate-id",
  level: "error",
  reason: "An id or alias is an address, so only one record may hold it, whatever its case.",
  bad: { "QU-1.md": {}, "other/qu-1.md": { id: "qu-1" } },
  good: { "QU-1.md": {}, "QU-2.md": { aliases: ["QU-9"] } },
  prepare({ records }) {
    const held = records.flatMap((record) => [record.id, ...record.aliases].map((id) => ({ id, record })));
    const holders = groupBy(held, ({ id }) => id.toLowerCase());
    return (record) =>
      [record.id, ...record.aliases].flatMap((id, index) => {
        const other = holders.get(id.toLowerCase())?.find((holder) => holder.record !== record)?.record;
        if (!other) return [];
        const cure = index === 0 ? "Give one of them another id, with `findings renumber`." : "Remove the alias.";
        const message = `${id} is held by both ${record.source.file} and ${other.source.file}. ${cure}`;
        return [{ place: { field: [index === 0 ? "id" : "aliases"], word: id }, message }];
      });
  },
};
