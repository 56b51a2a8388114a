/** A record in brief, for wherever another page or the search names it. */

import { ID_PATTERN } from "../../../schema/values.ts";
import { withoutBackticks } from "../../base/text/plain-text.ts";
import { decisionStatus } from "../../catalogue/model/decisions.ts";
import { blockerIds } from "../../catalogue/model/dependencies.ts";
import { type Catalogue, type CatalogueRecord, type Finding, findRecord } from "../../catalogue/model/model.ts";
import { fixProgress } from "../../catalogue/model/status.ts";
import { remarksOn } from "../../catalogue/query/rows.ts";
import type { Entry } from "../text/record-line.ts";
import { summaryOf } from "../text/summary.ts";

/** The ids that files are named after which are too broken to yield a record. */
export function unreadableIds(catalogue: Catalogue): string[] {
  if (catalogue.unreadable.size === 0) return [];
  return catalogue.files
    .map(({ path }) => path.replace(/^.*\/|\.md$/gi, ""))
    .filter((id) => catalogue.unreadable.has(id.toLowerCase()) && ID_PATTERN.test(id) && !findRecord(catalogue, id));
}

export function entryOf(catalogue: Catalogue, record: CatalogueRecord): Entry {
  const { id, title } = record;
  const aliases = record.aliases.length > 0 ? record.aliases : undefined;
  return record.type === "finding"
    ? { id, title, status: record.status, progress: progressOf(catalogue, record), severity: record.severity, aliases }
    : { id, title, status: decisionStatus(catalogue, record), aliases };
}

function progressOf(catalogue: Catalogue, finding: Finding): string | undefined {
  const remarks = [fixProgress(catalogue, finding), ...remarksOn({ blockers: blockerIds(catalogue, finding) }, {})];
  return remarks.filter(Boolean).join(", ") || undefined;
}

/** What a chat or a code host shows for a link to the record. */
export function linkPreview(catalogue: Catalogue, record: CatalogueRecord): { title: string; description: string } {
  const { severity, status, progress } = entryOf(catalogue, record);
  return {
    title: `${record.id}: ${withoutBackticks(record.title)}`,
    description: `${[severity, status, progress].filter(Boolean).join(", ")}. ${summaryOf(record.body)}`.trim(),
  };
}
