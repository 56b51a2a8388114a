/** Finds each source's merge base, and whether the source is the register that the base was made from. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { type Base, type Bases, newBase, sourceOf } from "./base.ts";
import type { Context, Draft } from "./draft.ts";
import { findEarlier, type Row, resembles, toRow } from "./match.ts";

export interface Register {
  rows: Row[];
  /** Empty for a source that is new. It is not saved if another register had this file's name. */
  base: Base;
  /** Its ids mean what they mean in the catalogue. */
  isFamiliar: boolean;
  /** The ids that other sources have brought in. */
  foreign: Set<string>;
}

export function findRegisters({ catalogue, options }: Context, bases: Bases, drafts: readonly Draft[]): Register[] {
  const bySource = groupBy(drafts.map(toRow), ({ draft }) => sourceOf(draft, catalogue.dir));
  // Whoever deletes all of a source's records is starting again.
  const live = [...bases.values()].filter(({ records }) =>
    Object.keys(records).some((id) => findRecord(catalogue, id)),
  );
  const continued = new Set(live.map(({ continues }) => continues));
  const renamable = live.filter(({ source }) => !bySource.has(source) && !continued.has(source));
  const idsBeside = (own?: Base): Set<string> =>
    new Set(live.flatMap((base) => (base === own ? [] : Object.keys(base.records))));

  return [...bySource].map(([source, rows]) => {
    const own = live.find((base) => base.source === source);
    if (own && options.prefer !== "source" && !hasFamiliarIds(rows, own, catalogue))
      return { rows, base: newBase(source), isFamiliar: false, foreign: idsBeside() };
    if (own) return { rows, base: own, isFamiliar: true, foreign: idsBeside(own) };

    const earlier = renamable.find((base) => isSavedAgain(rows, base, catalogue));
    const { reader, records } = earlier ?? newBase(source);
    const start = bases.get(source) ?? { ...newBase(source), answers: earlier?.answers };
    const base = { ...start, continues: earlier?.source, reader, records: { ...records } };
    bases.set(source, base);
    if (earlier && !sourceExists(earlier, catalogue)) bases.set(earlier.source, { ...earlier, records: {} });
    return { rows, base, isFamiliar: hasFamiliarIds(rows, base, catalogue), foreign: idsBeside(earlier) };
  });
}

function sourceExists({ source }: Base, { dir }: Catalogue): boolean {
  return existsSync(resolve(dir, source));
}

/** Any one row may be reworded, so they are judged together. Two trackers both count from 1, and agree in little else. */
function hasFamiliarIds(rows: readonly Row[], base: Base, catalogue: Catalogue): boolean {
  const pairs = rows
    .filter(({ draft }) => draft.id && !draft.isOrdinal && draft.author !== "scan")
    .map((row) => ({ row, ...findEarlier(catalogue, base, row.draft.id) }));
  const known = pairs.filter(({ entry }) => entry?.title);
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
  if (author || (folder && sourceExists(base, catalogue))) return false;
  const titles = new Set(Object.values(base.records).map(({ title }) => title));
  const votes = rows.flatMap((row) => {
    if (!row.draft.id || row.draft.isOrdinal) return titles.has(row.values.title);
    const earlier = findEarlier(catalogue, base, row.draft.id);
    return earlier.entry?.title ? resembles(row, earlier) : [];
  });
  return votes.filter(Boolean).length > votes.length / 2;
}
