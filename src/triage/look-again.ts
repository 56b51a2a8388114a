/** Two reasons to look at a finding that come from what has happened lately. */
import { addDays, dayOf } from "../catalogue/history/calendar.ts";
import type { RecordEdit } from "../catalogue/history/changes.ts";
import { editsByRecord, firstSeen, type History } from "../catalogue/history/history.ts";
import { isSetAside, type Queue } from "../catalogue/history/queue.ts";
import { findCauses } from "../catalogue/model/dependencies.ts";
import { type Catalogue, type Finding, findRecord } from "../catalogue/model/model.ts";
import { stateOn } from "../catalogue/model/on-runtime.ts";
import { isOpen, isOpenAnywhere } from "../catalogue/model/status.ts";

const DAYS_WITHOUT_A_MEETING = 7;

/** Open findings that were filed since the last meeting before today, and that no meeting has decided on. */
export function newsQueue(catalogue: Catalogue, history: History, today: string): Queue {
  const { config, meetings } = catalogue;
  const last = meetings.findLast(({ date }) => date < today)?.date;
  const since = last ?? addDays(today, -DAYS_WITHOUT_A_MEETING);
  const named = meetings
    .flatMap(({ date, decisions }) => (date >= since ? decisions : []))
    .flatMap(({ id, changes = [] }) => [id, ...changes.flatMap(({ created }) => created ?? [])]);
  const decided = new Set(named.map((id) => findRecord(catalogue, id)));
  const edits = editsByRecord(history);

  const entries = catalogue.findings.flatMap((finding) => {
    const arrival = edits.get(finding.id)?.find(({ before }) => !before);
    // A branch may have filed it long before it was merged.
    const day = arrival ? dayOfEdit(arrival, today) : firstSeen(finding);
    if (!day || day < since || arrival?.imported || decided.has(finding)) return [];
    if (!isOpenAnywhere(config, finding) || isSetAside(config, finding, today)) return [];
    return { id: finding.id, reason: last ? `New since the meeting of ${last}` : `New on ${day}` };
  });
  return { name: "new", title: "New", entries };
}

/** Closing a cause closes no symptom. Each is proposed until someone has reviewed, verified or deferred it since. */
export function whyLookAgain(
  catalogue: Catalogue,
  symptom: Finding,
  edits: Map<string, RecordEdit[]>,
  today: string,
): string {
  const { config, runtimes } = catalogue;
  const isOpenOn = (finding: Finding, runtime: string): boolean | undefined => {
    const state = stateOn(catalogue, finding, runtime);
    return state && isOpen(config, state.fields.status);
  };
  const lastChange = (id: string, name: string): string => {
    const edit = edits.get(id)?.findLast(({ changes }) => changes.some(({ field }) => field === name));
    return edit ? dayOfEdit(edit, today) : "";
  };

  const reasons = findCauses(catalogue, symptom).flatMap((cause) => {
    const closedOn = runtimes.filter(({ name }) => isOpenOn(cause, name) === false && isOpenOn(symptom, name));
    const isClosed = !isOpenAnywhere(config, cause);
    const since = lastChange(cause.id, "status");
    const looks = [
      symptom.reviewed,
      symptom.verifiedOn,
      symptom.deferUntil && today < symptom.deferUntil && lastChange(symptom.id, "deferUntil"),
    ];
    if ((!isClosed && closedOn.length === 0) || looks.some((day) => day && day >= since)) return [];
    const where = isClosed ? "" : ` on ${closedOn.map(({ name }) => name).join(", ")}`;
    return `Its cause ${cause.id} is closed${where}. Is it still there?`;
  });
  return reasons.join(" ");
}

function dayOfEdit({ commit }: RecordEdit, today: string): string {
  return commit ? dayOf(commit.time) : today;
}
