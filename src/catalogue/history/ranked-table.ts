/** The table with what it takes to rank its rows: their impact, and the dates that only git may know. */
import { countBySeverity, createConsequenceFinder, describeConsequences } from "../model/dependencies.ts";
import type { Catalogue, Finding } from "../model/model.ts";
import { isOpenAnywhere } from "../model/status.ts";
import { isOpenIn, type Table, type TableRow } from "../query/rows.ts";
import { dayOf, daysBetween } from "./calendar.ts";
import type { RecordEdit } from "./changes.ts";
import { editsByRecord, firstSeen, type History } from "./history.ts";

const LATELY_DAYS = 14;

export function withRanking(catalogue: Catalogue, table: Table, history: History, today: string): Table {
  const edits = editsByRecord(history);
  const findConsequences = createConsequenceFinder(catalogue);
  const rows = table.rows.map((row, index): TableRow => {
    const finding = catalogue.findings[index] as Finding;
    const opened = firstSeen(finding, edits.get(finding.id));
    if (!isOpenIn(row.values))
      return { ...row, opened, closedOn: findRecentClosing(history, edits.get(row.id), today) };
    const consequences = findConsequences(finding);
    const reason = describeConsequences(catalogue, consequences);
    const counts = reason && countBySeverity(catalogue, [finding, ...consequences.settles, ...consequences.unblocks]);
    return { ...row, opened, impact: counts ? { counts, reason } : undefined };
  });
  return { ...table, rows, unused: { ...table.unused, milestone: listMilestones(history) } };
}

/** Unknown for a finding that was closed when it arrived. */
function findRecentClosing({ config }: History, edits: RecordEdit[] = [], today: string): string | undefined {
  const closing = edits.findLast(
    ({ before, after }) =>
      before?.type === "finding" &&
      after?.type === "finding" &&
      isOpenAnywhere(config, before) &&
      !isOpenAnywhere(config, after),
  );
  const day = closing && (closing.commit ? dayOf(closing.commit.time) : today);
  return day && daysBetween(day, today) <= LATELY_DAYS ? day : undefined;
}

function listMilestones({ edits, baseline }: History): string[] {
  const places = [...baseline, ...edits.map(({ after }) => after)].flatMap((version) =>
    version?.type === "finding" ? [version, ...Object.values(version.byRuntime)] : [],
  );
  return [...new Set(places.map(({ milestone }) => milestone))].filter((milestone) => milestone !== undefined);
}
