/** Ids for records whose source gives none. */
import type { Catalogue, CatalogueRecord } from "../../catalogue/model/model.ts";

export interface Numbering {
  /** Records that a draft has been matched to already. */
  claimed: Set<CatalogueRecord>;
  /** Keeps `next` from handing out an id that the source uses itself. */
  reserve(id: string): void;
  next(prefix: string): string;
  /** The id that an earlier import gave to the same words, or else the next free one. */
  idFor(prefix: string, title: string, body?: string): string;
}

export function startNumbering({ index, records }: Catalogue): Numbering {
  const claimed = new Set<CatalogueRecord>();
  const last = new Map<string, string>();
  const reserve = (id: string): void => {
    const [, prefix, digits] = /^(.*)-(\d{1,7})$/.exec(id.toLowerCase()) ?? [];
    if (prefix && digits && Number(digits) > Number(last.get(prefix) ?? -1)) last.set(prefix, digits);
  };
  const next = (prefix: string): string => {
    const digits = last.get(prefix.toLowerCase()) ?? "0";
    const id = `${prefix}-${String(Number(digits) + 1).padStart(digits.length, "0")}`;
    reserve(id);
    return id;
  };
  for (const id of index.keys()) reserve(id);

  const byWords = new Map<string, CatalogueRecord[]>();
  for (const record of records.filter(({ imported }) => imported)) {
    for (const words of [record.title, record.body.trim()].filter(Boolean)) {
      const same = byWords.get(words) ?? [];
      same.push(record);
      byWords.set(words, same);
    }
  }
  const idFor = (prefix: string, title: string, body = ""): string => {
    const isFree = (record: CatalogueRecord): boolean => !claimed.has(record) && record.id.startsWith(`${prefix}-`);
    const earlier = byWords.get(title)?.find(isFree) ?? byWords.get(body)?.find(isFree);
    if (earlier) claimed.add(earlier);
    return earlier?.id ?? next(prefix);
  };
  return { claimed, reserve, next, idFor };
}
