/** Finds records by id. Pagefind splits an id into parts, so it can't tell RM-10 from RM-100. */
import type { Tones } from "../text/html.ts";
import type { Entry } from "../text/record-line.ts";

export interface Directory {
  tones: Tones;
  /** In natural order of id. */
  entries: Entry[];
}

/** The record with this id or alias, in any case. Failing that, `rm 1`, `rm_1` and `RM1` find RM-01. */
export function exactEntry({ entries }: Directory, typed: string): Entry | undefined {
  const loose = (id: string): string =>
    id
      .replace(/(?<!\d)0+(?=\d)/g, "")
      .replace(/(?<=[a-z])[\s_\p{Pd}](?=\d)/giu, "")
      .toLowerCase();
  const strict = (id: string): string => id.toLowerCase();
  for (const spell of [strict, loose]) {
    const wanted = spell(typed);
    const entry = entries.find(({ id, aliases = [] }) => [id, ...aliases].some((each) => spell(each) === wanted));
    if (entry) return entry;
  }
  return undefined;
}

export function entriesStartingWith({ entries }: Directory, typed: string): Entry[] {
  return /[\d-]/.test(typed) ? entries.filter(({ id }) => id.toLowerCase().startsWith(typed.toLowerCase())) : [];
}
