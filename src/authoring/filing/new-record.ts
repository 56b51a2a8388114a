import { posix } from "node:path";
import { UNRATED } from "../../../schema/config.ts";
import { fieldNames } from "../../../schema/fields.ts";
import { type RecordFields, recordSchema } from "../../../schema/record.ts";
import { UsageError } from "../../base/text/errors.ts";
import { portablePath } from "../../base/text/portable-path.ts";
import { isSameData } from "../../base/yaml/diff.ts";
import { today } from "../../catalogue/history/today.ts";
import { explainIssues } from "../../catalogue/load/issues.ts";
import { NO_EVIDENCE_YET } from "../../catalogue/model/evidence.ts";
import type { Catalogue, CatalogueRecord } from "../../catalogue/model/model.ts";
import { isOpenAnywhere, openStatuses } from "../../catalogue/model/status.ts";
import { pathForRecord } from "../../catalogue/write/edit-record.ts";
import { applyEdit, bodyAfter } from "../edit/apply-edits.ts";
import type { Edit, Fields } from "../edit/edit.ts";
import { validateEdits, withCommitResolved } from "../edit/validate-edits.ts";
import { type Code, resolveRevision } from "../evidence/code.ts";
import { newId, readArea } from "../ids/next-id.ts";

export interface RecordRequest {
  area: string;
  title: string;
  /** As a record's frontmatter holds them. */
  fields?: Readonly<Record<string, unknown>>;
  /** They are made after `fields`. */
  edits?: readonly Edit[];
  body?: string;
  /** Implied by an area that holds only decisions. */
  decision?: boolean;
}

const ARCHIVE =
  /(?:^|\/)_?(?:archive[ds]?|attic|old|closed|done|fixed|resolved|withdrawn|superseded|rejected)(?:$|[/_-])/i;
const MOST_PROBLEMS = 10;
const DECISION_OUTLINE = "## Decision\n\n## Rationale";

/** A valid record that has its id, and no file yet. */
export function draftRecord(code: Code, request: RecordRequest): { area: string; fields: RecordFields; body: string } {
  const { catalogue } = code;
  const { config } = catalogue;
  const area = readArea(catalogue, request.area);
  const title = request.title.trim();
  if (!title) throw new UsageError("The title is empty. Say in one line what is wrong, or what was decided.");
  const siblings = catalogue.records.filter((record) => record.area === area);
  const holdsDecisions = siblings.length > 0 && siblings.every(({ type }) => type === "decision");
  const type = request.decision || holdsDecisions ? "decision" : "finding";

  const given = Object.entries(request.fields ?? {})
    .filter(([key, value]) => value !== null && value !== undefined && !(key === "evidence" && isSameData(value, [])))
    .map(([key, value]) => [key, key === "commit" && value ? resolveRevision(code, String(value)) : value]);
  const defaults =
    type === "finding" ? { ...findingDefaults(catalogue), opened: today() } : decisionDefaults(catalogue);
  const start: Fields = { ...defaults, ...Object.fromEntries(given), type, id: newId(catalogue, area), title };
  const { edits = [] } = request;
  const ofFields = edits.filter(({ field }) => field !== "body").map((edit) => withCommitResolved(code, edit));
  const fields = validateEdits(config, type, ofFields).reduce((each, edit) => applyEdit(each, edit), start);

  const clean = recordSchema(type, config).safeParse(fields, { reportInput: true });
  if (!clean.success) {
    const problems = explainIssues(clean.error.issues).map(({ path, message }) => `${path.join(".")}: ${message}`);
    throw new UsageError(problems.slice(0, MOST_PROBLEMS).join("\n"));
  }
  const body = bodyAfter(request.body ?? (type === "decision" ? DECISION_OUTLINE : ""), edits);
  // Every field gets its usual place, also the `commit` that is still to come.
  const inOrder = Object.fromEntries(["type", ...fieldNames(type)].map((name) => [name, undefined]));
  return { area, fields: { ...inOrder, ...clean.data } as RecordFields, body };
}

/** A new record goes beside its neighbours. */
export function pathForNew(catalogue: Catalogue, type: RecordFields["type"], area: string, id: string): string {
  const siblings = catalogue.records.filter((record) => record.area === area && record.type === type);
  const folder = usualFolder(catalogue, siblings);
  return folder ? portablePath(posix.join(folder, `${id}.md`)) : pathForRecord(type, id, area);
}

/** That of the area's latest open finding. Without one, that of its latest record which is not in an archive. */
function usualFolder({ config }: Catalogue, siblings: CatalogueRecord[]): string | undefined {
  const open = siblings.filter((record) => record.type === "finding" && isOpenAnywhere(config, record));
  const foldersOf = (records: CatalogueRecord[]): string[] => records.map(({ source }) => posix.dirname(source.path));
  return foldersOf(open).at(-1) ?? foldersOf(siblings).findLast((folder) => !ARCHIVE.test(folder));
}

/** Each claims as little as the vocabulary allows. */
export function findingDefaults({ config }: Catalogue): Record<string, unknown> {
  return {
    severity: UNRATED,
    verification: config.verifications.at(-1)?.name,
    status: openStatuses(config)[0] ?? config.statuses[0]?.name,
    evidence: [{ note: NO_EVIDENCE_YET }],
  };
}

function decisionDefaults({ config }: Catalogue): Record<string, unknown> {
  const names = config.decisionStatuses.map(({ name }) => name);
  return { status: names.includes("proposed") ? "proposed" : names[0] };
}
