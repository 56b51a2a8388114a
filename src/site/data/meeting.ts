/** The data of the meeting's page, and what past meetings decided. */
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
export type CompactFinding = Partial<MeetingFinding>;

export function vocabularyOf({ config, runtimes }: Catalogue): Vocabulary {
  return { config: { statuses: config.statuses, severities: config.severities, runtimes: config.runtimes }, runtimes };
}

/** By id. */
export function meetingFindings(catalogue: Catalogue, drifts: readonly Drift[]): Map<string, CompactFinding> {
  const drifted = new Set(drifts.flatMap((drift) => (isBroken(drift) && isLive(catalogue, drift) ? drift.record : [])));
  const empty = withEmptyFields({});
  const compact = (finding: Finding): CompactFinding => {
    const whole = { ...asMergeable(finding), isDrifted: drifted.has(finding) };
    const fields = ([...KNOWN_FIELDS, "citesNoCode", "isDrifted"] as const).filter(
      (field) => whole[field] && !isDeepStrictEqual(whole[field], empty[field]),
    );
    return Object.fromEntries(fields.map((field) => [field, whole[field]]));
  };
  return new Map(catalogue.findings.map((finding) => [finding.id, compact(finding)]));
}

/** A browser compares its stored choices with this, to see which have been applied. */
export interface PublishedState {
  findings: CompactFinding[];
  meetings: { date: string; notes: string; decisions: MinutesEntry[] }[];
}

export function publishedState(catalogue: Catalogue, findings: Map<string, CompactFinding>): PublishedState {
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
