import { posix } from "node:path";
import { UNRATED } from "../../schema/config.ts";
import { decisionSchema, findingSchema } from "../../schema/record.ts";
import { NO_EVIDENCE_YET } from "../catalogue/model/evidence.ts";
import type { Catalogue, CatalogueRecord } from "../catalogue/model/model.ts";
import { isOpenAnywhere, openStatuses } from "../catalogue/model/status.ts";
import { formatRecord, pathForRecord } from "../catalogue/write/edit-record.ts";
import { today } from "../history/today.ts";
import { UsageError } from "../text/errors.ts";
import { portablePath } from "../text/portable-path.ts";
import { withValue } from "../yaml/edit.ts";
import { editsFor } from "./assign.ts";
import { readAssignments } from "./assignment.ts";
import { nextId, readArea, takenIds } from "./next-id.ts";

export interface RecordRequest {
  area: string;
  title: string;
  /** As `set` takes them. */
  assignments: readonly string[];
  body?: string;
  /** Implied by an area that holds only decisions. */
  decision?: boolean;
}

export interface NewRecord {
  id: string;
  area: string;
  path: string;
  text: string;
}

const ARCHIVE =
  /(?:^|\/)_?(?:archive[ds]?|attic|old|closed|done|fixed|resolved|withdrawn|superseded|rejected)(?:$|[/_-])/i;
const DECISION_OUTLINE = "## Decision\n\n## Rationale";

export function planNewRecord(catalogue: Catalogue, request: RecordRequest): NewRecord {
  const { config } = catalogue;
  const area = readArea(catalogue, request.area);
  const title = request.title.trim();
  if (!title) throw new UsageError("The title is empty. Say in one line what is wrong, or what was decided.");
  const siblings = catalogue.records.filter((record) => record.area === area);
  const holdsDecisions = siblings.length > 0 && siblings.every(({ type }) => type === "decision");
  const type = request.decision || holdsDecisions ? "decision" : "finding";

  const id = nextId(takenIds(catalogue), area);
  const start = { type, id, title, ...(type === "finding" ? findingDefaults(catalogue) : decisionDefaults(catalogue)) };
  const edits = editsFor(start, readAssignments(config, type, request.assignments), { parent: [], implied: () => [] });
  const fields = edits.reduce<unknown>((data, { path, value }) => withValue(data, path, value), start);

  // The schema puts the fields in their usual order, and evidence in the form that `formatRecord` takes.
  const clean = (type === "finding" ? findingSchema : decisionSchema)(config).safeParse(fields);
  if (!clean.success) throw new UsageError(clean.error.issues[0]?.message);
  const text = formatRecord(clean.data, request.body ?? (type === "decision" ? DECISION_OUTLINE : ""));

  const folder = usualFolder(
    catalogue,
    siblings.filter((record) => record.type === type),
  );
  const path = folder ? portablePath(posix.join(folder, `${id}.md`)) : pathForRecord(type, id, area);
  return { id, area, path, text };
}

/** That of the area's latest open finding. Without one, that of its latest record which is not in an archive. */
function usualFolder({ config }: Catalogue, siblings: CatalogueRecord[]): string | undefined {
  const open = siblings.filter((record) => record.type === "finding" && isOpenAnywhere(config, record));
  const foldersOf = (records: CatalogueRecord[]): string[] => records.map(({ source }) => posix.dirname(source.path));
  return foldersOf(open).at(-1) ?? foldersOf(siblings).findLast((folder) => !ARCHIVE.test(folder));
}

/** Each claims as little as the vocabulary allows. */
function findingDefaults({ config }: Catalogue): Record<string, unknown> {
  return {
    severity: UNRATED,
    verification: config.verifications.at(-1)?.name,
    status: openStatuses(config)[0] ?? config.statuses[0]?.name,
    opened: today(),
    evidence: [{ note: NO_EVIDENCE_YET }],
  };
}

function decisionDefaults({ config }: Catalogue): Record<string, unknown> {
  const names = config.decisionStatuses.map(({ name }) => name);
  return { status: names.includes("proposed") ? "proposed" : names[0] };
}
