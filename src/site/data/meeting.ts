/** What the meeting's page is told, and what past meetings decided. */
import type { MinutesEntry } from "../../../schema/meeting.ts";
import { asMergeable } from "../../authoring/merge/merge.ts";
import { addTo } from "../../catalogue/model/group.ts";
import {
  type Catalogue,
  type Finding,
  findRecord,
  type Meeting,
  type Vocabulary,
} from "../../catalogue/model/model.ts";
import { cleanBody } from "../../catalogue/write/edit-record.ts";
import { type Drift, isBroken, isLive } from "../../code/tracing/drift.ts";
import { IDENTITY, MEETING_FIELDS, type MeetingFinding } from "../../triage/meeting/draft.ts";

export function vocabularyOf({
  config: { statuses, severities, runtimes: declared },
  runtimes,
}: Catalogue): Vocabulary {
  return { config: { statuses, severities, runtimes: declared }, runtimes };
}

/** Gives a function that says of a finding what the meeting's page needs. */
export function meetingFindings(catalogue: Catalogue, drifts: readonly Drift[]): (finding: Finding) => MeetingFinding {
  const drifted = new Set(
    drifts.filter((drift) => isBroken(drift) && isLive(catalogue, drift)).map(({ record }) => record),
  );
  return (finding) => {
    const whole = { ...asMergeable(finding), isDrifted: drifted.has(finding) || undefined };
    const fields = [...IDENTITY, ...MEETING_FIELDS, "citesNoCode", "isDrifted"] as const;
    return Object.fromEntries(fields.map((field) => [field, whole[field]])) as Pick<
      typeof whole,
      (typeof fields)[number]
    >;
  };
}

/** What a site knows, by which a browser tells that its choices have arrived. */
export interface PublishedState {
  findings: MeetingFinding[];
  meetings: { date: string; notes: string; decisions: MinutesEntry[] }[];
}

export function publishedState(catalogue: Catalogue, drifts: readonly Drift[]): PublishedState {
  return {
    findings: catalogue.findings.map(meetingFindings(catalogue, drifts)),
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
