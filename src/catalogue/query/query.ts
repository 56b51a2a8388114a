/** The one query function, behind `list`, `export`, the library and the site's tables. Also runs in the browser. */
import { foldText } from "../../base/text/fold-text.ts";
import { addTo } from "../model/group.ts";
import { chosenIn, type Facet, type Filter, NONE, narrowed, type SortKey } from "./filter.ts";
import {
  RUNTIME_FACETS,
  type RuntimeValues,
  reachOf,
  type Table,
  type TableRow,
  valuesAsked,
  valuesOf,
  valuesOn,
  valuesOnAsked,
} from "./rows.ts";

type RowTest = (row: TableRow) => boolean;

const dependsOnRuntime = (facet: Facet): boolean => facet === "runtime" || RUNTIME_FACETS.includes(facet);

export function queryRows(table: Table, filter: Filter): TableRow[] {
  const rows = table.rows.filter(plainTest(filter)).filter(runtimeTest(table, filter));
  return filter.sort ? sortRows(table, rows, filter, filter.sort) : rows;
}

/** For each value of a facet, how many rows the filter would give with that value alone chosen there. */
export function countValues(table: Table, filter: Filter, facet: Facet): Map<string, number> {
  const counts = new Map<string, number>();
  const excluded = filter.exclude?.[facet] ?? [];
  const excluding = (values: string[]): Filter => ({ ...filter, exclude: { ...filter.exclude, [facet]: values } });
  if (dependsOnRuntime(facet)) {
    // These facets are asked together, so each of their values needs a question of its own.
    const holders = holdersOf(table.rows.filter(plainTest(filter)), facet);
    for (const { value } of table.options[facet] ?? []) {
      const question = narrowed(excluding(excluded.filter((each) => each !== value)), { [facet]: [value] });
      counts.set(value, holders(value).filter(runtimeTest(table, question)).length);
    }
    return counts;
  }
  for (const row of queryRows(table, { ...narrowed(excluding([]), { [facet]: [] }), sort: undefined })) {
    const values = valuesOf(row.values, facet);
    const barring = values.filter((value) => excluded.includes(value));
    for (const value of values)
      if (barring.every((each) => each === value)) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return counts;
}

/** The rows that may have a value on some runtime. Without it, a thousand merge requests would cost a thousand passes. */
function holdersOf(rows: TableRow[], facet: Facet): (value: string) => TableRow[] {
  if (facet === "runtime") return () => rows;
  const holders = new Map<string, TableRow[]>();
  for (const row of rows) {
    const values = row.on
      ? new Set([row.values, ...Object.values(row.on)].flatMap((values) => valuesOf(values, facet)))
      : valuesOf(row.values, facet);
    for (const value of values) addTo(holders, value, row);
  }
  return (value) => holders.get(value) ?? [];
}

/** Whether some values meet the filter's conditions on the facets that `isTested` picks. */
export function valuesTest(
  { include, exclude, ready }: Filter,
  isTested: (facet: Facet) => boolean,
): (values: RuntimeValues) => boolean {
  const wanted = chosenIn(include).filter(([facet]) => isTested(facet));
  if (ready && isTested("stage")) wanted.push(["stage", ["ready"]]);
  const unwanted = chosenIn(exclude).filter(([facet]) => isTested(facet));
  return (values) => {
    const holds = ([facet, chosen]: [Facet, string[]]): boolean =>
      valuesOf(values, facet).some((value) => chosen.includes(value));
    return wanted.every(holds) && !unwanted.some(holds);
  };
}

/** Every condition that is the same on all runtimes. */
function plainTest(filter: Filter): RowTest {
  const hasValues = valuesTest(filter, (facet) => !dependsOnRuntime(facet));
  const words = foldText(filter.text ?? "")
    .split(/\s+/)
    .map((word) => word.replace(/`|^["'“‘]+|["'”’]+$/g, ""))
    .filter(Boolean);
  const path = filter.path?.replace(/^\.?\/|\/$/g, "");
  const isUnderPath = (file: string): boolean => file === path || file.startsWith(`${path}/`);
  return (row) =>
    hasValues(row.values) &&
    words.every((word) => row.words?.includes(word)) &&
    (!path || Boolean(row.files?.some(isUnderPath)));
}

/** A runtime and a status together: a finding fixed on DBOS alone is "open on Temporal and not on DBOS". */
function runtimeTest(table: Table, filter: Filter): RowTest {
  const asked = filter.include?.runtime ?? [];
  const excluded = filter.exclude?.runtime ?? [];
  const isWanted = valuesTest(filter, (facet) => RUNTIME_FACETS.includes(facet));
  // What is fixed where it was due, and due later where it is open, doesn't hold that release.
  const isJoint = asked.length === 0 && Boolean(filter.include?.milestone?.length);
  const hasMilestoneAndState = valuesTest(
    { include: filter.include },
    (facet) => facet === "milestone" || facet === "state",
  );
  const isAsked: RowTest = (row) =>
    valuesOnAsked(table, row, filter).some(isWanted) &&
    (!isJoint || !row.on || Object.values(row.on).some(hasMilestoneAndState));
  const isOnly = Boolean(filter.only) && asked.length > 0;
  if (excluded.length === 0 && !isOnly) return isAsked;

  // Another milestone on a barred runtime doesn't make it any less affected.
  const hasWantedStatus = valuesTest(filter, (facet) => facet === "status" || facet === "state");
  const others = isOnly ? Object.keys(table.embeds).filter((runtime) => !asked.includes(runtime)) : [];
  const isOn = (row: TableRow, runtime: string, countsShared: boolean): boolean => {
    const reach = reachOf(table, row, runtime);
    return Boolean(reach) && (countsShared || reach !== "shared") && hasWantedStatus(valuesOn(row, runtime));
  };
  return (row) =>
    isAsked(row) &&
    !excluded.some((runtime) => isOn(row, runtime, true)) &&
    !others.some((runtime) => isOn(row, runtime, !asked.includes(NONE)));
}

function sortRows(table: Table, rows: TableRow[], filter: Filter, key: SortKey): TableRow[] {
  const direction = filter.descending ? -1 : 1;
  if (key === "id" || key === "title" || key === "date") {
    const { compare } = new Intl.Collator("en", { numeric: true });
    return rows.sort((a, b) => direction * compare(a[key] ?? "", b[key] ?? ""));
  }
  if (key === "age") return rows.sort((a, b) => direction * compareAges(a, b));
  if (key === "impact") {
    const [state, severity] = [rankBy(table, filter, "state"), rankBy(table, filter, "severity")];
    const alone = (row: TableRow): number[] => table.options.severity.map((_, rank) => Number(rank === severity(row)));
    return rows
      .map((row) => ({ row, counts: state(row) > 0 ? [] : (row.impact?.counts ?? alone(row)) }))
      .sort((a, b) => direction * (compareCounts(a.counts, b.counts) || compareAges(a.row, b.row)))
      .map(({ row }) => row);
  }
  const rank = rankBy(table, filter, key);
  return rows
    .map((row) => ({ row, rank: rank(row) }))
    .sort((a, b) => direction * (a.rank - b.rank))
    .map(({ row }) => row);
}

/** More of the worst severity first, then of the next. */
export function compareCounts(a: readonly number[], b: readonly number[]): number {
  for (let rank = 0; rank < Math.max(a.length, b.length); rank++) {
    const difference = (b[rank] ?? 0) - (a[rank] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** A finding with no date is not yet committed, and so is the newest. */
export function compareAges(
  { opened: a = "9" }: { opened?: string },
  { opened: b = "9" }: { opened?: string },
): number {
  return Number(a > b) - Number(a < b);
}

function rankBy(table: Table, filter: Filter, key: Facet | "lines" | "open-first"): (row: TableRow) => number {
  if (key === "lines") return (row) => row.line ?? 0;
  if (key === "open-first") {
    const [state, severity] = [rankBy(table, filter, "state"), rankBy(table, filter, "severity")];
    return (row) => state(row) * table.options.severity.length + severity(row);
  }
  const order = new Map(table.options[key]?.map(({ value }, index) => [value, index]));
  return (row) => order.get(valuesAsked(table, row, filter, key)[0] ?? "") ?? 0;
}
