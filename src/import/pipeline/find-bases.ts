/** Finds each source's merge base, and whether the source is the register that the base was made from. */
import { groupBy } from "../../catalogue/model/group.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import type { FileChange } from "../../catalogue/write/write.ts";
import { mergeAnswers } from "../tables/answers.ts";
import { type Base, basePath, READER, readBases, sourceExists, sourceOf, writeBase } from "./base.ts";
import type { Context, Draft, ImportOptions } from "./draft.ts";
import { type Earlier, type Row, resembles, toRow } from "./match-rows.ts";

export interface Register {
  rows: Row[];
  /** Empty for a source that is new. The import brings it up to date, record by record. */
  base: Base;
  /** Where to keep its base. Absent when another register had this file's name, and its base is there. */
  path?: string;
  /** What that file holds now. */
  stored?: Base;
  /** The file of a base that this one takes over from. */
  obsolete?: string;
  /** Its ids mean what they mean in the catalogue. */
  isFamiliar: boolean;
  /** Some of its rows wait, since an older reader may have passed them over. */
  hasUnread?: boolean;
  /** The ids that other sources have brought in. */
  foreign: Set<string>;
}

export function findBases({ catalogue, options: { prefer } }: Context, drafts: readonly Draft[]): Register[] {
  const { dir } = catalogue;
  const stored = readBases(dir);
  const bySource = groupBy(drafts.map(toRow), ({ draft }) => sourceOf(draft, dir));
  // Whoever deletes all of a source's records is starting again.
  const live = [...stored.values()].filter(({ records }) =>
    Object.keys(records).some((id) => findRecord(catalogue, id)),
  );
  const latest = live.filter(
    ({ source }) => !bySource.has(source) && !live.some(({ continues }) => continues === source),
  );

  return [...bySource].map(([source, rows]) => {
    const own = live.find((base) => base.source === source);
    const earlier = own ? undefined : latest.find((base) => isSavedAgain(rows, base, catalogue));
    const base = own ?? {
      source,
      continues: earlier?.source,
      reader: earlier ? earlier.reader : READER,
      answers: (stored.get(source) ?? earlier)?.answers,
      records: earlier?.records ?? {},
    };
    const isFamiliar = (own && prefer === "source") || hasFamiliarIds(rows, base, catalogue);
    const isStranger = own && !isFamiliar;
    const others = live.filter((each) => isStranger || (each !== own && each !== earlier));
    return {
      rows,
      base: { ...base, records: isStranger ? {} : { ...base.records } },
      path: isStranger ? undefined : (stored.get(source)?.path ?? basePath(source)),
      stored: stored.get(source),
      obsolete: earlier && !sourceExists(earlier, dir) ? earlier.path : undefined,
      isFamiliar,
      foreign: new Set(others.flatMap(({ records }) => Object.keys(records))),
    };
  });
}

export function planBase({ base, path, stored, obsolete, hasUnread }: Register, options: ImportOptions): FileChange[] {
  const merged = mergeAnswers(base.answers, options);
  const answers = Object.keys(merged).length > 0 && Object.keys(base.records).length > 0 ? merged : undefined;
  const reader = options.update && !hasUnread ? READER : base.reader;
  const changes = path ? writeBase({ ...base, reader, answers }, path, stored) : [];
  return obsolete && changes.length > 0 ? [...changes, { path: obsolete }] : changes;
}

/** The record that has an id, and what the source said of it. */
export function findEarlier(catalogue: Catalogue, { records }: Base, id = ""): Earlier {
  return { id, record: findRecord(catalogue, id), entry: Object.hasOwn(records, id) ? records[id] : undefined };
}

/** Any one row may be reworded, so they are judged together. Two trackers both count from 1, and agree in little else. */
function hasFamiliarIds(rows: readonly Row[], base: Base, catalogue: Catalogue): boolean {
  const pairs = rows
    .filter(({ draft }) => draft.id && !draft.isOrdinal && draft.author !== "scan")
    .map((row) => ({ row, ...findEarlier(catalogue, base, row.draft.id) }));
  const known = pairs.filter(({ entry }) => entry);
  const voters = known.length > 0 ? known : pairs.filter(({ record }) => record);
  const [first, second] = known;
  // A row by itself has only its id to go by. That is enough if it is more than a number, and the status is the same.
  const hasOwnId = first && !second && !first.id.startsWith(`${first.row.draft.prefix}-`);
  if (hasOwnId && first.row.values.status === first.entry?.status) return true;
  return voters.filter((pair) => resembles(pair.row, pair)).length >= voters.length / 2;
}

/** A register is often saved under a new name, as `issues (2).csv`. A folder that is still there has not moved. */
function isSavedAgain(rows: readonly Row[], base: Base, catalogue: Catalogue): boolean {
  const { author, folder } = rows[0]?.draft ?? {};
  if (author || (folder && sourceExists(base, catalogue.dir))) return false;
  const titles = new Set(Object.values(base.records).map(({ title }) => title));
  const votes = rows.flatMap((row) => {
    if (!row.draft.id || row.draft.isOrdinal) return titles.has(row.values.title);
    const earlier = findEarlier(catalogue, base, row.draft.id);
    return earlier.entry ? resembles(row, earlier) : [];
  });
  return votes.filter(Boolean).length > votes.length / 2;
}
