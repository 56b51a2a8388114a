/** What the meeting's page is told, and what past meetings decided. */
import { isDeepStrictEqual } from "node:util";
import type { MinutesEntry } from "../../../schema/meeting.ts";
import { asMergeable } from "../../authoring/merge/merge.ts";
import { addTo } from "../../catalogue/model/group.ts";
import { type Catalogue, type Finding, findRecord, type Vocabulary } from "../../catalogue/model/model.ts";
import { cleanBody } from "../../catalogue/write/edit-record.ts";
import { type Drift, isLive } from "../../code/tracing/drift.ts";
import { isBroken } from "../../code/tracing/trace.ts";
import { KNOWN_FIELDS, type MeetingFinding, withEmptyFields } from "../../triage/meeting/draft.ts";

/** A finding without its empty fields, which the browser fills in again. */
export type ToldFinding = Partial<MeetingFinding>;

export function vocabularyOf({ config, runtimes }: Catalogue): Vocabulary {
  return { config: { statuses: config.statuses, severities: config.severities, runtimes: config.runtimes }, runtimes };
}

/** By id. */
export function meetingFindings(catalogue: Catalogue, drifts: readonly Drift[]): Map<string, ToldFinding> {
  const drifted = new Set(drifts.flatMap((drift) => (isBroken(drift) && isLive(catalogue, drift) ? drift.record : [])));
  const empty = withEmptyFields({});
  const tell = (finding: Finding): ToldFinding => {
    const whole = { ...asMergeable(finding), isDrifted: drifted.has(finding) };
    const fields = ([...KNOWN_FIELDS, "citesNoCode", "isDrifted"] as const).filter(
      (field) => whole[field] && !isDeepStrictEqual(whole[field], empty[field]),
    );
    return Object.fromEntries(fields.map((field) => [field, whole[field]]));
  };
  return new Map(catalogue.findings.map((finding) => [finding.id, tell(finding)]));
}

/** What a site knows, by which a browser tells that its choices have arrived. */
export interface PublishedState {
  findings: ToldFinding[];
  meetings: { date: string; notes: string; decisions: MinutesEntry[] }[];
}

export function publishedState(catalogue: Catalogue, findings: Map<string, ToldFinding>): PublishedState {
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
