import { DUPLICATE_ID } from "../load/duplicate-ids.ts";
import { groupBy } from "../model/group.ts";
import type { Rule } from "./rule.ts";

export const duplicateId: Rule = {
  name: DUPLICATE_ID,
  level: "error",
  reason:
    "An id or alias is an address, so only one record may hold it, whatever its case. Two files with one `id` are an error at any level, and stop every command but `renumber`.",
  bad: { "QU-1.md": {}, "QU-2.md": { aliases: ["qu-1"] } },
  good: { "QU-1.md": {}, "QU-2.md": { aliases: ["QU-9"] } },
  prepare({ records }) {
    const uses = records.flatMap((record) =>
      [record.id, ...record.aliases].map((id, index) => ({ id, record, isAlias: index > 0 })),
    );
    const usesById = groupBy(uses, ({ id }) => id.toLowerCase());
    const usesByRecord = groupBy(uses, ({ record }) => record);
    return (record) =>
      (usesByRecord.get(record) ?? []).flatMap(({ id, isAlias }) => {
        // Where neither is an alias, the loader has reported it.
        const other = usesById.get(id.toLowerCase())?.find((use) => use.record !== record && (isAlias || use.isAlias));
        if (!other) return [];
        const cure = isAlias ? "Remove the alias." : "Give one of them another id, with `findings renumber`.";
        const message = `${id} is held by both ${record.source.file} and ${other.record.source.file}. ${cure}`;
        return [{ place: { field: [isAlias ? "aliases" : "id"], word: id }, message }];
      });
  },
};
