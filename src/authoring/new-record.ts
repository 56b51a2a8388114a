import { posix } from "node:path";
import { UNRATED } from "../../schema/config.ts";
import { decisionSchema, findingSchema } from "../../schema/record.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { openStatuses } from "../catalogue/model/status.ts";
import { formatRecord, pathForRecord } from "../catalogue/write/edit-record.ts";
import { today } from "../history/today.ts";
import { UsageError } from "../text/errors.ts";
import { withValue } from "../yaml/edit.ts";
import { editsFor, NO_EVIDENCE_YET } from "./assign.ts";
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

  const neighbour = siblings.findLast((record) => record.type === type)?.source.path;
  const path = neighbour ? posix.join(posix.dirname(neighbour), `${id}.md`) : pathForRecord(type, id, area);
  return { id, area, path, text };
}

/** Each claims as little as the vocabulary allows. */
function findingDefaults({ config }: Catalogue): Record<string, unknown> {
  return {
    severity: UNRATED,
    verification: config.verifications.at(-1)?.name,
    status: openStatuses(config)[0] ?? config.statuses[0]?.name,
    opened: today(),
    evidence: [NO_EVIDENCE_YET],
  };
}

function decisionDefaults({ config }: Catalogue): Record<string, unknown> {
  const names = config.decisionStatuses.map(({ name }) => name);
  return { status: names.includes("proposed") ? "proposed" : names[0] };
}
