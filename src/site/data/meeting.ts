/** What the meeting's page is told, and what past meetings decided. */
import type { MinutesEntry } from "../../../schema/meeting.ts";
import { asMergeable } from "../../authoring/merge/merge.ts";
import { addTo } from "../../catalogue/model/group.ts";
import { type Catalogue, type Finding, findRecord, type Vocabulary } from "../../catalogue/model/model.ts";
import { cleanBody } from "../../catalogue/write/edit-record.ts";
import { type Drift, isLive } from "../../code/tracing/drift.ts";
import { isBroken } from "../../code/tracing/trace.ts";
import { IDENTITY, MEETING_FIELDS, type MeetingFinding } from "../../triage/meeting/draft.ts";

export function vocabularyOf({
  config: { statuses, severities, runtimes: declared },
  runtimes,
}: Catalogue): Vocabulary {
  return { config: { statuses, severities, runtimes: declared }, runtimes };
}

/** By id, what the meeting's page needs of each finding. */
export function meetingFindings(catalogue: Catalogue, drifts: readonly Drift[]): Map<string, MeetingFinding> {
  const drifted = new Set(drifts.flatMap((drift) => (isBroken(drift) && isLive(catalogue, drift) ? drift.record : [])));
  const fields = [...IDENTITY, ...MEETING_FIELDS, "citesNoCode", "isDrifted"] as const;
  const select = (finding: Finding): MeetingFinding => {
    const whole = { ...asMergeable(finding), isDrifted: drifted.has(finding) || undefined };
    return Object.fromEntries(fields.map((field) => [field, whole[field]])) as Pick<
      typeof whole,
      (typeof fields)[number]
    >;
  };
  return new Map(catalogue.findings.map((finding) => [finding.id, select(finding)]));
}

/** What a site knows, by which a browser tells that its choices have arrived. */
export interface PublishedState {
  findings: MeetingFinding[];
  meetings: { date: string; notes: string; decisions: MinutesEntry[] }[];
}

export function publishedState(catalogue: Catalogue, findings: Map<string, MeetingFinding>): PublishedState {
  return {
    findings: [...findings.values()],
    meetings: catalogue.meetings.map(({ date, body, decisions }) => ({ date, notes: cleanBody(body), decisions })),
  };
}

export interface Decided {
  /** Of the meeting. */
  date: string;
  entry: MinutesEntry;
}

/** By a record's id today, oldest first. A merge also concerns its survivor, and a split the finding that it made. */
export function decidedByRecord(catalogue: Catalogue): Map<string, Decided[]> {
  const decided = new Map<string, Decided[]>();
  for (const { date, decisions } of catalogue.meetings) {
    for (const entry of decisions) {
      const others = (entry.changes ?? [])
        .filter(({ notApplied }) => !notApplied)
        .flatMap(({ field, to, created }) => (field === "merge" ? String(to) : (created ?? [])));
      const ids = [entry.id, ...others].flatMap((id) => findRecord(catalogue, id)?.id ?? []);
      for (const id of new Set(ids)) addTo(decided, id, { date, entry });
    }
  }
  return decided;
}
