/** Whether a row is a record that was imported earlier, and which one, by what the two say. */
import { groupBy } from "../../catalogue/model/group.ts";
import { type Catalogue, type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { checksumOf, type Snapshot, snapshotOf } from "../../catalogue/snapshot.ts";
import { isSameSubject } from "../tables/words/title.ts";
import type { Base } from "./base.ts";
import { type Draft, fieldsOf } from "./draft.ts";
import { only, pairByKey, pairInOrder } from "./pairs.ts";

interface Comparable {
  prefix: string;
  values: Snapshot;
}

export interface Row extends Comparable {
  draft: Draft;
}

export interface Earlier {
  id: string;
  /** Absent if the catalogue has none. */
  record?: CatalogueRecord;
  /** What the source said the last time, if that is known. */
  entry?: Snapshot;
}

type Candidate = Earlier & Comparable;

/** Where trackers give an issue's address or internal number, which no other issue has. */
const ADDRESSES = ["extra.Link", "extra.URL", "extra.Issue id"];
/** What moves as work goes on, or is added after reading, and so says nothing of which row this is. */
const PASSING =
  /^(?:status|resolution|fixedIn|extra\.Original status|verification|imported|commit|related|blockedBy|updated)$/;
/** Bounds the search among rows that have left the source, each of which is compared with every new one. */
const MOST_REWORDED = 200;
const MOST_NAMESAKES = 10;

export function toRow(draft: Draft): Row {
  return { draft, prefix: draft.prefix, values: snapshotOf(fieldsOf(draft), draft.body) };
}

export function findEarlier(catalogue: Catalogue, { records }: Base, id = ""): Earlier {
  return { id, record: findRecord(catalogue, id), entry: Object.hasOwn(records, id) ? records[id] : undefined };
}

function lastKnown({ record, entry }: Earlier): Snapshot {
  return entry ?? snapshotOf(record?.fields ?? {}, record?.body);
}

function toCandidate(earlier: Earlier): Candidate {
  return { ...earlier, prefix: earlier.id.replace(/-\d+$/, ""), values: lastKnown(earlier) };
}

/** Whether a tracker shows them to be two issues, by their addresses or by the days that they were opened. */
export function contradicts({ values }: Row, earlier: Earlier, keys = [...ADDRESSES, "opened"]): boolean {
  const before = lastKnown(earlier);
  return keys.some((key) => values[key] && before[key] && String(values[key]) !== String(before[key]));
}

/** A renamed repository changes every address, so the same title outweighs another address. A likeness doesn't. */
export function resembles(row: Row, earlier: Earlier): boolean {
  const { draft, values } = row;
  const { record, entry } = earlier;
  if (values.title && values.title === entry?.title) return true;
  const current = snapshotOf(record?.fields ?? {}, record?.body);
  const shares = (key: string): unknown => values[key] && [entry?.[key], current[key]].includes(values[key]);
  if (shares("title") || (record && draft.checksum && draft.checksum === checksumOf(record))) return true;
  if (contradicts(row, earlier, ADDRESSES)) return false;
  const isAlike = (title: unknown = ""): boolean => isSameSubject(fieldsOf(draft).title ?? "", String(title));
  return [...ADDRESSES, "body"].some(shares) || [record?.title, entry?.title].some(isAlike);
}

/** All that tells a row from others with its title. */
export function marksOf(values: Snapshot): string[] {
  const lasting = Object.entries(values).filter(([key]) => !PASSING.test(key));
  return lasting.flatMap(([key, value]) => [value].flat().map((item) => `${key}=${item}`.toLowerCase())).sort();
}

/** For rows with no id: the record that each is, or else the namesakes that it may be. */
export function matchRows(rows: readonly Row[], earlier: readonly Earlier[]): Map<Row, Earlier | Earlier[]> {
  const free = new Set(earlier.map(toCandidate));
  const matches = new Map<Row, Earlier | Earlier[]>();
  const unmatched = (): Row[] => rows.filter((row) => !matches.has(row));
  const titleOf = ({ prefix, values }: Comparable): unknown => values.title && `${prefix} ${values.title}`;
  const bodyOf = ({ prefix, values }: Comparable): unknown => values.body && `${prefix} ${values.body}`;

  for (const keyOf of [titleOf, bodyOf]) {
    for (const [row, candidate] of pairByKey(unmatched(), free, keyOf, pairNamesakes))
      if (free.delete(candidate)) matches.set(row, candidate);
    const namesakes = groupBy(free, titleOf);
    for (const row of unmatched()) {
      const some = namesakes.get(titleOf(row))?.slice(0, MOST_NAMESAKES);
      if (some) matches.set(row, some);
    }
  }

  const gone = [...free].filter(({ entry }) => entry).slice(0, MOST_REWORDED);
  for (const row of unmatched()) {
    const { status, title = "" } = fieldsOf(row.draft);
    // A likeness is too little to close a finding on.
    const unchanged = gone.filter(
      ({ prefix, values }) => prefix === row.prefix && (values.status ?? status) === status,
    );
    const reworded = only(unchanged.filter(({ values }) => isSameSubject(`${values.title}`, title, { closely: true })));
    if (reworded && free.delete(reworded)) matches.set(row, reworded);
  }
  return matches;
}

/** A scan finds its records itself. Those that were deleted are known only to its base. */
export function matchDeleted(rows: readonly Row[], earlier: readonly Earlier[]): Map<Row, Earlier> {
  const deleted = earlier.filter(({ record }) => !record).map(toCandidate);
  return new Map(pairByKey(rows, deleted, ({ values }) => values["extra.fingerprint"], pairInOrder));
}

/** Rows that are as they were pair off in order. Any other needs a mark that only it and one candidate have. */
function pairNamesakes(rows: Row[], candidates: Candidate[]): [Row, Candidate][] {
  if (candidates.length === 0 || (rows.length === 1 && candidates.length === 1)) return pairInOrder(rows, candidates);
  const contentOf = ({ values }: Comparable): string => [values.status, marksOf(values)].join();
  const unchanged = pairByKey(rows, candidates, contentOf, (now, before) =>
    before.length > now.length ? [] : pairInOrder(now, before),
  );

  const [inRows, inCandidates] = [findSoleHolders(rows), findSoleHolders(candidates)];
  const pointedAt = (row: Row): Candidate | undefined =>
    only(new Set(hintsOf(row).flatMap((hint) => (inRows.get(hint) && inCandidates.get(hint)) ?? [])));
  const changed = [...groupBy(rows, pointedAt)].flatMap(([candidate, same]) =>
    candidate && same.length === 1 ? pairInOrder(same, [candidate]) : [],
  );
  return [...unchanged, ...changed];
}

/** Its marks, one by one and all together. */
function hintsOf({ values }: Comparable): string[] {
  return [...marksOf(values), marksOf(values).join("\n")];
}

/** By hint, the item that has it, if no other does. */
function findSoleHolders<Item extends Comparable>(items: readonly Item[]): Map<string, Item | undefined> {
  const holders = new Map<string, Item | undefined>();
  for (const item of items) for (const hint of hintsOf(item)) holders.set(hint, holders.has(hint) ? undefined : item);
  return holders;
}
