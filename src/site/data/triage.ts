import type { Catalogue } from "../../catalogue/model/model.ts";
import type { RecordEdit } from "../../history/changes.ts";
import { editsByRecord, historyWarnings } from "../../history/history.ts";
import { prepareTriage, type TriageOptions } from "../../operations/triage.ts";
import type { TriageReport } from "../../triage/report.ts";
import { type Decided, decidedByRecord } from "./meeting.ts";

/** What the triage pages, the timelines and the feeds show. */
export interface Triage extends TriageReport {
  editsOf: Map<string, RecordEdit[]>;
  decidedOn: Map<string, Decided[]>;
}

export function gatherTriage(catalogue: Catalogue, options: TriageOptions, warn?: (message: string) => void): Triage {
  const report = prepareTriage(catalogue, options);
  // The site shows all of the history, and not only the report's period.
  for (const warning of historyWarnings(report.history)) warn?.(warning);
  return { ...report, editsOf: editsByRecord(report.history), decidedOn: decidedByRecord(catalogue) };
}
