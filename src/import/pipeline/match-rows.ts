/** Whether a row is a record that was imported earlier, and which one, by what the two say. */
import { groupBy } from "../../catalogue/model/group.ts";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { checksumOf, type Snapshot, snapshotOf } from "../../catalogue/snapshot.ts";
import { isSameSubject } from "../tables/words/title.ts";
import { type Draft, fieldsOf } from "./draft.ts";

export interface Row {
  draft: Draft;
  values: Snapshot;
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
const PASSING = /^(?:status|resolution|fixedIn|extra\.Original status|verification|imported|commit|related|blockedBy)$/;
/** Bounds the search among rows that have left the source, each of which is compared with every new one. */
const MOST_REWORDED = 200;

export function toRow(draft: Draft): Row {
  return { draft, values: snapshotOf(fieldsOf(draft), draft.body) };
}

function versionsOf({ record, entry }: Earlier): Snapshot[] {
  return [...(entry ? [entry] : []), ...(record ? [snapshotOf(record.fields, record.body)] : [])];
}

/** Whether a tracker shows them to be two issues, by their addresses or by the days that they were opened. */
export function contradicts({ values }: Row, earlier: Earlier, keys = [...ADDRESSES, "opened"]): boolean {
  const [before = {}] = versionsOf(earlier);
  return keys.some((key) => values[key] && before[key] && String(values[key]) !== String(before[key]));
}

/** A renamed repository changes every address, so the same title outweighs another address. A likeness doesn't. */
export function resembles(row: Row, earlier: Earlier): boolean {
  const { draft, values } = row;
  const versions = versionsOf(earlier);
  const shares = (key: string): boolean => versions.some((each) => values[key] && each[key] === values[key]);
  if (shares("title") || (draft.checksum && earlier.record && draft.checksum === checksumOf(earlier.record)))
    return true;
  if (contradicts(row, earlier, ADDRESSES)) return false;
  const titles = [earlier.record?.title, earlier.entry?.title];
  return (
    [...ADDRESSES, "body"].some(shares) ||
    titles.some((title) => isSameSubject(fieldsOf(draft).title ?? "", String(title ?? "")))
  );
}

/** All that tells a row from others with its title. */
export function marksOf(values: Snapshot): string[] {
  const lasting = Object.entries(values).filter(([key]) => !PASSING.test(key));
  return lasting.flatMap(([key, value]) => [value].flat().map((item) => `${key}=${item}`.toLowerCase())).sort();
}

type Candidate = Earlier & { values: Snapshot };

/** For rows with no id, the record that each is, or else those that it may be. */
export function matchRows(
  rows: readonly Row[],
  earlier: readonly Earlier[],
): Map<Row, { ids: string[]; isSure: boolean }> {
  const free = new Set(earlier.map((each): Candidate => ({ ...each, values: versionsOf(each)[0] ?? {} })));
  const matches: ReturnType<typeof matchRows> = new Map();
  const unmatched = (): Row[] => rows.filter((row) => !matches.has(row));
  const settle = (row: Row, candidate: Candidate): void => {
    if (free.delete(candidate)) matches.set(row, { ids: [candidate.id], isSure: true });
  };

  for (const key of ["title", "body"]) {
    const before = groupBy(free, ({ id, values }) => `${id.replace(/-\d+$/, "")} ${values[key]}`);
    const keyed = unmatched().filter(({ values }) => values[key]);
    for (const [words, namesakes] of groupBy(keyed, ({ draft, values }) => `${draft.prefix} ${values[key]}`)) {
      const candidates = before.get(words) ?? [];
      for (const [row, candidate] of pairNamesakes(namesakes, candidates)) settle(row, candidate);
      const ids = candidates.filter((each) => free.has(each)).map(({ id }) => id);
      if (key === "title" && ids.length > 0)
        for (const row of namesakes.filter((each) => !matches.has(each))) matches.set(row, { ids, isSure: false });
    }
  }

  const left = [...free].filter(({ entry }) => entry).slice(0, MOST_REWORDED);
  for (const row of unmatched()) {
    const { prefix } = row.draft;
    const { status, title = "" } = fieldsOf(row.draft);
    // A likeness is too little to close a finding on.
    const unchanged = left.filter(
      ({ id, values }) => id.startsWith(`${prefix}-`) && (values.status ?? status) === status,
    );
    const [only, other] = unchanged.filter(({ values }) =>
      isSameSubject(String(values.title), title, { closely: true }),
    );
    if (only && !other) settle(row, only);
  }
  return matches;
}

/** Rows that are as they were pair off in order. Any other needs a mark that only it and one candidate have. */
function pairNamesakes(rows: readonly Row[], candidates: readonly Candidate[]): [Row, Candidate][] {
  const zip = (these: readonly Row[], those: readonly Candidate[] = []): [Row, Candidate][] =>
    those.length > these.length ? [] : those.map((candidate, index) => [these[index] as Row, candidate]);
  if (rows.length === 1 && candidates.length === 1) return zip(rows, candidates);

  const contentOf = ({ values }: Row | Candidate): string => [values.status, marksOf(values)].join();
  const before = groupBy(candidates, contentOf);
  const unchanged = new Map([...groupBy(rows, contentOf)].flatMap(([content, same]) => zip(same, before.get(content))));

  const withWhole = ({ values }: Row | Candidate): string[] => [...marksOf(values), marksOf(values).join("\n")];
  const holders = <Item extends Row | Candidate>(items: readonly Item[]) =>
    groupBy(
      items.flatMap((item) => withWhole(item).map((mark) => ({ mark, item }))),
      ({ mark }) => mark,
    );
  const [inRows, inCandidates] = [holders(rows), holders(candidates)];
  const pointedAt = (row: Row): Candidate | undefined => {
    const unique = withWhole(row).filter(
      (mark) => inRows.get(mark)?.length === 1 && inCandidates.get(mark)?.length === 1,
    );
    const [only, other] = new Set(unique.map((mark) => inCandidates.get(mark)?.[0]?.item));
    return other ? undefined : only;
  };
  const changed = groupBy(
    rows.filter((row) => !unchanged.has(row)),
    pointedAt,
  );
  return [
    ...unchanged,
    ...[...changed].flatMap(([candidate, same]) => (candidate && same.length === 1 ? zip(same, [candidate]) : [])),
  ];
}
