/** Why an open finding needs a decision, where that takes more than a look at its own fields. */
import { readDate } from "../../schema/date.ts";
import { count } from "../../schema/wording.ts";
import { addDays, dayOf, daysBetween } from "../catalogue/history/calendar.ts";
import { isRepointing, type RecordEdit } from "../catalogue/history/changes.ts";
import { firstSeen, type History } from "../catalogue/history/history.ts";
import { isSetAside } from "../catalogue/history/queue.ts";
import { formatCitation } from "../catalogue/model/cite.ts";
import { findCauses } from "../catalogue/model/dependencies.ts";
import { isDefectSite } from "../catalogue/model/evidence.ts";
import { groupBy } from "../catalogue/model/group.ts";
import { type Catalogue, type Finding, findRecord } from "../catalogue/model/model.ts";
import { isOpenOn } from "../catalogue/model/on-runtime.ts";
import { effectiveFields, isOpen, isOpenAnywhere, runtimesInForce } from "../catalogue/model/status.ts";
import { type Drift, isLive } from "../code/tracing/drift.ts";
import { isBroken } from "../code/tracing/trace.ts";
import { describeReasons } from "../proof/describe.ts";
import type { Proof, Verdict } from "../proof/verdicts.ts";

const DAYS_WITHOUT_A_MEETING = 7;
const CITATIONS_NAMED = 3;

/** Says why a finding is in a queue, or nothing if it is not. */
export type Why = (finding: Finding) => string | false | undefined;

/** Each record's edits by its id, oldest first. */
type Edits = Map<string, RecordEdit[]>;

const dayOfEdit = ({ commit }: RecordEdit, today: string): string => (commit ? dayOf(commit.time) : today);

/** It was filed since the last meeting before today, and no meeting has decided on it. */
export function whyNew(catalogue: Catalogue, edits: Edits, today: string): Why {
  const last = catalogue.meetings.findLast(({ date }) => date < today)?.date;
  const since = last ?? addDays(today, -DAYS_WITHOUT_A_MEETING);
  const named = catalogue.meetings
    .flatMap(({ date, decisions }) => (date >= since ? decisions : []))
    .flatMap(({ id, changes = [] }) => [id, ...changes.flatMap(({ created }) => created ?? [])]);
  const decided = new Set(named.map((id) => findRecord(catalogue, id)));

  return (finding) => {
    const arrival = edits.get(finding.id)?.find(({ before }) => !before);
    if (arrival?.imported || decided.has(finding)) return false;
    // A branch may have filed it long before it was merged.
    const day = arrival ? dayOfEdit(arrival, today) : firstSeen(finding);
    return day && day >= since && (last ? `New since the meeting of ${last}` : `New on ${day}`);
  };
}

/** `sync` has noted a commit that may have fixed it, or code was edited beside one of its sites. */
export function whyProposed(catalogue: Catalogue, drifts: readonly Drift[]): Why {
  const byRecord = groupBy(
    drifts.filter((drift) => drift.nearby?.kind === "adjacent" && isDefectSite(drift.item) && isLive(catalogue, drift)),
    ({ record }) => record.id,
  );
  return ({ id, maybeFixedIn, fixedIn }) => {
    // Beside a reopened finding, the edit may be its earlier fix. `sync` can tell.
    const beside = fixedIn.length === 0 && byRecord.get(id)?.[0];
    const reasons = [
      maybeFixedIn.length > 0 && `It may be fixed in ${maybeFixedIn.join(", ")}`,
      beside && `Code was edited right beside \`${formatCitation(beside.citation)}\``,
    ];
    return reasons.filter(Boolean).join(". ");
  };
}

/** Its defect sites are changed or gone. */
export function whyDrifted(catalogue: Catalogue, drifts: readonly Drift[]): Why {
  const broken = drifts.filter((drift) => isBroken(drift) && isDefectSite(drift.item) && isLive(catalogue, drift));
  const byRecord = groupBy(broken, ({ record }) => record.id);
  const describe = ({ citation, state }: Drift): string =>
    `\`${formatCitation(citation)}\` ${state === "gone" ? "is gone" : "has changed"}`;
  return ({ id }) => {
    const phrases = byRecord.get(id)?.map(describe) ?? [];
    const more = phrases.splice(CITATIONS_NAMED).length;
    return phrases.join(", ") + (more > 0 ? `, and ${count(more, "more citation")}` : "");
  };
}

export function whyJudged({ judgements }: Proof, wanted: Verdict): Why {
  const judged = judgements.filter(({ verdict }) => verdict === wanted);
  const reasons = new Map(judged.map((each) => [each.finding.id, describeReasons(each)]));
  return ({ id }) => reasons.get(id);
}

/** Closing a cause closes no symptom. Each is proposed until someone has reviewed, verified or deferred it since. */
export function whyCauseClosed(catalogue: Catalogue, edits: Edits, today: string): Why {
  const { config, runtimes } = catalogue;
  const lastChange = ({ id }: Finding, name: string): string => {
    const edit = edits.get(id)?.findLast(({ changes }) => changes.some(({ field }) => field === name));
    return edit ? dayOfEdit(edit, today) : "";
  };

  return (symptom) => {
    const { reviewed, verifiedOn, deferUntil = today } = symptom;
    const lookedAt = [reviewed, verifiedOn, today < deferUntil && lastChange(symptom, "deferUntil")];
    const reasons = findCauses(catalogue, symptom).flatMap((cause) => {
      if (lookedAt.some((day) => day && day >= lastChange(cause, "status"))) return [];
      if (!isOpenAnywhere(config, cause)) return `Its cause ${cause.id} is closed. Is it still there?`;
      const openOn = runtimes.flatMap(({ name }) => (isOpenOn(catalogue, symptom, name) ? name : []));
      const names = openOn.filter((name) => isOpenOn(catalogue, cause, name) === false).join(", ");
      return names ? `Its cause ${cause.id} is closed on ${names}. Is it still there?` : [];
    });
    return reasons.join(" ");
  };
}

/** It is still open where its milestone has passed. */
export function whyOverdue({ config }: Catalogue, { tags }: History, today: string): Why {
  const releases = new Map([...tags].map(([tag, time]) => [normalizeVersion(tag), dayOf(time)]));
  const findPassed = (milestone: string): { day: string; words: string } | false => {
    const released = releases.get(normalizeVersion(milestone));
    if (released) return released <= today && { day: released, words: `${milestone} was released on ${released}` };
    const day = parseDueDate(milestone) ?? today;
    return day < today && { day, words: `It was due on ${day}, ${count(daysBetween(day, today), "day")} ago` };
  };

  return (finding) => {
    const names = runtimesInForce(config, finding);
    const open = names.filter((name) => isOpen(config, effectiveFields(finding, name).status));
    const byMilestone = groupBy(open, (name) => effectiveFields(finding, name).milestone);
    const reasons = [...byMilestone].flatMap(([milestone, due]) => {
      const passed = milestone && findPassed(milestone);
      if (!passed) return [];
      // A review from before the milestone passed says nothing about the delay.
      const reviewed = finding.reviewed && finding.reviewed >= passed.day ? finding.reviewed : undefined;
      if (isSetAside(config, { ...finding, reviewed }, today)) return [];
      const where = due.length < names.length && due.every(Boolean) ? ` on ${due.join(", ")}` : "";
      return `${passed.words}, and it is still open${where}`;
    });
    return reasons.join(". ");
  };
}

/** The tags `v2.4` and `v2.4.0` both release the milestone `2.4`. */
function normalizeVersion(name: string): string {
  const version = name.toLowerCase().replace(/^v(?=\d)/, "");
  return version.replace(/(?<=^\d+\.\d+)\.0$/, "");
}

/** With dots, as in 1.2.24, it is a version. */
function parseDueDate(milestone: string): string | undefined {
  const reading = /^v?[\d.]+$/.test(milestone) ? undefined : readDate(milestone);
  return reading && "date" in reading ? reading.date : undefined;
}

/** Without an edit of the finding in git, no date shows that nothing has happened since. */
export function whyStale({ config }: Catalogue, edits: Edits, today: string): Why {
  return ({ id, reviewed = "", verifiedOn = "" }) => {
    const edit = edits.get(id)?.findLast(({ changes }) => !changes.every(isRepointing));
    const day = edit && [dayOfEdit(edit, today), reviewed, verifiedOn].sort().at(-1);
    const days = daysBetween(day ?? today, today);
    return days > config.triage.staleAfterDays && `Untouched for ${count(days, "day")}, since ${day}`;
  };
}
