/** Gives each draft its id, and finds the record that it stands for. A record from elsewhere is never taken for it. */

import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { addTo } from "../../catalogue/model/group.ts";
import { areaOf } from "../../catalogue/model/ids.ts";
import { type Catalogue, type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { cleanBody, pathForRecord } from "../../catalogue/write/edit-record.ts";
import { isSameSubject } from "../tables/words/title.ts";
import { type BaseEntry, fingerprint } from "./base.ts";
import { type Draft, fieldsOf, LISTED_UNDER, type Note, problemAt, quoted, refusal, skipped } from "./draft.ts";
import { isSameFinding, type SourceHistory } from "./history.ts";

export interface Identified {
  id: string;
  draft: Draft;
  history: SourceHistory;
  /** Absent for a new record. */
  record?: CatalogueRecord;
  /** What the source said of it the last time, if that is known. */
  base?: BaseEntry;
}

export interface Identities {
  items: Identified[];
  /** Ids that a source uses for one thing and the catalogue for another. */
  clashes: Set<string>;
  notes: Note[];
}

export function identify(catalogue: Catalogue, histories: readonly SourceHistory[]): Identities {
  const taken = new Map<string, Draft>();
  const identities: Identities = { items: [], clashes: new Set(), notes: [] };
  const repeats: Diagnostic[] = [];

  const accept = (id: string, draft: Draft, history: SourceHistory): void => {
    const record = findRecord(catalogue, id);
    const base = entryOf(history, id);
    const other = taken.get(id.toLowerCase())?.origin;
    taken.set(id.toLowerCase(), draft);
    if (other) {
      repeats.push(problemAt(draft.origin, `${id} is also the id at ${other.file}:${other.line}. Change one of them.`));
    } else if (record && !standsFor(draft, record, history)) {
      const advice = `Run \`findings renumber ${record.id} --no-alias\`, or give the row another id.`;
      identities.clashes.add(id.toLowerCase());
      identities.notes.push(
        skipped(draft.origin, `${id}: the catalogue has that id for ${quoted(record.title)}. ${advice}`),
      );
    } else if (base && !record) {
      const advice = `To bring it back, remove its entry from ${history.path}.`;
      identities.notes.push(skipped(draft.origin, `${id} was deleted from the catalogue. ${advice}`));
    } else identities.items.push({ id, draft, history, record, base });
  };

  for (const history of histories) {
    for (const draft of history.drafts) {
      const { id, spareId } = draft;
      if (!id) continue;
      const record = findRecord(catalogue, id);
      const isFree = !taken.has(id.toLowerCase()) && (!record || standsFor(draft, record, history));
      accept(spareId && (!isFree || entryOf(history, spareId)) ? spareId : id, draft, history);
    }
  }
  if (repeats.length > 0) throw refusal(repeats);

  const nextId = numbering([
    ...catalogue.index.keys(),
    ...taken.keys(),
    ...histories.flatMap(({ base }) => Object.keys(base.records)),
  ]);
  for (const history of histories) {
    const earlier = earlierIds(catalogue, history, (id) => taken.has(id.toLowerCase()));
    for (const draft of history.drafts.filter(({ id }) => !id))
      accept(earlier.get(draft) ?? nextId(draft.prefix), draft, history);
  }
  return identities;
}

function entryOf({ base }: SourceHistory, id: string): BaseEntry | undefined {
  return Object.hasOwn(base.records, id) ? base.records[id] : undefined;
}

function standsFor(draft: Draft, record: CatalogueRecord, history: SourceHistory): boolean {
  if (draft.author === "scan" || entryOf(history, record.id) || entryOf(history, draft.id ?? "")) return true;
  if (draft.author === "export") return history.isFamiliar || isSameFinding(draft, record);
  // Many folders of ADRs open with the same one.
  if (history.foreign.has(record.id)) return !draft.spareId && isSameFinding(draft, record);
  return isSameFinding(draft, record) || (history.isFamiliar && record.imported === true);
}

/** Hands out the number after the highest in use, with as many digits. */
function numbering(used: readonly string[]): (prefix: string) => string {
  const last = new Map<string, string>();
  for (const id of used) {
    const [, prefix, digits] = /^(.*)-(\d{1,7})$/.exec(id.toLowerCase()) ?? [];
    if (prefix && digits && Number(digits) > Number(last.get(prefix) ?? -1)) last.set(prefix, digits);
  }
  return (prefix) => {
    const digits = last.get(prefix.toLowerCase()) ?? "0";
    const next = String(Number(digits) + 1).padStart(digits.length, "0");
    last.set(prefix.toLowerCase(), next);
    return `${prefix}-${next}`;
  };
}

/** The ids that an earlier import gave to rows that have none: by the same title or body, or else by a title that is alike. */
function earlierIds(
  { records }: Catalogue,
  history: SourceHistory,
  isTaken: (id: string) => boolean,
): Map<Draft, string> {
  const entries = Object.entries(history.base.records).filter(([id]) => !isTaken(id));
  const unclaimed = records.filter(
    ({ id, imported }) => imported && !isTaken(id) && !history.foreign.has(id) && !entryOf(history, id),
  );
  const byWords = new Map<string, string[]>();
  for (const [id, { title, body }] of entries)
    for (const words of [title, body]) if (words) addTo(byWords, String(words), id);
  for (const { id, title, body } of unclaimed)
    for (const words of [title, cleanBody(body)]) if (words) addTo(byWords, fingerprint(words), id);

  const found = new Map<Draft, string>();
  const used = new Set<string>();
  const match = (candidatesOf: (draft: Draft, title: string) => string[]): void => {
    for (const draft of history.drafts.filter((each) => !each.id && each.author !== "scan" && !found.has(each))) {
      const id = candidatesOf(draft, fieldsOf(draft).title ?? "").find(
        (each) => !used.has(each) && each.startsWith(`${draft.prefix}-`),
      );
      if (!id) continue;
      found.set(draft, id);
      used.add(id);
    }
  };
  match(({ stated }, title) =>
    (byWords.get(fingerprint(title)) ?? []).filter(
      (id) => entryOf(history, id)?.[`extra.${LISTED_UNDER}`] === stated.extra?.[LISTED_UNDER],
    ),
  );
  match((_, title) => byWords.get(fingerprint(title)) ?? []);
  match(({ body }) => byWords.get(fingerprint(cleanBody(body ?? ""))) ?? []);
  const left = entries.filter(([id]) => !used.has(id)).slice(0, MOST_REWORDED);
  match((draft, title) => {
    // A likeness is too little to close a finding on.
    const { status } = fieldsOf(draft);
    const unchanged = left.filter(([, entry]) => (entry.status ?? status) === status);
    const alike = unchanged.filter(([, entry]) => isSameSubject(String(entry.title), title, { closely: true }));
    return alike.length === 1 ? alike.map(([id]) => id) : [];
  });
  return found;
}

/** Bounds the search among rows that have left the source, each of which is compared with every new one. */
const MOST_REWORDED = 200;

/** Where its record is, or will be. */
export function pathOf({ id, draft, record }: Identified, areas: readonly string[]): string {
  return record?.source.path ?? pathForRecord(draft.type, id, areaOf(id, areas));
}
