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
  const free = new Set(
    earlier.map((each) => ({ ...each, prefix: each.id.replace(/-\d+$/, ""), values: lastKnown(each) })),
  );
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
  const deleted = earlier.filter(({ record }) => !record).map((each) => ({ ...each, values: lastKnown(each) }));
  return new Map(pairByKey(rows, deleted, ({ values }) => values["extra.fingerprint"], pairInOrder));
}

/** Rows that are as they were pair off in order. Any other needs a mark that only it and one candidate have. */
function pairNamesakes<Candidate extends Comparable>(rows: Row[], candidates: Candidate[]): [Row, Candidate][] {
  if (candidates.length === 0 || (rows.length === 1 && candidates.length === 1)) return pairInOrder(rows, candidates);
  const contentOf = ({ values }: Comparable): string => [values.status, marksOf(values)].join();
  const unchanged = pairByKey(rows, candidates, contentOf, (now, before) =>
    before.length > now.length ? [] : pairInOrder(now, before),
  );

  const withEachMark = <Item extends Comparable>(item: Item): { mark: string; item: Item }[] =>
    [...marksOf(item.values), marksOf(item.values).join("\n")].map((mark) => ({ mark, item }));
  const hints = pairByKey(
    rows.flatMap(withEachMark),
    candidates.flatMap(withEachMark),
    ({ mark }) => mark,
    pairSingles,
  );
  const ofRow = groupBy(hints, ([row]) => row.item);
  const ofCandidate = groupBy(hints, ([, candidate]) => candidate.item);
  // Where marks point different ways, a row has hints that its candidate lacks, or the other way round.
  const agreed = [...ofRow].flatMap(([row, own]): [Row, Candidate][] => {
    const candidate = only(new Set(own.map(([, { item }]) => item)));
    return candidate && ofCandidate.get(candidate)?.length === own.length ? [[row, candidate]] : [];
  });
  return [...unchanged, ...agreed];
}

function pairSingles<Now, Before>(now: Now[], before: Before[]): [Now, Before][] {
  return now.length === 1 && before.length === 1 ? pairInOrder(now, before) : [];
}
