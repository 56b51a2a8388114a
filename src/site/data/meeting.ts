/** What the meeting's page is told, and what past meetings decided. */

import { RUNTIME_FIELDS } from "../../../schema/fields.ts";
import type { MinutesEntry } from "../../../schema/meeting.ts";
import type { Queue } from "../../catalogue/history/queue.ts";
import { addTo } from "../../catalogue/model/group.ts";
import { type Catalogue, type Finding, findRecord, type Meeting } from "../../catalogue/model/model.ts";
import { embeddedIn, runtimeNames } from "../../catalogue/model/runtimes.ts";
import { openStatuses } from "../../catalogue/model/status.ts";
import { cleanBody } from "../../catalogue/write/edit-record.ts";
import type { PublishedState } from "../../triage/drop-applied.ts";
import { MEETING_FIELDS, type MeetingRules, type Subject, type Values } from "../../triage/meeting.ts";

export function meetingRules({ config }: Catalogue): MeetingRules {
  const fixedStatuses = config.statuses.filter(({ fixed }) => fixed).map(({ name }) => name);
  return { openStatuses: openStatuses(config), fixedStatuses, runtimeFields: [...RUNTIME_FIELDS] };
}

/** Those that it lists, and those on which it has a status of its own. */
export function runtimesOf(catalogue: Catalogue, finding: Finding): string[] {
  return [...new Set([...runtimeNames(finding, catalogue.runtimes), ...Object.keys(finding.byRuntime)])];
}

/** The same with those that inherit it, or with every runtime if it says that it lies in shared code. */
function runtimesReached(catalogue: Catalogue, finding: Finding): string[] {
  const { runtimes } = catalogue;
  const listed = runtimeNames(finding, runtimes);
  const isShared = listed.length === 0 && !finding.runtimesDerived;
  const others = runtimes.filter(
    ({ name }) => isShared || embeddedIn(runtimes, name).some((inner) => listed.includes(inner)),
  );
  return [...new Set([...runtimesOf(catalogue, finding), ...others.map(({ name }) => name)])];
}

export function subjectOf(catalogue: Catalogue, finding: Finding): Subject {
  const { id, title, aliases, byRuntime } = finding;
  const valuesOf = (fields: Values = {}): Values =>
    Object.fromEntries(MEETING_FIELDS.map((field) => [field, fields[field]]));
  const runtimes = runtimesReached(catalogue, finding).map((name) => [name, valuesOf(byRuntime[name])]);
  const listed = runtimeNames(finding, catalogue.runtimes);
  const separable = listed.length > 1 ? listed : [];
  return { id, title, aliases, values: valuesOf(finding), runtimes: Object.fromEntries(runtimes), separable };
}

export function publishedState(catalogue: Catalogue): PublishedState {
  return {
    findings: catalogue.findings.map((finding) => subjectOf(catalogue, finding)),
    meetings: catalogue.meetings.map(({ date, body, decisions }) => ({ date, notes: cleanBody(body), decisions })),
  };
}

export interface Decided {
  meeting: Meeting;
  entry: MinutesEntry;
}

/** By a record's id today, oldest first. A merge also concerns its survivor, and a split the finding that it made. */
export function decidedByRecord(catalogue: Catalogue): Map<string, Decided[]> {
  const decided = new Map<string, Decided[]>();
  for (const meeting of catalogue.meetings) {
    for (const entry of meeting.decisions) {
      const others = (entry.changes ?? [])
        .filter(({ notApplied }) => !notApplied)
        .flatMap(({ field, to, created }) => (field === "merge" ? String(to) : (created ?? [])));
      const ids = [entry.id, ...others].flatMap((id) => findRecord(catalogue, id)?.id ?? []);
      for (const id of new Set(ids)) addTo(decided, id, { meeting, entry });
    }
  }
  return decided;
}

export interface QueueRow {
  /** The queued finding, and the one to compare it with. */
  findings: [Finding, ...Finding[]];
  reason: string;
}

/** A pair is one row, though both of its findings are queued. */
export function rowsOf(catalogue: Catalogue, { entries }: Queue): QueueRow[] {
  const shownPairs = new Set<string>();
  return entries.flatMap(({ id, other, reason }): QueueRow[] => {
    const [finding, partner] = [findRecord(catalogue, id), findRecord(catalogue, other ?? "")];
    if (finding?.type !== "finding" || shownPairs.has(`${other} ${id}`)) return [];
    if (partner?.type !== "finding") return [{ findings: [finding], reason }];
    shownPairs.add(`${id} ${other}`);
    return [{ findings: [finding, partner], reason }];
  });
}
