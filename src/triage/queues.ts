/** What needs a decision today. It reads neither git nor the clock, so the site's pages may call it. */
import { UNRATED } from "../../schema/config.ts";
import { GUESSES, type GuessKind } from "../../schema/guesses.ts";
import { count } from "../../schema/wording.ts";
import { editsByRecord, firstSeen, type History } from "../catalogue/history/history.ts";
import { isSetAside, type Queue } from "../catalogue/history/queue.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { isOpenAnywhere, severityRank } from "../catalogue/model/status.ts";
import type { Drift } from "../code/tracing/drift.ts";
import type { Proof } from "../proof/verdicts.ts";
import {
  type Why,
  whyCauseClosed,
  whyDrifted,
  whyJudged,
  whyNew,
  whyOverdue,
  whyProposed,
  whyStale,
} from "./reasons.ts";
import { similarityQueues } from "./similar.ts";

/** How many entries of a long list are shown at first. */
export const HEAD_LENGTH = 10;

/** Nearly every imported finding has these, and no decision hangs on them. `review` still lists them. */
const HARMLESS_GUESSES: GuessKind[] = ["cut-title", "derived-runtimes"];

export interface QueueInputs {
  /** The verdicts of a test run. */
  proof?: Proof;
  /** What became of the cited lines, where the code is at hand. */
  drifts?: readonly Drift[];
}

/** What is new comes first, and then the most urgent. In a queue, the most severe comes first, and then the oldest. */
export function triageQueues(catalogue: Catalogue, history: History, today: string, given: QueueInputs = {}): Queue[] {
  const { config } = catalogue;
  const { proof, drifts = [] } = given;
  const edits = editsByRecord(history);
  const all = catalogue.findings
    .map((finding) => ({ finding, day: firstSeen(finding, edits.get(finding.id)) ?? today }))
    .map((each) => ({ ...each, rank: severityRank(config, each.finding.severity) }))
    .sort((a, b) => a.rank - b.rank || a.day.localeCompare(b.day))
    .map(({ finding }) => finding);
  const open = all.filter((finding) => isOpenAnywhere(config, finding));
  const waiting = open.filter((finding) => !isSetAside(config, finding, today));

  const queue = (name: string, title: string, why: Why, among = waiting): Queue => {
    const entries = among.flatMap((finding) => {
      const reason = why(finding);
      return reason ? [{ id: finding.id, reason }] : [];
    });
    return { name, title, entries };
  };

  const [top, surest] = [config.severities[0]?.name, config.verifications[0]?.name];
  const severest = waiting.filter(({ severity }) => severity === top);
  const whyUnverified: Why = ({ verification }) => verification !== surest && `${top}, and ${verification}`;
  const whyGuessed: Why = ({ needsReview = [] }) =>
    needsReview.flatMap((kind) => (HARMLESS_GUESSES.includes(kind) ? [] : GUESSES[kind].reason)).join(". ");
  const proposed = queue("proposed", "A commit may have fixed it", whyProposed(catalogue, drifts));
  const isFollowed = drifts.some(({ state }) => state !== "unknown");
  const staleAfter = count(config.triage.staleAfterDays, "day");
  return [
    queue("new", "New", whyNew(catalogue, edits, today)),
    // A review can put off a finding that may be fixed, but never a regression.
    ...(proof ? [queue("regressed", "Regressed", whyJudged(proof, "regressed"), all)] : []),
    ...(proof ? [queue("maybe-fixed", "Maybe fixed", whyJudged(proof, "maybe-fixed"))] : []),
    ...(proposed.entries.length > 0 ? [proposed] : []),
    queue("cause-closed", "Cause closed", whyCauseClosed(catalogue, edits, today), open),
    queue("overdue", "Overdue", whyOverdue(catalogue, history, today), open),
    queue("unowned", `${top} with no owner`, ({ owner }) => !owner && `${top}, and nobody owns it`, severest),
    queue("unverified", `${top} not ${surest}`, whyUnverified, severest),
    queue("unrated", "Unrated", ({ severity }) => severity === UNRATED && "It has no severity yet"),
    queue("stale", `Untouched for more than ${staleAfter}`, whyStale(catalogue, edits, today)),
    ...similarityQueues(catalogue, { of: waiting, among: open, drifts }),
    queue("imported", "Imported with a guess", whyGuessed),
    ...(isFollowed ? [queue("drifted", "Evidence changed or gone", whyDrifted(catalogue, drifts))] : []),
  ];
}
