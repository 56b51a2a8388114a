/** What needs a decision today. */
import { UNRATED } from "../../schema/config.ts";
import { GUESSES, type GuessKind } from "../../schema/guesses.ts";
import { count } from "../../schema/wording.ts";
import { dayOf, daysBetween } from "../catalogue/history/calendar.ts";
import { isRepointing, type RecordEdit } from "../catalogue/history/changes.ts";
import { editsByRecord, firstSeen, type History } from "../catalogue/history/history.ts";
import { isSetAside, type Queue } from "../catalogue/history/queue.ts";
import type { Catalogue, Finding } from "../catalogue/model/model.ts";
import { isOpenAnywhere, severityRank } from "../catalogue/model/status.ts";
import type { Drift } from "../code/tracing/drift.ts";
import { whyLookAgain } from "./look-again.ts";
import { overdueReasons } from "./overdue.ts";
import { similarityQueues } from "./similar.ts";

/** How many entries of a long list are shown at first. */
export const HEAD_LENGTH = 10;

/** Nearly every imported finding has these, and no decision hangs on them. `review` still lists them. */
const HARMLESS_GUESSES: GuessKind[] = ["cut-title", "derived-runtimes"];

/** Why a finding is in a queue, or nothing if it is not. */
type ReasonOf = (finding: Finding) => string | false | undefined;

/** The queues that the catalogue and its history give, most urgent first, empty ones included. */
export function triageQueues(
  catalogue: Catalogue,
  history: History,
  today: string,
  drifts?: readonly Drift[],
): Queue[] {
  const { config } = catalogue;
  const edits = editsByRecord(history);
  const open = catalogue.findings
    .filter((finding) => isOpenAnywhere(config, finding))
    .map((finding) => ({
      finding,
      rank: severityRank(config, finding.severity),
      day: firstSeen(finding, edits.get(finding.id)) ?? today,
    }))
    .sort((a, b) => a.rank - b.rank || a.day.localeCompare(b.day))
    .map(({ finding }) => finding);
  const waiting = open.filter((finding) => !isSetAside(config, finding, today));

  const queue = (name: string, title: string, reasonOf: ReasonOf, among = waiting): Queue => {
    const entries = among.flatMap((finding) => {
      const reason = reasonOf(finding);
      return reason ? [{ id: finding.id, reason }] : [];
    });
    return { name, title, entries };
  };

  const top = config.severities[0]?.name;
  const surest = config.verifications[0]?.name;
  const { staleAfterDays } = config.triage;
  return [
    queue("cause-closed", "Cause closed", (finding) => whyLookAgain(catalogue, finding, edits, today), open),
    queue("overdue", "Overdue", overdueReasons(catalogue, history, today), open),
    queue("unowned", `${top} with no owner`, ({ severity, owner }) => {
      return severity === top && !owner && `${top}, and nobody owns it`;
    }),
    queue("unverified", `${top} not ${surest}`, ({ severity, verification }) => {
      return severity === top && verification !== surest && `${top}, and ${verification}`;
    }),
    queue("unrated", "Unrated", ({ severity }) => severity === UNRATED && "It has no severity yet"),
    queue("stale", `Untouched for more than ${count(staleAfterDays, "day")}`, (finding) => {
      const day = lastTouched(finding, edits.get(finding.id), today);
      const days = daysBetween(day ?? today, today);
      return days > staleAfterDays && `Untouched for ${count(days, "day")}, since ${day}`;
    }),
    ...similarityQueues(catalogue, { of: waiting, among: open, drifts }),
    queue("imported", "Imported with a guess", ({ needsReview = [] }) => {
      return needsReview
        .filter((kind) => !HARMLESS_GUESSES.includes(kind))
        .map((kind) => GUESSES[kind].reason)
        .join(". ");
    }),
  ];
}

/** Unknown when git has no edit of the finding: without one, no date shows that nothing happened since. */
function lastTouched(finding: Finding, edits: RecordEdit[] | undefined, today: string): string | undefined {
  const last = edits?.findLast(({ changes }) => !changes.every(isRepointing));
  if (!last) return undefined;
  const days = [last.commit ? dayOf(last.commit.time) : today, finding.reviewed ?? "", finding.verifiedOn ?? ""];
  return days.sort().at(-1);
}
