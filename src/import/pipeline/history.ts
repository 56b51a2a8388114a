/** Which earlier import each source goes on from. */
import { groupBy } from "../../catalogue/model/group.ts";
import { type Catalogue, type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { cleanBody } from "../../catalogue/write/edit-record.ts";
import { mostly } from "../tables/mostly.ts";
import { isSameSubject } from "../tables/words/title.ts";
import { type Base, basePath, fingerprint, readBases, sourceExists, sourceOf } from "./base.ts";
import { type Draft, fieldsOf } from "./draft.ts";

/** One source's drafts, and what it said the last time. */
export interface SourceHistory {
  drafts: Draft[];
  /** Empty for a source that is new. */
  base: Base;
  /** Where its base is to be kept, and the base as it is there now. */
  path: string;
  stored?: Base;
  /** The file of a base that this one takes over from. */
  obsolete?: string;
  /** Most of its ids that the catalogue has stand for the same subjects there. */
  isFamiliar: boolean;
  /** The ids that other sources have brought in. */
  foreign: Set<string>;
}

export function findHistories(catalogue: Catalogue, drafts: readonly Draft[]): SourceHistory[] {
  const { dir } = catalogue;
  const stored = readBases(dir);
  const bySource = groupBy(drafts, (draft) => sourceOf(draft, dir));
  // Whoever deletes all of a source's records is starting again.
  const live = [...stored.values()].filter(({ records }) =>
    Object.keys(records).some((id) => findRecord(catalogue, id)),
  );

  return [...bySource].map(([source, drafts]) => {
    const own = live.find((base) => base.source === source);
    const isLatest = (base: Base): boolean =>
      !bySource.has(base.source) && !live.some(({ continues }) => continues === base.source);
    const earlier =
      own || drafts[0]?.author
        ? undefined
        : live.filter(isLatest).find((base) => isLaterVersion(drafts, base, catalogue));
    const base = own ?? { source, continues: earlier?.source, records: earlier?.records ?? {} };
    const others = live.filter((each) => each !== own && each !== earlier);
    dropShiftedIds(drafts, base, catalogue);
    const shared = drafts.flatMap((draft) => {
      const record = draft.id && findRecord(catalogue, draft.id);
      return record ? isAbout(draft, record) : [];
    });
    return {
      drafts,
      base,
      path: stored.get(source)?.path ?? basePath(source),
      stored: stored.get(source),
      obsolete: earlier && !sourceExists(earlier, dir) ? earlier.path : undefined,
      isFamiliar: mostly(shared, Boolean),
      foreign: new Set(others.flatMap(({ records }) => Object.keys(records))),
    };
  });
}

/** A list is renumbered when a row comes or goes. A row whose number was another's is then known by its words. */
function dropShiftedIds(drafts: readonly Draft[], { records }: Base, catalogue: Catalogue): void {
  const titles = new Set(Object.values(records).map(({ title }) => title));
  const titleOf = (draft: Draft): string => fingerprint(fieldsOf(draft).title ?? "");
  const changed = drafts.filter((draft) => draft.isOrdinal && records[draft.id ?? ""]?.title !== titleOf(draft));
  const isRenumbered = changed.some((draft) => titles.has(titleOf(draft)));
  for (const draft of changed) {
    const record = records[draft.id ?? ""] && findRecord(catalogue, draft.id ?? "");
    if (isRenumbered || (record && !isAbout(draft, record))) draft.id = undefined;
  }
}

/** A register is often saved under a new name, as `issues (2).csv`. A folder that is still there has not moved. */
function isLaterVersion(drafts: readonly Draft[], base: Base, catalogue: Catalogue): boolean {
  if (drafts[0]?.folder && sourceExists(base, catalogue.dir)) return false;
  const titles = new Set(Object.values(base.records).map(({ title }) => title));
  const shared = drafts.flatMap((draft) => {
    const title = fingerprint(fieldsOf(draft).title ?? "");
    if (!draft.id) return titles.has(title);
    const record = Object.hasOwn(base.records, draft.id) && findRecord(catalogue, draft.id);
    return record ? base.records[draft.id]?.title === title || isAbout(draft, record) : [];
  });
  return mostly(shared, Boolean);
}

/** By their titles, or by a body that is the same. */
export function isSameFinding(draft: Draft, record: CatalogueRecord): boolean {
  const body = cleanBody(draft.body ?? "");
  return isSameSubject(fieldsOf(draft).title ?? "", record.title) || (body !== "" && body === cleanBody(record.body));
}

/** Looser, since the team may have reworded a title. It is only trusted of many rows together. */
function isAbout(draft: Draft, record: CatalogueRecord): boolean {
  return isSameFinding(draft, record) || isSameSubject(record.title, draft.body?.slice(0, 1000) ?? "");
}
