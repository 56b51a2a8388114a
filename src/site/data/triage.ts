import { basename } from "node:path";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { openStatuses } from "../../catalogue/model/status.ts";
import { findRepository } from "../../git/repository.ts";
import type { RecordEdit } from "../../history/changes.ts";
import { editsByRecord, historyWarnings } from "../../history/history.ts";
import { prepareTriage, type TriageOptions } from "../../operations/triage.ts";
import type { MeetingRules } from "../../triage/meeting.ts";
import type { TriageReport } from "../../triage/report.ts";

/** What the triage pages, the timelines and the feeds show. */
export interface Triage extends TriageReport {
  editsOf: Map<string, RecordEdit[]>;
  rules: MeetingRules;
}

export function gatherTriage(catalogue: Catalogue, options: TriageOptions, warn?: (message: string) => void): Triage {
  const report = prepareTriage(catalogue, options);
  // The site shows all of the history, and not only the report's period.
  for (const warning of historyWarnings(report.history)) warn?.(warning);
  const prefix = findRepository(catalogue.dir)?.prefix ?? basename(catalogue.dir);
  return {
    ...report,
    editsOf: editsByRecord(report.history),
    rules: { openStatus: openStatuses(catalogue.config)[0] ?? "", dir: prefix.replace(/\/$/, "") || "." },
  };
}
