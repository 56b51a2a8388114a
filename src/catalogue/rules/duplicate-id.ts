import { DUPLICATE_ID } from "../load/duplicate-ids.ts";
import { addTo } from "../model/group.ts";
import { type Catalogue, type CatalogueRecord, findRecord } from "../model/model.ts";
import type { Rule } from "./rule.ts";

export const duplicateId: Rule = {
  name: DUPLICATE_ID,
  level: "error",
  reason:
    "An id or alias is an address, so only one record may hold it, whatever its case. Two files with one `id` are an error at any level, and stop every command but `renumber`.",
  bad: { "QU-1.md": {}, "QU-2.md": { aliases: ["qu-1"] } },
  good: { "QU-1.md": {}, "QU-2.md": { aliases: ["QU-9"] } },
  check: (record, catalogue, once) =>
    [record.id, ...record.aliases].flatMap((id, index) => {
      const isAlias = index > 0;
      // Where neither is an alias, the loader has reported it.
      const holders = [isAlias && findRecord(catalogue, id), ...(once(recordsByAlias).get(id.toLowerCase()) ?? [])];
      const other = holders.find((holder) => holder && holder !== record);
      if (!other) return [];
      const cure = isAlias ? "Remove the alias." : "Give one of them another id, with `findings renumber`.";
      const message = `${id} is held by both ${record.source.file} and ${other.source.file}. ${cure}`;
      return { field: [isAlias ? "aliases" : "id"], word: id, message };
    }),
};

function recordsByAlias({ records }: Catalogue): Map<string, CatalogueRecord[]> {
  const holders = new Map<string, CatalogueRecord[]>();
  for (const record of records) for (const alias of record.aliases) addTo(holders, alias.toLowerCase(), record);
  return holders;
}
